"""How a compiled bot narrows down the moves in its move buffer and picks one."""

from saladlab.bots.records import avoids
from saladlab.engine.jit import Record, compiled, entry_point, inlined
from saladlab.engine.pointers import perform
from saladlab.engine.streams import below, chance

SLIP_STEPS = 1 << 16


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
def misjudge(bot: Record, buffer: Record, count: int) -> None:
    """Small errors are the likeliest, so it confuses close moves and never plays a far worse one."""
    for index in range(count):
        buffer.values[index] += bot.slip * (below(bot, SLIP_STEPS) - below(bot, SLIP_STEPS)) / SLIP_STEPS


@entry_point
def think(state: Record, setup: Record, bot: Record, buffer: Record, count: int) -> int:
    count = drop_avoided(state, setup, bot, buffer, count)
    if count == 1:
        return buffer.moves[0]
    if not bot.rate or (bot.error > 0 and chance(bot, bot.error)):
        return buffer.moves[below(bot, count)]
    perform(bot.rate, state, setup, bot, buffer, count)
    if bot.slip:
        misjudge(bot, buffer, count)
    return best_move(bot, buffer, count)


@entry_point
def rate_evenly(state: Record, setup: Record, bot: Record, buffer: Record, count: int) -> None:
    for index in range(count):
        buffer.values[index] = 0.0
