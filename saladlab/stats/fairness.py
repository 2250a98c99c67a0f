"""Whether seats win equally often."""

import math
from collections.abc import Iterable
from dataclasses import dataclass
from functools import cached_property

import numpy as np

from saladlab.stats.intervals import POWER_Z, UNKNOWN, Estimate, critical_z, share_of

DEFAULT_MARGIN = 0.02
EVEN, NEARLY_EVEN, UNEVEN, UNGRADED = "even", "nearly-even", "uneven", "unknown"
NEARLY = 2  # margins


def seat_comparisons(seats: int) -> int:
    """Two seats' shares are one number."""
    return seats if seats > 2 else 1


def verdict_on(gap: Estimate, margin: float) -> str:
    if gap.high <= margin:
        return "fair"
    return "unfair" if gap.low > margin else "undecided"


def grade_on(gap: Estimate, margin: float) -> str:
    """Unlike a verdict, enough games always give one: between once and twice the margin, two grades are right."""
    if gap.high <= margin:
        return EVEN
    if gap.high <= NEARLY * margin:
        return NEARLY_EVEN
    return UNEVEN if gap.low > margin else UNGRADED


def worst_grade(grades: Iterable[str]) -> str:
    return max(grades, key=(EVEN, NEARLY_EVEN, UNGRADED, UNEVEN).index)


@dataclass(frozen=True)
class Fairness:
    """The seats' win shares, with simultaneous Wilson intervals, tested for equivalence to an even share."""

    wins: np.ndarray  # by seat, summed over finished games
    squares: np.ndarray
    finished: int
    margin: float = DEFAULT_MARGIN
    tables: int = 1  # how many such verdicts must hold together
    looks: int = 1  # at how many sizes it may have been judged

    @property
    def fair_share(self) -> float:
        return 1 / len(self.wins)

    @property
    def comparisons(self) -> int:
        return seat_comparisons(len(self.wins)) * self.tables * self.looks

    @cached_property
    def shares(self) -> list[Estimate]:
        sums = zip(self.wins.tolist(), self.squares.tolist(), strict=True)
        return [share_of(wins, squares, self.finished, self.comparisons) for wins, squares in sums]

    @property
    def half_width(self) -> float:
        return max(share.half_width for share in self.shares)

    @property
    def gap(self) -> Estimate:
        """The largest distance of a seat from a fair share."""
        if not self.finished:
            return UNKNOWN
        value, low, high = np.array(self.shares).T - self.fair_share
        return Estimate(
            float(abs(value).max()), float(max(0, low.max(), -high.min())), float(max(high.max(), -low.min()))
        )

    @property
    def verdict(self) -> str:
        return verdict_on(self.gap, self.margin)

    @property
    def grade(self) -> str:
        return grade_on(self.gap, self.margin)

    def is_settled(self, growth: float) -> bool:
        """Whether `growth` times the games are unlikely to give a better grade. Without a finished game, none would.

        Nearly even is settled once even is out of reach, even if luck has added its usual amount to the gap.
        """
        if self.grade != NEARLY_EVEN:
            return self.grade != UNGRADED or not self.finished
        gap = self.gap
        return max(gap.value - self.noise_floor, 0) + (gap.high - gap.value) / math.sqrt(growth) > self.margin

    @property
    def games_needed(self) -> float:
        """Finished games that would settle the verdict four times in five, if the gap is as it looks now."""
        if not self.finished:
            return math.nan
        room = max(abs(self.gap.value - self.margin), self.margin / 20)
        needed = (critical_z(self.comparisons) + POWER_Z) ** 2 * self.fair_share * (1 - self.fair_share) / room**2
        # A gap seen in few games is mostly noise, so never promise less than it takes to show fairness.
        least = needed * (room / self.margin) ** 2
        needed = max(needed, 1.5 * least, 1.5 * self.finished)
        return float(f"{needed:.2g}")

    @property
    def noise_floor(self) -> float:
        """The gap that a perfectly fair game shows on average in this many games."""
        if not self.finished:
            return math.nan
        step = 0.01
        inside = np.array([math.erf(z / math.sqrt(2)) for z in np.arange(step / 2, 6, step)])
        largest = (1 - inside ** seat_comparisons(len(self.wins))).sum() * step
        return float(largest * math.sqrt(self.fair_share * (1 - self.fair_share) / self.finished))

    @property
    def squared_distance(self) -> float:
        """An unbiased estimate of the summed squared distances from fair: what the tuner minimises."""
        if self.finished < 2:
            return math.inf
        shares = self.wins / self.finished
        noise = (self.squares / self.finished - shares**2).sum() / (self.finished - 1)
        return float(((shares - self.fair_share) ** 2).sum() - noise)
