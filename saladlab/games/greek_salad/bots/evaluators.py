"""The bots that know this game."""

import numpy as np

from saladlab.bots.bot import Bot
from saladlab.bots.evaluator import Evaluator
from saladlab.engine.game import Config
from saladlab.games.greek_salad.bots.expert_bot import GreekSaladExpert
from saladlab.games.greek_salad.bots.greedy import rate_greedily
from saladlab.games.greek_salad.bots.planner_bot import Casual, Planner
from saladlab.games.greek_salad.bots.race import FORECAST


class Greedy(Evaluator):
    rate = staticmethod(rate_greedily)
    cost = 0.3

    def memory(self, bot: Bot, config: Config, stop: np.ndarray) -> list[np.ndarray]:
        return [np.zeros(1, FORECAST)]


EVALUATORS = {"greedy": Greedy(), "casual": Casual(), "planner": Planner(), "expert": GreekSaladExpert()}
