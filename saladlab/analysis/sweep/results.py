"""The cells of a sweep, as typed results."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field
from typing import Any

from saladlab.analysis.entries import NO_COLUMN, Entry, by_players
from saladlab.analysis.measures.lengths import Turns
from saladlab.analysis.metrics import (
    GAP,
    MEAN_LENGTH,
    SHARE,
    UNFINISHED,
    MetricInfo,
)
from saladlab.analysis.search.axes import Axis
from saladlab.analysis.wording.settings import setting_in_words
from saladlab.engine.game import Game
from saladlab.scenario.model import Scenario
from saladlab.stats.fairness import UNGRADED
from saladlab.stats.intervals import UNKNOWN, Estimate

CARD_VALUE = "card_value"


@dataclass(frozen=True, kw_only=True)
class PlayedCell(Entry):
    """The figures of one combination of settings, at one player count."""

    settings: Mapping[str, int | str]  # by axis
    values: tuple[Any, ...] = field(metadata=NO_COLUMN)  # the same, as the axes hold them
    players: int
    games: int
    verdict: str
    grade: str
    gap: Estimate
    first_seat: Estimate
    turns: Turns
    card_values: Mapping[str, Estimate]  # of each varied card: card_value, card_value_2 and so on
    problem: str = ""
    metrics: Mapping[str, Estimate]  # by name: those that have no column above


@dataclass(frozen=True, kw_only=True)
class ImpossibleCell(Entry):
    """A combination of settings that cannot be played, and why."""

    settings: Mapping[str, int | str]
    values: tuple[Any, ...] = field(metadata=NO_COLUMN)
    players: int
    verdict: str = "impossible"
    grade: str = UNGRADED
    problem: str


AnyCell = PlayedCell | ImpossibleCell


@dataclass(frozen=True)
class Sweep:
    scenario: Scenario
    varied: Sequence[Axis]
    margin: float
    cells: list[AnyCell]
    measured: Sequence[MetricInfo]
    asked: Sequence[MetricInfo]

    @property
    def game(self) -> Game:
        return self.scenario.game

    @property
    def axes(self) -> list[str]:
        return [axis.name for axis in self.varied]

    @property
    def metrics(self) -> list[MetricInfo]:
        """All that the cells have figures for, with the value of a varied card as one."""
        unit = self.game.standing.unit if self.game.valuing.by_margin else SHARE
        card = MetricInfo(name=CARD_VALUE, words="the card's value", label="Card's value", unit=unit)
        cards = [card] if any(axis.cards for axis in self.varied) else []
        return list(dict.fromkeys([GAP.info, *self.measured, *self.asked, *cards]))

    @property
    def groups(self) -> list[list[AnyCell]]:
        """The cells that are held against each other: those of one player count, unless nothing else varies."""
        return list(by_players(self.cells).values()) if self.varied else [self.cells]

    @property
    def played(self) -> list[PlayedCell]:
        return [cell for cell in self.cells if isinstance(cell, PlayedCell)]


def figure_of(cell: AnyCell, metric: str) -> Estimate:
    """A metric or a card's value, by its name."""
    if isinstance(cell, ImpossibleCell):
        return UNKNOWN
    own = {GAP.name: cell.gap, MEAN_LENGTH.name: cell.turns.mean, UNFINISHED.name: cell.turns.unfinished}
    return {**own, **cell.metrics, **cell.card_values}.get(metric, UNKNOWN)


def cell_name(cell: AnyCell) -> str:
    return ", ".join(setting_in_words(name, value) for name, value in cell.settings.items()) or "these rules"
