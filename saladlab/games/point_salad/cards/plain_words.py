"""Saying a condition back in plain words."""

from collections import Counter

from saladlab.games.point_salad.cards.conditions import NEIGHBOURS, NEXT, PREVIOUS, Clause, Condition, Count, form_words
from saladlab.games.point_salad.rules.forms import Counted, Form
from saladlab.words import listing

NOUNS = {Counted.TOTAL: "vegetable", Counted.TYPES: "vegetable type", Counted.POINT_CARDS: "point card"}
EXTREMES = {Counted.LARGEST_TYPE: "largest", Counted.SMALLEST_TYPE: "smallest"}
HOLDERS = {
    0: "you have",
    NEXT: "the next player has",
    PREVIOUS: "the previous player has",
    NEIGHBOURS: "your neighbours together have",
}
RIVALS = {
    Form.MOST: "no rival has more",
    Form.FEWEST: "no rival has fewer",
    Form.SECOND_MOST: "exactly one rival has more",
}


def in_words(condition: Condition) -> str:
    words = "; and ".join(map(_guarded, condition.clauses))
    counted = {count.of for clause in condition.with_guards for count in clause.counts}
    return f"{words} (a missing type is the smallest, with 0)" if Counted.SMALLEST_TYPE in counted else words


def _guarded(clause: Clause) -> str:
    return f"{_capped(clause)}, but only if {_requirement(clause.guard)}" if clause.guard else _capped(clause)


def _capped(clause: Clause) -> str:
    words = _clause(clause)
    return words if clause.cap is None else f"{words}, up to {_points(clause.cap)} in all"


def _points(number: int) -> str:
    return f"{number} point" if abs(number) == 1 else f"{number} points"


def _noun(count: Count, plural: bool = True) -> str:
    """Kinds are followed by 'cards', since their own plurals may not be English."""
    ending = "s" if plural else ""
    if count.of in EXTREMES:
        return f"vegetable{ending} of the {EXTREMES[count.of]} type"
    if count.family:
        return f"point card{ending} of the family '{count.family}'"
    noun = f"{listing(count.kinds, 'or')} card" if count.kinds else NOUNS[count.of]
    return noun + ending


def _held(count: Count, plural: bool = True) -> str:
    return f"{_noun(count, plural)} {HOLDERS[count.seat]}"


def _clause(clause: Clause) -> str:
    points = _points(clause.points)
    match clause.form:
        case Form.PER_VEGETABLE:
            terms = zip(clause.numbers, clause.counts, strict=True)
            return listing(f"{_points(number)} for each {_held(count, plural=False)}" for number, count in terms)
        case Form.SET:
            members = listing(f"{need} {kind}" for kind, need in Counter(clause.vegetables).items())
            return f"{points} for each set of {members}"
        case Form.COMPLETE_SET:
            return f"{points} for each set of one of every vegetable"
        case Form.ANY_OF_A_KIND:
            return f"{points} for each set of {clause.amount} alike"
        case Form.MISSING:
            return f"{points} for each vegetable type you have none of"
        case Form.TYPES_WITH:
            return f"{points} for each vegetable type you have {clause.amount} or more of"
        case Form.PARITY:
            return f"{points} if the number of {_held(clause.counts[0])} is even, {clause.numbers[1]} if it is odd"
        case Form.LADDER:
            count, top = clause.counts[0], len(clause.numbers)
            steps = listing([*range(1, top), f"at least {top}"], "or")
            return f"{listing(clause.numbers, 'or')} points if {HOLDERS[count.seat]} {steps} {_noun(count)}"
        case Form.FLAT:
            return f"{points}, always"
    return f"{points} once, if {_requirement(clause)}"


def _requirement(clause: Clause) -> str:
    count = clause.counts[0]
    holder = HOLDERS[count.seat]
    match clause.form:
        case Form.MOST | Form.FEWEST | Form.SECOND_MOST:
            return f"{RIVALS[clause.form]} {_noun(count)} than you"
        case Form.EXACTLY if clause.amount == 0:
            return f"{holder} no {_noun(count)}"
        case Form.AT_LEAST | Form.AT_MOST | Form.EXACTLY:
            return f"{holder} {form_words(clause.form)} {clause.amount} {_noun(count, plural=clause.amount != 1)}"
        case Form.MORE_THAN:
            other = clause.counts[1]
            return f"{holder} more {_noun(count)} than {HOLDERS[other.seat]} {_noun(other)}"
        case Form.AS_MANY:
            other = clause.counts[1]
            return f"{holder} exactly as many {_noun(count)} as {HOLDERS[other.seat]} {_noun(other)}, and at least one"
    raise NotImplementedError(f"{clause.form!r} has no plain words")
