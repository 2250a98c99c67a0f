"""SplitMix64 random streams. Any record with a `stream` field owns one; nothing is global."""

import numpy as np

from saladlab.engine.jit import Record, compiled, inlined

GOLDEN = np.uint64(0x9E3779B97F4A7C15)
FIRST_MULTIPLIER = np.uint64(0xBF58476D1CE4E5B9)
SECOND_MULTIPLIER = np.uint64(0x94D049BB133111EB)


@inlined
def scramble(bits: np.uint64) -> np.uint64:
    bits = (bits ^ (bits >> np.uint64(30))) * FIRST_MULTIPLIER
    bits = (bits ^ (bits >> np.uint64(27))) * SECOND_MULTIPLIER
    return bits ^ (bits >> np.uint64(31))


@inlined
def branch(key: np.uint64, number: int) -> np.uint64:
    """The key of an independent stream, one for each number."""
    return scramble(scramble(key + GOLDEN) + np.uint64(number) * GOLDEN)


@inlined
def next_bits(owner: Record) -> np.uint64:
    owner.stream += GOLDEN
    return scramble(owner.stream)


@inlined
def scaled(bits: np.uint64, bound: int) -> int:
    return np.int64(((bits >> np.uint64(32)) * np.uint64(bound)) >> np.uint64(32))  # type: ignore[return-value]


@inlined
def below(owner: Record, bound: int) -> int:
    """A whole number from 0 to bound - 1."""
    return scaled(next_bits(owner), bound)


@inlined
def chance(owner: Record, probability: float) -> bool:
    return below(owner, 1 << 30) < probability * (1 << 30)


@inlined
def swap(cards: np.ndarray, one: int, other: int) -> None:
    card = cards[one]
    cards[one] = cards[other]
    cards[other] = card


@compiled
def shuffle(owner: Record, cards: np.ndarray, count: int) -> None:
    """Shuffle the first `count` cards."""
    stream = owner.stream  # in a register; in the record, every swap would force it through memory
    for last in range(count - 1, 0, -1):
        stream += GOLDEN
        swap(cards, last, scaled(scramble(stream), last + 1))
    owner.stream = stream
