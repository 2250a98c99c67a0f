"""What both games' experts share: loading a network for play, and what training asks of a game."""

from abc import ABC, abstractmethod
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, replace
from functools import cache
from pathlib import Path
from typing import Any, ClassVar

import numpy as np

from saladlab.bots.bot import Bot
from saladlab.bots.evaluator import Evaluator
from saladlab.bots.learned.model import Model, network_for, policy_of
from saladlab.bots.learned.samples import SAMPLE_LOG
from saladlab.bots.learned.weights import InputShape, NetworkMemory, Weights
from saladlab.engine.game import Columns, Config, Game
from saladlab.engine.pointers import memory_address

PLANNER = Bot("planner")  # every expert consults its game's planner


@dataclass(frozen=True, eq=False)
class NetworkInTraining:
    """Goes in `Bot.weights` during self-play, in place of a model: the changing value network, and the logs."""

    network_memory: NetworkMemory
    log: np.ndarray
    decision_log: np.ndarray


def random_house_rules(house_rules: Mapping[str, Sequence[Any]], random: np.random.Generator) -> dict[str, Any]:
    """One to three of the rules, each at one of its values."""
    names = random.choice(list(house_rules), size=random.integers(1, 4)).tolist()
    return {name: house_rules[name][int(random.integers(len(house_rules[name])))] for name in names}


class Expert(Evaluator, ABC):
    """Rates moves with a value network. Its workspace record has the addresses of a `network` and a sample `log`."""

    options: ClassVar[tuple[str, ...]] = ("model",)
    shape: ClassVar[InputShape]
    workspace_dtype: ClassVar[np.dtype]
    model_file: ClassVar[Path]
    noise: ClassVar[float]  # the scale of self-play's exploration noise, in units of the network's outputs
    td_lambda: ClassVar[float]

    @abstractmethod
    def prepare(self, workspace: Any, bot: Bot, config: Config, stop: np.ndarray) -> list[np.ndarray]:
        """Fill in the game's own part of the workspace, and return any arrays that it points to."""

    @abstractmethod
    def results(self, seats: Columns, players: int) -> np.ndarray:
        """The final outcomes that the network learns to predict, by game and seat, from the `seats` table."""

    @abstractmethod
    def training_config(self, game: Game, players: int, random: np.random.Generator) -> Config:
        """Random rules and a deck to train the shipped model on. They may be unplayable."""

    def for_self_play(self, config: Config) -> Config:
        """A user's settings cut to one round, since the network predicts only the current round."""
        return replace(config, rules=config.rules.model_copy(update={"rounds": 1}))

    def read_model(self, game: Game, path: Path) -> Model:
        return Model.read(path, game.name, self.shape)

    def shipped_model(self, game: Game) -> Model:
        return _shipped_model(self.model_file, game.name, self.shape)

    def model(self, bot: Bot, game: Game) -> Model:
        return bot.weights or self.shipped_model(game)

    def policy(self, bot: Bot, config: Config) -> Weights | None:
        """The policy network's weights. Self-play has none, since it must value the moves that a policy would drop."""
        if isinstance(bot.weights, NetworkInTraining):
            return None
        return self.model(bot, config.game).networks.get(policy_of(network_for(config.players)))

    def memory(self, bot: Bot, config: Config, stop: np.ndarray) -> list[np.ndarray]:
        if isinstance(bot.weights, NetworkInTraining):
            network, log = bot.weights.network_memory, bot.weights.log
        else:
            weights = self.model(bot, config.game).networks[network_for(config.players)]
            network, log = NetworkMemory(self.shape, weights), np.zeros(1, SAMPLE_LOG)
        workspaces = np.zeros(1, self.workspace_dtype)
        workspaces["network"] = memory_address(network.records)
        workspaces["log"] = memory_address(log)
        return [
            workspaces,
            network.records,
            log,
            *network.arrays.values(),
            *self.prepare(workspaces[0], bot, config, stop),
        ]

    def behaviour(self, bot: Bot, config: Config) -> list[Any]:
        model, network = self.model(bot, config.game), network_for(config.players)
        return [
            self.revision,
            *(model.digest(each) for each in (network, policy_of(network)) if each in model.networks),
        ]


_shipped_model = cache(Model.read)
