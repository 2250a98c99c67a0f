"""A ladder of bots, as typed results."""

from dataclasses import dataclass, field

from saladlab.analysis.entries import NO_COLUMN, Entry, by_players
from saladlab.stats.intervals import Estimate
from saladlab.stats.ladders import UNDECIDED


@dataclass(frozen=True, kw_only=True)
class Rung(Entry):
    """One bot alone at a table of the next weaker one, at one player count."""

    range_prefixes = {"win_share": ""}

    players: int
    bot: str
    against: str
    win_share: Estimate
    odds: Estimate
    games: int
    verdict: str = UNDECIDED  # on the whole ladder, at this player count
    judged: Estimate = field(metadata=NO_COLUMN)  # the odds, with a range that allows for all the answer's findings


@dataclass(frozen=True)
class Ladder:
    rungs: list[Rung]
    games_for_enough_deals: int | None

    @property
    def games(self) -> dict[int, int]:
        """The most that any rung played, by player count."""
        return {players: max(rung.games for rung in own) for players, own in by_players(self.rungs).items()}
