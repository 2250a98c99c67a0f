"""Point Salad: the card COPYCAT copies the best of its owner's other point cards.

Make it `flat = 0` in the deck.
"""

COPYCAT = "tomato-01"


def extra_points(game, player):
    if not any(card.id == COPYCAT for card in player.cards):
        return 0
    return max(player.card_scores)  # never below its own 0
