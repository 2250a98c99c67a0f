"""Which of a deck's cards the rules bring to the table."""

from collections import Counter

from saladlab.errors import located
from saladlab.games.point_salad.cards.conditions import FAMILIES
from saladlab.games.point_salad.cards.deck import PointCard, PointSaladDeck
from saladlab.games.point_salad.rules.options import CARDS_PER_PLAYER, PointSaladRules
from saladlab.words import fold


def cards_in_play(rules: PointSaladRules, deck: PointSaladDeck) -> list[PointCard]:
    """The physical cards that are not banned, sorted by vegetable."""
    absent_families = set(FAMILIES) - {card.family for card in deck.cards}
    with located("ban"):
        names = [name for name in rules.ban if fold(name) not in absent_families or name in deck.ids]
        banned = {card.id for name in names for card in deck.named(name)}
    cards = [card for card in deck.cards if card.id not in banned for _ in range(card.count)]
    return sorted(cards, key=lambda card: deck.kinds.index(card.vegetable))


def scarcest(rules: PointSaladRules, deck: PointSaladDeck) -> tuple[str, int]:
    counts = Counter(card.vegetable for card in cards_in_play(rules, deck))
    kind = min(deck.kinds, key=lambda name: counts[name])
    return kind, counts[kind]


def cards_kept(rules: PointSaladRules, deck: PointSaladDeck, players: int) -> int:
    """How many of each vegetable a round is played with."""
    return rules.cards_per_vegetable or min(CARDS_PER_PLAYER * players, scarcest(rules, deck)[1])
