"""Compiled code on disk, filed under a hash of every source that it came from.

Numba's own cache watches only the file of the outermost function, ties the code to that file's path and
date, and keeps an index that two processes can tear. Here an entry is one self-checking file.
"""

import hashlib
import os
import pickle
import re
import sys
import tempfile
import zlib
from collections.abc import Iterable, Iterator
from contextlib import ExitStack, contextmanager, suppress
from functools import cache
from pathlib import Path
from typing import Any

import filelock
import numba
import numpy as np
import platformdirs
from numba.core import config, sigutils
from numba.core.caching import NullCache
from numba.core.compiler import CompileResult
from numba.core.registry import cpu_target
from numba.core.serialize import dumps

_IMPORT = re.compile(rb"^from (saladlab[\w.]*) import (\([^)]*\)|.*)", re.MULTILINE)
_HOOK_SOURCES: dict[frozenset[str], str] = {}


@cache
def cache_folder() -> Path | None:
    """Where compiled code is kept, or None where that cannot be written."""
    root = os.environ.get("SALADLAB_CACHE") or platformdirs.user_cache_dir("saladlab", appauthor=False)
    folder = Path(root) / f"{sys.implementation.cache_tag}-numba-{numba.__version__}-numpy-{np.__version__}"
    try:
        folder.mkdir(parents=True, exist_ok=True)
        tempfile.TemporaryFile(dir=folder).close()
    except OSError:
        return None
    return folder


@cache
def _source(module: str) -> bytes:
    path = getattr(sys.modules[module], "__file__", None)
    return Path(path).read_bytes() if path else b""


def source_modules(modules: Iterable[str]) -> set[str]:
    """These modules and all of saladlab's that they import, at any depth."""
    found: set[str] = set()
    waiting = list(modules)
    while waiting:
        module = waiting.pop()
        if module in found or module not in sys.modules:
            continue
        found.add(module)
        for package, names in _IMPORT.findall(_source(module)):
            waiting.append(package.decode())
            waiting += [f"{package.decode()}.{name}" for name in re.findall(r"\w+", names.decode())]
    return found


def source_digest(modules: Iterable[str]) -> str:
    """Take it at import, so that a file edited later cannot lend its name to the older code in memory."""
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


class CodeCache(NullCache):
    """One function's entries. One that is missing or damaged is compiled again."""

    def __init__(self, function: Any, folder: Path) -> None:
        self.name = function.__name__
        self.folder = folder
        self.sources = [function.__module__, function.__qualname__, source_digest([function.__module__])]

    def _path(self, signature: Any) -> Path:
        arguments, _ = sigutils.normalize_signature(signature)
        records = [getattr(argument, "dtype", None) or argument for argument in arguments]
        hooks = [_HOOK_SOURCES.get(frozenset(getattr(record, "fields", ()))) for record in records]
        machine = [cpu_target.target_context.codegen().magic_tuple(), config.BOUNDSCHECK]
        key = repr([self.sources, hooks, [str(argument) for argument in arguments], machine])
        return self.folder / f"{self.name}-{hashlib.sha256(key.encode()).hexdigest()[:24]}.nbc"

    @contextmanager
    def claimed(self, signature: Any) -> Iterator[None]:
        """Wait for any other process that is compiling this entry, instead of doing its work again."""
        with ExitStack() as stack:
            with suppress(OSError, NotImplementedError):  # some file systems have no locks
                stack.enter_context(filelock.FileLock(self._path(signature).with_suffix(".lock")))
            yield

    def load_overload(self, signature: Any, target_context: Any) -> Any:
        target_context.refresh()
        try:
            stored = self._path(signature).read_bytes()
        except OSError:
            return None
        checksum, data = stored[:4], stored[4:]
        if not data or checksum != _checksum(data):
            return None
        return CompileResult._rebuild(target_context, *pickle.loads(data))

    def save_overload(self, signature: Any, result: Any) -> None:
        if result.library.has_dynamic_globals:  # addresses in this process
            return
        data, path = dumps(result._reduce()), self._path(signature)
        partial = path.with_suffix(f".{os.getpid()}.partial")
        with suppress(OSError):
            partial.write_bytes(_checksum(data) + data)
            partial.replace(path)
