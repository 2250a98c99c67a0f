"""How a compiled bot turns the legal moves in its move buffer into one choice."""

from saladlab.bots.records import avoids
from saladlab.engine.jit import Record, compiled, entry_point, inlined
from saladlab.engine.pointers import perform
from saladlab.engine.streams import below, chance

NOISE_STEPS = 1 << 16


@inlined
def drop_avoided(state: Record, setup: Record, bot: Record, buffer: Record, count: int) -> int:
    """Take the moves that the bot avoids out of the move buffer, unless it has no other; return how many are left."""
    if not bot.avoid:
        return count
    kept = 0
    for index in range(count):
        if not avoids(state, setup, bot, buffer.moves[index]):
            buffer.moves[kept] = buffer.moves[index]
            kept += 1
    return kept if kept else count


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
    """Every compiled bot's decision: drop avoided moves, let its evaluator rate the rest, and play the best."""
    count = drop_avoided(state, setup, bot, buffer, count)
    if count == 1:
        return buffer.moves[0]
    if not bot.rate or (bot.error > 0 and chance(bot, bot.error)):
        return buffer.moves[below(bot, count)]
    perform(bot.rate, state, setup, bot, buffer, count)
    if bot.rating_noise:
        add_rating_noise(bot, buffer, count)
    return best_move(bot, buffer, count)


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
