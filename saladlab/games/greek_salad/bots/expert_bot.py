"""Greek Salad's expert as an evaluator: its settings, and the parts of its workspace that are fixed for a game."""

from dataclasses import replace
from pathlib import Path
from typing import Any

import numpy as np

from saladlab.bots.bot import Bot
from saladlab.bots.learned.expert import PLANNER, Expert, NetworkInTraining
from saladlab.engine.game import Columns, Config
from saladlab.games.greek_salad.bots.encode import WORKSPACE
from saladlab.games.greek_salad.bots.expert import rate_expertly
from saladlab.games.greek_salad.bots.features import SHAPE
from saladlab.games.greek_salad.bots.planner_bot import Planner
from saladlab.games.greek_salad.bots.training_configs import training_config
from saladlab.games.greek_salad.rules.state import ChefLasts

# In win chance for each point of the planner's rating. It settles moves that the network cannot tell apart,
# which are most of them at a large table.
PLANNER_WEIGHT = 0.003
CROWD_PLANNER_WEIGHT = 0.025
LONGEST_USER_GAME = 500  # turns, in self-play on a user's rules, whose games may all be long ones


class GreekSaladExpert(Expert):
    rate = staticmethod(rate_expertly)
    training_config = staticmethod(training_config)
    shape = SHAPE
    workspace_dtype = WORKSPACE
    model_file = Path(__file__).with_name("expert.npz")
    noise = 0.01
    td_lambda = 0.5
    cost = 8.0
    exploration = 1.5
    planner = Planner()

    def temperature(self, config: Config) -> float:
        return 0.02 / config.players

    def behaviour(self, bot: Bot, config: Config) -> list[Any]:
        planner = self.planner.behaviour(PLANNER, config)
        return [*super().behaviour(bot, config), PLANNER_WEIGHT, CROWD_PLANNER_WEIGHT, planner]

    def prepare(self, workspace: Any, bot: Bot, config: Config, stop: np.ndarray) -> list[np.ndarray]:
        setup = config.setup[0]
        is_crowd = config.players >= 4 and not isinstance(bot.weights, NetworkInTraining)
        workspace.planner_weight = CROWD_PLANNER_WEIGHT if is_crowd else PLANNER_WEIGHT
        workspace.blank_table.rules = [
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
        return self.planner.seat(PLANNER, config, stop, workspace.planner)

    def results(self, seats: Columns, players: int) -> np.ndarray:
        return seats["win"].reshape(-1, players).copy()

    def for_self_play(self, config: Config) -> Config:
        rules = config.rules.model_copy(update={"max_turns": min(config.rules.max_turns, LONGEST_USER_GAME)})
        return super().for_self_play(replace(config, rules=rules))
