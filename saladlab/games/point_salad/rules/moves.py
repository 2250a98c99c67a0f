"""Which moves are legal. They are numbered piles first, then takes from the largest size down."""

from math import comb

import numpy as np

from saladlab.engine.bits import bit_count, lowest_bit, nth_bit
from saladlab.engine.jit import Record, inlined
from saladlab.engine.streams import below
from saladlab.games.point_salad.rules.state import FLIP, KEEP, MAX_SLOTS, NAME, VEGETABLES
from saladlab.limits import MAX_TAKE

# CHOICES[size, n] is the number of ways to take `size` of n slots, and in ascending order those ways are
# the first entries of SUBSETS[size], whatever n is.
CHOICES = np.array([[comb(slots, size) for slots in range(MAX_SLOTS + 1)] for size in range(MAX_TAKE + 1)])
CHOICES_UP_TO = CHOICES.cumsum(axis=0)
SUBSETS = np.zeros((MAX_TAKE + 1, CHOICES.max()), np.int16)
for _size in range(MAX_TAKE + 1):
    SUBSETS[_size, : CHOICES[_size, -1]] = np.flatnonzero(np.bitwise_count(np.arange(1 << MAX_SLOTS)) == _size)


@inlined
def take_sizes(state: Record, setup: Record) -> tuple[int, int]:
    """The least and most vegetables that may be taken; the range is empty when the market is."""
    most = min(setup.take_size if state.turn else setup.first_take, bit_count(state.filled))
    return (1 if setup.take_fewer else max(most, 1)), most


@inlined
def open_piles(state: Record, setup: Record) -> int:
    """The piles whose top card the mover may take, as a bit set."""
    if setup.hand_limit and state.hand_size[state.seat] >= setup.hand_limit and state.filled:
        return 0
    return state.stocked


@inlined
def nth_later_move(state: Record, index: int) -> int:
    """In mid-turn: a kind to name or, with no wild card waiting, what to flip."""
    if state.unnamed:
        return NAME + index
    return FLIP + int(state.hand[state.seat, index - 1]) if index else KEEP


@inlined
def count_later_moves(state: Record, setup: Record) -> int:
    return setup.kinds if state.unnamed else 1 + int(state.hand_size[state.seat])


@inlined
def nth_take(state: Record, size: int, index: int) -> int:
    subset = int(SUBSETS[size, index])
    if state.filled & (state.filled + 1) == 0:
        return VEGETABLES + subset
    slots = 0
    while subset:
        slots |= 1 << nth_bit(state.filled, lowest_bit(subset))
        subset &= subset - 1
    return VEGETABLES + slots


@inlined
def count_moves(state: Record, setup: Record, moves: np.ndarray) -> int:
    if state.mid_turn:
        return count_later_moves(state, setup)
    count = bit_count(open_piles(state, setup))
    least, most = take_sizes(state, setup)
    slots = bit_count(state.filled)
    return count + CHOICES_UP_TO[most, slots] - CHOICES_UP_TO[least - 1, slots]


def legal_moves(state: Record, setup: Record, moves: np.ndarray) -> int:
    if state.mid_turn:
        count = count_later_moves(state, setup)
        for index in range(count):
            moves[index] = nth_later_move(state, index)
        return count
    count = 0
    piles = open_piles(state, setup)
    for pile in range(setup.piles):
        moves[count] = pile
        count += piles >> pile & 1
    least, most = take_sizes(state, setup)
    for size in range(most, least - 1, -1):
        for index in range(CHOICES[size, bit_count(state.filled)]):
            moves[count] = nth_take(state, size, index)
            count += 1
    return count


def random_move(state: Record, setup: Record, player: Record, moves: np.ndarray) -> int:
    index = below(player, count_moves(state, setup, moves))
    if state.mid_turn:
        return nth_later_move(state, index)
    piles = open_piles(state, setup)
    if index < bit_count(piles):
        return nth_bit(piles, index)
    index -= bit_count(piles)
    _, size = take_sizes(state, setup)
    while index >= CHOICES[size, bit_count(state.filled)]:
        index -= CHOICES[size, bit_count(state.filled)]
        size -= 1
    return nth_take(state, size, index)
