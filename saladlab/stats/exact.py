"""Tests for the handful of plays that a real table produces."""

import math

from scipy import special, stats

from saladlab.stats.intervals import ALPHA, POWER_Z, Estimate, critical_z


def exact_share(wins: float, plays: int, comparisons: int = 1) -> Estimate:
    """Clopper-Pearson, widened to whole wins where some were shared."""
    tail = ALPHA / comparisons / 2
    fewest, most = math.floor(wins + 1e-9), math.ceil(wins - 1e-9)
    low = special.betaincinv(fewest, plays - fewest + 1, tail) if fewest else 0
    high = special.betaincinv(most + 1, plays - most, 1 - tail) if most < plays else 1
    return Estimate(wins / plays, float(low), float(high))


def chance_of(wins: float, plays: int, expected: float, comparisons: int = 1) -> float:
    """How likely a count at least this far from the expected rate is by luck alone."""
    counts = {math.floor(wins + 1e-9), math.ceil(wins - 1e-9)}
    return min(1.0, comparisons * max(stats.binomtest(count, plays, expected).pvalue for count in counts))


def plays_to_tell(expected: float, observed: float, comparisons: int = 1) -> float:
    """Plays in which a true rate of `observed` would be told from `expected` four times in five."""
    if math.isclose(expected, observed):
        return math.nan
    luck = critical_z(comparisons) * math.sqrt(expected * (1 - expected))
    power = POWER_Z * math.sqrt(observed * (1 - observed))
    return math.ceil(((luck + power) / (observed - expected)) ** 2)


def chance_of_mean(difference: float, deviation: float, plays: int, games: float) -> float:
    """How likely the means of so many plays and simulated games are to lie this far apart, given their deviation."""
    error = deviation * math.sqrt(1 / plays + 1 / games)
    return math.erfc(abs(difference) / error / math.sqrt(2)) if error else float(not difference)


def plays_to_tell_means(difference: float, deviation: float, comparisons: int = 1) -> float:
    reach = (critical_z(comparisons) + POWER_Z) * deviation
    return math.ceil((reach / difference) ** 2) if difference and reach > 0 else math.nan
