"""How a compiled bot narrows down the moves on its desk and picks one."""

from saladlab.bots.records import avoids
from saladlab.engine.jit import Record, compiled, entry_point, inlined
from saladlab.engine.pointers import perform
from saladlab.engine.streams import below, chance

SLIP_STEPS = 1 << 16


@inlined
def drop_avoided(state: Record, setup: Record, bot: Record, desk: Record, count: int) -> int:
    """Take the moves that the bot avoids off the desk, unless it has no other; return how many are left."""
    if not bot.avoid:
        return count
    kept = 0
    for index in range(count):
        if not avoids(state, setup, bot, desk.moves[index]):
            desk.moves[kept] = desk.moves[index]
            kept += 1
    return kept if kept else count


@compiled
def best_move(bot: Record, desk: Record, count: int) -> int:
    """The highest-valued move on the desk; ties go uniformly at random."""
    best = desk.values[0]
    for index in range(1, count):
        best = max(best, desk.values[index])
    ties = 0
    for index in range(count):
        desk.moves[ties] = desk.moves[index]
        ties += desk.values[index] == best
    return desk.moves[below(bot, ties)]


@inlined
def misjudge(bot: Record, desk: Record, count: int) -> None:
    """Small errors are the likeliest, so it confuses close moves and never plays a far worse one."""
    for index in range(count):
        desk.values[index] += bot.slip * (below(bot, SLIP_STEPS) - below(bot, SLIP_STEPS)) / SLIP_STEPS


@entry_point
def think(state: Record, setup: Record, bot: Record, desk: Record, count: int) -> int:
    count = drop_avoided(state, setup, bot, desk, count)
    if count == 1:
        return desk.moves[0]
    if not bot.rate or (bot.error > 0 and chance(bot, bot.error)):
        return desk.moves[below(bot, count)]
    perform(bot.rate, state, setup, bot, desk, count)
    if bot.slip:
        misjudge(bot, desk, count)
    return best_move(bot, desk, count)


@entry_point
def rate_evenly(state: Record, setup: Record, bot: Record, desk: Record, count: int) -> None:
    for index in range(count):
        desk.values[index] = 0.0
