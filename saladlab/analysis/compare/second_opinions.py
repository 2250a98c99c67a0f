"""Whether the changes that one bot found hold under another."""

from collections.abc import Mapping
from dataclasses import replace

from saladlab.analysis.compare.measure import (
    Difference,
)
from saladlab.analysis.compare.results import Comparison
from saladlab.analysis.measures.robustness import Check
from saladlab.stats.fairness import seat_comparisons


def with_changes_checked(comparison: Comparison, repeated: Mapping[str, Comparison]) -> Comparison:
    """`differences` takes the first of the second bots."""
    changes = comparison.differences
    comparisons = sum(change.matters for change in changes)
    by_bot = [
        [_check(change, other, bot, comparisons) for change, other in zip(changes, again.differences, strict=True)]
        for bot, again in repeated.items()
    ]
    marked = [
        replace(change, check_difference=check.second, check=check.check)
        for change, check in zip(changes, by_bot[0], strict=True)
    ]
    checks = [check for own in by_bot for check in own if check.check]
    return replace(comparison, differences=marked, check_bots=list(repeated), checks=checks)


def _check(change: Difference, other: Difference, bot: str, comparisons: int) -> Check:
    """Only a change that matters is a claim."""
    allowed_for = seat_comparisons(change.players) if change.seat else 1
    figures = change.difference, other.difference
    check = Check.of(change.words, bot, *figures, change.unit, change.least, comparisons, allowed_for)
    return replace(check, players=change.players, variant=change.variant, check=check.check if change.matters else "")
