"""The effect on a seat's result of being dealt something at random."""

from collections.abc import Sequence
from typing import NamedTuple

import numpy as np

from saladlab.stats.intervals import ALPHA, UNKNOWN, Estimate, critical_t

BLOCK = 1000  # games at a time, to keep the dense array small
FEWEST_DEALS = 30  # below this the variance is too rough to flag on


class Effects(NamedTuple):
    values: np.ndarray
    variances: np.ndarray
    deals: np.ndarray

    @property
    def errors(self) -> np.ndarray:
        """Standard errors, infinite where the deals are too few to trust one."""
        return np.where((self.deals >= FEWEST_DEALS) & (self.variances > 0), np.sqrt(self.variances), np.inf)

    def estimate(self, group: int) -> Estimate:
        if self.deals[group] < 2:
            return Estimate(float(self.values[group]), *UNKNOWN[1:])
        value = float(self.values[group])
        reach = critical_t(self.deals[group] - 1) * float(np.sqrt(self.variances[group]))
        return Estimate(value, value - reach, value + reach)

    def flags(self, least: float) -> list[str]:
        """`strong` or `weak` where the effect is real (Benjamini-Hochberg) and large enough to matter."""
        from scipy.special import stdtr

        testable = np.isfinite(self.errors)
        real = np.zeros(len(self.values), bool)
        if testable.any():
            statistics = abs(self.values[testable]) / self.errors[testable]
            real[testable] = _discoveries(2 * stdtr(self.deals[testable] - 1, -statistics))
        return np.select(
            [real & (self.values >= least), real & (self.values <= -least)], ["strong", "weak"], ""
        ).tolist()


def _discoveries(p_values: np.ndarray) -> np.ndarray:
    """Benjamini and Hochberg's step-up rule. `scipy.stats` has it, but takes half a second to import."""
    ordered = np.sort(p_values)
    passing = ordered[ordered <= ALPHA * np.arange(1, len(ordered) + 1) / len(ordered)]
    return p_values <= passing.max(initial=-1)


def effect_sums(results: np.ndarray, game: np.ndarray, seat: np.ndarray, group: np.ndarray, groups: int) -> np.ndarray:
    """For each group, cross-products over games of: 1, its holders' summed results, and its count by seat.

    `results` has a row for each game; each dealt item has its game (ascending), seat and group.
    """
    games, seats = results.shape
    width = seats + 2
    sums = np.zeros((groups, width, width))
    cuts = np.searchsorted(game, np.arange(0, games + BLOCK, BLOCK))
    for block, (start, end) in enumerate(zip(cuts[:-1], cuts[1:], strict=True)):
        rows, size = slice(start, end), min(BLOCK, games - block * BLOCK)
        cell = (group[rows].astype(np.int64) * size + game[rows] - block * BLOCK) * width
        places = np.concatenate([cell + 1, cell + 2 + seat[rows]])
        amounts = np.concatenate([results[game[rows], seat[rows]], np.ones(end - start)])
        dense = (
            np.bincount(places, amounts, groups * size * width).reshape(groups, size, width).astype(float, copy=False)
        )
        dense[:, :, 0] = 1
        sums += dense.transpose(0, 2, 1) @ dense
    return sums


def effects(sums: np.ndarray, seat_means: np.ndarray) -> Effects:
    """Each group's mean result less its holders' seat means, with the variance clustered by game."""
    deals = sums[:, 0, 2:].sum(axis=1)
    with np.errstate(divide="ignore", invalid="ignore"):
        values = (sums[:, 0, 1] - sums[:, 0, 2:] @ seat_means) / deals
        weights = np.column_stack([np.ones(len(sums)), -(seat_means + values[:, None])])
        scatter = np.einsum("gi,gij,gj->g", weights, sums[:, 1:, 1:], weights)
        return Effects(values, scatter.clip(0) / (deals * (deals - 1)), deals)


def moments(samples: np.ndarray) -> np.ndarray:
    """Their number, sum and sum of squares, which add up over batches."""
    return np.array([len(samples), samples.sum(), samples @ samples])


def mean_effects(sums: np.ndarray) -> Effects:
    """The mean of each row of `moments`. It is 0, with no variance, where there are no samples."""
    count, total, squares = sums.T
    values = total / np.maximum(count, 1)
    return Effects(values, (squares - total * values).clip(0) / np.maximum(count * (count - 1), 1), count)


def averaged(several: Sequence[Effects]) -> Effects:
    """The plain mean over independent experiments, for each group over those that dealt it."""
    values, variances, deals = (np.array(field) for field in zip(*several, strict=True))
    usable = deals >= 2
    with np.errstate(divide="ignore", invalid="ignore"):
        count = usable.sum(axis=0)
        return Effects(values.sum(0, where=usable) / count, variances.sum(0, where=usable) / count**2, deals.sum(0))


def flags_together(several: Sequence[Effects], least: float) -> list[list[str]]:
    """Each one's flags, adjusted over all of them as one family of tests."""
    flags = iter(Effects(*(np.concatenate(field) for field in zip(*several, strict=True))).flags(least))
    return [[next(flags) for _ in each.values] for each in several]
