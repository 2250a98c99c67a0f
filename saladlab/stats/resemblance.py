"""Which of several simulations a few real plays could have come from."""

from collections.abc import Sequence
from typing import NamedTuple

import numpy as np
from scipy import linalg, stats

from saladlab.stats.intervals import Means

ALIKE_COLUMNS = 1e-6  # columns that move together this closely count as one


class Misfit(NamedTuple):
    distance: float  # squared, in standard errors
    p_value: float


def misfit(real: Sequence[np.ndarray], simulated: Sequence[Means]) -> Misfit:
    """Hotelling's distance between the means of each group's columns, summed over the groups.

    The simulation gives the covariance, since a few plays cannot, and its own noise is allowed for.
    """
    distance, degrees = 0.0, 0
    for rows, means in zip(real, simulated, strict=True):
        covariance = means.covariance * (1 + means.count / len(rows))
        difference = rows.mean(axis=0) - means.values
        precision, rank = linalg.pinvh(covariance, rtol=ALIKE_COLUMNS, return_rank=True)
        distance += float(difference @ precision @ difference)
        degrees += rank
    return Misfit(distance, float(stats.chi2.sf(distance, max(degrees, 1))))
