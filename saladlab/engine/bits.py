"""Sets held as the bits of a signed 64-bit word. Only the low 63 bits are used."""

from collections.abc import Callable
from typing import Any

from numba.core import types
from numba.extending import intrinsic, overload

from saladlab.engine.jit import INLINE, inlined

USUAL_INDEX = 3


def bit_count(word: int) -> int:
    return int(word).bit_count()


def lowest_bit(word: int) -> int:
    """The position of the lowest set bit of a word that has one."""
    return (int(word) & -int(word)).bit_length() - 1


@intrinsic
def _population(_: Any, word: Any) -> tuple[Any, Callable[..., Any]]:
    return types.int64(types.int64), lambda _c, builder, _s, args: builder.ctpop(args[0])


@intrinsic
def _trailing_zeros(_: Any, word: Any) -> tuple[Any, Callable[..., Any]]:
    def emit(context: Any, builder: Any, _: Any, args: Any) -> Any:
        return builder.cttz(args[0], context.get_constant(types.boolean, False))

    return types.int64(types.int64), emit


overload(bit_count, jit_options=INLINE)(lambda word: lambda word: _population(word))
overload(lowest_bit, jit_options=INLINE)(lambda word: lambda word: _trailing_zeros(word))


@inlined
def nth_bit(word: int, index: int) -> int:
    """The position of the set bit that has `index` set bits below it."""
    for cleared in range(USUAL_INDEX):  # unrolled and without a branch, which a random index would mispredict
        word &= word - int(cleared < index)
    for _ in range(USUAL_INDEX, index):
        word &= word - 1
    return lowest_bit(word)
