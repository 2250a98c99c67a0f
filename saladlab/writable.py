"""Finding out whether a folder can be written to."""

import uuid
from pathlib import Path


def probe_writing(folder: Path) -> None:
    """Raise OSError if no file can be made there. `tempfile` would retry 2**31 times on Windows before Python 3.13."""
    probe = folder / f".{uuid.uuid4().hex}.partial"
    probe.touch(exist_ok=False)
    probe.unlink()
