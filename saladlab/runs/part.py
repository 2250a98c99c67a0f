"""Some games of a run as DataFrames, for a user's own function."""

from __future__ import annotations

from functools import cached_property
from typing import TYPE_CHECKING

from saladlab.runs import parquet
from saladlab.runs.board import board_frame, board_pieces
from saladlab.runs.chunks import Chunk
from saladlab.runs.deck_table import deck_table
from saladlab.runs.derived import derived_columns, with_derived
from saladlab.runs.run import to_frame

if TYPE_CHECKING:
    import pandas as pd


class RunPart:
    """Consecutive games at one player count. Its tables have a run's columns."""

    def __init__(self, chunk: Chunk) -> None:
        self._chunk = chunk

    @cached_property
    def games(self) -> pd.DataFrame:
        return self._table("games")

    @cached_property
    def seats(self) -> pd.DataFrame:
        return self._table("seats")

    @cached_property
    def turns(self) -> pd.DataFrame:
        return self._table("turns")

    @cached_property
    def cards(self) -> pd.DataFrame:
        return self._table("cards")

    @cached_property
    def deck(self) -> pd.DataFrame:
        return to_frame(deck_table(self._chunk.match.game, self._chunk.match.deck))

    def board(self) -> pd.DataFrame:
        match = self._chunk.match
        return board_frame(list(board_pieces(self._chunk)), match.game.board_reader.zones, match.deck.ids)

    def _table(self, name: str) -> pd.DataFrame:
        match = self._chunk.match
        # By way of Parquet, so that the types are a stored run's and nothing points into a buffer that is reused.
        layout = parquet.TableSchema(tuple(match.game.unused_columns([match.rules])), None)
        table = parquet.decode(parquet.encode(self._chunk, name, layout))
        derived = [each for each in derived_columns(match.game) if each.table == name]
        return to_frame(with_derived(table, derived, match.game, match.deck))
