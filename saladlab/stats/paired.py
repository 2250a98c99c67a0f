"""Differences between two settings played on the same deals (common random numbers)."""

import math
from collections.abc import Callable
from dataclasses import dataclass
from functools import partial
from typing import NamedTuple

import numpy as np

from saladlab.stats.fairness import seat_comparisons
from saladlab.stats.intervals import (
    UNKNOWN,
    Estimate,
    Means,
    critical_z,
    cross_products,
    effective_wilson,
    student,
    wilson,
)

CHANGED, SAME, UNDECIDED = "changed", "same", "undecided"
FEW_GAMES = 100  # where fewer differ, they show too little of how games can differ


class Change(NamedTuple):
    before: float
    after: float
    difference: Estimate
    variance_saved: float = math.nan  # how many times more games unshared deals would need


NO_CHANGE_KNOWN = Change(math.nan, math.nan, UNKNOWN)


def paired_products(before: np.ndarray, after: np.ndarray) -> np.ndarray:
    """Kept as `before` and the per-game difference, so that equal games give exactly zero."""
    return cross_products(np.column_stack([before, after - before]))


def finding(difference: Estimate, least: float) -> str:
    """An equivalence test for a change of `least` or more. Not seeing one is far from seeing that there is none."""
    if -least <= difference.low and difference.high <= least:
        return SAME
    return CHANGED if difference.excludes_zero and abs(difference.value) >= least else UNDECIDED


@dataclass(frozen=True)
class Paired:
    """Paired differences, from the means of `paired_products`. A ratio's variance is by the delta method."""

    means: Means
    comparisons: int = 1  # how many intervals of the whole answer must hold together (Bonferroni)
    looks: int = 1  # at how many sizes they may have been judged

    def _allowing_for(self, comparisons: int = 1) -> int:
        return max(comparisons, self.comparisons) * self.looks

    def _side(self, column: int, per: int | None, after: bool) -> tuple[float, np.ndarray]:
        """A column's mean, or its ratio to another's, and the gradient of that."""
        width = len(self.means.values) // 2
        values = self.means.values[:width] + after * self.means.values[width:]
        gradient = np.eye(width)[column]
        value = float(values[column])
        if per is not None:
            if values[per] < 0.5 / self.means.count:
                return math.nan, np.zeros(2 * width)
            value /= values[per]
            gradient = (gradient - value * np.eye(width)[per]) / values[per]
        return float(value), np.concatenate([gradient, after * gradient])

    def _games(self, per: int | None) -> float:
        """That count towards a figure, on the side that has fewer."""
        if per is None:
            return self.means.count
        return round(self.means.count * min(1, *(self._side(per, None, after)[0] for after in (False, True))))

    def _change(self, column: int, per: int | None, interval: Callable[[float, float, float], Estimate]) -> Change:
        """`interval` takes the difference, its variance and the number of games."""
        (before, old), (after, new) = (self._side(column, per, side) for side in (False, True))
        if math.isnan(before + after) or self._games(per) < 2:
            return Change(before, after, Estimate(after - before, math.nan, math.nan))
        variance = self.means.variance(new - old)
        saved = (self.means.variance(old) + self.means.variance(new)) / variance if variance > 1e-20 else math.nan
        return Change(before, after, interval(after - before, variance, self._games(per)), saved)

    def change(self, column: int, per: int | None = None, differing: float = math.inf) -> Change:
        """In an amount, such as length. `differing` is the number of games in which it differed at all."""
        sides = (self._side(column, per, after)[1] for after in (False, True))
        unpaired = sum(map(self.means.variance, sides))

        def interval(difference: float, variance: float, games: float) -> Estimate:
            if differing < min(FEW_GAMES, self.means.count):
                # Allow for as many unseen games as a score interval does, each differing as much as those seen
                # or as two unrelated games.
                variance += critical_z(self._allowing_for()) ** 2 * max(variance / max(differing, 1), unpaired / games)
            return student(difference, variance, games, self._allowing_for())

        return self._change(column, per, interval)

    def share_change(self, column: int, per: int | None = None, comparisons: int = 1) -> Change:
        """In the mean of results between 0 and 1, such as wins."""
        return self._change(column, per, partial(_share_interval, comparisons=self._allowing_for(comparisons)))

    def gap_change(self, seats: int, per: int) -> Change:
        """The change in the largest distance from an even share, where the first columns are seats' wins.

        The gap can fall no further than the seat that was furthest did, and rise no further than the seat
        that is furthest now did. Any seat that might be the furthest is allowed for. Where that is another
        seat than before, the two gaps' own bounds say more.
        """
        comparisons = seat_comparisons(seats)
        changes = np.array([self.share_change(seat, per, comparisons).difference for seat in range(seats)])
        if np.isnan(changes).any():
            return NO_CHANGE_KNOWN
        signed_changes = _both_signs(changes)
        gaps, contenders = [], []
        for after in (False, True):
            shares = [self._share(seat, per, after, comparisons) for seat in range(seats)]
            distances = _both_signs(np.array(shares) - 1 / seats)
            gaps.append(Estimate(*distances.max(axis=0).tolist()))
            contenders.append(distances[:, 2] >= distances[:, 1].max())
        old, new = gaps
        low = max(float(signed_changes[contenders[0], 1].min()), new.low - old.high)
        high = min(float(signed_changes[contenders[1], 2].max()), new.high - old.low)
        return Change(old.value, new.value, Estimate(new.value - old.value, low + 0.0, high + 0.0))

    def _share(self, column: int, per: int, after: bool, comparisons: int) -> Estimate:
        share, gradient = self._side(column, per, after)
        return effective_wilson(share, self.means.variance(gradient), self._games(per), self._allowing_for(comparisons))


def _share_interval(difference: float, variance: float, games: float, comparisons: int) -> Estimate:
    """Where few games differ, Newcombe's score interval between the shares that went up and that went down."""
    moved = min(max((games - 1) * variance + difference**2, abs(difference)), 1)
    if moved * games >= FEW_GAMES:
        return student(difference, variance, games, comparisons)
    up, down = (wilson((moved + sign * difference) / 2, games, comparisons) for sign in (1, -1))
    both, neither = up.value * down.value, (1 - up.value) * (1 - down.value)
    opposition = math.sqrt(both / neither) if both else 0  # no game goes both ways

    def reach(one: float, other: float) -> float:
        return math.sqrt(one**2 + other**2 + 2 * opposition * one * other)

    below = reach(up.value - up.low, down.high - down.value)
    above = reach(up.high - up.value, down.value - down.low)
    return Estimate(difference, difference - below, difference + above)


def _both_signs(estimates: np.ndarray) -> np.ndarray:
    return np.concatenate([estimates, -estimates[:, [0, 2, 1]]])


def difference_of(one: Estimate, other: Estimate) -> Estimate:
    """From two intervals alone (MOVER; Zou and Donner, 2008). It is wider than need be where the two share deals."""
    difference = one.value - other.value
    below = math.hypot(one.value - one.low, other.high - other.value)
    above = math.hypot(one.high - one.value, other.value - other.low)
    return Estimate(difference, difference - below, difference + above)
