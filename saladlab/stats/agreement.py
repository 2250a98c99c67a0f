"""Whether two estimates of one figure agree within the size that matters."""

import math
from typing import NamedTuple

from saladlab.stats.intervals import Estimate, critical_z


class Agreement(NamedTuple):
    alike: bool  # surely within the tolerance of each other
    apart: bool  # surely further apart than that
    unequal: bool  # surely not the same, by however little


def _difference(first: Estimate, second: Estimate) -> Estimate:
    """Newcombe's interval. Shared deals can only make it cautious, as long as they sway both the same way."""
    value = second.value - first.value
    below = math.hypot(second.value - second.low, first.high - first.value)
    above = math.hypot(second.high - second.value, first.value - first.low)
    return Estimate(value, value - below, value + above)


def agreement(
    first: Estimate, second: Estimate, tolerance: float, comparisons: int = 1, allowed_for: int = 1
) -> Agreement:
    """An equivalence test, and a test of difference with a Bonferroni correction for so many `comparisons`.

    `allowed_for` is how many comparisons the estimates' own intervals already allow for.
    """
    plain = _difference(first, second)
    wide = plain.stretched(critical_z(comparisons * allowed_for) / critical_z(allowed_for))
    return Agreement(
        alike=-tolerance <= plain.low and plain.high <= tolerance,
        apart=wide.low > tolerance or wide.high < -tolerance,
        unequal=wide.excludes_zero,
    )
