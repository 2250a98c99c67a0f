"""An evaluator is what makes one built-in bot differ from another: how it rates moves."""

import json
from collections.abc import Callable
from functools import cache
from pathlib import Path
from typing import Any, ClassVar

import numpy as np

from saladlab.bots.bot import Bot
from saladlab.bots.policy import rate_evenly
from saladlab.bots.records import BOT, MOVE_BUFFER
from saladlab.engine.game import Config
from saladlab.engine.pointers import code_address, memory_address


def bot_code(function: Callable[..., Any], config: Config) -> int:
    """The address of an entry point that takes (state, setup, bot, buffer, count), compiled for this game."""
    return code_address(function, config.game.records.state, config.setup.dtype, BOT, MOVE_BUFFER, int)


class Evaluator:
    """By itself it finds all moves alike. A subclass gives `rate`, an entry point that writes `buffer.values`."""

    rate: Any = staticmethod(rate_evenly)
    revision: ClassVar[int] = 1  # raise it when the same weights would play other moves
    options: ClassVar[tuple[str, ...]] = ()  # those that it takes besides `error` and the game's restrictions
    reports: ClassVar[str] = "values"  # the field of the buffer that says most about each move
    cost: ClassVar[float] = 0.15  # roughly, in microseconds a decision
    exploration: ClassVar[float] = 1.0  # how readily a search that it guides tries other moves
    judges: ClassVar[bool] = False  # whether it writes `buffer.outlook`, so that a search need not play to the end

    def memory(self, bot: Bot, config: Config, stop: np.ndarray) -> list[np.ndarray]:
        """The record that `bot.memory` points to, then any arrays that this points to in turn."""
        return []

    def behaviour(self, bot: Bot, config: Config) -> list[Any]:
        """All that decides its play, besides the bot's options: the same after an upgrade that leaves it alone."""
        return [self.revision, self.slip(config)] if self.slip(config) else [self.revision]

    def microseconds(self, bot: Bot, config: Config) -> float:
        """For sizing batches. It is a formula, so that sizes never depend on the machine."""
        return self.cost

    def temperature(self, config: Config) -> float:
        """The gap between two of its values at which a search expects one move e times as often."""
        return 1.0

    def slip(self, config: Config) -> float:
        return 0.0

    def seat(self, bot: Bot, config: Config, stop: np.ndarray, record: Any) -> list[np.ndarray]:
        """Fill in a bot's record, and return the memory that the caller must keep alive for it."""
        memory = self.memory(bot, config, stop)
        record.rate = bot_code(self.rate, config)
        record.memory = memory_address(memory[0]) if memory else 0
        record.avoid = bot.avoid
        record.error = bot.error
        record.deny = bot.deny
        record.slip = self.slip(config)
        return memory


class FittedEvaluator(Evaluator):
    """One whose record has named `weights`, fitted apart for two players and for more."""

    options: ClassVar[tuple[str, ...]] = ("deny",)
    notes: ClassVar[np.dtype]
    weights_file: ClassVar[Path]

    def weights(self, bot: Bot, config: Config) -> dict[str, float]:
        return bot.weights or _read_weights(self.weights_file)["duel" if config.players == 2 else "crowd"]

    def memory(self, bot: Bot, config: Config, stop: np.ndarray) -> list[np.ndarray]:
        notes, weights = np.zeros(1, self.notes), self.weights(bot, config)
        notes["weights"] = tuple(weights[name] for name in self.notes["weights"].names or ())
        return [notes]

    def behaviour(self, bot: Bot, config: Config) -> list[Any]:
        weights = self.weights(bot, config)
        in_order = [float(weights[name]) for name in self.notes["weights"].names or ()]
        return [*super().behaviour(bot, config), in_order]


@cache
def _read_weights(path: Path) -> dict[str, dict[str, float]]:
    return json.loads(path.read_text(encoding="utf-8"))
