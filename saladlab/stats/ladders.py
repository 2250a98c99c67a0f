"""Whether a ladder of bots shows a game of skill or of luck."""

import math
from collections.abc import Sequence
from itertools import combinations

from saladlab.stats.intervals import UNKNOWN, Estimate

SKILL, LUCK, UNDECIDED = "skill tells", "mostly luck", "undecided"
# Skill tells if one step of the ladder doubles a player's wins, or several steps together triple them.
TELLING_STEP, TELLING_CLIMB = 2, 3


def odds(share: Estimate, players: int, games: int) -> Estimate:
    """How many times as often as each rival a seat with this share wins.

    A bot that won every game is counted as having lost half of one, and its odds have no upper bound.
    """
    if math.isnan(share.value):
        return UNKNOWN

    def of(bound: float) -> float:
        return bound * (players - 1) / (1 - bound)

    if math.isclose(share.value, 1):
        return Estimate(of(1 - 0.5 / games), of(share.low), math.nan)
    return Estimate(*map(of, share))


def stretches(steps: int) -> list[slice]:
    """Every run of one or more steps."""
    return [slice(start, end) for start, end in combinations(range(steps + 1), 2)]


def _logarithm(step: Estimate) -> Estimate:
    """A bound that is missing, or zero, is infinitely far off. A bot that never won is put at its upper bound."""
    high = math.inf if math.isnan(step.high) else math.log(step.high)
    if not step.value > 0 or not step.low > 0:
        return Estimate(high, -math.inf, high)
    return Estimate(math.log(step.value), math.log(step.low), high)


def _climb(steps: Sequence[Estimate]) -> Estimate:
    total = sum(step.value for step in steps)
    below = math.hypot(*(step.value - step.low for step in steps))
    above = math.hypot(*(step.high - step.value for step in steps))
    return Estimate(total, total - below, total + above)


def ladder_verdict(steps: Sequence[Estimate]) -> str:
    """From each step's odds. A step down counts as much as a step up: the ladder may be in the wrong order."""
    logarithms = [_logarithm(step) for step in steps]
    verdict = LUCK
    for stretch in stretches(len(steps)):
        climb = _climb(logarithms[stretch])
        telling = math.log(TELLING_STEP if len(steps[stretch]) == 1 else TELLING_CLIMB)
        if climb.low > telling or climb.high < -telling:
            return SKILL
        if not (-telling <= climb.low and climb.high <= telling):
            verdict = UNDECIDED
    return verdict
