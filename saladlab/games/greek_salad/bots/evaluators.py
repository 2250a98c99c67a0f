"""The bots that know this game."""

from pathlib import Path

from saladlab.bots.evaluator import Evaluator, FittedEvaluator
from saladlab.engine.game import Config
from saladlab.games.greek_salad.bots.greedy import rate_greedily
from saladlab.games.greek_salad.bots.planner import NOTES, rate_plans


class Greedy(Evaluator):
    rate = staticmethod(rate_greedily)
    cost = 0.3


class Planner(FittedEvaluator):
    rate = staticmethod(rate_plans)
    notes = NOTES
    weights_file = Path(__file__).with_name("planner.json")
    cost = 0.3
    exploration = 1.5

    def temperature(self, config: Config) -> float:
        return 0.3


EVALUATORS = {"greedy": Greedy(), "planner": Planner()}
