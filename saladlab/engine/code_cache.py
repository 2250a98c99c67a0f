"""Compiled code on disk, filed under a hash of every source that it came from.

Numba's own cache watches only the file of the outermost function, ties the code to that file's path and
date, and keeps an index that two processes can tear. Here an entry is one self-checking file.
"""

import hashlib
import os
import re
import sys
import zlib
from collections.abc import Iterable, Iterator, Sequence
from contextlib import ExitStack, contextmanager, suppress
from functools import cache
from pathlib import Path
from typing import Any

import filelock
import numba
import numpy as np
import platformdirs

from saladlab.writable import probe_writing, replace_file

_IMPORT = re.compile(rb"^[ \t]*(?:from ([\w.]+) )?import (\([^)]*\)|.*)", re.MULTILINE)
_HOOK_SOURCES: dict[frozenset[str], str] = {}


@cache
def cache_folder(subfolder: str = "") -> Path | None:
    """Where compiled code is kept, or None where that cannot be written."""
    root = os.environ.get("SALADLAB_CACHE") or platformdirs.user_cache_dir("saladlab", appauthor=False)
    folder = Path(root) / f"{sys.implementation.cache_tag}-numba-{numba.__version__}-numpy-{np.__version__}" / subfolder
    try:
        folder.mkdir(parents=True, exist_ok=True)
        probe_writing(folder)
    except OSError:
        return None
    return folder


@cache
def _source(module: str) -> bytes:
    """A module's file. For a package other than saladlab, every Python file in it."""
    loaded = sys.modules[module]
    if not _is_ours(module) and hasattr(loaded, "__path__"):
        paths = sorted(path for folder in loaded.__path__ for path in Path(folder).rglob("*.py") if path.is_file())
        return b"\n".join(path.read_bytes() for path in paths)
    file = getattr(loaded, "__file__", None)
    return Path(file).read_bytes() if file else b""


def _is_ours(module: str) -> bool:
    return module.partition(".")[0] == "saladlab"


@cache
def _imports(module: str) -> set[str]:
    """The names that its import lines could stand for."""
    found = set()
    for package, listed in _IMPORT.findall(_source(module)):
        names = [name.decode() for name in re.findall(rb"[\w.]+", listed)]
        found |= {package.decode(), *(f"{package.decode()}.{name}" for name in names)} if package else set(names)
    return found


def _is_followed(name: str) -> bool:
    """Whether it is a module of saladlab's, or a lone Python file such as a script's helper. Libraries are not."""
    if _is_ours(name):
        return True
    is_lone = "." not in name and not hasattr(sys.modules.get(name), "__path__")
    return is_lone and name not in sys.stdlib_module_names


def source_modules(modules: Iterable[str]) -> set[str]:
    """These modules and those that they import, at any depth. A plug-in's module stands for its whole package."""
    found: set[str] = set()
    waiting = [module if _is_ours(module) else module.partition(".")[0] for module in modules]
    while waiting:
        module = waiting.pop()
        if module not in found and module in sys.modules:
            found.add(module)
            waiting += filter(_is_followed, _imports(module))
    return found


def source_digest(modules: Iterable[str]) -> str:
    """A hash of `source_modules`. Take it at import: a file edited later no longer matches the code in memory."""
    digest = hashlib.sha256()
    for module in sorted(source_modules(modules)):
        digest.update(_source(module))
    return digest.hexdigest()


def note_hook_sources(state: np.dtype, modules: Iterable[str]) -> None:
    """Code that takes this state record reaches these modules through hooks, without importing them."""
    fields = frozenset(state.names or ())
    _HOOK_SOURCES[fields] = _HOOK_SOURCES.get(fields, "") + source_digest(modules)


def _checksum(data: bytes) -> bytes:
    return zlib.crc32(data).to_bytes(4)


class CodeCache:
    """One function's compiled code, a file for each list of argument types and target machine."""

    def __init__(self, function: Any, folder: Path) -> None:
        self.name = function.__name__
        self.folder = folder
        self.sources = [function.__module__, function.__qualname__, source_digest([function.__module__])]

    def _path(self, arguments: Sequence[Any], target: Any) -> Path:
        records = [getattr(argument, "dtype", None) or argument for argument in arguments]
        hooks = [_HOOK_SOURCES.get(frozenset(getattr(record, "fields", ()))) for record in records]
        key = repr([self.sources, hooks, [str(argument) for argument in arguments], target])
        return self.folder / f"{self.name}-{hashlib.sha256(key.encode()).hexdigest()[:24]}.nbc"

    @contextmanager
    def claimed(self, arguments: Sequence[Any], target: Any) -> Iterator[None]:
        """Wait for any other process that is compiling this entry, instead of doing its work again."""
        with ExitStack() as stack:
            with suppress(OSError, NotImplementedError):  # some file systems have no locks
                stack.enter_context(filelock.FileLock(self._path(arguments, target).with_suffix(".lock")))
            yield

    def read(self, arguments: Sequence[Any], target: Any) -> bytes:
        """Empty if the entry is missing or damaged."""
        try:
            stored = self._path(arguments, target).read_bytes()
        except OSError:
            return b""
        checksum, data = stored[:4], stored[4:]
        return data if checksum == _checksum(data) else b""

    def write(self, arguments: Sequence[Any], target: Any, data: bytes) -> None:
        path = self._path(arguments, target)
        partial = path.with_suffix(f".{os.getpid()}.partial")
        with suppress(OSError):
            partial.write_bytes(_checksum(data) + data)
            replace_file(path, partial)
