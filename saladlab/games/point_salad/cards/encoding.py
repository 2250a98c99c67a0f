"""Writing conditions into the record that compiled code scores from."""

from collections import Counter
from collections.abc import Sequence
from types import SimpleNamespace

import numpy as np

from saladlab.engine.jit import Record
from saladlab.games.point_salad.cards.conditions import (
    FAMILIES,
    NEIGHBOURS,
    NEXT,
    PREVIOUS,
    RACES,
    Clause,
    Condition,
    Count,
)
from saladlab.games.point_salad.rules import clauses as codes
from saladlab.games.point_salad.rules.forms import Counted, Form
from saladlab.limits import MAX_CARDS, MAX_KINDS

SEAT_CODES = {0: 0, NEXT: codes.OF_NEXT, PREVIOUS: codes.OF_PREVIOUS, NEIGHBOURS: codes.OF_NEIGHBOURS}
COUNTED_CODES = {
    Counted.TYPES: codes.OF_TYPES,
    Counted.POINT_CARDS: codes.OF_POINT_CARDS,
    Counted.LARGEST_TYPE: codes.OF_LARGEST,
    Counted.SMALLEST_TYPE: codes.OF_SMALLEST,
}


def is_printed(condition: Condition) -> bool:
    """Whether it is one clause of a form that the printed deck has, or flat, about single kinds of its owner."""
    first = condition.clauses[0]
    if len(condition.clauses) > 1 or first.cap is not None or first.guard or first.form > Form.FLAT:
        return False
    is_race = first.form in RACES
    return all(
        not count.seat and (len(count.kinds) == 1 or (is_race and count.of == Counted.TOTAL)) for count in first.counts
    )


def size_of_points(condition: Condition) -> int:
    """Roughly how large a card's numbers are, beside other cards'."""
    size = 0
    for clause in condition.clauses:
        if clause.form == Form.PER_VEGETABLE:
            size += 2 * sum(max(number, 0) for number in clause.numbers)
        else:
            size += max(map(abs, clause.numbers))
    return size


def store_conditions(setup: Record, conditions: Sequence[Condition], kinds: Sequence[str]) -> None:
    setup = SimpleNamespace(**{name: setup[name] for name in setup.dtype.names})  # far quicker to reach
    for card, condition in enumerate(conditions):
        clauses = condition.clauses
        for place, clause in enumerate(clauses):
            _store_clause(setup, card + place * MAX_CARDS, clause, kinds)
        for clause in condition.with_guards:
            setup.reads[card] |= _reads(clause, kinds)
        setup.clauses[card] = len(clauses)
        setup.family[card] = FAMILIES.index(condition.family)
        setup.watches_rivals[card] = any(map(_watches_rivals, condition.with_guards))
        setup.form[card] = setup.clause_form[card] if is_printed(condition) else codes.COMPOSED
        if setup.form[card] == Form.PER_VEGETABLE:
            setup.rates[card, [kinds.index(name) for name in condition.vegetables]] = condition.numbers


def _store_clause(setup: Record, index: int, clause: Clause, kinds: Sequence[str]) -> None:
    form, amount = clause.form, clause.amount
    terms = [_count_code(count, kinds) for count in clause.counts]
    if form == Form.COMPLETE_SET:
        form, terms = Form.SET, list(range(setup.kinds))
    setup.terms[index] = len(terms)
    if form == Form.SET:
        needs, amount = Counter(terms), len(terms)
        setup.terms[index] = len(needs)
        setup.term_need[index] = np.resize(list(needs.values()), MAX_KINDS)
        terms = np.resize(list(needs), MAX_KINDS).tolist()
    setup.clause_form[index] = form
    setup.points[index] = clause.numbers[0]
    setup.amount[index] = len(clause.numbers) if form == Form.LADDER else amount
    setup.cap[index] = codes.NO_CAP if clause.cap is None else clause.cap
    setup.term_count[index, : len(terms)] = terms
    setup.numbers[index, : len(clause.numbers)] = clause.numbers
    if guard := clause.guard:
        setup.guard_form[index] = guard.form
        setup.guard_amount[index] = guard.amount
        setup.guard_count[index, : len(guard.counts)] = [_count_code(count, kinds) for count in guard.counts]


def _kind_bits(count: Count, kinds: Sequence[str]) -> int:
    """The kinds that a count depends on."""
    if count.is_of_cards:
        return 0
    return sum(1 << kinds.index(name) for name in set(count.kinds or kinds))


def _count_code(count: Count, kinds: Sequence[str]) -> int:
    if not count.seat and count.of == Counted.TOTAL:
        return codes.TOTAL
    if not count.seat and len(count.kinds) == 1:
        return kinds.index(count.kinds[0])
    what = codes.OF_FAMILY | FAMILIES.index(count.family) if count.family else COUNTED_CODES.get(count.of, 0)
    return codes.COMPOUND | SEAT_CODES[count.seat] | what | _kind_bits(count, kinds)


def _read_bits(count: Count, kinds: Sequence[str]) -> int:
    if count.family:
        return 1 << codes.FIRST_FAMILY + FAMILIES.index(count.family)
    return 1 << codes.POINT_CARDS if count.of == Counted.POINT_CARDS else _kind_bits(count, kinds)


def _reads(clause: Clause, kinds: Sequence[str]) -> int:
    """A clause that names no count may depend on any kind."""
    bits = 0
    for count in clause.counts or [Count(Counted.TOTAL)]:
        if not count.seat:
            bits |= _read_bits(count, kinds)
    return bits


def _watches_rivals(clause: Clause) -> bool:
    return clause.form in RACES or any(count.seat for count in clause.counts)
