"""The expert as a bot: what both games' versions share."""

from abc import ABC, abstractmethod
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, replace
from functools import cache
from pathlib import Path
from typing import Any, ClassVar

import numpy as np

from saladlab.bots.bot import Bot
from saladlab.bots.evaluator import Evaluator
from saladlab.bots.learned.lessons import NOTEBOOK
from saladlab.bots.learned.model import Model, network_for
from saladlab.bots.learned.weights import Shape, Workspace
from saladlab.engine.game import Columns, Config, Game
from saladlab.engine.pointers import memory_address


@dataclass(frozen=True, eq=False)
class Pupil:
    """A network in training, in place of a bot's model."""

    workspace: Workspace
    notebook: np.ndarray


def some_of(house_rules: Mapping[str, Sequence[Any]], random: np.random.Generator) -> dict[str, Any]:
    """One to three of the rules, each at one of its values."""
    names = random.choice(list(house_rules), size=random.integers(1, 4)).tolist()
    return {name: house_rules[name][int(random.integers(len(house_rules[name])))] for name in names}


class Expert(Evaluator, ABC):
    """Its record has the addresses of a `network` and a `notebook`, and whatever else the game needs."""

    options = ("model",)
    shape: ClassVar[Shape]
    mind: ClassVar[np.dtype]
    model_file: ClassVar[Path]
    noise: ClassVar[float]  # in self-play, in units of the outputs
    trust: ClassVar[float]  # TD's λ

    @abstractmethod
    def prepare(self, mind: Any, config: Config, stop: np.ndarray) -> list[np.ndarray]:
        """Fill in the game's own part of the record, and return any memory that it points to."""

    @abstractmethod
    def results(self, seats: Columns, players: int) -> np.ndarray:
        """What its values estimate, by game and seat, from the `seats` table."""

    @abstractmethod
    def practice(self, game: Game, players: int, random: np.random.Generator) -> Config:
        """Rules and a deck to train the shipped model on. They may be unplayable."""

    def for_practice(self, config: Config) -> Config:
        """A user's settings, as one round: the network values no further."""
        return replace(config, rules=config.rules.model_copy(update={"rounds": 1}))

    def read_model(self, game: Game, path: Path) -> Model:
        return Model.read(path, game.name, self.shape)

    def model(self, bot: Bot, game: Game) -> Model:
        return bot.weights or _shipped_model(self.model_file, game.name, self.shape)

    def memory(self, bot: Bot, config: Config, stop: np.ndarray) -> list[np.ndarray]:
        if isinstance(bot.weights, Pupil):
            workspace, notebook = bot.weights.workspace, bot.weights.notebook
        else:
            weights = self.model(bot, config.game).networks[network_for(config.players)]
            workspace, notebook = Workspace(self.shape, weights), np.zeros(1, NOTEBOOK)
        minds = np.zeros(1, self.mind)
        minds["network"] = memory_address(workspace.records)
        minds["notebook"] = memory_address(notebook)
        return [minds, workspace.records, notebook, *workspace.arrays.values(), *self.prepare(minds[0], config, stop)]

    def behaviour(self, bot: Bot, config: Config) -> list[Any]:
        return [self.revision, self.model(bot, config.game).digest(network_for(config.players))]


_shipped_model = cache(Model.read)
