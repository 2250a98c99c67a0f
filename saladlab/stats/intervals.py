"""Estimates with 95% intervals, from sums and histograms."""

import math
from dataclasses import dataclass
from statistics import NormalDist
from typing import NamedTuple, Self

import numpy as np

ALPHA = 0.05
POWER_Z = NormalDist().inv_cdf(0.8)  # sample sizes are chosen to succeed four times in five
FEW_EVENTS = 3


class Estimate(NamedTuple):
    value: float
    low: float
    high: float

    @property
    def half_width(self) -> float:
        return (self.high - self.low) / 2

    @property
    def excludes_zero(self) -> bool:
        return self.low > 0 or self.high < 0

    def stretched(self, factor: float) -> "Estimate":
        """With each bound so many times as far from the value."""
        below, above = self.value - self.low, self.high - self.value
        return Estimate(self.value, self.value - factor * below, self.value + factor * above)

    def named(self, name: str, prefix: str | None = None) -> dict[str, float]:
        """As table cells: `name`, and its bounds as `name_low` and `name_high` or under another prefix."""
        prefix = f"{name}_" if prefix is None else prefix
        return {name: self.value, f"{prefix}low": self.low, f"{prefix}high": self.high}


UNKNOWN = Estimate(math.nan, math.nan, math.nan)


def critical_z(comparisons: int = 1) -> float:
    """The multiple of the standard error at which so many intervals hold together (Bonferroni)."""
    return NormalDist().inv_cdf(1 - ALPHA / 2 / comparisons)


def normal(value: float, variance: float, comparisons: int = 1) -> Estimate:
    reach = critical_z(comparisons) * math.sqrt(max(variance, 0))
    return Estimate(float(value), float(value - reach), float(value + reach))


def student(value: float, variance: float, count: float, comparisons: int = 1) -> Estimate:
    """As `normal`, where the variance is itself estimated from `count` results."""
    return normal(value, variance * _small_sample_factor(count, comparisons), comparisons)


def _small_sample_factor(count: float, comparisons: int) -> float:
    return (critical_t(max(count - 1, 1), comparisons) / critical_z(comparisons)) ** 2


def wilson(share: float, count: float, comparisons: int = 1) -> Estimate:
    if not count > 0:
        return UNKNOWN
    share = min(max(float(share), 0.0), 1.0)
    spread = critical_z(comparisons) ** 2 / count
    centre = (share + spread / 2) / (1 + spread)
    reach = math.sqrt(spread * share * (1 - share) + spread**2 / 4) / (1 + spread)
    return Estimate(share, min(max(centre - reach, 0.0), share), max(min(centre + reach, 1.0), share))


def rare_share(events: int, count: int) -> Estimate:
    """Wilson's lower bound is too high after a handful of events, so there it gives way to Poisson's tail."""
    share = wilson(events / count, count)
    if not 0 < events <= FEW_EVENTS:
        return share
    expected = (ALPHA / 2 * math.factorial(events)) ** (1 / events)
    return share._replace(low=min(share.low, expected / count))


def effective_wilson(share: float, variance: float, count: float, comparisons: int = 1) -> Estimate:
    """Wilson's interval at the number of win-or-lose trials that would give this variance of the estimate."""
    binomial = share * (1 - share)
    if binomial <= 1e-12 or not count > 0:
        return wilson(share, count, comparisons)
    # No variation in n trials does not mean none at all: allow for one trial that differs.
    least = min(0.25 / count, binomial) / count
    return wilson(share, max(binomial / max(variance, least), min(count, 1)), comparisons)


def share_of(total: float, squares: float, count: float, comparisons: int = 1) -> Estimate:
    """The mean of results between 0 and 1, such as wins that may be split."""
    if not count:
        return UNKNOWN
    share = total / count
    if abs(total - squares) < 1e-9:
        return wilson(share, count, comparisons)
    return effective_wilson(share, (squares / count - share**2) / count, count, comparisons)


def mean_of(total: float, squares: float, count: float) -> Estimate:
    if count < 2:
        return Estimate(total / count, math.nan, math.nan) if count else UNKNOWN
    mean = total / count
    reach = critical_t(count - 1) * math.sqrt(max(squares - total * mean, 0) / (count - 1) / count)
    return Estimate(float(mean), float(mean - reach), float(mean + reach))


def critical_t(degrees: float, comparisons: int = 1) -> float:
    if degrees > 5000:  # the two agree by then, and scipy is slow to import
        return critical_z(comparisons)
    from scipy.special import stdtrit

    return float(stdtrit(degrees, 1 - ALPHA / 2 / comparisons))


class Distribution(NamedTuple):
    """Ascending values and how often each occurred."""

    values: np.ndarray
    counts: np.ndarray

    @classmethod
    def of(cls, histogram: np.ndarray) -> Self:
        return cls(histogram[:, 0].astype(float), histogram[:, 1])

    @property
    def mean(self) -> Estimate:
        return mean_of(self.values @ self.counts, self.values**2 @ self.counts, self.counts.sum())

    def quantile(self, level: float, censored: int = 0) -> Estimate:
        """Bounds are order statistics. The largest `censored` values were cut short, and count as infinite.

        A bound is unknown where the quantile may well lie beyond every value seen.
        """
        count = int(self.counts.sum())
        if not count:
            return UNKNOWN
        reach = critical_z() * math.sqrt(count * level * (1 - level))
        ranks = np.ceil(np.round([count * level, count * level - reach, count * level + reach + 1], 9)).clip(1, count)
        values = self.values[np.searchsorted(self.counts.cumsum(), ranks)]
        values[1:][np.array([1 - level, level]) ** count > ALPHA / 2] = math.nan
        return Estimate(*np.where(ranks > count - censored, math.inf, values).tolist())


def cross_products(rows: np.ndarray) -> np.ndarray:
    """Count, sums and cross-products of the columns in one matrix, which adds across chunks."""
    padded = np.column_stack([np.ones(len(rows)), rows])
    return np.einsum("ij,ik->jk", padded, padded)  # not BLAS, whose own threads would fight ours


@dataclass(frozen=True)
class Means:
    """The means of several columns, and the covariance of those means."""

    count: float
    values: np.ndarray
    covariance: np.ndarray

    @classmethod
    def of(cls, products: np.ndarray) -> Self:
        count = products[0, 0]
        values = products[0, 1:] / count
        scatter = products[1:, 1:] - count * np.outer(values, values)
        return cls(count, values, scatter / (count * max(count - 1, 1)))

    def variance(self, gradient: np.ndarray) -> float:
        return max(float(gradient @ self.covariance @ gradient), 0.0)

    def share(self, part: np.ndarray, whole: np.ndarray, comparisons: int = 1) -> Estimate:
        """One weighted sum of the columns as a share of another (delta method)."""
        total = whole @ self.values
        if not total > 0:
            return UNKNOWN
        share = part @ self.values / total
        variance = self.variance((part - share * whole) / total) * _small_sample_factor(self.count, comparisons)
        return effective_wilson(share, variance, self.count, comparisons)
