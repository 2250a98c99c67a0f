"""Which of a deck's cards the rules bring to the table."""

from collections import Counter

from saladlab.errors import InputError, located, pick
from saladlab.games.decks import singular
from saladlab.games.point_salad.cards.conditions import FAMILIES
from saladlab.games.point_salad.cards.deck import PointCard, PointSaladDeck
from saladlab.games.point_salad.rules.options import CARDS_PER_PLAYER, PointSaladRules
from saladlab.words import fold


def wild_kind(rules: PointSaladRules, deck: PointSaladDeck) -> str | None:
    """As the deck spells it."""
    if rules.wild is None:
        return None
    with located("wild"):
        wild = pick("vegetable", singular(rules.wild, deck.kinds), deck.kinds)
        if len(deck.kinds) == 1:
            raise InputError(f"{wild} is the deck's only vegetable, so there is no kind for it to become.")
    return wild


def real_kinds(rules: PointSaladRules, deck: PointSaladDeck) -> tuple[str, ...]:
    """The kinds that a player can hold."""
    wild = wild_kind(rules, deck)
    return tuple(kind for kind in deck.kinds if kind != wild)


def kinds_in_play(rules: PointSaladRules, deck: PointSaladDeck) -> tuple[str, ...]:
    """As the engine numbers them: the real kinds, and then any wild one."""
    wild = wild_kind(rules, deck)
    return (*real_kinds(rules, deck), wild) if wild else deck.kinds


def cards_in_play(rules: PointSaladRules, deck: PointSaladDeck) -> list[PointCard]:
    """The physical cards that are not banned, sorted by vegetable."""
    absent_families = set(FAMILIES) - {card.family for card in deck.cards} if rules.ban else set()
    with located("ban"):
        names = [name for name in rules.ban if fold(name) not in absent_families or name in deck.ids]
        banned = {card.id for name in names for card in deck.named(name)}
    cards = [card for card in deck.cards if card.id not in banned for _ in range(card.count)]
    kinds = kinds_in_play(rules, deck)
    return sorted(cards, key=lambda card: kinds.index(card.vegetable))


def scarcest(rules: PointSaladRules, deck: PointSaladDeck) -> tuple[str, int]:
    counts = Counter(card.vegetable for card in cards_in_play(rules, deck))
    kind = min(real_kinds(rules, deck), key=lambda name: counts[name])
    return kind, counts[kind]


def cards_kept(rules: PointSaladRules, deck: PointSaladDeck, players: int) -> int:
    """How many of each vegetable a round is played with."""
    return rules.cards_per_vegetable or min(CARDS_PER_PLAYER * players, scarcest(rules, deck)[1])


def wilds_kept(rules: PointSaladRules, deck: PointSaladDeck, players: int) -> int:
    """The same share of the wild cards as is kept of all the others. A half rounds up."""
    wild = wild_kind(rules, deck)
    if wild is None:
        return 0
    cards = cards_in_play(rules, deck)
    wilds = sum(card.vegetable == wild for card in cards)
    others = len(cards) - wilds
    kept = cards_kept(rules, deck, players) * len(real_kinds(rules, deck))
    return (2 * wilds * kept + others) // (2 * others)


def cards_scoring_wild(rules: PointSaladRules, deck: PointSaladDeck) -> list[int]:
    """The physical cards whose condition names the wild kind, which nobody can hold."""
    wild = wild_kind(rules, deck)
    if wild is None:
        return []
    return [index for index, card in enumerate(cards_in_play(rules, deck)) if wild in card.condition.vegetables]
