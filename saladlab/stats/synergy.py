"""Interaction effects in a factorial experiment: what two things do together beyond what each does alone."""

import numpy as np

from saladlab.stats.claims import NO_MEAN, Mean


def arm_moments(arms: np.ndarray, values: np.ndarray, size: int) -> np.ndarray:
    """Count, sum and sum of squares for each of `size` arms. NaN is no trial."""
    tried = ~np.isnan(values)
    return np.column_stack([np.bincount(arms[tried], values[tried] ** power, size) for power in range(3)])


class Synergies:
    """Estimates both - first - second + neither, from each arm's `arm_moments`.

    An arm is one treatment. The cells, each a set of like pairs, come first; then each thing alone; then neither.
    `members` has, by cell and thing, the share of the cell's pairs that hold the thing: a row adds up to 2.
    """

    def __init__(self, moments: np.ndarray, members: np.ndarray, swing: float) -> None:
        self.members = members
        self.counts, totals, squares = moments.T
        trials = self.counts.clip(1)
        self.means = totals / trials
        scatter = (squares - totals * self.means).clip(0)
        # An arm of few trials can agree by chance, so none is taken to vary less than they do on the whole.
        usual = (scatter.sum() + swing**2) / max((trials - 1).sum(), 1)
        self.variances = np.maximum(scatter / (trials - 1).clip(1), usual) / trials

    def pooled(self, cells: np.ndarray, sizes: np.ndarray) -> Mean:
        """The mean interaction over those of the cells that were tried, each weighted by its size."""
        tried = self.counts[cells] > 0
        if not tried.any():
            return NO_MEAN
        cells, shares = cells[tried], sizes[tried] / sizes[tried].sum()
        alone = np.einsum("i,ij->j", shares, self.members[cells])
        things = np.flatnonzero(alone)
        arms = np.concatenate([cells, len(self.members) + things, [len(self.counts) - 1]])
        if not self.counts[arms].all():
            return NO_MEAN
        weights = np.concatenate([shares, -alone[things], [1.0]])
        value, variance = weights @ self.means[arms], weights**2 @ self.variances[arms]
        return Mean(float(value), float(variance), int(self.counts[cells].sum()))
