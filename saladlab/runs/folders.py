"""Output folders: checked before any work, locked while in use, and written a whole file at a time."""

import os
import re
from collections.abc import Iterator
from contextlib import suppress
from itertools import count
from pathlib import Path

from filelock import FileLock, Timeout

from saladlab.errors import InputError
from saladlab.words import plain
from saladlab.writable import discard_file, probe_writing, replace_file

LOCK = ".lock"
PARTIAL = ".partial"
LITTER = (LOCK, ".DS_Store", "Thumbs.db", "desktop.ini")


def write_atomically(path: Path, data: bytes, durable: bool = False) -> None:
    """Readers see the old file or the new, never half. The dot keeps pandas from reading a leftover."""
    path.parent.mkdir(parents=True, exist_ok=True)
    temporary = path.with_name(f".{path.name}{PARTIAL}")
    try:
        with temporary.open("wb") as file:
            file.write(data)
            if durable:
                file.flush()
                os.fsync(file.fileno())
        replace_file(path, temporary)
    finally:
        discard_file(temporary)


def check_usable(folder: Path) -> None:
    """Refuse a folder that cannot be written, without leaving anything behind."""
    try:
        paths = (folder, *folder.absolute().parents)
        existing = next((path for path in paths if path.exists() or path.is_symlink()), None)
        if existing is None:
            raise InputError(f"cannot write to {folder}: there is no drive {paths[-1]}. Choose another --out.")
        if not existing.is_dir():
            raise InputError(f"cannot write to {folder}: {existing} is a file, not a folder.")
        probe_writing(existing)
    except OSError as error:
        raise InputError(f"cannot write to {folder}: {error.strerror}. Choose another --out.") from None


def is_empty(folder: Path) -> bool:
    return all(path.name in LITTER or path.name.endswith(PARTIAL) for path in folder.glob("*"))


def occupied(folder: Path, by: str) -> InputError:
    return InputError(f"{folder} already holds {by}. Choose another --out, or add --force to overwrite.")


def numbered_folders(parent: Path, name: str) -> Iterator[Path]:
    stem = re.sub(r"[\W_]+", "-", plain(name)).strip("-")[:50] or "untitled"
    return (parent / (stem if number == 1 else f"{stem}-{number}") for number in count(1))


class FolderLock:
    """Makes the folder and holds it against other writers. The system lets go if the process dies."""

    def __init__(self, folder: Path) -> None:
        self.made = [path for path in (folder, *folder.parents) if not path.exists()]
        self.path = folder / LOCK
        self.lock = FileLock(self.path, timeout=0, thread_local=False)
        try:
            folder.mkdir(parents=True, exist_ok=True)
            self.lock.acquire()
        except Timeout:
            raise InputError(
                f"another saladlab is writing to {folder}. Wait for it, or choose another --out."
            ) from None
        except (OSError, NotImplementedError) as error:
            self.release()
            cause = error.strerror if isinstance(error, OSError) else "its file system cannot lock files"
            raise InputError(f"cannot write to {folder}: {cause}. Choose another --out.") from None

    def release(self) -> None:
        """Let go, and take away the folders that this lock made if nothing was put in them."""
        self.lock.release()
        if self.made and self.path.parent.is_dir() and is_empty(self.path.parent):
            discard_file(self.path)
            for folder in self.made:
                with suppress(OSError):  # it is not empty
                    folder.rmdir()
