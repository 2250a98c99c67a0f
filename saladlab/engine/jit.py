"""How code is compiled, and the records that it works on."""

from collections.abc import Callable, Iterator
from contextlib import contextmanager
from types import SimpleNamespace
from typing import Any, TypeVar, cast

import numpy as np
from numba.core import config, event

from saladlab.engine.code_cache import CodeCache, cache_folder
from saladlab.engine.numba_internals import PartCompiler, entry_dispatcher, register_part

Function = TypeVar("Function", bound=Callable[..., Any])
Record = Any  # one element of a structured array; its fields read as attributes

# Without the runtime there are no reference counts, and compiled code cannot allocate: a record made
# there would be freed while in use.
OPTIONS = {"_nrt": False, "error_model": "numpy", "no_cfunc_wrapper": True}
PART = {**OPTIONS, "pipeline_class": PartCompiler, "forceinline": False}  # or it would inherit its caller's inlining
INLINE = {**PART, "forceinline": True}


def record(**fields: Any) -> np.dtype:
    """An aligned record type. A field is a type code, or (type code, *shape) for an array.

    Python cannot read a field named like a NumPy method (`take`, `round`) as an attribute.
    """
    layout: list[Any] = []
    for name, spec in fields.items():
        if isinstance(spec, tuple) and np.dtype(spec[0]) == np.bool_:
            raise TypeError(f"{name}: Numba cannot type a boolean subarray; use u1")
        layout.append((name, spec[0], spec[1:]) if isinstance(spec, tuple) else (name, spec))
    return np.dtype((np.record, np.dtype(layout, align=True)), align=True)


def named_numbers(names: tuple[str, ...]) -> np.dtype:
    return record(**dict.fromkeys(names, "f8"))


def unpacked(fields: Record) -> Record:
    """A record as a plain object, whose fields Python reads many times faster."""
    return SimpleNamespace(**dict(zip(fields.dtype.names, fields.item(), strict=True)))


def compiled(function: Function) -> Function:
    """Compiled when compiled code calls it, and still an ordinary function for Python."""
    register_part(function, PART)
    return function


def inlined(function: Function) -> Function:
    """As `compiled`, for small functions on a hot path."""
    register_part(function, INLINE)
    return function


def entry_point(function: Function, subfolder: str = "") -> Function:
    """Compiled code that Python calls: cached on disk, in any `subfolder`, and run without the interpreter's lock."""
    if config.DISABLE_JIT:
        return np.errstate(over="ignore")(function)
    folder = cache_folder(subfolder)
    return cast(Function, entry_dispatcher(function, OPTIONS, CodeCache(function, folder) if folder else None))


class _FirstCompile(event.Listener):
    def __init__(self, announce: Callable[[str], None]) -> None:
        self.announce = announce
        self.announced = False

    def on_start(self, _: object) -> None:
        if self.announced:
            return
        self.announced = True
        later = "Later runs load it from the cache."
        if cache_folder() is None:
            later = "The cache folder cannot be written: set SALADLAB_CACHE to one that can."
        self.announce(f"Compiling the engine for this first run, which takes up to a minute. {later}")

    def on_end(self, _: object) -> None:
        """Numba requires this method; there is nothing to say at the end."""


@contextmanager
def announcing_compiles(announce: Callable[[str], None]) -> Iterator[None]:
    with event.install_listener("numba:compile", _FirstCompile(announce)):
        yield
