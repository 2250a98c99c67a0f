"""Functions that each game fills in for itself.

Which game's function runs is decided at compile time by the type of the state record, so all games share
one loop and it can still be cached.
"""

from collections.abc import Callable, Iterable
from functools import wraps
from typing import Any, cast

import numpy as np
from numba.extending import overload

from saladlab.engine.code_cache import note_hook_sources
from saladlab.engine.jit import INLINE, Function, Record

_IMPLEMENTATIONS: dict[frozenset[str], dict[str, Callable[..., Any]]] = {}
_REQUIRED: set[str] = set()


def implement(state: np.dtype, *functions: Callable[..., Any]) -> None:
    """Register a game's functions, each named after its hook, for its state record."""
    by_name = {function.__name__: function for function in functions}
    if missing := _REQUIRED - set(by_name):
        raise TypeError(f"a game must implement {', '.join(sorted(missing))}")
    _IMPLEMENTATIONS[frozenset(state.names or ())] = by_name
    note_hook_sources(state, [function.__module__ for function in functions])


def _hook_name(hook: Callable[..., Any]) -> str:
    """A game supplies the hook `own_x` as `x`; the engine's `x` is that with any rule files applied."""
    return hook.__name__.removeprefix("own_")


def optional_hook(default: Function) -> Function:
    """A hook whose own body serves any game that leaves it out."""

    def implementation(fields: Iterable[str]) -> Callable[..., Any]:
        return _IMPLEMENTATIONS[frozenset(fields)].get(_hook_name(default), default)

    @wraps(default)
    def dispatch(state: Record, *arguments: Any) -> Any:
        return implementation(state.dtype.names)(state, *arguments)

    @overload(dispatch, strict=False, jit_options=INLINE)
    @wraps(default)
    def select(state: Any, *_: Any) -> Callable[..., Any]:
        return implementation(state.fields)

    return cast(Function, dispatch)


def required_hook(stub: Function) -> Function:
    _REQUIRED.add(_hook_name(stub))
    return optional_hook(stub)
