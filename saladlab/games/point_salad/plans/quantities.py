"""Reads what a step counts, such as `point-cards`, `carrot` or `pair-cards`, and gives the words for it."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass, replace

from saladlab.bots.plans.planbook import EXTRA_POINTS, Habit, read_names, spell_names
from saladlab.engine.card_names import cards_in_words
from saladlab.engine.game import Config
from saladlab.games.decks import singular
from saladlab.games.point_salad.cards.conditions import FAMILIES, Clause
from saladlab.games.point_salad.cards.deck import PointCard
from saladlab.games.point_salad.cards.in_play import cards_in_play, real_kinds
from saladlab.games.point_salad.plans.counts import CountOf
from saladlab.games.point_salad.rules.forms import Counted, Form
from saladlab.words import listing

ONE_KIND, EACH_KIND = "of-a-kind", "of-each"
GENERAL = ("point-cards", "vegetables", "types", ONE_KIND, EACH_KIND, "points", EXTRA_POINTS)
# The step, and the count, that a card's threshold asks for.
TARGET_OF_FORM = {Form.AT_LEAST: "reach", Form.AT_MOST: "limit", Form.EXACTLY: "exactly"}
COUNTED_NAMES = {Counted.TOTAL: "vegetables", Counted.TYPES: "types", Counted.POINT_CARDS: "point-cards"}
EXTREME_NAMES = {
    (Counted.LARGEST_TYPE, Form.AT_LEAST): ONE_KIND,
    (Counted.LARGEST_TYPE, Form.AT_MOST): EACH_KIND,
    (Counted.SMALLEST_TYPE, Form.AT_LEAST): EACH_KIND,
}


@dataclass(frozen=True)
class Countable:
    """Something that a player has a number of. It is counted apart for each of its `parts`."""

    one: str
    many: str
    parts: tuple[Habit, ...]  # whose rules are still to be set
    none: str = ""  # to follow "Take no", if not `many`

    def amount(self, number: int) -> str:
        return f"{number} {self.one if number == 1 else self.many}"

    def habits(self, rule: int, words: str, **fields: int) -> list[Habit]:
        found = [replace(part, rule=rule, has_bonus=True, **fields) for part in self.parts]  # type: ignore[arg-type]
        return [replace(found[0], words=words), *found[1:]]


def countable_name(clause: Clause) -> str | None:
    """What a plan counts to meet a threshold that names no vegetable, or None if no step aims at it."""
    if clause.form not in TARGET_OF_FORM:
        return None
    count = clause.counts[0]
    if count.family:
        return f"{count.family}-cards"
    return EXTREME_NAMES.get((count.of, clause.form)) or COUNTED_NAMES.get(count.of)


def card_weights(config: Config, is_counted: Callable[[PointCard], bool]) -> tuple[int, ...]:
    return tuple(int(is_counted(card)) for card in cards_in_play(config.rules, config.deck))


def _cards(config: Config, is_counted: Callable[[PointCard], bool], one: str, many: str) -> Countable:
    return Countable(one, many, (Habit(rule=0, counted=CountOf.CARDS, cards=card_weights(config, is_counted)),))


def _of_kinds(config: Config, quantity: CountOf, kinds: Sequence[str]) -> Habit:
    real = real_kinds(config.rules, config.deck)
    return Habit(rule=0, counted=quantity, kinds=sum(1 << real.index(kind) for kind in set(kinds) if kind in real))


def vegetables_of(config: Config, kinds: Sequence[str]) -> Countable:
    names = listing(kinds, "or")
    return Countable(names, names, (_of_kinds(config, CountOf.VEGETABLES, kinds),))


def _general(config: Config, name: str) -> Countable:
    kinds = real_kinds(config.rules, config.deck)
    if name == "point-cards":
        return _cards(config, lambda card: True, "point card", "point cards")
    if name == EACH_KIND:
        parts = tuple(_of_kinds(config, CountOf.VEGETABLES, [kind]) for kind in kinds)
        return Countable("of each vegetable", "of each vegetable", parts, "vegetables")
    quantity, one, many = {
        "vegetables": (CountOf.VEGETABLES, "vegetable", "vegetables"),
        "types": (CountOf.TYPES, "type of vegetable", "types of vegetable"),
        ONE_KIND: (CountOf.ONE_KIND, "of one vegetable", "of one vegetable"),
        "points": (CountOf.POINTS, "point", "points"),
        EXTRA_POINTS: (CountOf.EXTRA_POINTS, "extra point", "extra points"),
    }[name]
    return Countable(one, many, (_of_kinds(config, quantity, kinds),), "vegetables" if "vegetable" in many else "")


def read_countable(config: Config, name: str) -> Countable:
    if name in GENERAL:
        return _general(config, name)
    deck = config.deck
    families = {f"{family}-cards": family for family in FAMILIES}
    backs = {f"{spell_names([kind])}-backs": kind for kind in deck.kinds}
    if family := families.get(name):
        return _cards(config, lambda card: card.family == family, f"{family} card", f"{family} cards")
    if back := backs.get(name):
        on_back = f"with {back} on the back"
        return _cards(config, lambda card: card.vegetable == back, f"point card {on_back}", f"point cards {on_back}")
    known = [*GENERAL, *deck.kinds, *families, *backs, *deck.ids]
    names = read_names("thing to count", singular(name, deck.kinds), known)
    if all(each in deck.kinds for each in names):
        return vegetables_of(config, names)
    cards = [deck.card(each) for each in names]
    words = cards_in_words(cards)
    return _cards(config, lambda card: card in cards, words, words)
