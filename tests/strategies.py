"""Hypothesis strategies for conditions, decks and rule sets, out to the limits."""

from dataclasses import replace

from hypothesis import strategies as st

from saladlab.engine.options import describe
from saladlab.games import get_game
from saladlab.games.greek_salad.cards.deck import SPECIALS, GreekSaladDeck, SaladCard
from saladlab.games.greek_salad.rules.effects import OWN_EFFECTS
from saladlab.games.point_salad.cards.conditions import (
    COMPARISONS,
    FAMILIES,
    GUARDS,
    NEIGHBOURS,
    RACES,
    SCORED_ONCE,
    THRESHOLDS,
    Clause,
    Condition,
    Count,
    joined,
)
from saladlab.games.point_salad.cards.deck import PointCard, PointSaladDeck
from saladlab.games.point_salad.rules.forms import Counted, Form
from saladlab.limits import MAX_CARDS, MAX_CLAUSES, MAX_POINTS, MAX_RUNGS, MAX_SET_SIZE, MAX_TERMS

NAMES = ("bok choy", "carrot", "gemüse", "pea", "peach", "red-onion", "лук", "白菜")
POINTS = st.integers(-MAX_POINTS, MAX_POINTS)
# Large values of these are nearly always refused, or slow to referee.
USEFUL_TOPS = {"cards_per_vegetable": 12, "hand_size": 12, "max_turns": 150}


def counts(kinds, seats=(0, 0, 0, 1, -1, NEIGHBOURS)):
    several = st.lists(st.sampled_from(kinds), min_size=1, unique=True).map(tuple)
    one = st.tuples(st.sampled_from(kinds))
    of_kinds = st.builds(Count, st.just(Counted.KINDS), one | several, st.sampled_from(seats))
    others = st.sampled_from([of for of in Counted if of not in (Counted.KINDS, Counted.FAMILY_CARDS)])
    family = (st.just(Counted.FAMILY_CARDS), st.just(()), st.sampled_from(seats), st.sampled_from(FAMILIES))
    return of_kinds | st.builds(Count, others, st.just(()), st.sampled_from(seats)) | st.builds(Count, *family)


@st.composite
def clauses(draw, kinds, forms=tuple(Form)):
    form = draw(st.sampled_from(forms))
    count = counts(kinds)
    counted = {
        Form.PER_VEGETABLE: st.lists(count, min_size=1, max_size=MAX_TERMS, unique=True),
        Form.SET: st.lists(st.sampled_from(kinds).map(Count.of_kinds), min_size=2, max_size=MAX_SET_SIZE),
        **dict.fromkeys(COMPARISONS, st.tuples(count, count)),
        **dict.fromkeys((Form.PARITY, Form.LADDER, *THRESHOLDS), st.tuples(count)),
        **dict.fromkeys(RACES, st.tuples(counts(kinds, seats=[0]))),
    }
    amounts = {
        Form.TYPES_WITH: st.integers(1, 4) | st.integers(1, MAX_CARDS),
        Form.ANY_OF_A_KIND: st.integers(2, 4) | st.integers(2, MAX_SET_SIZE),
        **dict.fromkeys(THRESHOLDS, st.integers(0, 4) | st.integers(0, MAX_CARDS)),
    }
    chosen = tuple(draw(counted.get(form, st.just(()))))
    sizes = {Form.PER_VEGETABLE: st.just(len(chosen)), Form.PARITY: st.just(2), Form.LADDER: st.integers(2, MAX_RUNGS)}
    numbers = tuple(draw(POINTS) for _ in range(draw(sizes.get(form, st.just(1)))))
    cap = None if form in SCORED_ONCE else draw(st.none() | st.integers(1, MAX_POINTS))
    return Clause(form, numbers, chosen, draw(amounts.get(form, st.just(0))), cap)


