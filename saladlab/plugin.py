"""All that the author of a new game imports. docs/new-game.md says how to write one."""

from saladlab.bots.evaluator import Evaluator
from saladlab.engine.contract import (
    CARD_COLUMNS,
    GAME_COLUMNS,
    MAX_MOVES,
    NULL,
    SEAT_COLUMNS,
    SETUP_FIELDS,
    STATE_FIELDS,
    TURN_COLUMNS,
    TURN_TAIL_COLUMNS,
    LogBuffers,
    Outcome,
)
from saladlab.engine.deck import Card, CardDial, Deck
from saladlab.engine.features import Feature
from saladlab.engine.game import CardExplained, CardValuing, Config, ReadRecord, Records, SeatScore, Standing
from saladlab.engine.hooks import implement
from saladlab.engine.jit import Record, compiled, entry_point, inlined, record
from saladlab.engine.levers import NO_LEVER, Lever
from saladlab.engine.logger import leaders, new_card_row, seat_row
from saladlab.engine.options import Rules, by_seat
from saladlab.engine.position import MoverView, Position
from saladlab.engine.rounds import end_game
from saladlab.engine.streams import below, chance, shuffle
from saladlab.engine.turns import seat_after
from saladlab.errors import InputError
from saladlab.games.base import BaseGame, new_setup
from saladlab.games.decks import COUNT_HEADINGS, ID_HEADINGS, SheetGame, read_counts, read_ids
from saladlab.limits import MAX_CARDS, MAX_PLAYERS
from saladlab.sheets.reader import Layout, Sheet

__all__ = [
    "BaseGame",
    "CARD_COLUMNS",
    "COUNT_HEADINGS",
    "Card",
    "CardDial",
    "CardExplained",
    "CardValuing",
    "Config",
    "Deck",
    "Evaluator",
    "Feature",
    "GAME_COLUMNS",
    "ID_HEADINGS",
    "InputError",
    "Layout",
    "Lever",
    "LogBuffers",
    "MAX_CARDS",
    "MAX_MOVES",
    "MAX_PLAYERS",
    "MoverView",
    "NO_LEVER",
    "NULL",
    "Outcome",
    "Position",
    "ReadRecord",
    "Record",
    "Records",
    "Rules",
    "SEAT_COLUMNS",
    "SETUP_FIELDS",
    "STATE_FIELDS",
    "SeatScore",
    "Sheet",
    "SheetGame",
    "Standing",
    "TURN_COLUMNS",
    "TURN_TAIL_COLUMNS",
    "below",
    "by_seat",
    "chance",
    "compiled",
    "end_game",
    "entry_point",
    "implement",
    "inlined",
    "leaders",
    "new_card_row",
    "new_setup",
    "read_counts",
    "read_ids",
    "record",
    "seat_after",
    "seat_row",
    "shuffle",
]
