"""What the compiled loop asks of a game: four functions for its rules, and others that it may supply.

A turn is one decision, or more while each leaves `state.mid_turn` set. Seats count from 0 here and
from 1 in everything that users see.
"""

from enum import IntEnum
from typing import Any, NamedTuple

import numpy as np

from saladlab.engine.hooks import optional_hook, required_hook
from saladlab.engine.jit import Record, record
from saladlab.engine.streams import below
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


class Log(NamedTuple):
    """Rows being filled. `cursor[0]` says how far, and which tables are wanted."""

    cursor: np.ndarray
    games: np.ndarray
    seats: np.ndarray
    turns: np.ndarray
    cards: np.ndarray


CURSOR = record(
    game="i8",
    games="i8",
    turns="i8",
    cards="i8",
    keep_results="i8",
    keep_turns="i8",
    keep_cards="i8",
    decisions="i8",
    mark="i8",  # a row that the game wants to come back to
    bot_labels=("i8", MAX_PLAYERS),
    moves=("i8", MAX_MOVES),  # working room
)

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
}
# Likewise for whoever sits in a seat. `choose` is the address of its function, or 0 to move at random.
PLAYER_FIELDS = {"stream": "u8", "choose": "i8"}
GAME_COLUMNS = {"game": "i8", "turns": "i4", "outcome": "i2", "winner": "i4"}
SEAT_COLUMNS = {"game": "i8", "seat": "i4", "bot": "i2", "win": "f8", "turns": "i4"}
TURN_COLUMNS = {"game": "i8", "turn": "i4", "seat": "i4", "action": "i2", "card": "i2"}
TURN_TAIL_COLUMNS = {"leaders": "i2", "legal_moves": "i4", "move_code": "i4"}
CARD_COLUMNS = {"game": "i8", "seat": "i4", "card": "i2", "turn": "i4"}
PLAIN_ROWS = {
    "games": record(**GAME_COLUMNS),
    "seats": record(**SEAT_COLUMNS),
    "turns": record(**TURN_COLUMNS, **TURN_TAIL_COLUMNS),
    "cards": record(**CARD_COLUMNS),
}


@required_hook
def deal(state: Record, setup: Record) -> None:
    """Set up a new game, drawing on `state.stream` alone."""


@required_hook
def legal_moves(state: Record, setup: Record, moves: np.ndarray) -> Any:
    """Write the legal moves and return how many there are: at least one."""


@required_hook
def make_move(state: Record, setup: Record, move: int) -> None:
    """Apply a legal move for `state.seat`."""


@required_hook
def pass_turn(state: Record, setup: Record) -> None:
    """After a whole turn: end the game, or choose the next seat."""


@optional_hook
def resample_hidden(state: Record, setup: Record) -> None:
    """Redeal, from `state.stream`, all that the mover cannot know. By default nothing is hidden."""


@optional_hook
def count_moves(state: Record, setup: Record, moves: np.ndarray) -> Any:
    """How many legal moves there are. A game may count them faster than it lists them."""
    return legal_moves(state, setup, moves)


@optional_hook
def random_move(state: Record, setup: Record, player: Record, moves: np.ndarray) -> Any:
    """A uniformly random legal move. A game may find one without listing them."""
    return moves[below(player, legal_moves(state, setup, moves))]


@optional_hook
def standing(state: Record, setup: Record, seat: int) -> Any:
    """How well a seat stands at the end of a logged lap; the highest leads."""
    return 0


@optional_hook
def log_before(state: Record, setup: Record, move: int, log: Log) -> None:
    """Before a turn's first move: log any cards just dealt, what is on offer and what is being taken."""


@optional_hook
def log_after(state: Record, setup: Record, move: int, log: Log) -> None:
    """After a move, before the turn passes: log what it did."""
    if log.cursor[0].keep_turns:
        row = log.turns[log.cursor[0].turns]
        row.action = 0
        row.card = NULL


@optional_hook
def log_end(state: Record, setup: Record, log: Log) -> None:
    """Fill the game's own columns of the `games` and `seats` rows."""
