"""Greek Salad: no salt on a player who holds MERCY cards or more, and after LAPS laps the fewest cards win."""

MERCY = 6  # A player with this many cards cannot be salted.
LAPS = 10  # The laps after which the game stops.


def allowed(game, move):
    return move.action != "salt" or len(game.me.next.cards) < MERCY


def game_over(game):
    return game.lap == LAPS and game.last_in_lap
