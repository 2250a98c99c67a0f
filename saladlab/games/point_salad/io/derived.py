"""The names of the vegetables that each turn took, from the cards that the log lists."""

import numpy as np

from saladlab.engine.contract import NULL
from saladlab.engine.game import Columns, Derived, Named
from saladlab.games.point_salad.cards.deck import PointSaladDeck
from saladlab.games.point_salad.rules.state import TAKEN_COLUMNS, Action


def _vegetables_taken(deck: PointSaladDeck, turns: Columns) -> Named:
    """In alphabetical order, with commas between."""
    kinds = sorted(deck.kinds)
    none = len(kinds)
    kind_by_card = np.array([*(kinds.index(card.vegetable) for card in deck.cards), none])
    took_vegetables = turns["action"] == Action.VEGETABLES
    taken = np.sort([kind_by_card[turns[name][took_vegetables]] for name in TAKEN_COLUMNS if name in turns], axis=0)
    shape = (none + 1,) * len(taken)
    takes, places = np.unique(np.ravel_multi_index(tuple(taken), shape), return_inverse=True)
    names = [",".join(kinds[kind] for kind in np.unravel_index(take, shape) if kind != none) for take in takes]
    codes = np.full(len(took_vegetables), NULL)
    codes[took_vegetables] = places
    return Named(codes, names)


DERIVED_COLUMNS = (Derived("turns", "vegetables", ("action", *TAKEN_COLUMNS), _vegetables_taken),)
