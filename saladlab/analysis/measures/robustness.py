"""Repeating a finding with another bot."""

import math
from collections.abc import Sequence

from saladlab.scenario.model import Scenario
from saladlab.stats.intervals import Estimate

HOLDS = "holds"
DEPENDS = "depends on play"
UNCLEAR = "too few games"


def second_opinion(scenarios: Sequence[Scenario], bot: str | None) -> list[Scenario]:
    """The scenarios with `bot` in place of their own, checked before any game is played. Empty without a bot."""
    if not bot:
        return []
    changed = [scenario.changed(bots=bot, players=scenarios[0].player_counts) for scenario in scenarios]
    for scenario in changed:
        scenario.matches()
    return changed


def mark(same_conclusion: bool, first: Estimate, second: Estimate) -> str:
    """A conclusion that the second bot merely fails to reach is no evidence against it."""
    if same_conclusion:
        return HOLDS
    clearly_apart = abs(first.value - second.value) > math.hypot(first.half_width, second.half_width)
    return DEPENDS if clearly_apart else UNCLEAR


def mark_if_concluded(conclusion: str, second_conclusion: str, first: Estimate, second: Estimate) -> str:
    """Empty where the first bot reached no conclusion, unless the second one clearly contradicts that."""
    found = mark(conclusion == second_conclusion, first, second)
    return found if conclusion or found == DEPENDS else ""
