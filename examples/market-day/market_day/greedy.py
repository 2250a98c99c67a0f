"""A bot that takes the card that scores most now."""

from saladlab.plugin import Evaluator, Record, entry_point

from .scoring import gain


@entry_point
def rate_by_gain(state: Record, setup: Record, bot: Record, buffer: Record, count: int) -> None:
    for index in range(count):
        buffer.values[index] = gain(state, setup, state.seat, state.pile[buffer.moves[index]])


class Greedy(Evaluator):
    rate = staticmethod(rate_by_gain)
