"""Point Salad: once someone has GOAL carrots, play out the lap. Whoever has that many gets PRIZE points."""

GOAL = 5  # The carrots that end the game.
PRIZE = 8  # The points for having that many.


def game_over(game):
    return game.last_in_lap and any(player.vegetables["carrot"] >= GOAL for player in game.players)


def extra_points(game, player):
    return PRIZE if player.vegetables["carrot"] >= GOAL else 0
