"""Binds a seated bot to its plan, by filling in the records that `following` works on."""

from collections.abc import Sequence
from typing import Any

import numpy as np

from saladlab.bots.bot import Bot
from saladlab.bots.plans.following import narrow_by_plan, rate_by_plan, think_with_imagined_cards
from saladlab.bots.plans.planbook import Habit
from saladlab.bots.plans.records import HABIT, PLAN
from saladlab.bots.records import bot_code
from saladlab.engine.game import Config
from saladlab.engine.pointers import code_address, memory_address, record_at
from saladlab.errors import located


def check_plans(config: Config, bots: Sequence[Bot]) -> None:
    """Refuse a plan that names a card or a kind that these settings lack."""
    for bot in bots:
        if bot.plan:
            with located(f"bot '{bot.name}'"):
                config.game.planbook.habits(config, bot.plan)


def _habit_code(function: Any, config: Config) -> int:
    return code_address(function, config.game.records.state, config.setup.dtype, HABIT, int)


def habit_memory(config: Config, habits: Sequence[Habit]) -> list[np.ndarray]:
    """A HABIT record for each habit, then the arrays that those point to."""
    planbook = config.game.planbook
    scratch = np.zeros(1, config.game.records.state)
    card_data = planbook.card_data(config) if any(habit.needs_card_data for habit in habits) else np.zeros(1)
    records = np.zeros(len(habits), HABIT)
    for name in ("rule", "number", "counted", "kinds", "while_holding", "priority"):
        records[name] = [getattr(habit, name) for habit in habits]
    for cards, habit in zip(records["cards"], habits, strict=True):
        cards[: len(habit.cards)] = habit.cards
    records["objection"] = _habit_code(planbook.objection, config)
    records["card_data"] = memory_address(card_data)
    records["scratch"] = memory_address(scratch)
    return [records, card_data, scratch]


def bind_plan(bot: Bot, config: Config, record: Any, takes_bonuses: bool) -> list[np.ndarray]:
    """Bind a bot's record, whose `rate` is already set. Returns the memory that the caller must keep alive."""
    planbook = config.game.planbook
    habits = planbook.habits(config, bot.plan)
    memory = habit_memory(config, habits)
    plans, determinized = np.zeros(1, PLAN), np.zeros(1, config.game.records.state)
    plan = plans[0]
    plan.length = len(habits)
    plan.habits = memory_address(memory[0])
    if any(habit.looks_ahead for habit in habits):
        plan.determinized = memory_address(determinized)
    if takes_bonuses and any(habit.has_bonus for habit in habits):
        plan.bonus = _habit_code(planbook.bonus, config)
        plan.rate = record.rate
        record.rate = bot_code(rate_by_plan, config)
    record.plan = memory_address(plans)
    record.narrow = bot_code(narrow_by_plan, config)
    return [plans, determinized, *memory]


def bind_imagined(imagined: Config, record: Any) -> list[np.ndarray]:
    """Have a bot that is bound to a plan think with other settings than the table's."""
    state = np.zeros(1, imagined.game.records.state)
    plan = record_at(record.plan, PLAN)
    plan.imagined_setup = memory_address(imagined.setup)
    plan.imagined_state = memory_address(state)
    plan.reimagine = code_address(imagined.game.planbook.reimagine, state.dtype, imagined.setup.dtype)
    record.decide = bot_code(think_with_imagined_cards, imagined)
    return [imagined.setup, state]
