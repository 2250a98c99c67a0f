"""A configuration with a bot in each seat and a seed: all that decides how numbered games are played."""

import hashlib
import json
from collections.abc import Sequence
from dataclasses import dataclass
from functools import cached_property
from typing import Any

from saladlab.bots.bot import Bot
from saladlab.bots.registry import evaluators
from saladlab.engine.game import Config

PYTHON_MICROSECONDS = 400.0


def _digest(behaviour: Any) -> str:
    return hashlib.sha256(json.dumps(behaviour).encode()).hexdigest()[:16]


@dataclass(frozen=True)
class Match(Config):
    bots: tuple[Bot, ...]  # by seat
    seed: int

    @classmethod
    def of(cls, config: Config, bots: Sequence[Bot], seed: int) -> "Match":
        match = cls(
            config.game, config.players, config.rules, config.deck, tuple(bots), seed, rule_files=config.rule_files
        )
        vars(match)["setup"] = config.setup  # the same whoever plays, and slow to build
        return match

    @cached_property
    def fingerprint(self) -> dict[str, str]:
        """A hash of each behaviour that the settings do not spell out: the rules' code, and each bot."""
        built_in = evaluators(self.game)
        parts = {"rules": _digest([self.game.name, self.game.revision])}
        if self.rule_files:
            parts["a rule file"] = _digest(sorted(file.digest for file in self.rule_files))
        for bot in self.bots:
            own = bot.script.digest if bot.script else _digest(built_in[bot.kind].behaviour(bot, self))
            parts[f"bot {bot.name}"] = own
        return parts

    @property
    def identity(self) -> list[Any]:
        """The same for matches that play the same games."""
        bots = [bot.name for bot in self.bots]
        return [self.game.name, self.rules.model_dump(mode="json"), self.deck.rows(), bots, self.seed, self.fingerprint]

    def with_bots(self, bots: Sequence[Bot]) -> "Match":
        return Match.of(self, bots, self.seed)

    @cached_property
    def labels(self) -> dict[str, Sequence[str]]:
        return super().labels | {"bot": list(dict.fromkeys(bot.name for bot in self.bots))}

    @cached_property
    def microseconds(self) -> float:
        """A rough cost of one game."""
        built_in = evaluators(self.game)
        costs = [PYTHON_MICROSECONDS if bot.script else built_in[bot.kind].microseconds(bot, self) for bot in self.bots]
        return self.game.typical_turns(self) * sum(costs) / self.players
