"""Reading back turns of more than two decisions, which `move_code` cannot hold."""

from collections import deque
from collections.abc import Mapping

from saladlab.engine.columns import numbered
from saladlab.engine.contract import NULL, SECOND_MOVE
from saladlab.engine.game import Columns
from saladlab.engine.position import Position
from saladlab.games.point_salad.rules.state import KEEP, MAX_NAMED

NAMED_COLUMNS = numbered("named", MAX_NAMED)
MICROSECONDS = 50.0  # to read a turn back
Choice = tuple[str, str]  # an action, and the kind named or the id of the card flipped


def _later_choices(position: Position, tables: Mapping[str, Columns]) -> deque[Choice]:
    """What the turn about to be played did after its take. A run leaves out the columns that it cannot fill."""
    turns, cards, deck = tables["turns"], tables["cards"], position.config.deck
    kinds = [turns[column][position.turn - 1] for column in NAMED_COLUMNS if column in turns]
    choices = deque(("name", deck.kinds[kind]) for kind in kinds if kind != NULL)
    flips = (cards["flip_turn"] == position.turn).nonzero()[0] if "flip_turn" in cards else ()
    for row in sorted(flips, key=lambda row: cards["flip_order"][row]):
        choices.append(("flip", deck.ids[cards["card"][row]]))
        if "named" in cards and cards["named"][row] != NULL:
            choices.append(("name", deck.kinds[cards["named"][row]]))
    return choices


def _code_of(position: Position, choice: Choice) -> int:
    for code, move in zip(position.codes(), position.moves(), strict=True):
        if (move.action, move.card.id if move.card else "".join(move.vegetables)) == choice:
            return code
    return NULL


def logged_moves(position: Position, tables: Mapping[str, Columns]) -> list[int]:
    """Every decision from this opening on, or up to the first that is not legal."""
    moves = []
    for move_code in tables["turns"]["move_code"].tolist():
        choices = _later_choices(position, tables)
        move = move_code % SECOND_MOVE
        while True:
            moves.append(move)
            if move not in position.codes():
                return moves
            position = position.after(move)
            if not position.state.mid_turn:
                break
            move = _code_of(position, choices.popleft()) if choices else KEEP
    return moves
