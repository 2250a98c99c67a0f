"""A folder of results, which never overwrites anything but the same results unless forced."""

import json
import re
import shutil
from collections.abc import Sequence
from contextlib import suppress
from pathlib import Path
from typing import Self

from saladlab.analysis.answer import Answer
from saladlab.errors import InputError
from saladlab.runs.folders import FolderLock, check_usable, is_empty, numbered_folders, occupied, write_atomically
from saladlab.runs.memo import digest

MARKER = ".saladlab.json"
WORK = ".work"
_OWN_FILE = re.compile(r"((charts|tables)/)?\w[\w.-]*")


def _read_marker(folder: Path) -> tuple[str | None, list[str], bool]:
    """The question that a folder answers, the files that saladlab wrote there, and whether it finished."""
    try:
        marker = json.loads((folder / MARKER).read_bytes())
        return (marker["question"], [name for name in marker["files"] if _OWN_FILE.fullmatch(name)], marker["complete"])
    except (OSError, ValueError, KeyError, TypeError):
        return None, [], False


def default_folder(name: str, question: object) -> Path:
    """A new folder under reports/, unless one there holds this same question, interrupted."""
    for folder in numbered_folders(Path("reports"), name):
        asked, _, complete = _read_marker(folder)
        if not folder.exists() or (asked == digest(question) and not complete):
            break
    return folder


class ResultFolder:
    """Claims a folder before any game is played. `question` is anything that identifies the results."""

    def __init__(self, path: str | Path, question: object, force: bool = False) -> None:
        self.path = Path(path).expanduser()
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
                self._mark([], complete=False)
        except BaseException:
            self.lock.release()
            raise
        return self

    def __exit__(self, failure: type | None, *_: object) -> None:
        if self.written or (failure and issubclass(failure, InputError) and self.lock.made):
            shutil.rmtree(self.work, ignore_errors=True)
        if not self.written and not self.work.exists() and not _read_marker(self.path)[1]:
            (self.path / MARKER).unlink(missing_ok=True)
        self.lock.release()

    def _check_free(self) -> None:
        asked, _, _ = _read_marker(self.path)
        if not (self.force or asked == self.question or is_empty(self.path)):
            raise occupied(self.path, "different results" if asked else "other files")

    def _mark(self, files: Sequence[str], complete: bool) -> None:
        marker = {"question": self.question, "files": sorted(files), "complete": complete}
        write_atomically(self.path / MARKER, json.dumps(marker).encode())

    def write(self, answers: Sequence[Answer], command: str) -> None:
        from saladlab.report.page import result_files  # matplotlib is slow to import

        files = result_files(answers, command)
        _, earlier, _ = _read_marker(self.path)
        self._mark(list({*earlier, *files}), complete=False)
        for name, data in files.items():
            write_atomically(self.path / name, data)
        for name in set(earlier) - set(files):
            with suppress(FileNotFoundError):
                (self.path / name).unlink()
        self._mark(list(files), complete=True)
        self.written = True


def save(answer: Answer, out: str | Path, *, force: bool = False) -> Path:
    """Write an answer's page, summary, charts and tables to a folder; return the page's path."""
    with ResultFolder(out, answer.rows, force) as folder:
        folder.write([answer], answer.command)
    return folder.path / "index.html"
