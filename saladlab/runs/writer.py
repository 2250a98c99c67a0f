"""Writing a run so that an interruption at any moment loses only the games in hand.

A part's files are written before the manifest names them, and a run is `complete` only at the very end.
Files that no manifest names are leftovers, removed when writing resumes.
"""

import time
from contextlib import suppress
from functools import cached_property
from pathlib import Path
from typing import Self

from saladlab.engine.game import TABLES
from saladlab.errors import InputError
from saladlab.games import get_game
from saladlab.runs import parquet
from saladlab.runs.deck_table import DECK_FILE, encode_deck
from saladlab.runs.folders import (
    PARTIAL,
    FolderLock,
    check_usable,
    is_empty,
    numbered_folders,
    occupied,
    write_atomically,
)
from saladlab.runs.manifest import MANIFEST, PART_FILES, Checksum, Manifest, NotARun, Part
from saladlab.runs.progress import listener
from saladlab.runs.run import Run
from saladlab.writable import remove_file

SECONDS_BETWEEN_MANIFESTS = 0.5


def cannot_add(change: str, folder: Path | None) -> InputError:
    return InputError(
        f"{change} since the run in {folder} was played, so fresh games cannot join it. Questions about it still "
        "work. To store more games, undo the change, or simulate a new run in another folder."
    )


def default_folder(manifest: Manifest) -> Path:
    """A new folder under runs/, unless one there holds this same run, interrupted."""
    for folder in numbered_folders(Path("runs"), manifest.name):
        if not folder.exists():
            break
        with suppress(InputError):
            earlier = Manifest.read(folder)
            same_games = manifest.has_settings_of(earlier) and not manifest.changes_since(earlier)
            if same_games and not earlier.complete and earlier.asked == manifest.asked:
                break
    return folder


class RunWriter:
    def __init__(self, manifest: Manifest, folder: Path | None, force: bool = False) -> None:
        self.run = Run(manifest, folder)
        self.force = force
        self.started = False
        self.next_save = 0.0

    def __enter__(self) -> Self:
        if folder := self.run.folder:
            check_usable(folder)
            self._earlier_run(folder)  # refuse a stranger's folder before leaving a lock file in it
            self.lock = FolderLock(folder)
            try:
                self._take_over(folder)
            except BaseException:
                self.lock.release()
                raise
        return self

    def __exit__(self, failure: type | None, *_: object) -> None:
        folder = self.run.folder
        try:
            if failure is None:
                self.run.manifest.complete = True
                self._save()
            elif self.started:
                with suppress(OSError):  # on a full disk the last manifest still stands
                    self._save()
                if folder and issubclass(failure, InputError):
                    games = sum(self.run.manifest.games.values())
                    listener.get().note(f"The {games:,} games finished so far are kept in {folder}.")
        finally:
            if folder:
                self.lock.release()

    @cached_property
    def layouts(self) -> dict[str, parquet.TableSchema]:
        """Every part of a table has the same columns, even those written after an upgrade that logs more."""
        manifest = self.run.manifest
        schemas = {
            table: parquet.schema_of(self.run.read_file(part, table))
            for part in manifest.parts[:1]
            for table in part.files
        }
        return {
            table: parquet.TableSchema(tuple(manifest.unused_columns), schemas.get(table)) for table in manifest.tables
        }

    def _earlier_run(self, folder: Path) -> Manifest | None:
        if self.force or is_empty(folder):
            return None
        if not (folder / MANIFEST).exists():
            raise occupied(folder, "other files")
        try:
            return Manifest.read(folder)
        except NotARun as error:
            raise InputError(f"{error} Choose another --out.") from None

    def _check_extends(self, folder: Path, earlier: Manifest) -> None:
        manifest = self.run.manifest
        if not manifest.has_settings_of(earlier):
            raise occupied(folder, "a run with other settings")
        if changes := manifest.changes_since(earlier):
            raise cannot_add(changes, folder)
        for players, stored in earlier.games.items():
            if stored > manifest.asked.get(players, stored):
                raise InputError(
                    f"{folder} already holds more games ({stored:,} with {players} players). Any question takes a "
                    "smaller -n and reads just those. To store fewer, choose another --out, or add --force "
                    "to overwrite."
                )

    def _take_over(self, folder: Path) -> None:
        """Adopt the games that the folder has of this run, or refuse it."""
        manifest, earlier = self.run.manifest, self._earlier_run(folder)
        if earlier is None:
            return
        self._check_extends(folder, earlier)
        for part in earlier.parts:
            # Games from a damaged part onwards are played again.
            with suppress(InputError):
                if part.first == manifest.games.get(part.players, 0) + 1:
                    for table in part.files:
                        self.run.read_file(part, table)
                    self._list(part)

    def _list(self, part: Part) -> None:
        self.run.manifest.parts.append(part)
        self.run.manifest.games[part.players] = part.first + part.games - 1

    def add(self, players: int, first: int, games: int, files: dict[str, bytes]) -> None:
        part = Part(players=players, first=first, games=games, files={name: Checksum.of(files[name]) for name in files})
        if not self.started:
            self._save()
        for table, data in files.items():
            if self.run.folder:
                write_atomically(self.run.folder / part.file(table), data)
            else:
                self.run.files[part.file(table)] = data
        self._list(part)
        if time.monotonic() >= self.next_save:
            self._save()

    def _save(self) -> None:
        folder, manifest = self.run.folder, self.run.manifest
        if folder is None:
            return
        began = time.monotonic()
        # Ctrl-C can fall between the two steps of listing a part.
        manifest.games = {part.players: part.first + part.games - 1 for part in manifest.parts}
        write_atomically(folder / MANIFEST, manifest.sealed(), durable=True)
        # The manifest grows with the run, so save it less often as that takes longer.
        self.next_save = began + max(SECONDS_BETWEEN_MANIFESTS, 50 * (time.monotonic() - began))
        if not self.started:
            self.started = True
            self._remove_leftovers(folder)
            game = get_game(manifest.game)
            write_atomically(folder / DECK_FILE, encode_deck(game, manifest.deck.for_game(game)))

    def _remove_leftovers(self, folder: Path) -> None:
        listed = {folder / part.file(table) for part in self.run.manifest.parts for table in part.files}
        for table in TABLES:
            ours = [*folder.glob(f"{table}/{PART_FILES}"), *folder.glob(f"{table}/.*{PARTIAL}")]
            for path in set(ours) - listed:
                remove_file(path)
            with suppress(OSError):
                (folder / table).rmdir()
