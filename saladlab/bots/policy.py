"""How a built-in bot narrows down its moves and picks one."""

from saladlab.engine.contract import avoids, legal_moves, rate_plans
from saladlab.engine.jit import Record, compiled
from saladlab.engine.streams import below


@compiled
def candidate_moves(state: Record, setup: Record, bot: Record, desk: Record) -> int:
    """Lay the legal moves on the desk, less those that the bot avoids unless it has no other."""
    count = legal_moves(state, setup, desk.moves)
    if not bot.avoid:
        return count
    kept = 0
    for index in range(count):
        if not avoids(state, setup, bot, desk.moves[index]):
            desk.moves[kept] = desk.moves[index]
            kept += 1
    return kept if kept else count


@compiled
def plan(state: Record, setup: Record, bot: Record, desk: Record, count: int) -> None:
    """One copy of the planner for all its callers."""
    rate_plans(state, setup, bot, desk, count)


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
