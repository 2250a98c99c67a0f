"""The planner and the casual player as evaluators."""

from pathlib import Path

from saladlab.bots.evaluator import FittedEvaluator
from saladlab.engine.game import Config
from saladlab.games.greek_salad.bots.planner import CONTEXT, rate_plans


class Planner(FittedEvaluator):
    rate = staticmethod(rate_plans)
    context_dtype = CONTEXT
    weights_file = Path(__file__).with_name("planner.json")
    cost = 0.3
    exploration = 1.5

    def temperature(self, config: Config) -> float:
        return 0.3


class Casual(Planner):
    """The planner without its regard for rivals, and with noise on its ratings."""

    options = ()
    zeroed_weights = ("block", "block_threat", "lasting_block", "salt_threat")

    def rating_noise(self, config: Config) -> float:
        return 1.0
