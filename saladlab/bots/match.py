"""Everything that decides how numbered games are played."""

from collections.abc import Sequence
from dataclasses import dataclass, replace
from functools import cached_property
from typing import Any

import numpy as np

from saladlab.bots.spec import Bot
from saladlab.engine.contract import Outcome, Strategy
from saladlab.engine.game import Game

PYTHON_MICROSECONDS = 400.0


@dataclass(frozen=True)
class Match:
    game: Game
    players: int
    rules: Any
    deck: Any
    bots: tuple[Bot, ...]  # by seat
    seed: int

    def __reduce__(self) -> tuple[Any, ...]:
        """Leave the large cached records behind when sent to a cluster."""
        return Match, (self.game, self.players, self.rules, self.deck, self.bots, self.seed)

    @cached_property
    def setup(self) -> np.ndarray:
        return self.game.build_setup(self)

    @property
    def identity(self) -> list[Any]:
        """The same for matches that play the same games."""
        bots = [[bot.name, bot.script and bot.script.digest] for bot in self.bots]
        return [self.game.name, self.rules.model_dump(mode="json"), self.deck.rows(), bots, self.seed]

    def with_bots(self, bots: Sequence[Bot]) -> "Match":
        match = replace(self, bots=tuple(bots))
        vars(match)["setup"] = self.setup  # the same whoever plays, and slow to build
        return match

    @cached_property
    def labels(self) -> dict[str, Sequence[str]]:
        """The names behind the codes of every log column that holds names."""
        seats = range(self.players)
        return {
            "outcome": [outcome.name.lower() for outcome in Outcome if outcome != Outcome.PLAYING],
            "bot": list(dict.fromkeys(bot.name for bot in self.bots)),
            "card": self.deck.ids,
            "leaders": [
                ",".join(str(seat + 1) for seat in seats if leaders >> seat & 1)
                for leaders in range(1, 1 << self.players)
            ],
            **self.game.labels(self.deck),
        }

    @cached_property
    def microseconds(self) -> float:
        """A rough cost of one game. It is a formula, so that sizes never depend on the machine."""
        turns = self.game.typical_turns(self)
        planner = self.game.planner_microseconds

        def decision(bot: Bot) -> float:
            if bot.script:
                return PYTHON_MICROSECONDS
            if bot.strategy == Strategy.RANDOM:
                return 0.15
            return planner * (1 + bot.iterations * min(turns, 80) / 2)

        return turns * sum(map(decision, self.bots)) / self.players
