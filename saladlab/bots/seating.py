"""Builds the BOT records through which compiled code calls the bots of a match."""

from collections.abc import Sequence

import numpy as np

from saladlab.bots.bot import Bot
from saladlab.bots.evaluator import bot_code
from saladlab.bots.policy import think
from saladlab.bots.records import BOT, MOVE_BUFFER
from saladlab.bots.registry import RANDOM, evaluators
from saladlab.engine.game import Config
from saladlab.rule_files.file import check_trusted


def new_stop_flag() -> np.ndarray:
    return np.zeros(1, np.uint8)


class Seating:
    """A record for each bot, and the memory that those point to. Only the bots named are compiled."""

    def __init__(self, config: Config, bots: Sequence[Bot], stop: np.ndarray) -> None:
        check_trusted(config.rule_files)
        self.records = np.zeros(len(bots), BOT)
        self.buffers = np.zeros(1, MOVE_BUFFER)
        self.memory: list[np.ndarray] = []
        built_in = evaluators(config.game)
        for seat, bot in enumerate(bots):
            bot.check_playable()
            record = self.records[seat]
            if bot in bots[:seat]:
                self.records[seat] = self.records[bots.index(bot)]
            elif bot.script is None and bot.kind != RANDOM:
                self.memory += built_in[bot.kind].seat(bot, config, stop, record)
                record.decide = bot_code(think, config)
            elif bot.avoid:
                record.avoid = bot.avoid
                record.decide = bot_code(think, config)
