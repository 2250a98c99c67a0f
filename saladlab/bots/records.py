"""The records through which a compiled bot plays, and the hooks by which a game can help it."""

from typing import Any

from saladlab.engine.contract import MAX_MOVES, PLAYER_FIELDS
from saladlab.engine.hooks import optional_hook
from saladlab.engine.jit import Record, record
from saladlab.limits import MAX_PLAYERS

BOT = record(
    **PLAYER_FIELDS,
    rate="i8",  # the address of its evaluator's function, or 0 to move at random
    memory="i8",  # the address of that evaluator's own record
    avoid="i8",  # a bit set of restrictions that only the game interprets
    error="f8",  # the chance of a random move
    deny="f8",  # extra weight on hurting the next player
    rating_noise="f8",  # the most noise that is added to a move's value
    thorough="i8",  # whether every move needs a true value, so that none may be pruned
)
MOVE_BUFFER = record(  # one decision's legal moves, and what the evaluator makes of them
    moves=("i8", MAX_MOVES),
    values=("f8", MAX_MOVES),  # the bot plays the highest
    rewards=("f8", MAX_MOVES),  # after a search: each move's mean reward, from 0 to 1
    judged="i8",  # whether the evaluator has written `outlook`
    outlook=("f8", MAX_PLAYERS),  # each seat's expected reward after the best move, from 0 to 1
)


@optional_hook
def avoids(state: Record, setup: Record, bot: Record, move: int) -> Any:
    """Whether the bot's restrictions keep it from this move while it has another."""
    return False


@optional_hook
def past_horizon(state: Record, root: Record) -> Any:
    """Whether a search that began at `root` should stop playing and judge this position."""
    return False


@optional_hook
def reward(state: Record, setup: Record, seat: int) -> Any:
    """What the end of a playout is worth to a seat, from 0 to 1."""
    return float(state.winners >> seat & 1)
