"""Following a plan in compiled code: ruling moves out, adding bonuses, and thinking with other cards."""

from saladlab.bots.plans.records import BONUS_STEPS, EXEMPT, HABIT, PLAN
from saladlab.bots.policy import think
from saladlab.engine.contract import resample_hidden
from saladlab.engine.jit import Record, compiled, entry_point, inlined
from saladlab.engine.pointers import array_at, call, copy_record, perform, record_at
from saladlab.engine.streams import branch


@inlined
def clear_penalties(buffer: Record, count: int) -> None:
    for index in range(count):
        buffer.values[index] = 0.0


@compiled
def add_penalties(state: Record, setup: Record, habit: Record, buffer: Record, count: int) -> None:
    """Add the habit's priority to the value of each move that it does not allow."""
    objections = buffer.rewards
    least = float(-EXEMPT)
    for index in range(count):
        objections[index] = call(habit.objection, state, setup, habit, buffer.moves[index])
        if objections[index] != EXEMPT:
            least = min(least, objections[index])
    for index in range(count):
        if objections[index] > least:
            buffer.values[index] += habit.priority


@compiled
def keep_least_penalized(buffer: Record, count: int) -> int:
    least = buffer.values[0]
    for index in range(count):
        least = min(least, buffer.values[index])
    kept = 0
    for index in range(count):
        if buffer.values[index] == least:
            buffer.moves[kept] = buffer.moves[index]
            kept += 1
    return kept


@entry_point
def narrow_by_plan(state: Record, setup: Record, bot: Record, buffer: Record, count: int) -> int:
    """Leave in the move buffer the moves that break the plan least, and return how many: at least one."""
    if count == 1:
        return count
    plan = record_at(bot.plan, PLAN)
    seen = state
    if plan.determinized:
        seen = record_at(plan.determinized, state)
        copy_record(seen, state)
        seen.stream = branch(bot.stream, state.turn)
        resample_hidden(seen, setup)
    habits = array_at(plan.habits, HABIT, plan.length)
    clear_penalties(buffer, count)
    for place in range(plan.length):
        add_penalties(seen, setup, habits[place], buffer, count)
    return keep_least_penalized(buffer, count)


@compiled
def bonus_for(state: Record, setup: Record, plan: Record, move: int) -> float:
    habits = array_at(plan.habits, HABIT, plan.length)
    total = 0
    for place in range(plan.length):
        total += call(plan.bonus, state, setup, habits[place], move)
    return total / BONUS_STEPS


@entry_point
def rate_by_plan(state: Record, setup: Record, bot: Record, buffer: Record, count: int) -> None:
    """The evaluator's values plus the plan's bonuses. A bonus can lift any move, so none may be pruned."""
    plan = record_at(bot.plan, PLAN)
    has_bonus = False
    for index in range(count):
        has_bonus = has_bonus or bonus_for(state, setup, plan, buffer.moves[index]) != 0
    was_thorough = bot.thorough
    bot.thorough = was_thorough or has_bonus
    perform(plan.rate, state, setup, bot, buffer, count)
    bot.thorough = was_thorough
    if has_bonus:
        for index in range(count):
            buffer.values[index] += bonus_for(state, setup, plan, buffer.moves[index])


@compiled
def imagined_state(state: Record, setup: Record, plan: Record) -> Record:
    imagined = record_at(plan.imagined_state, state)
    copy_record(imagined, state)
    perform(plan.reimagine, imagined, record_at(plan.imagined_setup, setup))
    return imagined


@entry_point
def think_with_imagined_cards(state: Record, setup: Record, bot: Record, buffer: Record, count: int) -> int:
    plan = record_at(bot.plan, PLAN)
    return think(imagined_state(state, setup, plan), record_at(plan.imagined_setup, setup), bot, buffer, count)
