"""The planner and the casual player as evaluators, and which cards they appraise by projection."""

from pathlib import Path
from typing import Any

import numpy as np

from saladlab.bots.bot import Bot
from saladlab.bots.evaluator import FittedEvaluator
from saladlab.engine.game import Config
from saladlab.engine.jit import Record
from saladlab.games.point_salad.bots.appraisal import CONTEXT
from saladlab.games.point_salad.bots.planner import rate_plans
from saladlab.games.point_salad.cards.encoding import size_of_points
from saladlab.games.point_salad.rules.clauses import COMPOSED
from saladlab.games.point_salad.rules.forms import Form
from saladlab.limits import MAX_CARDS

PROJECTION_REVISION = 1
PROJECTION_MICROSECONDS = 10.0
LARGEST_PRINTED_SIZE = 12
# The fitted formulas can rate these below what they are sure to score, which a flip turns into a loss.
UNDERRATED = (Form.PARITY, Form.MISSING)


def card_sizes(config: Config) -> np.ndarray:
    setup = config.setup[0]
    return np.array([size_of_points(card.condition) for card in config.deck.cards])[setup.label[: setup.cards]]


def outsized_cards(config: Config) -> np.ndarray:
    """Cards with larger numbers than any that the formulas were fitted on. Per-vegetable cards scale exactly."""
    setup = config.setup[0]
    return (card_sizes(config) > LARGEST_PRINTED_SIZE * setup.unit) & (setup.form[: setup.cards] != Form.PER_VEGETABLE)


def composed_share(config: Config) -> float:
    setup = config.setup[0]
    return float(np.mean(setup.form[: setup.cards] == COMPOSED))


def projected_cards(config: Config, is_playout: bool) -> np.ndarray:
    """Which cards the planner values by projection.py. A search's playouts do so for fewer, to save time."""
    setup = config.setup[0]
    forms = setup.form[: setup.cards]
    chosen = forms == COMPOSED
    if setup.flip:
        chosen |= outsized_cards(config)
    if setup.flip and not is_playout:
        chosen |= np.isin(forms, UNDERRATED)
    return chosen


def prepare_context(context: Record, config: Config, projected: np.ndarray) -> None:
    setup = config.setup[0]
    context.projected[: len(projected)] = projected
    context.points_each[:] = setup.points[:MAX_CARDS] / np.maximum(setup.amount[:MAX_CARDS], 1)


class Planner(FittedEvaluator):
    rate = staticmethod(rate_plans)
    context_dtype = CONTEXT
    weights_file = Path(__file__).with_name("planner.json")
    cost = 1.2
    exploration = 0.5

    def temperature(self, config: Config) -> float:
        return 2.0 * float(config.setup[0].unit)

    def memory(self, bot: Bot, config: Config, stop: np.ndarray) -> list[np.ndarray]:
        memory = super().memory(bot, config, stop)
        prepare_context(memory[0][0], config, projected_cards(config, is_playout=bot.iterations > 0))
        return memory

    def behaviour(self, bot: Bot, config: Config) -> list[Any]:
        fitted = super().behaviour(bot, config)
        projected = projected_cards(config, is_playout=bot.iterations > 0)
        return [*fitted, PROJECTION_REVISION, projected.tolist()] if projected.any() else fitted

    def microseconds(self, bot: Bot, config: Config) -> float:
        return self.cost + PROJECTION_MICROSECONDS * composed_share(config)


class Casual(Planner):
    """The planner without its regard for rivals, and with noise on its ratings."""

    options = ()
    zeroed_weights = ("denial", "offer_denial")

    def rating_noise(self, config: Config) -> float:
        return 3.0 * float(config.setup[0].unit)
