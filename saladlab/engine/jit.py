"""How code is compiled, and the records that it works on."""

import hashlib
from collections.abc import Callable, Iterator
from contextlib import contextmanager, nullcontext
from types import SimpleNamespace
from typing import Any, TypeVar, cast

import numba
import numpy as np
from numba.core import config, event, types
from numba.core.compiler_lock import global_compiler_lock

from saladlab.engine.code_cache import CodeCache, cache_folder
from saladlab.engine.parts import EntryCompiler, PartCompiler, register_part

Function = TypeVar("Function", bound=Callable[..., Any])
Record = Any  # one element of a structured array; its fields read as attributes

# Without the runtime there are no reference counts, and compiled code cannot allocate: a record made
# there would be freed while in use.
OPTIONS = {"_nrt": False, "error_model": "numpy", "no_cfunc_wrapper": True}
PART = {**OPTIONS, "pipeline_class": PartCompiler, "forceinline": False}  # or it would inherit its caller's inlining
INLINE = {**PART, "forceinline": True}


def _stable_record_name(record_type: Any) -> tuple[str, tuple[str]]:
    return "Record", (hashlib.sha256(record_type.name.encode()).hexdigest()[:16],)


# Numba names a record in symbols by a per-process counter, so code cached by two processes can collide.
types.Record.mangling_args = property(_stable_record_name)  # type: ignore[method-assign, assignment]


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


@contextmanager
def _without_loop_vectorising() -> Iterator[None]:
    """Our loops run a handful of times, so vectorising them only makes the code larger and slower to compile."""
    with global_compiler_lock:
        users_setting = config.LOOP_VECTORIZE  # the setting is global, and the user's own code must keep theirs
        config.LOOP_VECTORIZE = 0
        try:
            yield
        finally:
            config.LOOP_VECTORIZE = users_setting


def entry_point(function: Function) -> Function:
    """Compiled code that Python calls: cached on disk, and run without the interpreter's lock."""
    if config.DISABLE_JIT:
        return np.errstate(over="ignore")(function)
    dispatcher: Any = numba.njit(nogil=True, pipeline_class=EntryCompiler, **OPTIONS)(function)
    if folder := cache_folder():
        dispatcher._cache = CodeCache(function, folder)
    load_or_compile = dispatcher.compile

    def compile_once(signature: Any) -> Any:
        with _without_loop_vectorising(), dispatcher._cache.claimed(signature) if folder else nullcontext():
            return load_or_compile(signature)

    dispatcher.compile = compile_once
    return cast(Function, dispatcher)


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
        """Only the start is news."""


@contextmanager
def announcing_compiles(announce: Callable[[str], None]) -> Iterator[None]:
    with event.install_listener("numba:compile", _FirstCompile(announce)):
        yield
