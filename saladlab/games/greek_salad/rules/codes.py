"""What each move code means. Stored games hold these codes, so they never change, and only this file reads their order.

A special's moves are a run of codes, one for each choice that its player has: the chef's order, or a rival.
"""

import numpy as np

from saladlab.engine.jit import inlined
from saladlab.games.greek_salad.rules.state import BOWL, CHEF, FIRST_OWN, MOST_OWN, NO_ORDER, OWN, SALT, Action
from saladlab.limits import MAX_PLAYERS

NO_KIND = -1
# By kind of card: its first move code, and how many codes are kept for it.
RUNS = [
    (0, SALT),
    (SALT, 1),
    (BOWL, 1),
    (CHEF, NO_ORDER),
    *((OWN + row * MAX_PLAYERS, MAX_PLAYERS) for row in range(MOST_OWN)),
]
FIRST_MOVE = np.array([first for first, _ in RUNS])
MOVE_CODES = sum(RUNS[-1])


def _kind_by_move() -> np.ndarray:
    kinds = np.full(MOVE_CODES, NO_KIND, np.int8)
    for kind, (first, length) in enumerate(RUNS):
        kinds[first : first + length] = kind
    return kinds


KIND_BY_MOVE = _kind_by_move()


@inlined
def kind_played(move: int) -> int:
    """The kind of card that a move plays, or NO_KIND."""
    return int(KIND_BY_MOVE[move])


@inlined
def plays_card(move: int) -> bool:
    return plays_vegetable(move) or plays_special(move)


@inlined
def plays_vegetable(move: int) -> bool:
    """If so, the move's code is the card."""
    return move < SALT


@inlined
def plays_special(move: int) -> bool:
    return kind_played(move) > 0


@inlined
def plays_own_special(move: int) -> bool:
    return kind_played(move) >= FIRST_OWN


@inlined
def choice_made(move: int) -> int:
    """Which of a special's moves this is."""
    return move - int(FIRST_MOVE[kind_played(move)])


@inlined
def order_given(move: int) -> int:
    """The order of a move that plays a chef, and otherwise NO_ORDER."""
    return move - CHEF if kind_played(move) == Action.CHEF.value else NO_ORDER
