"""Compiling an inner function as a mere part of its callers.

Left to itself, Numba optimises and generates machine code for every function together with all that it
calls, so the work is done again at each level of a call chain. A part skips both steps; the entry point
that it ends up in takes them once. And a parameter annotated `int` is always an int64, where Numba would
compile the function again for every width. Together these make compiling several times quicker.
"""

import inspect
from collections.abc import Callable, Mapping
from functools import cache
from types import SimpleNamespace
from typing import Any

import numba
from llvmlite.binding import Linkage
from numba.core import types
from numba.core.codegen import JITCodeLibrary
from numba.core.compiler import Compiler
from numba.core.types.misc import VarArg, unliteral
from numba.core.typing.templates import AbstractTemplate, infer_global
from numba.extending import lower_builtin


class _PartLibrary(JITCodeLibrary):
    def _optimize_final_module(self) -> None:
        """The entry point does this."""

    def _finalize_final_module(self) -> None:
        self._finalize_dynamic_globals()
        self._finalized = True

    def get_pointer_to_function(self, name: str) -> int:
        self._ensure_finalized()
        return 0

    @property
    def codegen(self) -> Any:
        """Once finished, there is no machine code to tell where its Python environment lies."""
        return SimpleNamespace(set_env=lambda *_: None) if self._finalized else self._codegen


class _EntryLibrary(JITCodeLibrary):
    def _optimize_final_module(self) -> None:
        """Once its parts are private to it, LLVM may trust what it finds in them, and change how they are called."""
        for function in self._final_module.functions:
            if function.linkage == Linkage.linkonce_odr:
                function.linkage = Linkage.internal
        super()._optimize_final_module()


class EntryCompiler(Compiler):
    def __init__(self, *arguments: Any) -> None:
        super().__init__(*arguments)
        self.state.library = _EntryLibrary(self.state.targetctx.codegen(), "entry")
        self.state.library.enable_object_caching()


class PartCompiler(Compiler):
    def __init__(self, *arguments: Any) -> None:
        super().__init__(*arguments)
        self.state.library = _PartLibrary(self.state.targetctx.codegen(), "part")


def register_part(function: Callable[..., Any], options: Mapping[str, Any]) -> None:
    """Let compiled code call a plain function, by position."""

    @cache
    def dispatcher() -> Any:
        return numba.njit(no_cpython_wrapper=True, **options)(function)

    @cache
    def compiled_for(arguments: tuple[Any, ...]) -> Any:
        dispatcher().compile(arguments)
        return dispatcher().overloads[arguments]

    class Typing(AbstractTemplate):
        key = staticmethod(function)

        def generic(self, given: tuple[Any, ...], keywords: Mapping[str, Any]) -> Any:
            parameters = inspect.signature(function).parameters.values()
            if keywords or len(given) != len(parameters):
                return None
            return compiled_for(tuple(map(_widened, given, parameters))).signature

    infer_global(function, types.Function(Typing))

    @lower_builtin(function, VarArg(types.Any))
    def emit_call(context: Any, builder: Any, signature: Any, values: Any) -> Any:
        part = compiled_for(signature.args)
        context.add_linking_libs([part.library])
        return context.call_internal(builder, part.fndesc, signature, values)


def _widened(given: Any, parameter: inspect.Parameter) -> Any:
    is_whole = isinstance(given, types.Integer | types.Boolean)
    return types.int64 if is_whole and parameter.annotation is int else unliteral(given)
