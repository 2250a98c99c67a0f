"""What the experiments of a guide have in common."""

from abc import ABC, abstractmethod
from dataclasses import dataclass
from functools import cached_property
from typing import ClassVar

import numpy as np

from saladlab.analysis.entries import Entry, grouped
from saladlab.bots.experiments.experimenter import Experimenter
from saladlab.bots.match import Match
from saladlab.engine.deck import Card
from saladlab.games.patterns import patterns_by_card
from saladlab.runs.tally import Tally
from saladlab.stats.claims import ClaimJudge, Mean


@dataclass(frozen=True)
class PatternGroup:
    """The physical cards in play that have one pattern."""

    name: str
    family: str
    cards: np.ndarray


class Experiment(ABC):
    """One kind of experiment at one player count. It is set up once, and sent as it is to threads and workers."""

    subject: ClassVar[str]
    share: ClassVar[float]  # of the time budget
    length: float  # the cost of one game with all its branches, in ordinary games
    comparisons: int  # how many confidence intervals its entries have

    def __init__(self, match: Match) -> None:
        self.match = match
        self.experimenter: Experimenter = match.game.experimenter
        self.effect_scale = self.experimenter.effect_scale(match)

    @cached_property
    def cards(self) -> list[Card]:
        """The physical cards in play."""
        setup, catalogue = self.match.setup[0], self.match.deck.catalogue
        return [catalogue[code] for code in setup.label[: setup.cards]]

    @cached_property
    def groups(self) -> list[PatternGroup]:
        by_card = patterns_by_card(self.match.deck)
        alike = grouped(range(len(self.cards)), lambda card: by_card[self.cards[card].id])
        return [PatternGroup(pattern.name, pattern.family, np.array(cards)) for pattern, cards in alike.items()]

    def values(self, results: np.ndarray) -> np.ndarray:
        """Each branch's result in the unit of the game's card values, or NaN where it was not played."""
        return np.where(results["played"], results["lead" if self.match.game.valuing.by_margin else "win"], np.nan)

    @property
    def microseconds(self) -> float:
        return self.match.microseconds * self.length

    @abstractmethod
    def tally(self, first: int, count: int, stop: np.ndarray | None) -> Tally: ...

    @abstractmethod
    def means(self, tally: Tally) -> list[Mean]:
        """The means in its main table, whose ranges a precision is measured on."""

    @abstractmethod
    def entries(self, tally: Tally, judge: ClaimJudge) -> list[Entry]: ...
