"""Means from experiments, their simultaneous confidence intervals, and the verdict that each supports."""

import math
from dataclasses import dataclass
from typing import NamedTuple

import numpy as np

from saladlab.stats.intervals import UNKNOWN, Estimate, student
from saladlab.stats.paired import CHANGED, SAME, finding

FEWEST_TRIALS = 30  # below this a variance is too rough to claim an effect on
CANNOT_TELL = "can't tell"


class Mean(NamedTuple):
    value: float
    variance: float  # of the mean
    trials: int  # for a difference, the fewer of the two

    def less(self, other: "Mean") -> "Mean":
        """The difference between two independent means."""
        return Mean(self.value - other.value, self.variance + other.variance, min(self.trials, other.trials))


NO_MEAN = Mean(math.nan, math.nan, 0)


class VerdictWords(NamedTuple):
    """The words for a clear effect above zero, for one below, and for one that is too small to matter."""

    above: str
    below: str
    small: str


def moments(values: np.ndarray) -> np.ndarray:
    """Count, sum and sum of squares down the first axis, as a new last one. NaN is no trial."""
    tried = ~np.isnan(values)
    filled = np.where(tried, values, 0.0)
    return np.stack([tried.sum(axis=0), filled.sum(axis=0), (filled**2).sum(axis=0)], axis=-1)


def mean_from(sums: np.ndarray, swing: float) -> Mean:
    """A mean from its `moments`. Equal trials may have missed a rare outcome, so allow for one that is `swing` off."""
    count, total, squares = sums.tolist()
    if not count:
        return NO_MEAN
    scatter = max(squares - total**2 / count, 0.0)
    return Mean(total / count, (scatter + swing**2) / (count * max(count - 1, 1)), int(count))


def controlled_mean(products: np.ndarray, swing: float) -> Mean:
    """The mean of the first of two `cross_products` columns, with the second, of true mean 0, as control variate."""
    count = float(products[0, 0])
    totals = products[0, 1:]
    scatter = products[1:, 1:] - np.outer(totals, totals) / count
    slope = scatter[0, 1] / scatter[1, 1] if count >= FEWEST_TRIALS and scatter[1, 1] > 0 else 0.0
    weights = np.array([1.0, -slope])
    return mean_from(np.array([count, weights @ totals, weights @ products[1:, 1:] @ weights]), swing)


@dataclass(frozen=True)
class ClaimJudge:
    """Gives a mean its interval and verdict, as one of so many `comparisons` that hold together (Bonferroni)."""

    comparisons: int
    least: float  # the smallest effect that matters

    def estimate(self, mean: Mean) -> Estimate:
        if not mean.trials:
            return UNKNOWN
        return student(mean.value, mean.variance, max(mean.trials, FEWEST_TRIALS), self.comparisons)

    def verdict(self, mean: Mean, words: VerdictWords) -> str:
        found = finding(self.estimate(mean), self.least)
        if found == CHANGED and mean.trials >= FEWEST_TRIALS:
            return words.above if mean.value > 0 else words.below
        return words.small if found == SAME else CANNOT_TELL
