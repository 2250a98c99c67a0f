"""The bots that know this game."""

from pathlib import Path

from saladlab.bots.evaluator import Evaluator, FittedEvaluator
from saladlab.engine.game import Config
from saladlab.games.point_salad.bots.appraisal import NOTES
from saladlab.games.point_salad.bots.greedy import rate_greedily
from saladlab.games.point_salad.bots.planner import rate_plans


class Greedy(Evaluator):
    rate = staticmethod(rate_greedily)
    cost = 1.2


class Planner(FittedEvaluator):
    rate = staticmethod(rate_plans)
    notes = NOTES
    weights_file = Path(__file__).with_name("planner.json")
    cost = 1.2
    exploration = 0.5

    def temperature(self, config: Config) -> float:
        return 2.0 * float(config.setup[0].unit)


EVALUATORS = {"greedy": Greedy(), "planner": Planner()}
