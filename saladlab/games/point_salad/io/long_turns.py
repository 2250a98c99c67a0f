"""Reading back turns of more than two decisions, which `move_code` cannot hold.

The log has the kinds named and the cards flipped by their labels, so a choice is one of those until it is played.
"""

from collections import deque
from collections.abc import Mapping

import numpy as np

from saladlab.engine.columns import numbered
from saladlab.engine.contract import NULL, SECOND_MOVE
from saladlab.engine.game import Columns
from saladlab.engine.jit import Record, inlined
from saladlab.engine.position import Position
from saladlab.games.point_salad.rules.options import PointSaladRules
from saladlab.games.point_salad.rules.state import FLIP, KEEP, MAX_NAMED, NAME

NAMED_COLUMNS = numbered("named", MAX_NAMED)
MICROSECONDS = 50.0  # to read a turn back
FLIP_LABEL, NAME_LABEL = SECOND_MOVE, 2 * SECOND_MOVE  # a choice is a move, or one of these plus a label


def has_long_turns(rules: PointSaladRules) -> bool:
    return rules.flip == "any" or rules.wild is not None


def later_choices(tables: Mapping[str, Columns]) -> tuple[np.ndarray, np.ndarray]:
    """What each turn did after its take, and last a KEEP: the rows in `turns`, and the choices.

    A run leaves out the columns that it cannot fill.
    """
    turns, cards = tables["turns"], tables["cards"]
    every_turn = np.arange(len(turns["game"]))
    pieces = [(every_turn, NAME_LABEL, turns[column]) for column in NAMED_COLUMNS if column in turns]
    for order in range(1, 1 + np.max(cards.get("flip_order", 0), initial=0)):
        flips = cards["flip_order"] == order
        rows = np.searchsorted(turns["game"], cards["game"][flips]) + cards["flip_turn"][flips] - 1
        pieces.append((rows, FLIP_LABEL, cards["card"][flips]))
        if "named" in cards:
            pieces.append((rows, NAME_LABEL, cards["named"][flips]))
    pieces.append((every_turn, KEEP, np.zeros_like(every_turn)))
    return (
        np.concatenate([rows[labels != NULL] for rows, _, labels in pieces]),
        np.concatenate([first + labels[labels != NULL].astype(int) for _, first, labels in pieces]),
    )


@inlined
def chosen_move(state: Record, setup: Record, choice: int) -> int:
    """NULL if the mover has no such card, or there is no such kind."""
    if choice < FLIP_LABEL:
        return choice
    for place in range(state.hand_size[state.seat]):
        card = int(state.hand[state.seat, place])
        if choice == FLIP_LABEL + int(setup.label[card]):
            return FLIP + card
    for kind in range(setup.kinds):
        if choice == NAME_LABEL + int(setup.kind_label[kind]):
            return NAME + kind
    return NULL


def logged_moves(position: Position, tables: Mapping[str, Columns]) -> list[int]:
    """Every decision from this opening on, or up to the first that is not legal."""
    rows, all_choices = later_choices(tables)
    moves = []
    for row, move_code in enumerate(tables["turns"]["move_code"].tolist()):
        choices = deque(all_choices[rows == row].tolist())
        move = move_code % SECOND_MOVE
        while True:
            moves.append(move)
            if move not in position.codes():
                return moves
            position = position.after(move)
            if not position.state.mid_turn:
                break
            move = chosen_move(position.state, position.config.setup[0], choices.popleft())
    return moves
