"""The `ismcts` bot: it allocates the search's tree, and seats the evaluator that guides it."""

from collections.abc import Mapping
from dataclasses import replace
from typing import Any

import numpy as np

from saladlab.bots.bot import Bot
from saladlab.bots.evaluator import Evaluator
from saladlab.bots.search import NODE, TREE, search
from saladlab.engine.game import Config
from saladlab.engine.pointers import memory_address

LONGEST_PLAYOUT = 80  # turns, for estimating the cost


class Searcher(Evaluator):
    rate = staticmethod(search)
    options = ("iterations", "deny", "with", "model")
    reports = "rewards"

    def __init__(self, guides: Mapping[str, Evaluator]) -> None:
        self.guides = guides

    def memory(self, bot: Bot, config: Config, stop: np.ndarray) -> list[np.ndarray]:
        guide = self.guides[bot.guide]
        trees = np.zeros(1, TREE)
        nodes = np.zeros(1 << (2 * bot.iterations + 4).bit_length(), NODE)
        world = np.zeros(1, config.game.records.state)
        tree = trees[0]
        tree.iterations = bot.iterations
        tree.exploration = guide.exploration
        tree.temperature = guide.temperature(config)
        tree.depth = config.players + 1
        tree.nodes = memory_address(nodes)
        tree.capacity = len(nodes)
        tree.world = memory_address(world)
        tree.stop = memory_address(stop)
        own = guide.seat(bot, config, stop, tree.own)
        rivals = guide.seat(replace(bot, deny=0.0, plan=()), config, stop, tree.rivals)
        return [trees, nodes, world, stop, *own, *rivals]

    def behaviour(self, bot: Bot, config: Config) -> list[Any]:
        guide = self.guides[bot.guide]
        return [self.revision, guide.exploration, guide.temperature(config), guide.behaviour(bot, config)]

    def microseconds(self, bot: Bot, config: Config) -> float:
        guide = self.guides[bot.guide]
        playout = config.players + 1 if guide.judges else min(config.game.typical_turns(config), LONGEST_PLAYOUT) / 2
        return guide.microseconds(bot, config) * (1 + bot.iterations * playout)
