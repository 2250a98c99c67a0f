"""The network's matrix product and pooling, as SIMD instructions in LLVM IR.

Each vector holds neighbouring outputs, so every sum runs over its inputs in one fixed order, and each multiply
and its add are rounded once, in software where there is no instruction for that. Any processor therefore gives
the same bits, however wide its registers are. So does the plain Python beside each function, but for the last
bit of about one sum in a billion. Arrays are float32, and are passed by address.
"""

from typing import Any

import numpy as np
from llvmlite import ir
from numba.core import cgutils, types
from numba.core.types.containers import UniTuple
from numba.extending import lower_builtin, type_callable

from saladlab.engine.pointers import array_at

FLOAT = np.dtype(np.float32)
LANES = 16
# A block's sums fill 12 of AVX2's 16 registers, and are enough to keep AVX-512's two ports busy.
BLOCK_ROWS = 3
BLOCK_WIDTH = 2 * LANES

_SCALAR = ir.FloatType()
_VECTOR = ir.VectorType(_SCALAR, LANES)


def multiply_block(
    outputs: int, inputs: int, size: int, weights: int, width: int, starts: tuple[int, int, int], floor: float
) -> None:
    """One block of max(start + inputs @ weights, floor). Rows are `size` long in inputs, and `width` elsewhere."""
    given = array_at(inputs, FLOAT, BLOCK_ROWS * size).reshape(BLOCK_ROWS, size).astype(np.float64)
    sums = np.stack([array_at(start, FLOAT, BLOCK_WIDTH) for start in starts])
    for index in range(size):
        sums += given[:, index, None] * array_at(weights + index * width * FLOAT.itemsize, FLOAT, BLOCK_WIDTH)
    for row in range(BLOCK_ROWS):
        array_at(outputs + row * width * FLOAT.itemsize, FLOAT, BLOCK_WIDTH)[:] = np.maximum(sums[row], floor)


def pool_block(outputs: int, inputs: int, rows: int, width: int) -> None:
    """Down one block's columns of so many rows, none negative: the sums of its first half, then the maxima."""
    pooled = array_at(outputs, FLOAT, BLOCK_WIDTH)
    pooled[:] = 0
    for row in range(rows):
        given = array_at(inputs + row * width * FLOAT.itemsize, FLOAT, BLOCK_WIDTH)
        pooled[:LANES] += given[:LANES]
        pooled[LANES:] = np.maximum(pooled[LANES:], given[LANES:])


class _Emitter:
    def __init__(self, builder: Any) -> None:
        self.builder = builder

    def number(self, value: Any) -> Any:
        return ir.IntType(64)(value) if isinstance(value, int) else value

    def place(self, address: Any, row: Any, stride: Any, column: Any, kind: Any = _VECTOR) -> Any:
        builder = self.builder
        offset = builder.add(builder.mul(self.number(row), self.number(stride)), self.number(column))
        return builder.inttoptr(builder.add(address, builder.mul(offset, self.number(4))), kind.as_pointer())

    def load(self, address: Any, row: Any, stride: Any, column: Any, kind: Any = _VECTOR) -> Any:
        return self.builder.load(self.place(address, row, stride, column, kind), align=4)

    def store(self, vector: Any, address: Any, row: Any, stride: Any, column: Any) -> None:
        self.builder.store(vector, self.place(address, row, stride, column), align=4)

    def broadcast(self, scalar: Any) -> Any:
        empty, lane = _VECTOR(ir.Undefined), ir.IntType(32)(0)
        first = self.builder.insert_element(empty, scalar, lane)
        return self.builder.shuffle_vector(first, empty, ir.VectorType(lane.type, LANES)(None))

    def multiply_add(self, one: Any, other: Any, total: Any) -> Any:
        signature = ir.FunctionType(_VECTOR, [_VECTOR] * 3)
        fused = cgutils.get_or_insert_function(self.builder.module, signature, f"llvm.fma.v{LANES}f32")
        return self.builder.call(fused, [one, other, total])

    def maximum(self, one: Any, other: Any) -> Any:
        return self.builder.select(self.builder.fcmp_ordered(">", one, other), one, other)

    def variable(self, vector: Any) -> Any:
        return cgutils.alloca_once_value(self.builder, vector)


@type_callable(multiply_block)
def _type_of_multiply(_: Any) -> Any:
    return lambda outputs, inputs, size, weights, width, starts, floor: types.none


@lower_builtin(multiply_block, *[types.int64] * 5, UniTuple(types.int64, BLOCK_ROWS), types.float32)
def _emit_multiply(context: Any, builder: Any, _: Any, values: Any) -> Any:
    outputs, inputs, size, weights, width, starts, floor = values
    emit, columns = _Emitter(builder), range(0, BLOCK_WIDTH, LANES)
    sums = [
        {column: emit.variable(emit.load(start, 0, 0, column)) for column in columns}
        for start in cgutils.unpack_tuple(builder, starts)
    ]
    with cgutils.for_range(builder, size) as loop:
        factors = {column: emit.load(weights, loop.index, width, column) for column in columns}
        for row in range(BLOCK_ROWS):
            given = emit.broadcast(emit.load(inputs, row, size, loop.index, _SCALAR))
            for column, total in sums[row].items():
                builder.store(emit.multiply_add(given, factors[column], builder.load(total)), total)
    for row in range(BLOCK_ROWS):
        for column, total in sums[row].items():
            emit.store(emit.maximum(builder.load(total), emit.broadcast(floor)), outputs, row, width, column)
    return context.get_dummy_value()


@type_callable(pool_block)
def _type_of_pool(_: Any) -> Any:
    return lambda outputs, inputs, rows, width: types.none


@lower_builtin(pool_block, *[types.int64] * 4)
def _emit_pool(context: Any, builder: Any, _: Any, values: Any) -> Any:
    outputs, inputs, rows, width = values
    emit = _Emitter(builder)
    total, most = emit.variable(_VECTOR(None)), emit.variable(_VECTOR(None))
    with cgutils.for_range(builder, rows) as loop:
        builder.store(builder.fadd(builder.load(total), emit.load(inputs, loop.index, width, 0)), total)
        builder.store(emit.maximum(emit.load(inputs, loop.index, width, LANES), builder.load(most)), most)
    emit.store(builder.load(total), outputs, 0, 0, 0)
    emit.store(builder.load(most), outputs, 0, 0, LANES)
    return context.get_dummy_value()
