"""Builds the BOT records through which compiled code calls the bots of a match."""

from collections.abc import Sequence
from typing import Any

import numpy as np

from saladlab.bots.bot import Bot
from saladlab.bots.plans.binding import bind_imagined
from saladlab.bots.policy import rate_evenly, think
from saladlab.bots.records import BOT, MOVE_BUFFER, bot_code
from saladlab.bots.registry import RANDOM, evaluators
from saladlab.engine.game import Config
from saladlab.rule_files.file import check_trusted


def new_stop_flag() -> np.ndarray:
    return np.zeros(1, np.uint8)


def imagined_by(bot: Bot, config: Config) -> Config:
    """The settings that a bot thinks with, which its plan may change."""
    return config.game.planbook.imagined(config, bot.plan) if bot.plan else config


def _seat(bot: Bot, config: Config, stop: np.ndarray, record: Any) -> list[np.ndarray]:
    imagined = imagined_by(bot, config)
    memory = evaluators(config.game)[bot.kind].seat(bot, imagined, stop, record)
    record.decide = bot_code(think, config)
    if bot.kind == RANDOM and record.rate == bot_code(rate_evenly, config):
        record.rate = 0
    return memory if imagined is config else memory + bind_imagined(imagined, record)


class Seating:
    """A record for each bot, and the memory that those point to. Only the bots named are compiled."""

    def __init__(self, config: Config, bots: Sequence[Bot], stop: np.ndarray) -> None:
        check_trusted(config.rule_files)
        self.records = np.zeros(len(bots), BOT)
        self.buffers = np.zeros(1, MOVE_BUFFER)
        self.memory: list[np.ndarray] = []
        for seat, bot in enumerate(bots):
            bot.check_playable()
            if bot in bots[:seat]:
                self.records[seat] = self.records[bots.index(bot)]
            elif bot.script is None and (bot.kind != RANDOM or bot.plan):
                self.memory += _seat(bot, config, stop, self.records[seat])
