"""What a search found, as typed results."""

from collections.abc import Sequence
from dataclasses import dataclass
from functools import cached_property

from saladlab.analysis.entries import Entry
from saladlab.analysis.measures.wins import fairness_of
from saladlab.analysis.metrics import MEAN_LENGTH, UNFINISHED
from saladlab.bots.bot import Bot
from saladlab.runs.jobs import Job
from saladlab.runs.tally import Tally
from saladlab.stats.conclusions import seat_conclusion
from saladlab.stats.fairness import UNEVEN, UNGRADED, Fairness, verdict_on, worst_grade
from saladlab.stats.intervals import Estimate
from saladlab.stats.worst_case import worst_gap

LineUp = tuple[Bot, ...]  # one bot for all seats, or one for each


@dataclass(frozen=True)
class CandidateResult:
    """The games of one candidate at one player count. Seats are judged by the worst line-up, the rest by the first."""

    jobs: Sequence[Job]  # of the line-ups that have played it, first the scenario's own
    bots: Sequence[str]  # the names of those line-ups
    margin: float

    @property
    def tally(self) -> Tally:
        return self.jobs[0].tally

    @cached_property
    def by_bot(self) -> list[Fairness]:
        return [fairness_of(job, self.margin) for job in self.jobs]

    @cached_property
    def gap(self) -> Estimate:
        return worst_gap(self.by_bot)

    @property
    def verdict(self) -> str:
        return verdict_on(self.gap, self.margin)

    @property
    def grade(self) -> str:
        """The worst line-up's grade. Like `unfair`, `uneven` must allow for the number of line-ups."""
        grade = worst_grade(seats.grade for seats in self.by_bot)
        return UNGRADED if grade == UNEVEN and self.verdict != "unfair" else grade

    @property
    def conclusion(self) -> str | None:
        """Whether the line-ups each find the same of the seats, if there are several."""
        return seat_conclusion(self.by_bot) if len(self.jobs) > 1 else None

    @property
    def worst_seats(self) -> Fairness:
        """The seats of the line-up with the largest gap."""
        return max(self.by_bot, key=lambda seats: seats.gap.value)

    @property
    def worst_bot(self) -> str:
        return next(bot for bot, seats in zip(self.bots, self.by_bot, strict=True) if seats is self.worst_seats)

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
    """The shares behind the two gaps, so each is from the line-up that has the largest."""
    old, new = before.worst_seats.shares, after.worst_seats.shares
    return [
        SeatBeforeAfter(players=len(old), seat=seat, before=was, after=now)
        for seat, (was, now) in enumerate(zip(old, new, strict=True), 1)
    ]
