"""The `board` table: a row for each card in sight or in a hand before each turn. It is derived, never stored."""

from __future__ import annotations

from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass
from typing import TYPE_CHECKING, Any

import numpy as np

from saladlab.engine.board import Boards, LogReplayer
from saladlab.engine.contract import NULL
from saladlab.engine.features import Feature
from saladlab.errors import InputError
from saladlab.runs.chunks import Chunk
from saladlab.scenario.settings import read_span
from saladlab.words import shorten, whole_number

if TYPE_CHECKING:
    import pandas as pd

COLUMNS = ("players", "game", "turn", "zone", "seat", "slot", "card")
SOURCES = ("turns", "cards")
PIECE_TURNS = 20_000  # about a million rows


@dataclass(frozen=True)
class BoardPiece:
    """Whole games, in a quarter of the room that their DataFrame takes."""

    players: int
    games: np.ndarray  # by turn, as are `turns`
    turns: np.ndarray
    boards: Boards


def read_game_numbers(games: object, most: int) -> np.ndarray:
    """In order. A range is checked by its ends, so that a vast one is refused unlisted."""
    typed: Any = (read_span(games) or games) if isinstance(games, str) else games
    items = typed if isinstance(typed, Iterable) and not isinstance(typed, str) else [typed]
    for item in [*items[:1], *items[-1:]] if isinstance(items, range) else (items := list(items)):
        if not 1 <= (whole_number(item) or 0) <= most:
            raise InputError(f"there is no game {shorten(str(item))}: games count from 1 to {most:,}.")
    return np.unique(np.array(items if isinstance(items, range) else list(map(whole_number, items)), np.int64))


def board_pieces(chunk: Chunk, numbers: np.ndarray | None = None) -> Iterator[BoardPiece]:
    """Of all the chunk's games, or of those with these numbers."""
    match = chunk.match
    match.game.require(Feature.BOARD)
    replayer = LogReplayer(match, match.seed)
    by_turn = chunk.tables["turns"]["game"]
    chosen = by_turn if numbers is None else by_turn[np.isin(by_turn, numbers)]
    firsts = np.unique(chosen[::PIECE_TURNS]).tolist()
    for first, end in zip(firsts, [*firsts[1:], chunk.first + chunk.count], strict=False):
        tables = {}
        for name in SOURCES:
            games = chunk.tables[name]["game"]
            rows = np.arange(*np.searchsorted(games, [first, end]))
            rows = rows if numbers is None else rows[np.isin(games[rows], numbers)]
            tables[name] = {column: values[rows] for column, values in chunk.tables[name].items()}
        yield BoardPiece(match.players, tables["turns"]["game"], tables["turns"]["turn"], replayer.boards(tables))


def board_frame(pieces: Sequence[BoardPiece], zones: Sequence[str], ids: Sequence[str]) -> pd.DataFrame:
    import pandas as pd

    def joined(arrays: Iterable[np.ndarray], dtype: type) -> np.ndarray:
        return np.concatenate([np.empty(0, dtype), *arrays], dtype=dtype)

    def of_cards(name: str, dtype: type = np.int8) -> np.ndarray:
        return joined((piece.boards.cards[name] for piece in pieces), dtype)

    def from_one(name: str) -> pd.arrays.IntegerArray:
        values = of_cards(name)
        return pd.arrays.IntegerArray(values + 1, values == NULL)

    counts = joined((piece.boards.counts for piece in pieces), np.int64)
    columns = (
        joined((np.full(len(piece.games), piece.players) for piece in pieces), np.int32).repeat(counts),
        joined((piece.games for piece in pieces), np.int64).repeat(counts),
        joined((piece.turns for piece in pieces), np.int32).repeat(counts),
        pd.Categorical.from_codes(of_cards("zone"), pd.Index(zones)),
        from_one("seat"),
        from_one("slot"),
        pd.Categorical.from_codes(of_cards("card", np.int16), pd.Index(ids)),
    )
    return pd.DataFrame(dict(zip(COLUMNS, columns, strict=True)), copy=False)
