"""The record in which a game says how each seat stands, and the parts of a position's key."""

import numpy as np

from saladlab.engine.jit import inlined, record
from saladlab.engine.streams import branch
from saladlab.limits import MAX_PLAYERS

MAX_SIGNS = 10
CLUES = record(
    over="i8",
    wins=("f8", MAX_PLAYERS),  # each seat's share, once the game is over
    rewards=("f8", MAX_PLAYERS),  # and what that end is worth to a search, which may go by the margin
    stage="f8",  # from 0 at the deal to 1 at the end
    signs=("f8", MAX_PLAYERS, MAX_SIGNS),  # the game's own numbers for each seat
)


@inlined
def mark(place: int, value: int) -> np.uint64:
    """A key is a sum of marks, so it does not depend on the order in which things came about."""
    return branch(np.uint64(place), value)
