"""What the compiled loop asks of a game: five functions for its rules, and others that it may supply.

A turn is one decision, or more while each leaves `state.mid_turn` set. Seats count from 0 here and
from 1 in everything that users see.
"""

from enum import IntEnum
from typing import Any, NamedTuple

import numpy as np

from saladlab.engine.hooks import optional_hook, required_hook
from saladlab.engine.jit import Record, inlined, record
from saladlab.engine.pointers import call, memory_address
from saladlab.engine.streams import below
from saladlab.limits import MAX_CARDS, MAX_PLAYERS, MAX_RULE_NUMBERS

MAX_MOVES = 580
SECOND_MOVE = 1 << 16  # a turn's `move_code` is its first move, plus this times (its second move + 1)
NULL = -1  # an empty cell in a log


class Outcome(IntEnum):
    WON = 0
    SHARED = 1
    STALEMATE = 2
    CAPPED = 3
    PLAYING = 4


class LogBuffers(NamedTuple):
    """The rows of the four log tables. `cursor[0]` says how many are filled, and which tables are wanted."""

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
    moves=("i8", MAX_MOVES),  # scratch space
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
    "ended_by_rule": "i8",  # a rule file has said that the turn just played is the last
    "turns_taken": ("i4", MAX_PLAYERS),
}
SETUP_FIELDS = {
    "players": "i8",
    "cards": "i8",
    "label": ("i2", MAX_CARDS),  # each physical card's code in the logs
    "most_turns": "i8",
    "most_card_rows": "i8",
    # The addresses of the rule files' code, or 0. So no rule file makes the engine or a bot compile again.
    "rule_moves": "i8",
    "rule_points": "i8",
    "rule_ends": "i8",
    "rule_numbers": ("i8", MAX_RULE_NUMBERS),
}
# Likewise for whoever sits in a seat. `decide` is the address of its function, or 0 to move at random.
PLAYER_FIELDS = {"stream": "u8", "decide": "i8"}
GAME_COLUMNS = {"game": "i8", "turns": "i4", "outcome": "i2", "winner": "i4"}
SEAT_COLUMNS = {"game": "i8", "seat": "i4", "bot": "i2", "win": "f8", "turns": "i4"}
TURN_COLUMNS = {"game": "i8", "turn": "i4", "seat": "i4", "action": "i2", "card": "i2"}
TURN_TAIL_COLUMNS = {"leaders": "i2", "legal_moves": "i4", "move_code": "i4"}
CARD_COLUMNS = {"game": "i8", "seat": "i4", "card": "i2", "turn": "i4"}
PLAIN_ROWS = {
    "games": record(**GAME_COLUMNS),
    "seats": record(**SEAT_COLUMNS, standing="i4"),
    "turns": record(**TURN_COLUMNS, **TURN_TAIL_COLUMNS),
    "cards": record(**CARD_COLUMNS),
}


@required_hook
def deal(state: Record, setup: Record) -> None:
    """Set up a new game, drawing on `state.stream` alone."""


@required_hook
def own_legal_moves(state: Record, setup: Record, moves: np.ndarray) -> Any:
    """Write the legal moves and return how many there are: at least one."""


@required_hook
def make_move(state: Record, setup: Record, move: int) -> None:
    """Apply a legal move for `state.seat`."""


@required_hook
def pass_turn(state: Record, setup: Record) -> None:
    """After a whole turn: end the game, or choose the next seat."""


@required_hook
def standing(state: Record, setup: Record, seat: int) -> Any:
    """How well a seat stands now, as a whole number such as its score. The highest leads."""


@optional_hook
def resample_hidden(state: Record, setup: Record) -> None:
    """Redeal, from `state.stream`, all that the mover cannot know. By default nothing is hidden."""


@optional_hook
def own_count_moves(state: Record, setup: Record, moves: np.ndarray) -> Any:
    """How many legal moves there are. A game may count them faster than it lists them."""
    return own_legal_moves(state, setup, moves)


@optional_hook
def own_random_move(state: Record, setup: Record, player: Record, moves: np.ndarray) -> Any:
    """A uniformly random legal move. A game may find one without listing them."""
    return moves[below(player, own_legal_moves(state, setup, moves))]


@optional_hook
def log_before(state: Record, setup: Record, move: int, log: LogBuffers) -> None:
    """Before a turn's first move: log any cards just dealt, what is on offer and what is being taken."""


@optional_hook
def log_after(state: Record, setup: Record, move: int, log: LogBuffers) -> None:
    """After a move, before the turn passes: log what it did."""
    if log.cursor[0].keep_turns:
        row = log.turns[log.cursor[0].turns]
        row.action = 0
        row.card = NULL


@optional_hook
def log_end(state: Record, setup: Record, log: LogBuffers) -> None:
    """Fill the game's own columns of the `games` and `seats` rows. The default fills those of `PLAIN_ROWS`."""
    for seat in range(setup.players):
        log.seats[log.cursor[0].games * setup.players + seat].standing = standing(state, setup, seat)


@inlined
def _moves_by_rule(state: Record, setup: Record, moves: np.ndarray) -> int:
    """Write the moves that the rule files allow and return how many, or 0 where the game's own stand."""
    return call(setup.rule_moves, state, setup, memory_address(moves)) if setup.rule_moves else 0


@inlined
def legal_moves(state: Record, setup: Record, moves: np.ndarray) -> int:
    return _moves_by_rule(state, setup, moves) or own_legal_moves(state, setup, moves)


@inlined
def count_moves(state: Record, setup: Record, moves: np.ndarray) -> int:
    return _moves_by_rule(state, setup, moves) or own_count_moves(state, setup, moves)


@inlined
def random_move(state: Record, setup: Record, player: Record, moves: np.ndarray) -> int:
    count = _moves_by_rule(state, setup, moves)
    return moves[below(player, count)] if count else own_random_move(state, setup, player, moves)


@inlined
def extra_points(state: Record, setup: Record, seat: int) -> int:
    """What the rule files would add for a seat if the game ended now. A game counts this in its standings."""
    return call(setup.rule_points, state, setup, seat) if setup.rule_points else 0
