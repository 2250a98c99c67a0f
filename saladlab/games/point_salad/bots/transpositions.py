"""The two-player ending's transposition table: what is known of positions that several orders of moves reach."""

import math

import numpy as np

from saladlab.engine.bits import lowest_bit
from saladlab.engine.jit import Record, inlined, record
from saladlab.engine.streams import scramble
from saladlab.games.point_salad.rules.state import VEGETABLES

ENTRIES = 512  # a power of two
ENTRY = record(key="u8", search="i8", low="f8", high="f8")  # bounds on the mover's final lead
TRANSPOSITIONS = record(search="i8", entries=(ENTRY, ENTRIES))  # entries of an earlier `search` count as empty
# A key is a sum of terms (Zobrist hashing), whose places are the two seats and these.
PROGRESS, FIRST_COLUMN = 2, 3


@inlined
def term(place: int, value: int) -> np.uint64:
    return scramble(np.uint64((value + 1) * 16 + place))


@inlined
def move_key(world: Record, setup: Record, move: int) -> np.uint64:
    """What a move that is about to be played adds to the key of its line. In an ending, a pile names its one card."""
    if move < VEGETABLES:
        return term(world.seat, move)
    key = np.uint64(0)
    slots = move - VEGETABLES
    while slots:
        key += term(world.seat, VEGETABLES + int(setup.vegetable[world.market[lowest_bit(slots)]]))
        slots &= slots - 1
    return key


@inlined
def position_key(world: Record, setup: Record, line: np.uint64) -> np.uint64:
    """A column matters only while a pile is left to fill it."""
    key = line + term(PROGRESS, world.turn << 8 | world.stocked)
    slots = world.filled if world.stocked else 0
    while slots:
        slot = lowest_bit(slots)
        slots &= slots - 1
        key += term(FIRST_COLUMN + int(setup.slot_pile[slot]), int(setup.vegetable[world.market[slot]]))
    return key


@inlined
def entry_for(table: Record, key: np.uint64) -> Record:
    """The position's entry, which replaces any other in its place."""
    entry = table.entries[int(key & np.uint64(ENTRIES - 1))]
    if entry.key != key or entry.search != table.search:
        entry.key = key
        entry.search = table.search
        entry.low = -math.inf
        entry.high = math.inf
    return entry
