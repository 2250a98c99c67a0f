"""The planner and the casual player as evaluators, and which cards they appraise by projection or forecast."""

from copy import copy
from pathlib import Path
from typing import Any

import numpy as np

from saladlab.bots.bot import Bot
from saladlab.bots.evaluator import FittedEvaluator
from saladlab.bots.records import bot_code
from saladlab.engine.game import Config
from saladlab.engine.jit import Record
from saladlab.games.point_salad.bots.appraisal import CONTEXT, Appraiser
from saladlab.games.point_salad.bots.families import rate_with_families
from saladlab.games.point_salad.bots.planner import rate_plans
from saladlab.games.point_salad.bots.pools import pools, substitutes
from saladlab.games.point_salad.cards.conditions import Condition
from saladlab.games.point_salad.cards.encoding import is_printed, size_of_points
from saladlab.games.point_salad.rules.clauses import COMPOSED, FAMILY_COUNT, FIRST_FAMILY
from saladlab.games.point_salad.rules.forms import Form
from saladlab.limits import MAX_CARDS

PROJECTION_REVISION = 1
FORECAST_REVISION = 1
FORECAST_WEIGHTS: dict[str, dict[str, Any]] = {
    "duel": {
        "more_of_kind": (5.0, 0.7),
        "less_of_kind": (5.0, 0.4),
        "more_in_total": (7.0, 0.1),
        "less_in_total": (8.0, 0.25),
        "more_cards": (4.5, 0.04),
        "fewer_cards": (7.0, 0.05),
        "pull": 0.2,
        "most_slope": 3.0,
    },
    "crowd": {
        "more_of_kind": (4.5, 0.45),
        "less_of_kind": (4.5, 0.15),
        "more_in_total": (8.0, 0.05),
        "less_in_total": (7.0, 0.15),
        "more_cards": (4.5, 0.04),
        "fewer_cards": (9.0, 0.05),
        "pull": 0.3,
        "most_slope": 3.0,
    },
}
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
    """Which cards the planner does not value by formula. A search's playouts do so for fewer, to save time."""
    setup = config.setup[0]
    forms = setup.form[: setup.cards]
    chosen = forms == COMPOSED
    if setup.flip:
        chosen |= outsized_cards(config)
    if setup.flip and not is_playout:
        chosen |= np.isin(forms, UNDERRATED)
    return chosen


def forecast_cards(config: Config) -> dict[int, Condition]:
    """The cards in play that are not of a printed form. One that is, but names the wild kind, is projected."""
    setup = config.setup[0]
    composed = np.flatnonzero(setup.form[: setup.cards] == COMPOSED).tolist()
    conditions = {card: config.deck.cards[setup.label[card]].condition for card in composed}
    return {card: condition for card, condition in conditions.items() if not is_printed(condition)}


def forecast_weights(config: Config) -> dict[str, Any]:
    return FORECAST_WEIGHTS["duel" if config.players == 2 else "crowd"]


def _prepare_forecasts(context: Record, config: Config) -> None:
    setup, model = config.setup[0], context.forecaster
    model.weights = tuple(forecast_weights(config)[name] for name in model.weights.dtype.names)
    model.family_size = np.bincount(setup.family[: setup.cards], minlength=FAMILY_COUNT)
    kinds = [config.deck.kinds[label] for label in setup.kind_label[: setup.kinds]]
    for card, condition in forecast_cards(config).items():
        reads = int(setup.reads[card])
        found = pools(condition, kinds, reads)
        own = [pool for pool in found if pool & reads]
        model.pools[card, : len(found)] = own + [pool for pool in found if pool not in own]
        model.pool_count[card] = len(found)
        model.own_pools[card] = len(own)
        model.substitutes[card] = substitutes(condition, kinds)
        context.appraiser[card] = Appraiser.FORECAST
        context.has_forecasts = True


def prepare_context(context: Record, config: Config, projected: np.ndarray) -> None:
    setup = config.setup[0]
    context.appraiser[: len(projected)] = np.where(projected, Appraiser.PROJECTION, Appraiser.FORMULA)
    _prepare_forecasts(context, config)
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

    def seat(self, bot: Bot, config: Config, stop: np.ndarray, record: Record) -> list[np.ndarray]:
        if not (config.setup[0].reads >> FIRST_FAMILY).any():
            return super().seat(bot, config, stop, record)
        with_families = copy(self)
        vars(with_families)["rate"] = rate_with_families
        memory = FittedEvaluator.seat(with_families, bot, config, stop, record)
        memory[0][0].forecaster.rate_plans = bot_code(rate_plans, config)
        return memory

    def behaviour(self, bot: Bot, config: Config) -> list[Any]:
        fitted = super().behaviour(bot, config)
        projected = projected_cards(config, is_playout=bot.iterations > 0)
        projection = [PROJECTION_REVISION, projected.tolist()] if projected.any() else []
        forecast = [FORECAST_REVISION, forecast_weights(config)] if forecast_cards(config) else []
        return [*fitted, *projection, *forecast]

    def microseconds(self, bot: Bot, config: Config) -> float:
        return self.cost + PROJECTION_MICROSECONDS * composed_share(config)


class Casual(Planner):
    """The planner without its regard for rivals, and with noise on its ratings."""

    options = ()
    zeroed_weights = ("denial", "offer_denial")

    def rating_noise(self, config: Config) -> float:
        return 3.0 * float(config.setup[0].unit)
