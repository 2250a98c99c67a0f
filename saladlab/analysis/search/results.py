"""What a search found, as typed results."""

from collections.abc import Mapping
from dataclasses import dataclass
from functools import cached_property

from saladlab.analysis.entries import Entry
from saladlab.analysis.measures.wins import fairness
from saladlab.analysis.metrics import MEAN_LENGTH, UNFINISHED
from saladlab.bots.bot import Bot
from saladlab.runs.tally import Tally
from saladlab.stats.fairness import Fairness, verdict_on
from saladlab.stats.intervals import Estimate
from saladlab.stats.worst_case import worst_gap

LineUp = tuple[Bot, ...]  # one bot for all seats, or one for each


def names_of(bots: LineUp) -> str:
    return ", ".join(bot.name for bot in bots)


@dataclass(frozen=True)
class CandidateResult:
    """The games of one candidate at one player count. The gap is the worst bots'; the rest are the first bots'."""

    tallies: Mapping[LineUp, Tally]  # for the bots that have played it, first those that search
    margin: float

    @property
    def tally(self) -> Tally:
        return next(iter(self.tallies.values()))

    @cached_property
    def by_bot(self) -> list[Fairness]:
        return [fairness(tally, self.margin) for tally in self.tallies.values()]

    @property
    def gap(self) -> Estimate:
        return worst_gap(self.by_bot)

    @property
    def verdict(self) -> str:
        return verdict_on(self.gap, self.margin)

    @property
    def worst_bot(self) -> str:
        return names_of(max(self.tallies, key=lambda bots: fairness(self.tallies[bots]).gap.value))

    @property
    def mean_turns(self) -> float:
        return MEAN_LENGTH.value(self.tally)

    @property
    def unfinished(self) -> float:
        return UNFINISHED.value(self.tally)


@dataclass(frozen=True, kw_only=True)
class SeatBeforeAfter(Entry):
    """A seat's win share by the present rules, and with a candidate."""

    players: int
    seat: int
    before: Estimate
    after: Estimate


def seats_before_after(before: CandidateResult, after: CandidateResult) -> list[SeatBeforeAfter]:
    old, new = before.by_bot[0].shares, after.by_bot[0].shares
    return [
        SeatBeforeAfter(players=len(old), seat=seat, before=was, after=now)
        for seat, (was, now) in enumerate(zip(old, new, strict=True), 1)
    ]
