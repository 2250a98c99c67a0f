"""Finding the best of the moves in a move buffer."""

from saladlab.engine.jit import Record, inlined


@inlined
def top_rated(buffer: Record, first: int, end: int) -> int:
    """The place of the highest value in that range; the earliest, if several tie."""
    best = first
    for index in range(first, end):
        best = index if buffer.values[index] > buffer.values[best] else best
    return best
