"""Differences between two settings played on the same deals."""

import math
from dataclasses import dataclass
from typing import NamedTuple

import numpy as np

from saladlab.stats.fairness import seat_comparisons
from saladlab.stats.intervals import UNKNOWN, Estimate, Means, cross_products, normal


class Change(NamedTuple):
    before: float
    after: float
    difference: Estimate
    variance_saved: float = math.nan  # how many times more games unshared deals would need


NO_CHANGE_KNOWN = Change(math.nan, math.nan, UNKNOWN)


def paired_products(before: np.ndarray, after: np.ndarray) -> np.ndarray:
    """Kept as `before` and the per-game difference, so that equal games give exactly zero."""
    return cross_products(np.column_stack([before, after - before]))


@dataclass(frozen=True)
class Paired:
    means: Means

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

    def change(self, column: int, per: int | None = None, comparisons: int = 1) -> Change:
        (before, old), (after, new) = (self._side(column, per, side) for side in (False, True))
        if math.isnan(before + after) or self.means.count < 2:
            return Change(before, after, Estimate(after - before, math.nan, math.nan))
        variance = self.means.variance(new - old)
        saved = (self.means.variance(old) + self.means.variance(new)) / variance if variance > 1e-20 else math.nan
        return Change(before, after, normal(after - before, variance, comparisons), saved)

    def gap_change(self, seats: int, per: int) -> Change:
        """The change in the largest distance from an even share, where the first columns are seats' wins.

        The gap can fall no further than the seat that was furthest did, and rise no further than the seat
        that is furthest now did. Any seat that might be the furthest is allowed for. Where that is another
        seat than before, the two gaps' own bounds say more.
        """
        comparisons = seat_comparisons(seats)
        changes = np.array([self.change(seat, per, comparisons).difference for seat in range(seats)])
        if np.isnan(changes).any():
            return NO_CHANGE_KNOWN
        signed_changes = _both_signs(changes)
        gaps, contenders = [], []
        for after in (False, True):
            sides = [self._side(seat, per, after) for seat in range(seats)]
            distances = _both_signs(
                np.array([normal(value - 1 / seats, self.means.variance(slope), comparisons) for value, slope in sides])
            )
            gaps.append(Estimate(*distances.max(axis=0).tolist()))
            contenders.append(distances[:, 2] >= distances[:, 1].max())
        old, new = gaps
        low = max(float(signed_changes[contenders[0], 1].min()), new.low - old.high)
        high = min(float(signed_changes[contenders[1], 2].max()), new.high - old.low)
        return Change(old.value, new.value, Estimate(new.value - old.value, low + 0.0, high + 0.0))


def _both_signs(estimates: np.ndarray) -> np.ndarray:
    return np.concatenate([estimates, -estimates[:, [0, 2, 1]]])
