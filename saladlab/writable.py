"""Making, replacing and removing files where other programs may have them open."""

import time
import uuid
from collections.abc import Callable
from contextlib import suppress
from pathlib import Path

PAUSES = (0.01, 0.04, 0.15, 0.3, 0.5, 1, 1, 2, 2, 3)  # in seconds, ten in all


def probe_writing(folder: Path) -> None:
    """Raise OSError if no file can be made there. `tempfile` would retry 2**31 times on Windows before Python 3.13."""
    probe = folder / f".{uuid.uuid4().hex}.partial"
    probe.touch(exist_ok=False)
    discard_file(probe)


def replace_file(path: Path, new: Path) -> None:
    _retry_while_held(path, lambda: new.replace(path))


def remove_file(path: Path) -> None:
    _retry_while_held(path, lambda: path.unlink(missing_ok=True))


def discard_file(path: Path) -> None:
    """Remove a file that does no harm if it stays."""
    with suppress(OSError):
        remove_file(path)


def _retry_while_held(path: Path, change: Callable[[], object]) -> None:
    """Windows refuses to move or remove an open file, and virus scanners and sync clients open each new one."""
    for pause in PAUSES:
        with suppress(PermissionError):
            change()
            return
        time.sleep(pause)
    try:
        change()
    except PermissionError as error:
        advice = "A file is read-only, or open in another program. Close it there"
        raise PermissionError(error.errno, advice, str(path)) from error
