"""A folder of results, which never overwrites anything but the same results, unedited, unless forced."""

import re
import shutil
from collections.abc import Iterable, Mapping, Sequence
from pathlib import Path
from typing import Self

from pydantic import BaseModel

from saladlab.analysis.answer import Answer
from saladlab.engine.digests import short_hash
from saladlab.errors import InputError
from saladlab.paths import user_path
from saladlab.report.styles import PAGE_FILE, Presentation, SizeChoice
from saladlab.runs.folders import FolderLock, check_usable, is_empty, numbered_folders, occupied, write_atomically
from saladlab.runs.memo import digest
from saladlab.words import listing, shorten
from saladlab.writable import discard_file, remove_file

MARKER = ".saladlab.json"
WORK = ".work"
_OWN_FILE = re.compile(r"((charts|tables)/)?\w[\w.-]*")


class Marker(BaseModel):
    """The question that a folder answers, the files that saladlab wrote there, and whether it finished."""

    question: str | None = None
    files: list[str] = []
    hashes: dict[str, list[str]] = {}  # what each file may hold: its old or new contents, while writing
    complete: bool = False


def _read_marker(folder: Path) -> Marker:
    try:
        marker = Marker.model_validate_json((folder / MARKER).read_bytes())
    except (OSError, ValueError):
        return Marker()
    marker.files = [name for name in marker.files if _OWN_FILE.fullmatch(name)]
    return marker


def default_folder(name: str, question: object) -> Path:
    """A new folder under reports/, unless one there holds this same question, interrupted."""
    for folder in numbered_folders(Path("reports"), name):
        marker = _read_marker(folder)
        if not folder.exists() or (marker.question == digest(question) and not marker.complete):
            break
    return folder


class ResultFolder:
    """Claims a folder before any game is played. `question` is anything that identifies the results."""

    def __init__(self, path: str | Path, question: object, force: bool = False) -> None:
        self.path = user_path(path)
        self.work = self.path / WORK
        self.question = digest(question)
        self.force = force
        self.written = False

    def __enter__(self) -> Self:
        check_usable(self.path)
        if not (self.path / MARKER).exists():
            self._check_free()
        self.lock = FolderLock(self.path)
        try:
            self._check_free()
            if not (self.path / MARKER).exists():
                self._mark({}, complete=False)
        except BaseException:
            self.lock.release()
            raise
        return self

    def __exit__(self, *_: object) -> None:
        if self.written:
            shutil.rmtree(self.work, ignore_errors=True)
        elif not self.work.exists() and not _read_marker(self.path).files:
            discard_file(self.path / MARKER)
        self.lock.release()

    def _check_free(self) -> None:
        marker = _read_marker(self.path)
        if not (self.force or marker.question == self.question or is_empty(self.path)):
            raise occupied(self.path, "different results" if marker.question else "other files")
        self._check_unedited(marker.files, marker)

    def _check_unedited(self, names: Iterable[str], marker: Marker) -> None:
        edited = [
            name
            for name in sorted(names)
            if (self.path / name).is_file()
            and short_hash((self.path / name).read_bytes()) not in marker.hashes.get(name, ())
        ]
        if edited and not self.force:
            raise InputError(
                f"{self.path} holds your edits to {shorten(listing(edited), 200)}. To keep them, rename those files "
                "or choose another --out. To overwrite them, add --force."
            )

    def _mark(self, hashes: dict[str, list[str]], complete: bool) -> None:
        marker = Marker(question=self.question, files=sorted(hashes), hashes=hashes, complete=complete)
        write_atomically(self.path / MARKER, marker.model_dump_json().encode())

    def write(self, answers: Sequence[Answer], command: str, presentation: Presentation | None = None) -> None:
        from saladlab.report.page import result_files  # matplotlib is slow to import

        self.write_files(result_files(answers, command, presentation or Presentation()))

    def write_files(self, files: Mapping[str, bytes]) -> None:
        """These, in place of all that was written here before."""
        hashes = {name: [short_hash(data)] for name, data in files.items()}
        earlier = _read_marker(self.path)
        names = sorted({*earlier.files, *files})
        self._check_unedited(names, earlier)
        self._mark({name: earlier.hashes.get(name, []) + hashes.get(name, []) for name in names}, complete=False)
        for name in names:
            if name in files:
                write_atomically(self.path / name, files[name])
            else:
                remove_file(self.path / name)
        self._mark(hashes, complete=True)
        self.written = True


def save(
    answer: Answer,
    out: str | Path,
    *,
    force: bool = False,
    brief: bool = False,
    theme: str | None = None,
    size: SizeChoice | None = None,
    details: bool = False,
    title: str | None = None,
    note: str | None = None,
) -> Path:
    """Write an answer's page, summary, charts and tables to a folder; return the page's path.

    `brief` adds brief.html, which prints on one page. `theme` and `size` are those of the chart functions.
    `details` unfolds the page. `title` and `note` are your own words, for the top of the page and the brief.
    """
    presentation = Presentation.read(brief, theme, size, details, title, note)
    with ResultFolder(out, answer.rows, force) as folder:
        folder.write([answer], answer.command, presentation)
    return folder.path / PAGE_FILE
