"""Finding the best of the moves on a desk."""

from saladlab.engine.jit import Record, inlined


@inlined
def top_rated(desk: Record, first: int, end: int) -> int:
    """The place of the highest value in that range; the earliest, if several tie."""
    best = first
    for index in range(first, end):
        best = index if desk.values[index] > desk.values[best] else best
    return best
