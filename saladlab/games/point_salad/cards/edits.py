"""The edits to points that keep a card's shape and the deck's logic."""

from collections.abc import Hashable, Sequence
from dataclasses import replace
from itertools import combinations

from saladlab.engine.deck import CardDial
from saladlab.games.point_salad.cards.conditions import Clause, Condition
from saladlab.games.point_salad.cards.deck import PointCard
from saladlab.games.point_salad.rules.forms import Counted, Form
from saladlab.limits import MAX_TERMS

USUAL_REACH = 10  # a card's points change by at most this, or by their own size
STRIDES_TO_NOTHING = 3
HARDER_WITH_AMOUNT = {Form.TYPES_WITH: 1, Form.AT_LEAST: 1, Form.ANY_OF_A_KIND: 1, Form.AT_MOST: -1}


def points_dials(twins: Sequence[PointCard]) -> list[CardDial]:
    condition = twins[0].condition
    size = abs(max(condition.numbers))
    reach = max(size, USUAL_REACH)
    steps = [step for step in range(-reach, reach + 1) if step and _keeps_shape(condition, step)]
    settings = {step: tuple(card.shifted(step) for card in twins) for step in steps}
    return [CardDial(settings, max(round(size / STRIDES_TO_NOTHING), 1), rising=True)]


def _keeps_shape(condition: Condition, step: int) -> bool:
    """Rewards stay rewards and penalties penalties, and the numbers keep their order."""
    old, new = condition.numbers, condition.shifted(step).numbers
    pairs = list(zip(old, new, strict=True))
    return (
        max(new) == max(old) + step
        and all(after >= 0 if before == 0 else before * after > 0 for before, after in pairs)
        and all(_order(one[0], other[0]) == _order(one[1], other[1]) for one, other in combinations(pairs, 2))
    )


def _order(one: int, other: int) -> tuple[bool, bool]:
    return one < other, one > other


def outclasses(one: Condition, other: Condition, kinds: int) -> bool:
    """Whether `one` is plainly the better card: it asks no more and pays no less, and they are not the same.

    So a pair outclasses a triple that pays the same, and `2/A, 2/B` outclasses `2/A`.
    """
    if len(one.clauses) > 1 or len(other.clauses) > 1:
        return False
    first, second = one.clauses[0], other.clauses[0]
    if first.guard or second.guard:
        return _pays_more(one, other)
    sizes = _set_size(first, kinds), _set_size(second, kinds)
    if 0 < sizes[0] < sizes[1] and first.cap == second.cap:
        return first.points >= second.points
    (sort, merits), (other_sort, other_merits) = _merits(first), _merits(second)
    return (
        sort == other_sort
        and merits != other_merits
        and all(own >= rival for own, rival in zip(merits, other_merits, strict=True))
    )


def _pays_more(one: Condition, other: Condition) -> bool:
    """Whether two cards of one clause differ only in their vegetables and their points, and `one` has the better."""
    first, second = one.clauses[0], other.clauses[0]
    if len(first.numbers) != len(second.numbers) or first.numbers == second.numbers:
        return False
    is_alike = Condition((replace(first, numbers=second.numbers),)).pattern == other.pattern
    return is_alike and all(own >= rival for own, rival in zip(first.numbers, second.numbers, strict=True))


def _set_size(clause: Clause, kinds: int) -> int:
    return {Form.SET: len(clause.counts), Form.COMPLETE_SET: kinds}.get(clause.form, 0)


def _merits(clause: Clause) -> tuple[Hashable, list[int]]:
    """What sort of clause it is, and figures that are better the larger they are, to compare within that sort."""
    counts = [(count.of, count.seat, count.family, len(count.kinds)) for count in clause.counts]
    if clause.form == Form.PER_VEGETABLE and set(counts) == {(Counted.KINDS, 0, "", 1)}:
        unnamed = [0] * (MAX_TERMS - len(counts))
        return (clause.form, clause.cap), sorted([*clause.numbers, *unnamed])
    sort = (clause.form, clause.cap, tuple(counts), len(set(clause.vegetables)), len(clause.numbers))
    if clause.form in HARDER_WITH_AMOUNT:
        return sort, [*clause.numbers, -HARDER_WITH_AMOUNT[clause.form] * clause.amount]
    return (*sort, clause.amount), list(clause.numbers)
