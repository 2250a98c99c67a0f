"""Setting Greek Salad's expert up for a table."""

from dataclasses import replace
from pathlib import Path
from typing import Any

import numpy as np

from saladlab.bots.bot import Bot
from saladlab.bots.learned.expert import Expert, Pupil
from saladlab.engine.game import Columns, Config, Game
from saladlab.games.greek_salad.bots.describe import MIND
from saladlab.games.greek_salad.bots.expert import rate_expertly
from saladlab.games.greek_salad.bots.features import SHAPE
from saladlab.games.greek_salad.bots.planner_bot import Planner
from saladlab.games.greek_salad.bots.practice import practice
from saladlab.games.greek_salad.rules.state import ChefLasts

PLANNER = Bot("planner")
# In win chance for each point of the planner's rating. It settles moves that the network cannot tell apart,
# which are most of them at a large table.
NUDGE = 0.003
CROWD_NUDGE = 0.025
LONGEST_PRACTICE = 150  # turns; a stalled game teaches little
LONGEST_ADAPTING = 500  # a user's games may all be long ones


class GreekSaladExpert(Expert):
    rate = staticmethod(rate_expertly)
    shape = SHAPE
    mind = MIND
    model_file = Path(__file__).with_name("expert.npz")
    noise = 0.01
    trust = 0.5
    cost = 8.0
    exploration = 1.5
    planner = Planner()

    def temperature(self, config: Config) -> float:
        return 0.02 / config.players

    def behaviour(self, bot: Bot, config: Config) -> list[Any]:
        return [*super().behaviour(bot, config), NUDGE, CROWD_NUDGE, self.planner.behaviour(PLANNER, config)]

    def memory(self, bot: Bot, config: Config, stop: np.ndarray) -> list[np.ndarray]:
        memory = super().memory(bot, config, stop)
        memory[0]["nudge"] = NUDGE if config.players < 4 or isinstance(bot.weights, Pupil) else CROWD_NUDGE
        return memory

    def prepare(self, mind: Any, config: Config, stop: np.ndarray) -> list[np.ndarray]:
        setup = config.setup[0]
        mind.blank_table.rules = [
            setup.free_draw,
            setup.until_playable,
            setup.draw_count - 1,
            setup.play_after_draw,
            not setup.salt_chain,
            setup.salt_penalty,
            setup.salt_stacks,
            setup.chef_lasts == ChefLasts.ONE_CARD,
            setup.chef_lasts == ChefLasts.ONE_ROUND,
            setup.special_finish,
            setup.equal_turns,
            config.rules.chef_strict,
            4 * setup.usual_ease - 2,
        ]
        return self.planner.seat(PLANNER, config, stop, mind.planner)

    def results(self, seats: Columns, players: int) -> np.ndarray:
        return seats["win"].reshape(-1, players).copy()

    def practice(self, game: Game, players: int, random: np.random.Generator) -> Config:
        return practice(game, players, random, LONGEST_PRACTICE)

    def for_practice(self, config: Config) -> Config:
        rules = config.rules.model_copy(update={"max_turns": min(config.rules.max_turns, LONGEST_ADAPTING)})
        return super().for_practice(replace(config, rules=rules))
