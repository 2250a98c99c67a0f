"""Writing a run so that an interruption at any moment loses only the games in hand.

A part's files are written before the manifest names them, and a run is `complete` only at the very end.
Files that no manifest names are leftovers, removed when writing resumes.
"""

import shutil
import time
from contextlib import suppress
from pathlib import Path
from typing import Self

from saladlab.engine.game import TABLES
from saladlab.errors import InputError
from saladlab.runs.folders import (
    PARTIAL,
    FolderLock,
    check_usable,
    is_empty,
    numbered_folders,
    occupied,
    write_atomically,
)
from saladlab.runs.manifest import MANIFEST, Checksum, Manifest, Part
from saladlab.runs.run import Run

SECONDS_BETWEEN_MANIFESTS = 0.5


def default_folder(manifest: Manifest) -> Path:
    """A new folder under runs/, unless one there holds this same run, interrupted."""
    for folder in numbered_folders(Path("runs"), manifest.name):
        if not folder.exists():
            break
        with suppress(InputError):
            earlier = Manifest.read(folder)
            if not earlier.complete and manifest.extends(earlier) and earlier.asked == manifest.asked:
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
            if not (folder / MANIFEST).exists():
                self._take_over(folder)  # refuse a stranger's folder before leaving a lock file in it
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
            elif folder and issubclass(failure, InputError) and self.lock.made:
                for table in TABLES:  # bad input, such as a faulty bot, leaves nothing behind
                    shutil.rmtree(folder / table, ignore_errors=True)
                (folder / MANIFEST).unlink(missing_ok=True)
            elif self.started:
                with suppress(OSError):  # on a full disk the last manifest still stands
                    self._save()
        finally:
            if folder:
                self.lock.release()

    def _take_over(self, folder: Path) -> None:
        """Adopt the games that the folder has of this run, or refuse it."""
        if self.force or is_empty(folder):
            return
        if not (folder / MANIFEST).exists():
            raise occupied(folder, "other files")
        manifest, earlier = self.run.manifest, Manifest.read(folder)
        if not manifest.extends(earlier):
            raise occupied(folder, "a run with other settings or from another version")
        for players, stored in earlier.games.items():
            if stored > manifest.asked.get(players, stored):
                raise occupied(folder, f"more games ({stored:,} with {players} players)")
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
        write_atomically(folder / MANIFEST, manifest.model_dump_json().encode(), durable=True)
        # The manifest grows with the run, so save it less often as that takes longer.
        self.next_save = began + max(SECONDS_BETWEEN_MANIFESTS, 50 * (time.monotonic() - began))
        if not self.started:
            self.started = True
            self._remove_leftovers(folder)

    def _remove_leftovers(self, folder: Path) -> None:
        listed = {folder / part.file(table) for part in self.run.manifest.parts for table in part.files}
        for table in TABLES:
            ours = [*folder.glob(f"{table}/p[2-8]-{'[0-9]' * 12}.parquet"), *folder.glob(f"{table}/.*{PARTIAL}")]
            for path in set(ours) - listed:
                path.unlink()
            with suppress(OSError):
                (folder / table).rmdir()
