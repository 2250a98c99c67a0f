"""The records through which a compiled bot plays, and the hooks by which a game can help it."""

from collections.abc import Callable
from typing import Any

from saladlab.engine.contract import MAX_MOVES, PLAYER_FIELDS
from saladlab.engine.game import Config
from saladlab.engine.hooks import optional_hook
from saladlab.engine.jit import Record, record
from saladlab.engine.pointers import code_address
from saladlab.limits import MAX_PLAYERS

BOT = record(
    **PLAYER_FIELDS,
    rate="i8",  # the address of its evaluator's function, or 0 to move at random
    memory="i8",  # the address of that evaluator's own record
    plan="i8",  # the address of its PLAN, or 0
    narrow="i8",  # the address of the function that drops the moves that its plan rules out, or 0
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


def bot_code(function: Callable[..., Any], config: Config) -> int:
    """The address of an entry point that takes (state, setup, bot, buffer, count), compiled for this game."""
    return code_address(function, config.game.records.state, config.setup.dtype, BOT, MOVE_BUFFER, int)


@optional_hook
def past_horizon(state: Record, root: Record) -> Any:
    """Whether a search that began at `root` should stop playing and judge this position."""
    return False


@optional_hook
def reward(state: Record, setup: Record, seat: int) -> Any:
    """What the end of a playout is worth to a seat, from 0 to 1."""
    return float(state.winners >> seat & 1)
