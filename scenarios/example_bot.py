"""A Point Salad bot to copy: saladlab tournament point-salad --bots scenarios/example_bot.py:Hoarder,greedy"""

from random import Random
from typing import Any


class Hoarder:
    """Takes three point cards, then whichever vegetables those cards name most."""

    def choose(self, view: Any, moves: list[Any], rng: Random) -> Any:
        point_cards = [move for move in moves if move.action == "point"]
        if point_cards and len(view.me.cards) < 3:
            return rng.choice(point_cards)
        wanted = [name for card in view.me.cards for name in card.condition.vegetables]
        return max(moves, key=lambda move: sum(wanted.count(name) for name in move.vegetables))
