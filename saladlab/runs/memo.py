"""Finished tasks kept on disk, so that a long study picks up where it was interrupted."""

import hashlib
import io
import json
import zipfile
from pathlib import Path

import numpy as np

from saladlab.runs.folders import write_atomically
from saladlab.runs.tally import Tally
from saladlab.runs.tasks import Task

TALLY_REVISION = 4  # raise it when a measure's tally changes, so that work kept before is played again


def digest(identity: object) -> str:
    return hashlib.sha256(json.dumps(identity, sort_keys=True, default=str).encode()).hexdigest()[:32]


class Memo:
    def __init__(self, folder: Path) -> None:
        self.folder = folder

    def _path(self, task: Task) -> Path:
        matches = [[match.players, match.identity] for match in task.matches]
        measures = [measure.key for measure in task.measures]
        return self.folder / f"{digest([TALLY_REVISION, matches, measures, task.first, task.count])}.npz"

    def recall(self, task: Task) -> Tally | None:
        try:
            with np.load(io.BytesIO(self._path(task).read_bytes())) as stored:
                return dict(stored)
        except (OSError, ValueError, EOFError, zipfile.BadZipFile):
            return None

    def keep(self, task: Task, tally: Tally) -> None:
        buffer = io.BytesIO()
        np.savez(buffer, **tally)  # type: ignore[arg-type]
        write_atomically(self._path(task), buffer.getvalue())
