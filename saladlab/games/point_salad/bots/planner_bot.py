"""Setting the planner, and the casual player made from it, up for a table."""

from pathlib import Path
from typing import Any

import numpy as np

from saladlab.bots.bot import Bot
from saladlab.bots.evaluator import FittedEvaluator
from saladlab.engine.game import Config
from saladlab.games.point_salad.bots.appraisal import NOTES
from saladlab.games.point_salad.bots.card_notes import cards_by_score, composed_share, note_cards
from saladlab.games.point_salad.bots.planner import rate_plans

PROSPECTS_REVISION = 1
BY_SCORE_MICROSECONDS = 10.0


class Planner(FittedEvaluator):
    rate = staticmethod(rate_plans)
    notes = NOTES
    weights_file = Path(__file__).with_name("planner.json")
    cost = 1.2
    exploration = 0.5

    def temperature(self, config: Config) -> float:
        return 2.0 * float(config.setup[0].unit)

    def memory(self, bot: Bot, config: Config, stop: np.ndarray) -> list[np.ndarray]:
        memory = super().memory(bot, config, stop)
        note_cards(memory[0][0], config, cards_by_score(config, is_playout=bot.iterations > 0))
        return memory

    def behaviour(self, bot: Bot, config: Config) -> list[Any]:
        fitted = super().behaviour(bot, config)
        by_score = cards_by_score(config, is_playout=bot.iterations > 0)
        return [*fitted, PROSPECTS_REVISION, by_score.tolist()] if by_score.any() else fitted

    def microseconds(self, bot: Bot, config: Config) -> float:
        return self.cost + BY_SCORE_MICROSECONDS * composed_share(config)


class Casual(Planner):
    """The planner with no eye for its rivals, and a slightly blurred sense of worth."""

    options = ()

    def weights(self, bot: Bot, config: Config) -> dict[str, float]:
        return super().weights(bot, config) | dict.fromkeys(("denial", "offer_denial"), 0.0)

    def slip(self, config: Config) -> float:
        return 3.0 * float(config.setup[0].unit)
