"""What the compiled loop and search ask of a game.

A game supplies one compiled function for each hook below. Which game's function runs is decided at
compile time by the type of the state record, so both share one loop and Numba can still cache it.

A turn is one decision, or two when the first leaves `state.mid_turn` set. Seats count from 0 here and
from 1 in everything that users see.
"""

from collections.abc import Callable
from enum import IntEnum
from functools import wraps
from typing import Any, NamedTuple, cast

import numpy as np
from numba.extending import overload

from saladlab.engine.code_cache import note_hook_sources
from saladlab.engine.jit import OPTIONS, Function, Record, record
from saladlab.limits import MAX_CARDS, MAX_PLAYERS

MAX_MOVES = 580
SECOND_MOVE = 1 << 16  # a turn's `move_code` is its first move, plus this times (its second move + 1)
NULL = -1  # an empty cell in a log


class Outcome(IntEnum):
    WON = 0
    SHARED = 1
    STALEMATE = 2
    CAPPED = 3
    PLAYING = 4


class Strategy(IntEnum):
    RANDOM = 0
    GREEDY = 1
    PLANNER = 2
    ISMCTS = 3


class Log(NamedTuple):
    """Rows being filled. `cursor[0]` says how far, and which tables are wanted."""

    cursor: np.ndarray
    games: np.ndarray
    seats: np.ndarray
    turns: np.ndarray
    cards: np.ndarray


CURSOR = record(
    game="i8", games="i8", turns="i8", cards="i8", keep_results="i8", keep_turns="i8", keep_cards="i8",
    decisions="i8", mark="i8",  # mark: a row that the game wants to come back to
)  # fmt: skip

# The fields that a game's records must have; it adds its own.
STATE_FIELDS = {
    "stream": "u8",
    "seat": "i8",
    "turn": "i8",
    "lap_turn": "i8",
    "mid_turn": "i8",
    "outcome": "i8",
    "winners": "i8",
    "turns_taken": ("i4", MAX_PLAYERS),
}
SETUP_FIELDS = {
    "players": "i8",
    "cards": "i8",
    "label": ("i2", MAX_CARDS),  # each physical card's code in the logs
    "most_turns": "i8",
    "most_card_rows": "i8",
    "exploration": "f8",
    "prior_temperature": "f8",
}
DESK_FIELDS = {"moves": ("i8", MAX_MOVES), "values": ("f8", MAX_MOVES)}
GAME_COLUMNS = {"game": "i8", "turns": "i4", "outcome": "i2", "winner": "i4"}
SEAT_COLUMNS = {"game": "i8", "seat": "i4", "bot": "i2", "win": "f8", "turns": "i4"}
TURN_COLUMNS = {"game": "i8", "turn": "i4", "seat": "i4", "action": "i2", "card": "i2"}
TURN_TAIL_COLUMNS = {"leaders": "i2", "legal_moves": "i4", "move_code": "i4"}
CARD_COLUMNS = {"game": "i8", "seat": "i4", "card": "i2", "turn": "i4"}


def bot_record(weights: tuple[str, ...]) -> np.dtype:
    """A seat's bot. `avoid` is a bit set of restrictions that only the game interprets."""
    return record(
        stream="u8", label="i8", strategy="i8", iterations="i8", avoid="i8", error="f8", deny="f8",
        weights=record(**dict.fromkeys(weights, "f8")),
    )  # fmt: skip


_IMPLEMENTATIONS: dict[tuple[frozenset[str], str], Callable[..., Any]] = {}


def implement(state: np.dtype, *functions: Callable[..., Any]) -> None:
    """Register a game's functions, each named after its hook, for its state record."""
    for function in functions:
        _IMPLEMENTATIONS[frozenset(state.names or ()), function.__name__] = function
    note_hook_sources(state, [function.__module__ for function in functions])


def hook(stub: Function) -> Function:
    @wraps(stub)
    def dispatch(state: Record, *arguments: Any) -> Any:
        return _IMPLEMENTATIONS[frozenset(state.dtype.names), stub.__name__](state, *arguments)

    @overload(dispatch, strict=False, jit_options={"forceinline": True, **OPTIONS})
    @wraps(stub)
    def select(state: Any, *_: Any) -> Callable[..., Any]:
        return _IMPLEMENTATIONS[frozenset(state.fields), stub.__name__]

    return cast(Function, dispatch)


@hook
def deal(state: Record, setup: Record) -> None:
    """Set up a new game, drawing on `state.stream` alone."""


@hook
def legal_moves(state: Record, setup: Record, moves: np.ndarray) -> Any:
    """Write the legal moves and return how many there are: at least one."""


@hook
def count_moves(state: Record, setup: Record) -> Any:
    """How many legal moves there are, without listing them."""


@hook
def random_move(state: Record, setup: Record, bot: Record) -> Any:
    """A uniformly random legal move, without listing them."""


@hook
def make_move(state: Record, setup: Record, move: int) -> None:
    """Apply a legal move for `state.seat`."""


@hook
def pass_turn(state: Record, setup: Record) -> None:
    """After a whole turn: end the game, or choose the next seat."""


@hook
def standing(state: Record, setup: Record, seat: int) -> Any:
    """How well a seat stands at the end of a logged lap; the highest leads."""


@hook
def avoids(state: Record, setup: Record, bot: Record, move: int) -> Any:
    """Whether the bot's restrictions keep it from this move while it has another."""


@hook
def rate_greedily(state: Record, setup: Record, desk: Record, count: int) -> None:
    """Write the greedy bot's value for each of the desk's moves."""


@hook
def rate_plans(state: Record, setup: Record, bot: Record, desk: Record, count: int) -> None:
    """Write the planner's value for each of the desk's moves."""


@hook
def resample_hidden(state: Record, setup: Record) -> None:
    """Redeal, from `state.stream`, all that the mover cannot know."""


@hook
def past_horizon(state: Record, root: Record) -> Any:
    """Whether a search that began at `root` should stop playing and judge this position."""


@hook
def reward(state: Record, setup: Record, seat: int) -> Any:
    """What the end of a playout is worth to a seat, from 0 to 1."""


@hook
def log_before(state: Record, setup: Record, move: int, log: Log) -> None:
    """Before a turn's first move: log any cards just dealt, what is on offer and what is being taken."""


@hook
def log_after(state: Record, setup: Record, move: int, log: Log) -> None:
    """After a move, before the turn passes: log what it did."""


@hook
def log_end(state: Record, setup: Record, log: Log) -> None:
    """Fill the game's own columns of the `games` and `seats` rows."""
