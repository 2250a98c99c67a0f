"""Every use of Numba's private parts. `numba_check` lists them, and checks at start-up that they exist.

Left to itself, Numba optimises and generates machine code for every function together with all that it calls, so
the work is done again at each level of a call chain. Here an inner function is compiled as a "part", which skips
both steps; the entry point that it ends up in takes them once. And a parameter annotated `int` is always an int64,
where Numba would compile the function again for every width. Together these make compiling several times quicker.
"""

import hashlib
import inspect
import pickle
from collections.abc import Callable, Iterator, Mapping, Sequence
from contextlib import contextmanager, nullcontext
from functools import cache
from types import SimpleNamespace
from typing import Any

import numba
from llvmlite.binding import Linkage
from numba.core import cgutils, config, sigutils, types
from numba.core.caching import NullCache
from numba.core.codegen import JITCodeLibrary
from numba.core.compiler import Compiler, CompileResult
from numba.core.compiler_lock import global_compiler_lock
from numba.core.registry import cpu_target
from numba.core.serialize import dumps
from numba.core.types.misc import VarArg, unliteral
from numba.core.typing.templates import AbstractTemplate, infer_global
from numba.extending import lower_builtin

from saladlab.engine.code_cache import CodeCache


def _stable_record_name(record_type: Any) -> tuple[str, tuple[str]]:
    return "Record", (hashlib.sha256(record_type.name.encode()).hexdigest()[:16],)


# Numba names a record in symbols by a per-process counter, so code cached by two processes can collide.
types.Record.mangling_args = property(_stable_record_name)  # type: ignore[method-assign, assignment]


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


class _EntryCompiler(Compiler):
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


class _DiskCache(NullCache):
    """A `CodeCache` in the place of Numba's own cache."""

    def __init__(self, files: CodeCache) -> None:
        self.files = files

    def load_overload(self, signature: Any, target_context: Any) -> Any:
        """Numba would first load all that it needs to compile, which is slow. Code without its runtime needs none."""
        data = self.files.read(*_cache_key(signature))
        return CompileResult._rebuild(target_context, *pickle.loads(data)) if data else None

    def save_overload(self, signature: Any, result: Any) -> None:
        if not result.library.has_dynamic_globals:  # those are addresses in this process
            self.files.write(*_cache_key(signature), dumps(result._reduce()))


def _cache_key(signature: Any) -> tuple[Sequence[Any], Any]:
    """The argument types, and what the machine code is made for."""
    arguments, _ = sigutils.normalize_signature(signature)
    return arguments, [cpu_target.target_context.codegen().magic_tuple(), config.BOUNDSCHECK]


def entry_dispatcher(function: Callable[..., Any], options: Mapping[str, Any], files: CodeCache | None) -> Any:
    """The function as Python calls it: compiled with its parts on first use, or loaded from `files`."""
    dispatcher: Any = numba.njit(nogil=True, pipeline_class=_EntryCompiler, **options)(function)
    if files:
        dispatcher._cache = _DiskCache(files)
    load_or_compile = dispatcher.compile

    def compile_once(signature: Any) -> Any:
        with _without_loop_vectorising(), files.claimed(*_cache_key(signature)) if files else nullcontext():
            return load_or_compile(signature)

    dispatcher.compile = compile_once
    return dispatcher


def machine_address(result: Any) -> int:
    """Where the machine code of one compiled signature starts."""
    return result.library.get_pointer_to_function(result.fndesc.llvm_func_name)


def emit_indirect_call(context: Any, builder: Any, address: Any, signature: Any, arguments: Sequence[Any]) -> Any:
    """Call the code at a `machine_address` by Numba's own calling convention, and pass on any exception."""
    result, wanted = signature.return_type, signature.args
    function = builder.inttoptr(address, context.call_conv.get_function_type(result, wanted).as_pointer())
    status, value = context.call_conv.call_function(builder, function, result, wanted, arguments)
    with cgutils.if_unlikely(builder, status.is_error):
        context.call_conv.return_status_propagate(builder, status)
    return value
