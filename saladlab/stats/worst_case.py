"""The seat gap of one rule set over several bots, of which the first played the most games."""

import math
from collections.abc import Sequence
from dataclasses import replace

import numpy as np

from saladlab.stats.fairness import Fairness
from saladlab.stats.intervals import UNKNOWN, Estimate

# Before it plays, a bot is taken to agree with the first as closely as this many games would show:
# about 2 pp a seat with two players, and 1.5 with six.
PRIOR_GAMES = 600


def worst_gap(by_bot: Sequence[Fairness]) -> Estimate:
    """The largest gap. Every bot must clear the upper bound, but any can raise the lower: only that is adjusted."""
    if not all(each.finished for each in by_bot):
        return UNKNOWN
    return Estimate(
        max(each.gap.value for each in by_bot),
        max(replace(each, tables=each.tables * len(by_bot)).gap.low for each in by_bot),
        max(each.gap.high for each in by_bot),
    )


def seat_edges(fairness: Fairness) -> np.ndarray:
    """How far each seat's share is above an even one."""
    return fairness.wins / max(fairness.finished, 1) - fairness.fair_share


def likely_gap(by_bot: Sequence[Fairness]) -> float:
    """For choosing, never for reporting: the largest gap once each bot's shares are shrunk towards the first bot's.

    The largest of several noisy gaps is too large on average, and the more so the fewer games a bot played.
    """
    if not all(each.finished for each in by_bot):
        return math.inf
    first = seat_edges(by_bot[0])
    return float(np.abs([first + (seat_edges(each) - first) * trust_in(each.finished) for each in by_bot]).max())


def trust_in(games: float) -> float:
    """How much of a bot's difference from the first to believe after so many games."""
    return games / (games + PRIOR_GAMES)


def gap_past_noise(by_bot: Sequence[Fairness]) -> float:
    """The likely gap, less half of each later bot's noise floor: more bots must not make a fair game look unfair."""
    first, *others = by_bot
    return max([likely_gap([first]), *(likely_gap([first, each]) - each.noise_floor / 2 for each in others)])
