"""Where a deck does not treat its kinds alike, so that the cards of one pattern need not be worth the same."""

from collections import Counter
from statistics import median

from saladlab.engine.deck import Card
from saladlab.engine.game import Config

USUAL_SPREAD = 0.25  # of the cards that name the usual kind; wide enough that a few edited cards change nothing


def cards_at_table(config: Config) -> list[Card]:
    """The cards that the rules bring into play, with each copy."""
    setup, catalogue = config.setup[0], config.deck.catalogue
    return [catalogue[label] for label in setup.label[: setup.cards]]


def uneven_kinds(config: Config) -> set[str]:
    """A wild kind, and those that far more or far fewer cards name than name the usual kind."""
    deck = config.deck
    named = Counter(kind for card in cards_at_table(config) for kind in card.kinds_named)
    usual = median([named[kind] for kind in deck.kinds] or [0])
    uneven = {kind for kind in deck.kinds if abs(named[kind] - usual) > USUAL_SPREAD * usual}
    return uneven | config.game.wild_kinds(config)
