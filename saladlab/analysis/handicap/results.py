"""The handicaps that were found, as typed results. Every figure is from fresh deals."""

from collections.abc import Sequence
from dataclasses import dataclass, field

from saladlab.analysis.entries import NO_COLUMN, Entry
from saladlab.analysis.handicap.measure import Balance
from saladlab.analysis.handicap.players import Company
from saladlab.analysis.handicap.record import StandIns
from saladlab.stats.intervals import Estimate

DOWN, UP = "down", "up"
NO_HANDICAP = "Play without a handicap."


@dataclass(frozen=True, kw_only=True)
class Handicap(Entry):
    range_prefixes = {"win_share": ""}

    players: int
    step: str | None = None  # of a neighbour of the first choice
    words: str
    rules: str  # as `--rule` takes them, with the players seated as in `bots`
    bots: str
    win_share: Estimate  # the weakest player's, over all seatings
    before: float  # the same without a handicap
    gap: float
    grade: str
    games: int
    balance: Balance = field(metadata=NO_COLUMN)


@dataclass(frozen=True, kw_only=True)
class PlayerShare(Entry):
    range_prefixes = {"win_share": ""}

    players: int
    player: int  # the place in the list, from 1
    name: str
    bot: str
    before: Estimate
    win_share: Estimate  # with the first choice


@dataclass(frozen=True, kw_only=True)
class RecordLine(Entry):
    range_prefixes = {"win_share": ""}

    players: int
    record: str
    games: int
    win_share: Estimate  # the weakest player's, by the record alone
    stand_in_share: float


@dataclass(frozen=True)
class TableHandicaps:
    """What was found at one player count."""

    company: Company
    without: Handicap
    offers: Sequence[Handicap]  # best first, which may be `without`
    steps: Sequence[Handicap] = ()
    is_needed: bool = False

    @property
    def best(self) -> Handicap:
        return self.offers[0]

    @property
    def alternatives(self) -> list[Handicap]:
        """The other kinds that go at least halfway to an even game. If none helps at all, those that were tried."""
        return [offer for offer in self.offers[1:] if not self.best.rules or offer.gap <= self.without.gap / 2]

    @property
    def shares(self) -> list[PlayerShare]:
        company = self.company
        return [
            PlayerShare(
                players=company.players,
                player=place,
                name=company.name(level),
                bot=bot.name,
                before=self.without.balance.shares[bot.name],
                win_share=self.best.balance.shares[bot.name],
            )
            for place, (bot, level) in enumerate(zip(company.bots, company.listed_levels, strict=True), 1)
        ]


@dataclass(frozen=True)
class Handicaps:
    tables: Sequence[TableHandicaps]
    stand_ins: StandIns | None

    @property
    def record_lines(self) -> list[RecordLine]:
        if not self.stand_ins:
            return []
        record, without = self.stand_ins.record, self.tables[0].without
        return [
            RecordLine(
                players=without.players,
                record=str(record),
                games=record.games,
                win_share=record.weakest_share,
                stand_in_share=without.win_share.value,
            )
        ]
