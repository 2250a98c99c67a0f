"""Whether the changes that one bot found hold under another."""

from collections.abc import Mapping
from dataclasses import replace

from saladlab.analysis.compare.measure import Difference
from saladlab.analysis.compare.results import Comparison, VariantKey
from saladlab.analysis.measures.robustness import Check, consensus_of
from saladlab.stats.conclusions import UNSETTLED
from saladlab.stats.fairness import seat_comparisons
from saladlab.stats.intervals import UNKNOWN, Estimate


def with_changes_checked(comparison: Comparison, bot: str, repeated: Mapping[str, Comparison]) -> Comparison:
    """`bot` played the comparison. `differences` takes the first of the second bots."""
    by_bot = [_checks(comparison, again, second) for second, again in repeated.items()]
    marked = [
        replace(change, check_difference=check.second, check=check.check, conclusion=check.conclusion)
        for change, check in zip(comparison.differences, by_bot[0], strict=True)
    ]
    checks = [check for own in by_bot for check in own if check.check]
    consensus = consensus_of(checks, bot)
    return replace(comparison, differences=marked, check_bots=list(repeated), checks=checks, consensus=consensus)


def unsettled_checks(comparison: Comparison, again: Comparison) -> list[VariantKey]:
    """Where a second bot's games so far leave the conclusion on a change unsettled."""
    checks = zip(comparison.differences, _checks(comparison, again), strict=True)
    return [(change.variant, change.players) for change, check in checks if check.conclusion == UNSETTLED]


def _checks(comparison: Comparison, again: Comparison, bot: str = "") -> list[Check]:
    """A change that the second bot did not measure is no claim of this check."""
    found = {(other.variant, other.players, other.metric): other.difference for other in again.differences}
    seconds = [found.get((change.variant, change.players, change.metric)) for change in comparison.differences]
    pairs = list(zip(comparison.differences, seconds, strict=True))
    comparisons = sum(change.matters for change, second in pairs if second)
    return [_check(change, second, bot, comparisons) for change, second in pairs]


def _check(change: Difference, second: Estimate | None, bot: str, comparisons: int) -> Check:
    """Only a change that matters is a claim."""
    allowed_for = seat_comparisons(change.players) if change.seat else 1
    figures = change.difference, second or UNKNOWN
    check = Check.of(change.words, bot, *figures, change.unit, change.least, comparisons, allowed_for)
    check = replace(check, players=change.players, variant=change.variant)
    return check if change.matters and second else replace(check, check="", conclusion="")
