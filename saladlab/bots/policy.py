"""How a compiled bot turns the legal moves in its move buffer into one choice."""

from saladlab.engine.jit import Record, compiled, entry_point, inlined
from saladlab.engine.pointers import call, perform
from saladlab.engine.streams import below, chance

NOISE_STEPS = 1 << 16


@inlined
def drop_ruled_out(state: Record, setup: Record, bot: Record, buffer: Record, count: int) -> int:
    """Take the moves that the bot's plan rules out from the move buffer; return how many are left: at least one."""
    return call(bot.narrow, state, setup, bot, buffer, count) if bot.narrow else count


@compiled
def best_move(bot: Record, buffer: Record, count: int) -> int:
    """The highest-valued move in the move buffer; ties go uniformly at random."""
    best = buffer.values[0]
    for index in range(1, count):
        best = max(best, buffer.values[index])
    ties = 0
    for index in range(count):
        buffer.moves[ties] = buffer.moves[index]
        ties += buffer.values[index] == best
    return buffer.moves[below(bot, ties)]


@inlined
def add_rating_noise(bot: Record, buffer: Record, count: int) -> None:
    """Triangular noise, so that the bot confuses close moves but never plays a far worse one."""
    for index in range(count):
        buffer.values[index] += bot.rating_noise * (below(bot, NOISE_STEPS) - below(bot, NOISE_STEPS)) / NOISE_STEPS


@entry_point
def think(state: Record, setup: Record, bot: Record, buffer: Record, count: int) -> int:
    """Every compiled bot's decision: drop what its plan rules out, have the rest rated, and play the best."""
    count = drop_ruled_out(state, setup, bot, buffer, count)
    if count == 1:
        return buffer.moves[0]
    if not bot.rate or (bot.error > 0 and chance(bot, bot.error)):
        return buffer.moves[below(bot, count)]
    perform(bot.rate, state, setup, bot, buffer, count)
    if bot.rating_noise:
        add_rating_noise(bot, buffer, count)
    return best_move(bot, buffer, count)


@entry_point
def rate(state: Record, setup: Record, bot: Record, buffer: Record, count: int) -> None:
    """Write the bot's value for every move, for a caller in Python."""
    for index in range(count):
        buffer.values[index] = 0.0
    if bot.rate:
        perform(bot.rate, state, setup, bot, buffer, count)


@entry_point
def rate_evenly(state: Record, setup: Record, bot: Record, buffer: Record, count: int) -> None:
    for index in range(count):
        buffer.values[index] = 0.0


@inlined
def top_rated(buffer: Record, first: int, end: int) -> int:
    """The index of the highest value from `first` up to `end`; the earliest, if several tie."""
    best = first
    for index in range(first, end):
        best = index if buffer.values[index] > buffer.values[best] else best
    return best
