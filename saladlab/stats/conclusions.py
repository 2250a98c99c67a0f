"""Whether several bots each reach the same conclusion by themselves, whatever sizes they find."""

from collections.abc import Iterable, Sequence
from itertools import combinations

from saladlab.stats.fairness import EVEN, NEARLY, NEARLY_EVEN, Fairness
from saladlab.stats.intervals import Estimate

HOLDS, UNSETTLED, DIFFERS = "holds", "unsettled", "differs"
AHEAD, BEHIND = 1, -1


def worst_conclusion(conclusions: Iterable[str]) -> str:
    return max(conclusions, key=(HOLDS, UNSETTLED, DIFFERS).index)


def side_conclusion(claim: float, other: Estimate, least: float) -> str:
    """Whether `other` is on the claim's side of zero.

    It differs once it is surely short of half the `least` size that matters. No games could show that a figure of
    zero is on the other side, so between zero and that size both conclusions are right.
    """
    nearest, furthest = (other.low, other.high) if claim > 0 else (-other.high, -other.low)
    if nearest > 0:
        return HOLDS
    return DIFFERS if furthest < least / 2 else UNSETTLED


def seat_conclusion(by_bot: Sequence[Fairness]) -> str:
    """It holds if every bot finds the seats unfair with the same seat ahead, or finds them at least nearly even."""
    if not all(each.finished for each in by_bot):
        return UNSETTLED
    if any(_seats_differ(*pair) for pair in combinations(by_bot, 2)):
        return DIFFERS
    if all(map(_is_nearly_even, by_bot)):
        return HOLDS
    is_unfair = all(each.verdict == "unfair" for each in by_bot)
    has_one_cause = any(standout_seat(by_bot, side) is not None for side in (AHEAD, BEHIND))
    return HOLDS if is_unfair and has_one_cause else UNSETTLED


def standout_seat(by_bot: Sequence[Fairness], side: int) -> int | None:
    """The seat, from 0, that every bot surely has on this side of an even share, and none has surely outdone there."""
    seats = set.intersection(*(_contenders(each, side) for each in by_bot))
    sure = [seat for seat in sorted(seats) if all(_edges(each, side)[seat].low > 0 for each in by_bot)]
    return max(sure, key=lambda seat: sum(_edges(each, side)[seat].value for each in by_bot), default=None)


def _seats_differ(one: Fairness, other: Fairness) -> bool:
    verdicts = {one.verdict, other.verdict}
    if verdicts == {"unfair"}:
        return not _contenders(one, AHEAD) & _contenders(other, AHEAD)
    is_far_off = max(one.gap.low, other.gap.low) > NEARLY * one.margin
    return verdicts == {"fair", "unfair"} or (is_far_off and (_is_nearly_even(one) or _is_nearly_even(other)))


def _is_nearly_even(fairness: Fairness) -> bool:
    return fairness.grade in (EVEN, NEARLY_EVEN)


def _edges(fairness: Fairness, side: int) -> list[Estimate]:
    """How far each seat is from an even share, counted towards this side."""
    distances = [[side * (bound - fairness.fair_share) for bound in share] for share in fairness.shares]
    return [Estimate(value, min(bounds), max(bounds)) for value, *bounds in distances]


def _contenders(fairness: Fairness, side: int) -> set[int]:
    """The seats that may be the furthest on this side."""
    edges = _edges(fairness, side)
    surely_reached = max(edge.low for edge in edges)
    return {seat for seat, edge in enumerate(edges) if edge.high >= surely_reached}
