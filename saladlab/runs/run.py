"""A run: simulated games, in a folder or in memory, as DataFrames or as chunks."""

from __future__ import annotations

from collections.abc import Collection, Iterator, Sequence
from dataclasses import replace
from functools import cached_property
from pathlib import Path
from typing import TYPE_CHECKING

import numpy as np
import pyarrow as pa

from saladlab.bots.match import Match
from saladlab.engine.board import LogMismatch
from saladlab.engine.columns import column_names
from saladlab.engine.features import Feature
from saladlab.engine.game import TABLES, Columns
from saladlab.engine.position import Position
from saladlab.errors import InputError, pick, unknown
from saladlab.games import get_game
from saladlab.paths import user_path
from saladlab.runs import parquet
from saladlab.runs.board import COLUMNS, SOURCES, BoardPiece, board_frame, board_pieces, read_game_numbers
from saladlab.runs.chunks import Chunk
from saladlab.runs.deck_table import deck_table
from saladlab.runs.derived import Deriver, derived_columns
from saladlab.runs.manifest import MANIFEST, Checksum, Manifest, Part, changed, damaged
from saladlab.runs.played import not_reproducible, stored_position
from saladlab.scenario.model import Scenario
from saladlab.scenario.settings import read_players
from saladlab.words import player_counts

if TYPE_CHECKING:
    import pandas as pd

BOARD = "board"


