"""What a condition asks and pays, whichever vegetables it names and in whatever order it is written."""

from collections import Counter
from collections.abc import Mapping
from typing import Any

from saladlab.games.point_salad.cards.conditions import Clause, Condition
from saladlab.games.point_salad.rules.forms import Form

Shape = tuple[Any, ...]


def likeness(condition: Condition) -> Shape:
    """Equal only for conditions that become each other when the vegetables are renamed."""
    kinds = sorted(dict.fromkeys(condition.vegetables), key=lambda kind: _role(condition, kind))
    return _shape(condition, {kind: place for place, kind in enumerate(kinds)})


def unordered(condition: Condition) -> Shape:
    """Equal only for conditions that are the same but for the order in which they are written."""
    kinds = sorted(set(condition.vegetables))
    return tuple(kinds), _shape(condition, {kind: place for place, kind in enumerate(kinds)})


def _role(condition: Condition, kind: str) -> Shape:
    """The condition as it reads with this one vegetable told apart from the rest."""
    return _shape(condition, Counter([kind]))


def _shape(condition: Condition, numbering: Mapping[str, int]) -> Shape:
    return tuple(sorted(_clause_shape(clause, numbering) for clause in condition.clauses))


def _clause_shape(clause: Clause, numbering: Mapping[str, int]) -> Shape:
    counts = [
        (count.of, count.seat, count.family, tuple(sorted(numbering[kind] for kind in count.kinds)))
        for count in clause.counts
    ]
    guard = _clause_shape(clause.guard, numbering) if clause.guard else ()
    opening = (clause.form, clause.amount, clause.cap or 0, guard)
    if clause.form == Form.PER_VEGETABLE:
        return (*opening, tuple(sorted(zip(clause.numbers, counts, strict=True))))
    if clause.form in (Form.SET, Form.AS_MANY):
        counts.sort()
    return (*opening, clause.numbers, tuple(counts))
