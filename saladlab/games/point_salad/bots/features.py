"""The network's input features. They say what cards would score, never which cards they are.

Seats go into four slots by the order of their coming turns: the next, the second, the mean of any in the
middle, and the last. Points are divided by POINTS times `setup.unit`, the deck's scale of points. Cards that the
mover has not seen, such as those that its own move will turn up, count only as unknown.
"""

from saladlab.bots.learned.weights import InputShape, features
from saladlab.limits import MAX_KINDS, MAX_PILES

POINTS = 5.0
LAST_CARDS = 12  # up to this many cards left, each number has a feature of its own
MOST_COUNTED_PLAYERS = 6


KIND = features(
    # `first` and `second` are the worth of one more and another; `exact` is as if the game ended now.
    by_slot="held rate first second slope exact_first exact_second stake lead flip_gain set_need set_in_market",
    plain="market tops buried refill share demand aversion all_held",
)
PILE = features(
    by_slot="worth exact synergy back column",
    plain="known unknown cards points column_known column_unknown",
    card_sort=6,
)
TABLE = features(
    by_slot="present standing exact_standing promise best_take exact_take best_offer exact_offer turns hand "
    "vegetables best_flip exact_flip full total_stake total_lead",
    plain="cards_left nearness odd_cards place_in_lap place_in_laps known_slots unknown_slots may_flip moves_again "
    "wild_market wild_supply",
    last_cards=LAST_CARDS,
    players=MOST_COUNTED_PLAYERS - 1,
    rules=14,
    deck=4,
)
SHAPE = InputShape(TABLE, KIND, PILE, most_items=MAX_KINDS, most_others=MAX_PILES, centred=True, has_policy=True)
