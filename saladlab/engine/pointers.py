"""Reaching separately compiled code, and its memory, by address.

The play loop calls a bot this way, and a search its evaluator. So each is compiled once for a game, and only
when it is used, whoever else is at the table. An address keeps nothing alive: its owner must.
"""

import ctypes
from collections.abc import Callable
from functools import cache
from typing import Any

import numba
import numpy as np
from numba.core import cgutils, config, types
from numba.extending import intrinsic, lower_builtin, overload, type_callable

from saladlab.engine.jit import INLINE, Record
from saladlab.engine.numba_internals import emit_indirect_call, machine_address

_PLAIN_FUNCTIONS: dict[int, Callable[..., Any]] = {}


@cache
def code_address(function: Any, *arguments: np.dtype | type[int]) -> int:
    """Compile an entry point for arguments of these record types, or `int`. It returns an int or nothing."""
    if config.DISABLE_JIT:
        _PLAIN_FUNCTIONS[id(function)] = function
        return id(function)
    signature = tuple(types.int64 if each is int else numba.from_dtype(each) for each in arguments)
    if signature not in function.overloads:
        function.compile(signature)
    result = function.overloads[signature]
    if result.signature.return_type not in (types.int64, types.none):
        raise TypeError(f"{function.__name__} returns {result.signature.return_type}, not int64 or None")
    address = machine_address(result)
    _PLAIN_FUNCTIONS[address] = function.py_func
    return address


def memory_address(array: np.ndarray) -> int:
    return array.__array_interface__["data"][0]


def call(address: int, *arguments: Any) -> int:
    """Call the function at a `code_address` that returns an int."""
    return _PLAIN_FUNCTIONS[address](*arguments)


def perform(address: int, *arguments: Any) -> None:
    """Call the function at a `code_address` that returns nothing."""
    _PLAIN_FUNCTIONS[address](*arguments)


def array_at(address: int, like: Any, length: int) -> np.ndarray:
    """The array at a `memory_address`. `like` is its type, or a record of that type."""
    dtype = like if isinstance(like, np.dtype) else like.dtype
    memory = (ctypes.c_char * int(length * dtype.itemsize)).from_address(int(address))
    return np.frombuffer(memoryview(memory), dtype)


def record_at(address: int, like: Any) -> Record:
    return array_at(address, like, 1)[0]


def copy_record(target: Record, source: Record) -> None:
    """Compiled, a plain assignment of a small record would move it a byte at a time."""
    for name in source.dtype.names:
        target[name] = source[name]


def _jump(result: Any) -> Any:
    @intrinsic
    def jump(_: Any, address: Any, given: Any) -> tuple[Any, Callable[..., Any]]:
        wanted = [types.int64 if isinstance(each, types.Integer) else each for each in given]

        def emit(context: Any, builder: Any, _: Any, values: Any) -> Any:
            unpacked = zip(cgutils.unpack_tuple(builder, values[1]), given, wanted, strict=True)
            arguments = [context.cast(builder, *each) for each in unpacked]
            return emit_indirect_call(context, builder, values[0], result(*wanted), arguments)

        return result(types.int64, given), emit

    return jump


def _element(like: Any) -> Any:
    return like.dtype if isinstance(like, types.DType) else like


@type_callable(memory_address)
def _type_of_address(_: Any) -> Callable[..., Any]:
    return lambda array: types.int64


@lower_builtin(memory_address, types.Array)
def _emit_address(context: Any, builder: Any, signature: Any, values: Any) -> Any:
    array = context.make_array(signature.args[0])(context, builder, values[0])
    return builder.ptrtoint(array.data, context.get_value_type(types.int64))


@type_callable(record_at)
def _type_of_record(_: Any) -> Callable[..., Any]:
    return lambda address, like: _element(like)


@lower_builtin(record_at, types.Integer, types.Any)
def _emit_record(context: Any, builder: Any, signature: Any, values: Any) -> Any:
    """Numba holds a record as a pointer to it."""
    return builder.inttoptr(values[0], context.get_value_type(signature.return_type))


@type_callable(array_at)
def _type_of_array(_: Any) -> Callable[..., Any]:
    return lambda address, like, length: types.Array(_element(like), 1, "C")


@lower_builtin(array_at, types.Integer, types.Any, types.Integer)
def _emit_array(context: Any, builder: Any, signature: Any, values: Any) -> Any:
    array = context.make_array(signature.return_type)(context, builder)
    length = context.cast(builder, values[2], signature.args[2], types.intp)
    size = context.get_constant(types.intp, context.get_abi_sizeof(context.get_data_type(signature.return_type.dtype)))
    data = builder.inttoptr(values[0], array.data.type)
    context.populate_array(array, data=data, shape=[length], strides=[size], itemsize=size, meminfo=None)
    return array._getvalue()


@type_callable(copy_record)
def _type_of_copy(_: Any) -> Callable[..., Any]:
    return lambda target, source: types.none if target == source else None


@lower_builtin(copy_record, types.Record, types.Record)
def _emit_copy(context: Any, builder: Any, signature: Any, values: Any) -> Any:
    cgutils.raw_memcpy(builder, *values, context.get_constant(types.intp, signature.args[0].size), 1)
    return context.get_dummy_value()


_call = _jump(types.int64)
_perform = _jump(types.none)


@overload(call, jit_options=INLINE, strict=False)
def _compiled_call(address: Any, *arguments: Any) -> Callable[..., Any]:
    return lambda address, *arguments: _call(address, arguments)


@overload(perform, jit_options=INLINE, strict=False)
def _compiled_perform(address: Any, *arguments: Any) -> Callable[..., Any]:
    return lambda address, *arguments: _perform(address, arguments)
