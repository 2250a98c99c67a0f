"""Point Salad: a player with LIMIT point cards may take no more.

It plays as --rule hand_limit=4 does.
"""

LIMIT = 4  # The most point cards that a player may hold.


def allowed(game, move):
    if move.action == "point" and len(game.me.cards) >= LIMIT:
        return game.market_size == 0  # unless there is nothing else to take
    return True
