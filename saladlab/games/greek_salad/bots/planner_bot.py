"""Setting the planner, and the casual player made from it, up for a table."""

from pathlib import Path

from saladlab.bots.bot import Bot
from saladlab.bots.evaluator import FittedEvaluator
from saladlab.engine.game import Config
from saladlab.games.greek_salad.bots.planner import NOTES, rate_plans


class Planner(FittedEvaluator):
    rate = staticmethod(rate_plans)
    notes = NOTES
    weights_file = Path(__file__).with_name("planner.json")
    cost = 0.3
    exploration = 1.5

    def temperature(self, config: Config) -> float:
        return 0.3


class Casual(Planner):
    """The planner with no eye for its rivals, and a slightly blurred sense of worth."""

    options = ()

    def weights(self, bot: Bot, config: Config) -> dict[str, float]:
        return super().weights(bot, config) | dict.fromkeys(
            ("block", "block_threat", "lasting_block", "salt_threat"), 0.0
        )

    def slip(self, config: Config) -> float:
        return 1.0
