"""An evaluator is what makes one built-in bot differ from another: how it rates moves."""

import json
from functools import cache
from pathlib import Path
from typing import Any, ClassVar

import numpy as np

from saladlab.bots.bot import Bot
from saladlab.bots.plans.binding import bind_plan
from saladlab.bots.policy import rate_evenly
from saladlab.bots.records import bot_code
from saladlab.engine.game import Config
from saladlab.engine.pointers import memory_address


class Evaluator:
    """The base class rates all moves alike. A subclass gives `rate`, an entry point that writes `buffer.values`."""

    rate: Any = staticmethod(rate_evenly)
    revision: ClassVar[int] = 1  # raise it when the same weights would play other moves
    options: ClassVar[tuple[str, ...]] = ()  # those that it takes besides `error` and the steps of a plan
    reports: ClassVar[str] = "values"  # the move buffer's field that users are shown as a move's value
    cost: ClassVar[float] = 0.15  # roughly, in microseconds a decision
    exploration: ClassVar[float] = 1.0  # the PUCT constant of a search that it guides
    judges: ClassVar[bool] = False  # whether it writes `buffer.outlook`, so that a search need not play to the end

    def memory(self, bot: Bot, config: Config, stop: np.ndarray) -> list[np.ndarray]:
        """The evaluator's own record, which `bot.memory` points to, then any arrays that the record points to."""
        return []

    def behaviour(self, bot: Bot, config: Config) -> list[Any]:
        """What the bot's fingerprint hashes: all that decides its play, besides its options."""
        return [self.revision, self.rating_noise(config)] if self.rating_noise(config) else [self.revision]

    def microseconds(self, bot: Bot, config: Config) -> float:
        """The rough cost of a decision, for sizing batches. A formula, so that sizes never depend on the machine."""
        return self.cost

    def temperature(self, config: Config) -> float:
        """The softmax temperature with which a search turns this evaluator's values into priors."""
        return 1.0

    def rating_noise(self, config: Config) -> float:
        return 0.0

    def seat(self, bot: Bot, config: Config, stop: np.ndarray, record: Any) -> list[np.ndarray]:
        """Fill in a bot's record, and return the memory that the caller must keep alive for it."""
        memory = self.memory(bot, config, stop)
        record.rate = bot_code(self.rate, config)
        record.memory = memory_address(memory[0]) if memory else 0
        record.error = bot.error
        record.deny = bot.deny
        record.rating_noise = self.rating_noise(config)
        if bot.plan:
            memory += bind_plan(bot, config, record, takes_bonuses=self.reports == "values")
        return memory


class FittedEvaluator(Evaluator):
    """A heuristic whose context record has named `weights`, fitted separately for two players and for more."""

    options: ClassVar[tuple[str, ...]] = ("deny",)
    context_dtype: ClassVar[np.dtype]
    weights_file: ClassVar[Path]
    zeroed_weights: ClassVar[tuple[str, ...]] = ()

    def weights(self, bot: Bot, config: Config) -> dict[str, float]:
        fitted = bot.weights or _read_weights(self.weights_file)["duel" if config.players == 2 else "crowd"]
        return fitted | dict.fromkeys(self.zeroed_weights, 0.0)

    def memory(self, bot: Bot, config: Config, stop: np.ndarray) -> list[np.ndarray]:
        context, weights = np.zeros(1, self.context_dtype), self.weights(bot, config)
        context["weights"] = tuple(weights[name] for name in self.context_dtype["weights"].names or ())
        return [context]

    def behaviour(self, bot: Bot, config: Config) -> list[Any]:
        weights = self.weights(bot, config)
        in_order = [float(weights[name]) for name in self.context_dtype["weights"].names or ()]
        return [*super().behaviour(bot, config), in_order]


@cache
def _read_weights(path: Path) -> dict[str, dict[str, float]]:
    return json.loads(path.read_text(encoding="utf-8"))
