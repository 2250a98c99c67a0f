"""The `deck` table: a row for each card that a log can name."""

from collections.abc import Sequence
from typing import Any

import numpy as np
import pyarrow as pa
import pyarrow.parquet as pq

from saladlab.engine.contract import NULL
from saladlab.engine.deck import Deck
from saladlab.engine.game import Game
from saladlab.games.patterns import patterns_by_card
from saladlab.runs.parquet import to_array

DECK_FILE = "deck.parquet"


def _column(values: Sequence[Any]) -> pa.Array:
    """Numbers, or else names, of which an empty one is null."""
    if values and isinstance(values[0], int):
        return to_array(np.array(values, np.int32), None, nullable=False)
    names = [name for name in dict.fromkeys(values) if name]
    return to_array(np.array([names.index(name) if name else NULL for name in values]), names, nullable=False)


def deck_table(game: Game, deck: Deck) -> pa.Table:
    cards, patterns = deck.catalogue, patterns_by_card(deck)
    columns: dict[str, Sequence[Any]] = {
        "card": deck.ids,
        "name": [card.name for card in cards],
        "text": [card.text for card in cards],
        "count": [card.count for card in cards],
        "family": [card.family for card in cards],
        "pattern": [patterns[card.id].name for card in cards],
    }
    for name, values in game.board_reader.deck_columns(deck) if game.board_reader else ():
        while name in columns:  # an ingredient may be called anything
            name += "_"
        columns[name] = values
    arrays = {name: _column(values) for name, values in columns.items()}
    texts = {name: arrays[name].dictionary_decode() for name in ("name", "text")}
    return pa.Table.from_arrays(list((arrays | texts).values()), list(arrays))


def encode_deck(game: Game, deck: Deck) -> bytes:
    sink = pa.BufferOutputStream()
    pq.write_table(deck_table(game, deck), sink)
    return sink.getvalue().to_pybytes()
