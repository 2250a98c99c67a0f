"""The networks' arithmetic in 16-bit fixed point, as SIMD instructions in LLVM IR.

A processor multiplies twice as many 16-bit integers at a time as floats, and whole sums are the same on any of them.
The IR names no instruction set. The plain Python beside each function gives the same bits. Arrays are passed by
address, and hold int16: activations in steps of 1 / ONE, and weights in steps of 1 / 2**WEIGHT_BITS.
"""

import inspect
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from typing import Any

import numpy as np
from llvmlite import ir
from numba.core import cgutils, types
from numba.core.types.misc import VarArg
from numba.extending import lower_builtin, type_callable

from saladlab.bots.learned.kernel import BLOCK_WIDTH, FLOAT, LANES
from saladlab.engine.pointers import array_at

SHORT = np.dtype(np.int16)
LARGEST = 32_767
ACTIVATION_BITS = 9
ONE = 1 << ACTIVATION_BITS
WEIGHT_BITS = 11
HALF = 1 << (WEIGHT_BITS - 1)  # added before a shift, to round
CODE_WIDTH = 32
LONGEST_LONE_ROW = 128  # its pairs of inputs make one bit set

_I16, _I32, _I64 = ir.IntType(16), ir.IntType(32), ir.IntType(64)


class _IntegerEmitter:
    def __init__(self, builder: Any) -> None:
        self.builder = builder

    def place(self, address: Any, kind: Any, row: Any, stride: Any, column: Any) -> Any:
        """Rows and columns are counted in int16."""
        builder = self.builder
        row, stride, column = (_I64(each) if isinstance(each, int) else each for each in (row, stride, column))
        offset = builder.mul(builder.add(builder.mul(row, stride), column), _I64(SHORT.itemsize))
        return builder.inttoptr(builder.add(address, offset), kind.as_pointer())

    def load(self, address: Any, lanes: int, row: Any = 0, stride: Any = 0, column: Any = 0) -> Any:
        """So many int16, widened to int32."""
        shorts = self.builder.load(self.place(address, ir.VectorType(_I16, lanes), row, stride, column), align=2)
        return self.builder.sext(shorts, ir.VectorType(_I32, lanes))

    def store(self, vector: Any, address: Any, row: Any = 0, stride: Any = 0, column: Any = 0) -> None:
        kind = ir.VectorType(_I16, vector.type.count)
        self.builder.store(self.builder.trunc(vector, kind), self.place(address, kind, row, stride, column), align=2)

    def pick(self, vector: Any, lanes: Any) -> Any:
        return self.builder.shuffle_vector(vector, vector, ir.VectorType(_I32, len(lanes))(list(lanes)))

    def broadcast(self, scalar: Any, lanes: int = LANES) -> Any:
        first = self.builder.insert_element(ir.VectorType(scalar.type, lanes)(ir.Undefined), scalar, _I32(0))
        return self.pick(first, [0] * lanes)

    def repeated_pair(self, address: Any, row: int, stride: Any, column: Any) -> Any:
        pair = self.builder.load(self.place(address, _I32, row, stride, column), align=2)
        shorts = self.builder.bitcast(self.broadcast(pair), ir.VectorType(_I16, 2 * LANES))
        return self.builder.sext(shorts, ir.VectorType(_I32, 2 * LANES))

    def add_pairs(self, products: Any) -> Any:
        """LLVM makes one instruction of a widening multiplication followed by this."""
        count = products.type.count
        return self.builder.add(self.pick(products, range(0, count, 2)), self.pick(products, range(1, count, 2)))

    def maximum(self, one: Any, other: Any) -> Any:
        return self.builder.select(self.builder.icmp_signed(">", one, other), one, other)

    def saturated(self, vector: Any) -> Any:
        largest = _all(vector, LARGEST)
        return self.builder.select(self.builder.icmp_signed("<", vector, largest), vector, largest)

    def variable(self, value: Any) -> Any:
        return cgutils.alloca_once_value(self.builder, value)

    def add_to(self, variable: Any, value: Any) -> None:
        self.builder.store(self.builder.add(self.builder.load(variable), value), variable)

    @contextmanager
    def each_bit(self, bits: Any) -> Iterator[Any]:
        """A loop over the numbers in a bit set."""
        builder, left = self.builder, self.variable(bits)
        with cgutils.for_range(builder, builder.ctpop(bits)):
            bits = builder.load(left)
            yield builder.cttz(bits, cgutils.true_bit)
            builder.store(builder.and_(bits, builder.sub(bits, _I64(1))), left)

    def pairs_in_use(self, address: Any, size: Any) -> Any:
        """Those of a row's pairs that are not both zero, as a bit set. It reads LONGEST_LONE_ROW numbers."""
        builder, most = self.builder, _I64(LONGEST_LONE_ROW // 2)
        pairs = builder.load(self.place(address, ir.VectorType(_I32, most.constant), 0, 0, 0), align=2)
        in_row = builder.lshr(_I64(-1), builder.sub(most, builder.lshr(size, _I64(1))))
        return builder.and_(builder.bitcast(builder.icmp_signed("!=", pairs, _all(pairs, 0)), _I64), in_row)


def _all(like: Any, number: float) -> Any:
    return like.type([number] * like.type.count)


def _emits(function: Callable[..., Any], result: Any = types.none) -> Callable[[Callable[..., Any]], None]:
    """Compile calls of `function`, which takes integers or tuples of them, as the IR that the decorated one emits."""

    def register(emit: Callable[..., Any]) -> None:
        def typer(*_: Any) -> Any:
            return result

        def lower(context: Any, builder: Any, signature: Any, values: Any) -> Any:
            arguments = [
                context.cast(builder, value, kind, types.int64) if isinstance(kind, types.Integer) else value
                for value, kind in zip(values, signature.args, strict=True)
            ]
            value = emit(_IntegerEmitter(builder), *arguments)
            return context.get_dummy_value() if value is None else value

        typer.pysig = inspect.signature(function)  # type: ignore[attr-defined]
        type_callable(function)(lambda _: typer)
        lower_builtin(function, VarArg(types.Any))(lower)

    return register


def quantize(outputs: int, inputs: int, count: int) -> None:
    """Turn float32 into the nearest activations. The count is rounded up to whole vectors."""
    count += -count % LANES
    raised = np.clip(array_at(inputs, FLOAT, count) * ONE, -LARGEST, LARGEST) + np.float32(LARGEST + 0.5)
    array_at(outputs, SHORT, count)[:] = raised.astype(np.int32) - LARGEST


@_emits(quantize)
def _emit_quantize(emit: _IntegerEmitter, outputs: Any, inputs: Any, count: Any) -> None:
    builder = emit.builder
    with cgutils.for_range_slice(builder, _I64(0), count, _I64(LANES)) as (first, _):
        floats = builder.load(emit.place(inputs, ir.VectorType(ir.FloatType(), LANES), first, 2, 0), align=4)
        floats = builder.fmul(floats, _all(floats, ONE))
        for order, limit in (("<", _all(floats, LARGEST)), (">", _all(floats, -LARGEST))):
            floats = builder.select(builder.fcmp_ordered(order, floats, limit), floats, limit)
        raised = builder.fptosi(builder.fadd(floats, _all(floats, LARGEST + 0.5)), ir.VectorType(_I32, LANES))
        emit.store(builder.sub(raised, _all(raised, LARGEST)), outputs, column=first)


def block_multiplier(rows: int, columns: int) -> Callable[..., None]:
    """A function for one block of max(starts + inputs @ weights, floor), whose sums all stay in registers.

    Rows are `size` long in inputs, and `width` in outputs. Weights lie by pair of inputs, column, then input.
    """

    def multiply(outputs: int, inputs: int, size: int, weights: int, width: int, starts: Any, floor: int) -> None:
        given = array_at(inputs, SHORT, rows * size).reshape(rows, size // 2, 2).astype(np.int32)
        sums = (np.stack([array_at(start, SHORT, columns) for start in starts]).astype(np.int32) << WEIGHT_BITS) + HALF
        for pair in range(size // 2):
            factors = array_at(weights + 2 * pair * width * SHORT.itemsize, SHORT, 2 * columns)
            sums += given[:, pair] @ factors.reshape(columns, 2).T
        for row, found in enumerate(np.clip(sums >> WEIGHT_BITS, floor, LARGEST)):
            array_at(outputs + row * width * SHORT.itemsize, SHORT, columns)[:] = found

    @_emits(multiply)
    def _(
        emit: _IntegerEmitter, outputs: Any, inputs: Any, size: Any, weights: Any, width: Any, starts: Any, floor: Any
    ) -> None:
        builder, vectors = emit.builder, range(0, columns, LANES)
        sums = {}
        for row, start in enumerate(cgutils.unpack_tuple(builder, starts)):
            for column in vectors:
                first = emit.load(start, LANES, column=column)
                first = builder.add(builder.shl(first, _all(first, WEIGHT_BITS)), _all(first, HALF))
                sums[row, column] = emit.variable(first)

        def add_products(index: Any) -> None:
            factors = {column: emit.load(weights, 2 * LANES, index, width, 2 * column) for column in vectors}
            given = [emit.repeated_pair(inputs, row, size, index) for row in range(rows)]
            for (row, column), total in sums.items():
                emit.add_to(total, emit.add_pairs(builder.mul(given[row], factors[column])))

        if rows == 1:  # it waits on its weights, and many of its inputs are zero
            with emit.each_bit(emit.pairs_in_use(inputs, size)) as pair:
                add_products(builder.add(pair, pair))
        else:
            with cgutils.for_range_slice(builder, _I64(0), size, _I64(2)) as (index, _):
                add_products(index)
        least = emit.broadcast(builder.trunc(floor, _I32))
        for (row, column), total in sums.items():
            found = builder.ashr(builder.load(total), _all(least, WEIGHT_BITS))
            emit.store(emit.saturated(emit.maximum(found, least)), outputs, row, width, column)

    return multiply


def pool_block(outputs: int, inputs: int, rows: int, width: int) -> None:
    """Down one block's columns of so many rows, none negative: the sums of its first half, then the maxima."""
    pooled = np.zeros(BLOCK_WIDTH, np.int32)
    for row in range(rows):
        given = array_at(inputs + row * width * SHORT.itemsize, SHORT, BLOCK_WIDTH)
        pooled[:LANES] += given[:LANES]
        pooled[LANES:] = np.maximum(pooled[LANES:], given[LANES:])
    array_at(outputs, SHORT, BLOCK_WIDTH)[:] = np.minimum(pooled, LARGEST)


@_emits(pool_block)
def _emit_pool(emit: _IntegerEmitter, outputs: Any, inputs: Any, rows: Any, width: Any) -> None:
    builder = emit.builder
    total, most = (emit.variable(ir.VectorType(_I32, LANES)(None)) for _ in range(2))
    with cgutils.for_range(builder, rows) as loop:
        emit.add_to(total, emit.load(inputs, LANES, loop.index, width))
        builder.store(emit.maximum(emit.load(inputs, LANES, loop.index, width, LANES), builder.load(most)), most)
    emit.store(emit.saturated(builder.load(total)), outputs)
    emit.store(builder.load(most), outputs, column=LANES)


def head_output(codes: int, chosen: int, rating: int, weights: int) -> int:
    """ReLU(rating * the first code + the codes in the bit set `chosen`) @ weights. The rating is an activation."""
    known = array_at(codes, SHORT, max(int(chosen).bit_length(), 1) * CODE_WIDTH).reshape(-1, CODE_WIDTH)
    sums = known[0].astype(np.int32) * np.int32(rating) >> ACTIVATION_BITS
    for number, code in enumerate(known):
        sums += code if chosen >> number & 1 else 0
    return int(np.clip(sums, 0, LARGEST) @ array_at(weights, SHORT, CODE_WIDTH))


@_emits(head_output, types.int64)
def _emit_head(emit: _IntegerEmitter, codes: Any, chosen: Any, rating: Any, weights: Any) -> Any:
    builder = emit.builder
    rated = builder.mul(emit.load(codes, CODE_WIDTH), emit.broadcast(builder.trunc(rating, _I32), CODE_WIDTH))
    sums = emit.variable(builder.ashr(rated, _all(rated, ACTIVATION_BITS)))
    with emit.each_bit(chosen) as number:
        emit.add_to(sums, emit.load(codes, CODE_WIDTH, number, CODE_WIDTH))
    hidden = emit.saturated(emit.maximum(builder.load(sums), _all(rated, 0)))
    terms = builder.mul(hidden, emit.load(weights, CODE_WIDTH))
    while terms.type.count > 1:
        half = terms.type.count // 2
        terms = builder.add(emit.pick(terms, range(half)), emit.pick(terms, range(half, 2 * half)))
    return builder.sext(builder.extract_element(terms, _I32(0)), _I64)
