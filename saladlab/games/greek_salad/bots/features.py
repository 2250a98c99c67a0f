"""The network's input features: the position after a move, as the mover sees it.

The network's `items` are the vegetable cards kept, and its `others` the rivals. A card appears only through what it
fits on and what fits on it. Where a move draws or mixes, the result is unknown, and a flag says so.
"""

from saladlab.bots.learned.weights import InputShape, features
from saladlab.limits import MAX_PLAYERS

MOST_CARDS = 8  # vegetables encoded one by one
SMALL_HAND = 4  # up to this many cards, each number has a feature of its own
SPECIAL_KINDS = 3

# `turned` is after a bowl; `reply` is a vegetable that the next player might play.
CARD = features(
    "fits fits_turned fits_freely obeys ease ease_turned on_reply on_reply_turned on_salad blocks blocks_turned "
    "leads_to follows sole_cover"
)
RIVAL = features("cards threat stuck distance is_next is_last later_in_lap", small_hand=SMALL_HAND)
TABLE = features(
    "cards vegetables stranded draws mixes salts fewer demand ban replies replies_turned next_stuck "
    "fitting any_fit cover cover_turned on_reply draw_pile salad even_table",
    small_hand=SMALL_HAND,
    few_vegetables=SMALL_HAND,
    next_hand=SMALL_HAND,
    specials=SPECIAL_KINDS,
    any_special=SPECIAL_KINDS,
    unseen_specials=SPECIAL_KINDS,
    players=5,
    rules=13,
)
SHAPE = InputShape(TABLE, CARD, RIVAL, most_items=MOST_CARDS, most_others=MAX_PLAYERS - 1, centred=False)