class Run:
    """`games`, `seats`, `turns`, `cards` and `deck` are DataFrames, read when first used."""

    def __init__(
        self, manifest: Manifest, folder: Path | None, columns: Sequence[str] | None = None, players: object = None
    ) -> None:
        self.manifest = manifest
        self.folder = folder
        self.files: dict[str, bytes] = {}  # the parts of a run that has no folder
        self._columns = columns
        self._players = players

    def __repr__(self) -> str:
        return f"<Run of {self.manifest.game}, games by player count {self.sizes}, in {self.folder or 'memory'}>"

    @property
    def sizes(self) -> dict[int, int]:
        return {players: self.manifest.games.get(players, 0) for players in self._counts(None)}

    @cached_property
    def scenario(self) -> Scenario:
        """The settings that made this run."""
        try:
            scenario = self.manifest.scenario(str(self.folder or self.manifest.game))
        except InputError as error:
            raise InputError(
                f"cannot use the settings of the run in {self.folder}: {error} Its {MANIFEST} was changed, or "
                "needs a newer saladlab. Its tables still open with saladlab.load."
            ) from None
        return replace(scenario, run=self, players=self._counts(None))

    @cached_property
    def games(self) -> pd.DataFrame:
        return self.table("games")

    @cached_property
    def seats(self) -> pd.DataFrame:
        return self.table("seats")

    @cached_property
    def turns(self) -> pd.DataFrame:
        return self.table("turns")

    @cached_property
    def cards(self) -> pd.DataFrame:
        return self.table("cards")

    @cached_property
    def deck(self) -> pd.DataFrame:
        game = get_game(self.manifest.game)
        return to_frame(deck_table(game, self.manifest.deck.for_game(game)))

    def position(
        self, game: int, turn: int, players: object = None, rule_files: str | Path | Sequence[str | Path] | None = None
    ) -> Position:
        """The position before a turn. A loaded run's `rule_files` must be named before it can list moves or score."""
        self._check_stored("turns")
        scenario = replace(self.scenario, players=self._counts(players)).with_rule_files(Path(), rule_files)
        return stored_position(scenario, game, turn)

    def board(self, games: object = None, players: object = None) -> pd.DataFrame:
        """A row for each card in sight or in a hand before each turn. `games` is one game's number, or several."""
        return self._board_frame(list(self._board_pieces(games, players)), None)

    def table(self, name: str, columns: Sequence[str] | None = None, players: object = None) -> pd.DataFrame:
        """One table, or only some of its columns and player counts."""
        if pick("table", name, (*TABLES, BOARD)) == BOARD:
            return self._board_frame(list(self._board_pieces(None, players)), columns)
        parts = list(self._arrow_parts(name, columns, players))
        if not parts:
            raise InputError(f"the run in {self.folder} has no games yet.")
        return to_frame(pa.concat_tables(parts))

    def parts(self, name: str, columns: Sequence[str] | None = None, players: object = None) -> Iterator[pd.DataFrame]:
        """A table in pieces of whole games, for logs larger than memory."""
        if pick("table", name, (*TABLES, BOARD)) == BOARD:
            return (self._board_frame([piece], columns) for piece in self._board_pieces(None, players))
        return map(to_frame, self._arrow_parts(name, columns, players))

    def _board_frame(self, pieces: Sequence[BoardPiece], columns: Sequence[str] | None) -> pd.DataFrame:
        frame = board_frame(pieces, self.scenario.game.board_reader.zones, self.scenario.deck.ids)
        return frame[[pick("column", column, COLUMNS) for column in columns]] if columns else frame

    def _board_pieces(self, games: object, players: object) -> Iterator[BoardPiece]:
        self._check_stored("turns")
        self.scenario.game.require(Feature.BOARD)
        matches = {count: self.scenario.match(count) for count in self._counts(players)}
        most = max(self.manifest.games.get(count, 0) for count in matches)
        numbers = None if games is None else read_game_numbers(games, most)
        for part in sorted(self.manifest.parts, key=lambda part: (part.players, part.first)):
            is_wanted = numbers is None or ((part.first <= numbers) & (numbers < part.first + part.games)).any()
            if part.players in matches and is_wanted:
                match = matches[part.players]
                tables = {table: self._logged(part, table, match) for table in SOURCES}
                try:
                    yield from board_pieces(Chunk(match, part.first, part.games, tables), numbers)
                except LogMismatch:
                    raise not_reproducible(self.scenario) from None

    def _check_stored(self, table: str) -> None:
        if table not in self.manifest.tables:
            raise InputError(f"the run was stored without its {table} table (--no-turns).")

    def _counts(self, players: object) -> tuple[int, ...]:
        wanted = self._players if players is None else players
        counts = tuple(sorted(self.manifest.rules)) if wanted is None else read_players(wanted)
        if missing := set(counts) - set(self.manifest.rules):
            raise InputError(
                f"the run has no games of {player_counts(missing)}, only {player_counts(self.manifest.rules)}."
            )
        return counts

    def _arrow_parts(self, name: str, columns: Sequence[str] | None, players: object) -> Iterator[pa.Table]:
        name = pick("table", name, TABLES)
        self._check_stored(name)
        counts, deriver = self._counts(players), Deriver(self.manifest, name)
        for part in sorted(self.manifest.parts, key=lambda part: (part.players, part.first)):
            if part.players in counts:
                data = self.read_file(part, name)
                present = deriver.names(data)
                for column in set(columns or ()) - set(present):
                    raise unknown("column", column, present)
                yield deriver.read(data, columns or [name for name in self._columns or present if name in present])

    def read_file(self, part: Part, table: str) -> bytes:
        if self.folder is None:
            return self.files[part.file(table)]
        try:
            data = (self.folder / part.file(table)).read_bytes()
        except OSError as error:
            raise damaged(self.folder, f"{part.file(table)}: {error.strerror}.") from None
        if Checksum.of(data) != part.files[table]:
            raise damaged(self.folder, f"{part.file(table)} has changed since it was written.")
        return data

    def holds(self, match: Match, tables: Collection[str]) -> int:
        """How many of a match's games are stored here with these tables."""
        stored = self.manifest.games.get(match.players, 0)
        has_tables = set(tables) <= set(self.manifest.tables)
        return stored if stored and has_tables and self.scenario.match(match.players) == match else 0

    def chunk(self, match: Match, first: int, count: int, tables: Collection[str]) -> Chunk:
        end = first + count
        parts = [
            part
            for part in self.manifest.parts
            if part.players == match.players and part.first < end and first < part.first + part.games
        ]
        columns = {}
        for table in tables:
            pieces = [self._logged(part, table, match) for part in parts]
            cuts = [slice(*np.searchsorted(piece["game"], [first, end])) for piece in pieces]
            columns[table] = {
                name: np.concatenate([piece[name][cut] for piece, cut in zip(pieces, cuts, strict=True)])
                for name in pieces[0]
            }
        return Chunk(match, first, count, columns)

    def _logged(self, part: Part, table: str, match: Match) -> Columns:
        """A file as the engine logged it, checked against the manifest, which in older runs has no seal."""
        stored = parquet.decode(self.read_file(part, table))
        for column, names in parquet.names_in(stored).items():
            known = list(match.labels[column])
            if not set(names) <= set(known) or (column == "bot" and names != known):
                raise changed(self.folder, f"{part.file(table)} has other names in its {column} column")
        columns = parquet.to_columns(stored, match.labels)
        if table == "games" and not np.array_equal(columns["game"], np.arange(part.first, part.first + part.games)):
            raise changed(self.folder, f"{part.file(table)} holds other games than it says")
        return columns


def to_frame(table: pa.Table) -> pd.DataFrame:
    frame = table.to_pandas()
    return frame.astype({name: "Int32" for name in parquet.NULLABLE_NUMBERS if name in frame})


def load(
    folder: str | Path, *, columns: Sequence[str] | None = None, players: object = None, partial: bool = False
) -> Run:
    """Open a stored run.

    `columns` and `players` narrow every table to those columns and player counts. An interrupted run is
    refused unless `partial` asks for the games that it has.
    """
    folder = user_path(folder)
    manifest = Manifest.read(folder)
    if not manifest.complete and not partial:
        raise InputError(
            f"the run in {folder} is incomplete ({sum(manifest.games.values()):,} games so far). "
            "Give the same simulate command again to finish it, or open those with saladlab.load(..., partial=True)."
        )
    for part in manifest.parts:
        for table, checksum in part.files.items():
            path = folder / part.file(table)
            if not path.is_file() or path.stat().st_size != checksum.bytes:
                raise damaged(folder, f"{part.file(table)} is missing or has the wrong size.")
    game = get_game(manifest.game)
    known = {"players", *(name for row in game.records.rows.values() for name in column_names(row))}
    known |= {column.name for column in derived_columns(game)}
    for column in set(columns or ()) - known:
        raise unknown("column", column, sorted(known))
    return Run(manifest, folder, columns, players)
