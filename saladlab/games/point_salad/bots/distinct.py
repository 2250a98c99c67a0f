"""Finds the moves that differ: takes of the same kinds from the same columns all leave the same table."""

from saladlab.engine.bits import lowest_bit
from saladlab.engine.jit import Record, compiled, inlined
from saladlab.engine.streams import swap
from saladlab.games.point_salad.rules.state import VEGETABLES


@inlined
def take_key(state: Record, setup: Record, move: int) -> int:
    """A canonical key, equal for takes of the same kinds (from the same columns, while those refill)."""
    if move < VEGETABLES:
        return -move - 1
    key = 0
    slots = move - VEGETABLES
    while slots:
        slot = lowest_bit(slots)
        slots &= slots - 1
        key += 1 << (2 * int(setup.vegetable[state.market[slot]]))
        key += 1 << (20 + 2 * int(setup.slot_pile[slot])) if state.stocked else 0
    return key


@compiled
def distinct_first(state: Record, setup: Record, buffer: Record, count: int) -> int:
    """Bring forward the first of each set of equal moves, in order, and return how many. Their values become keys."""
    kept = 0
    for index in range(count):
        key = float(take_key(state, setup, buffer.moves[index]))
        is_new = True
        for earlier in range(kept):
            is_new &= buffer.values[earlier] != key
        swap(buffer.moves, kept, index)
        buffer.values[kept] = key
        kept += is_new
    return kept
