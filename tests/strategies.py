"""Hypothesis strategies for conditions, decks and rule sets, out to the limits."""

from hypothesis import strategies as st

from saladlab.engine.options import describe
from saladlab.games import get_game
from saladlab.games.greek_salad.cards.deck import SPECIALS, GreekSaladDeck, SaladCard
from saladlab.games.point_salad.cards.conditions import FAMILIES, Condition, Form
from saladlab.games.point_salad.cards.deck import PointCard, PointSaladDeck
from saladlab.limits import MAX_CARDS, MAX_POINTS, MAX_SET_SIZE

NAMES = ("bok choy", "carrot", "gemüse", "pea", "peach", "red-onion", "лук", "白菜")
POINTS = st.integers(-MAX_POINTS, MAX_POINTS)
# Large values of these are nearly always refused, or slow to referee.
USEFUL_TOPS = {"cards_per_vegetable": 12, "hand_size": 12, "max_turns": 150}


@st.composite
def conditions(draw, kinds):
    form, kind = draw(st.sampled_from(Form)), st.sampled_from(kinds)
    names = {
        Form.PER_VEGETABLE: st.lists(kind, min_size=1, unique=True),
        Form.SET: st.lists(kind, min_size=2, max_size=MAX_SET_SIZE),
        Form.PARITY: st.tuples(kind),
        Form.MOST: st.lists(kind, max_size=1),
        Form.FEWEST: st.lists(kind, max_size=1),
    }
    vegetables = tuple(draw(names.get(form, st.just(()))))
    count = {Form.PER_VEGETABLE: len(vegetables), Form.PARITY: 2}.get(form, 1)
    least = draw(st.integers(1, 4) | st.integers(1, MAX_CARDS)) if form == Form.TYPES_WITH else 0
    return Condition(form, tuple(draw(POINTS) for _ in range(count)), vegetables, least)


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
def greek_decks(draw):
    kinds = NAMES[: draw(st.integers(1, len(NAMES)))]
    faces = st.dictionaries(st.sampled_from(kinds), st.integers(1, 6) | st.just(MAX_POINTS), min_size=1)
    designs = draw(st.lists(faces, min_size=1, max_size=12))
    most = (MAX_CARDS - 12) // len(designs)
    cards = [
        SaladCard(f"v{number}", draw(st.just(most) | st.integers(1, most)), "vegetable", tuple(sorted(face.items())))
        for number, face in enumerate(designs)
    ]
    cards += [SaladCard(kind, count, kind) for kind in SPECIALS if (count := draw(st.integers(0, 4)))]
    return GreekSaladDeck(kinds, tuple(cards), "random")


def rule_sets(game, players):
    """Drawn from the rules' own definitions, so that a new rule is covered by itself."""

    def values(rule):
        numbers = st.integers(rule.low, USEFUL_TOPS.get(rule.name, rule.high))
        return {
            "number": numbers,
            "by-seat": st.lists(numbers, min_size=players, max_size=players),
            "names": st.lists(st.sampled_from(FAMILIES), max_size=1),
        }.get(rule.form, st.sampled_from(rule.choices or [None]))

    rules = {name: values(rule) for name, rule in describe(get_game(game).rules).items()}
    always = {name: rules.pop(name) for name in ["max_turns"] if name in rules}
    return st.fixed_dictionaries(always, optional=rules)
