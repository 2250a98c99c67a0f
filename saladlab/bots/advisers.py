"""Asks one bot, built-in or Python, for its choice or its move values in a single position."""

import random
from collections.abc import Sequence
from typing import Any

import numpy as np

from saladlab.bots.bot import Bot
from saladlab.bots.policy import rate, think
from saladlab.bots.python_bots import PythonPlayer, Script
from saladlab.bots.registry import evaluators
from saladlab.bots.seating import Seating, imagined_by, new_stop_flag
from saladlab.engine.game import Config
from saladlab.engine.position import Position


def _stream(position: Position, seed: int) -> int:
    return random.Random(f"{seed} {position.turn}").getrandbits(63)


class BuiltInAdviser:
    def __init__(self, config: Config, bot: Bot) -> None:
        self.evaluator = evaluators(config.game)[bot.kind]
        self.imagined = imagined_by(bot, config)
        self.imagines = self.imagined is not config
        self.stop = new_stop_flag()
        self.seating = Seating(config, [bot], self.stop)

    def _arguments(self, position: Position, codes: Sequence[int], seed: int, thorough: bool) -> tuple[Any, ...]:
        """What a bot's entry point takes. A bot may change the state, so it gets a copy."""
        bot, buffer = self.seating.records[0], self.seating.buffers[0]
        bot.stream = np.uint64(_stream(position, seed))
        bot.thorough = thorough
        buffer.moves[: len(codes)] = codes
        state, setup = position.states.copy()[0], position.config.setup[0]
        if self.imagines:
            setup = self.imagined.setup[0]
            self.imagined.game.planbook.reimagine(state, setup)
        return state, setup, bot, buffer, len(codes)

    def values(self, position: Position, codes: Sequence[int], seed: int) -> dict[int, float]:
        rate(*self._arguments(position, codes, seed, thorough=True))
        buffer = self.seating.buffers[0]
        return dict(zip(buffer.moves[: len(codes)].tolist(), buffer[self.evaluator.reports].tolist(), strict=False))

    def choose(self, position: Position, codes: Sequence[int], seed: int) -> int:
        return int(think(*self._arguments(position, codes, seed, thorough=False)))


class PythonAdviser:
    """A Python bot only chooses, so its move is worth 1 and the rest 0."""

    def __init__(self, script: Script) -> None:
        self.script = script

    def values(self, position: Position, codes: Sequence[int], seed: int) -> dict[int, float]:
        chosen = position.describe(self.choose(position, codes, seed))
        return {code: float(position.describe(code) == chosen) for code in codes}

    def choose(self, position: Position, codes: Sequence[int], seed: int) -> int:
        player = PythonPlayer(self.script, _stream(position, seed))
        return codes[player.choose(position.view(seed), [position.describe(code) for code in codes])]


def new_adviser(config: Config, bot: Bot) -> BuiltInAdviser | PythonAdviser:
    return PythonAdviser(bot.script) if bot.script else BuiltInAdviser(config, bot)
