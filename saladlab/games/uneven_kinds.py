"""Where a deck does not treat its kinds alike, so that the cards of one pattern need not be worth the same."""

from collections import Counter
from statistics import median

from saladlab.engine.deck import Card
from saladlab.engine.game import Config
from saladlab.games.greek_salad.cards.deck import SaladCard
from saladlab.games.point_salad.cards.deck import PointCard, PointSaladDeck
from saladlab.games.point_salad.cards.in_play import wild_kind

USUAL_SPREAD = 0.25  # of the cards that name the usual kind; wide enough that a few edited cards change nothing


def kinds_named(card: Card) -> set[str]:
    if isinstance(card, PointCard):
        return set(card.condition.vegetables)
    return set(dict(card.amounts)) if isinstance(card, SaladCard) else set()


def cards_at_table(config: Config) -> list[Card]:
    """Those that the rules bring into play, with each copy."""
    setup, catalogue = config.setup[0], config.deck.catalogue
    return [catalogue[label] for label in setup.label[: setup.cards]]


def uneven_kinds(config: Config) -> set[str]:
    """A wild kind, and those that far more or far fewer cards name than name the usual kind."""
    deck = config.deck
    named = Counter(kind for card in cards_at_table(config) for kind in kinds_named(card))
    usual = median(named[kind] for kind in deck.kinds)
    uneven = {kind for kind in deck.kinds if abs(named[kind] - usual) > USUAL_SPREAD * usual}
    if isinstance(deck, PointSaladDeck) and (wild := wild_kind(config.rules, deck)):
        uneven.add(wild)
    return uneven
