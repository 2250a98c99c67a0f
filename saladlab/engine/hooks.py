"""Functions that each game fills in for itself.

Which game's function runs is decided at compile time by the type of the state record, so all games share
one loop and it can still be cached.
"""

from collections.abc import Callable, Iterable, Mapping
from functools import wraps
from typing import Any, cast

import numpy as np
from numba.extending import overload

from saladlab.engine.code_cache import note_hook_sources
from saladlab.engine.jit import INLINE, Function, Record
from saladlab.errors import unknown

_IMPLEMENTATIONS: dict[frozenset[str], dict[str, Callable[..., Any]]] = {}
_HOOKS: set[str] = set()
_REQUIRED: set[str] = set()


def implement(state: np.dtype, *functions: Callable[..., Any]) -> None:
    """Register a game's functions, each named after its hook, for its state record."""
    by_name = {function.__name__: function for function in functions}
    if misspelt := by_name.keys() - _HOOKS:
        raise TypeError(str(unknown("hook", min(misspelt), sorted(_HOOKS))))
    if missing := _REQUIRED - set(by_name):
        raise TypeError(f"a game must implement {', '.join(sorted(missing))}")
    fields = frozenset(state.names or ())
    if _origins(_IMPLEMENTATIONS.get(fields, by_name)) != _origins(by_name):
        raise TypeError("another game's state has the same fields, which is how games are told apart. Rename one.")
    _IMPLEMENTATIONS[fields] = by_name
    note_hook_sources(state, [function.__module__ for function in functions])


def _origins(by_name: Mapping[str, Callable[..., Any]]) -> dict[str, str]:
    return {name: function.__module__ for name, function in by_name.items()}


def _hook_name(hook: Callable[..., Any]) -> str:
    """A game supplies the hook `own_x` as `x`; the engine's `x` is that with any rule files applied."""
    return hook.__name__.removeprefix("own_")


def optional_hook(default: Function) -> Function:
    """A hook whose own body serves any game that leaves it out."""
    _HOOKS.add(_hook_name(default))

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