@st.composite
def printed_clauses(draw, kinds):
    """The printed forms and `flat`, on the owner's single kinds and without a cap."""
    form = draw(st.sampled_from([form for form in Form if form <= Form.FLAT]))
    kind = st.sampled_from(kinds).map(Count.of_kinds)
    counted = {
        Form.PER_VEGETABLE: st.lists(kind, min_size=1, unique=True),
        Form.SET: st.lists(kind, min_size=2, max_size=MAX_SET_SIZE),
        Form.PARITY: st.tuples(kind),
        **dict.fromkeys(RACES, st.tuples(kind | st.just(Count(Counted.TOTAL)))),
    }
    chosen = tuple(draw(counted.get(form, st.just(()))))
    size = {Form.PER_VEGETABLE: len(chosen), Form.PARITY: 2}.get(form, 1)
    least = draw(st.integers(1, 4) | st.integers(1, MAX_CARDS)) if form == Form.TYPES_WITH else 0
    return Clause(form, tuple(draw(POINTS) for _ in range(size)), chosen, least)


def guarded_clauses(kinds):
    def guarded(clause, guard):
        return replace(clause, guard=replace(guard, numbers=(1,)))

    return st.builds(guarded, clauses(kinds), clauses(kinds, GUARDS))


def printed_conditions(kinds):
    return st.tuples(printed_clauses(kinds)).map(Condition)


def conditions(kinds):
    composed = st.lists(clauses(kinds) | guarded_clauses(kinds), min_size=1, max_size=MAX_CLAUSES)
    return printed_conditions(kinds) | composed.map(joined)


@st.composite
def point_decks(draw):
    kinds = NAMES[: draw(st.integers(1, len(NAMES)))]
    designs = draw(st.integers(1, 4))
    most = MAX_CARDS // len(kinds) // designs
    counts = st.just(most) | st.integers(1, most)
    cards = [
        PointCard(f"{kind} {number}", draw(counts), kind, draw(conditions(kinds)))
        for kind in kinds
        for number in range(designs)
    ]
    return PointSaladDeck(kinds, tuple(cards), "random")


@st.composite
def own_effects(draw):
    """Drawn from the table of effects, so that a new one is covered by itself."""
    effects = draw(st.lists(st.sampled_from(OWN_EFFECTS), min_size=1, max_size=3, unique=True))
    return tuple((effect.name, draw(st.integers(1, effect.most)) if effect.most else 0) for effect in effects)


@st.composite
def greek_decks(draw):
    kinds = NAMES[: draw(st.integers(1, len(NAMES)))]
    faces = st.dictionaries(st.sampled_from(kinds), st.integers(1, 6) | st.just(MAX_POINTS), min_size=1)
    designs = draw(st.lists(faces, min_size=1, max_size=12))
    own = draw(st.lists(own_effects(), max_size=4))
    most = (MAX_CARDS - 12 - 4 * len(own)) // len(designs)
    cards = [
        SaladCard(f"v{number}", draw(st.just(most) | st.integers(1, most)), "vegetable", tuple(sorted(face.items())))
        for number, face in enumerate(designs)
    ]
    cards += [SaladCard(kind, count, kind) for kind in SPECIALS if (count := draw(st.integers(0, 4)))]
    cards += [SaladCard(f"s{row}", draw(st.integers(1, 4)), "special", effects=each) for row, each in enumerate(own)]
    return GreekSaladDeck(kinds, tuple(cards), "random")


def rule_sets(game, players, deck=None):
    """Drawn from the rules' own definitions, so that a new rule is covered by itself."""

    def values(rule):
        numbers = st.integers(rule.low, USEFUL_TOPS.get(rule.name, rule.high))
        return {
            "number": numbers,
            "by-seat": st.lists(numbers, min_size=players, max_size=players),
            "name": st.sampled_from((deck or get_game(game).read_deck()).kinds),
            "names": st.lists(st.sampled_from(FAMILIES), max_size=1),
        }.get(rule.form, st.sampled_from(rule.choices or [None]))

    rules = {name: values(rule) for name, rule in describe(get_game(game).rules).items()}
    always = {name: rules.pop(name) for name in ["max_turns"] if name in rules}
    return st.fixed_dictionaries(always, optional=rules)
