"""The cells of a sweep, as typed results."""

from collections.abc import Mapping
from dataclasses import dataclass

from saladlab.analysis.entries import Entry
from saladlab.analysis.measures.lengths import Turns
from saladlab.analysis.metrics import (
    GAP,
    MEAN_LENGTH,
    UNFINISHED,
)
from saladlab.analysis.wording.settings import setting_in_words
from saladlab.engine.game import Game
from saladlab.stats.fairness import UNGRADED
from saladlab.stats.intervals import UNKNOWN, Estimate

CARD_VALUE = "card_value"


@dataclass(frozen=True, kw_only=True)
class PlayedCell(Entry):
    """The figures of one combination of settings, at one player count."""

    settings: Mapping[str, int | str]  # by axis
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
    players: int
    verdict: str = "impossible"
    grade: str = UNGRADED
    problem: str


AnyCell = PlayedCell | ImpossibleCell


@dataclass(frozen=True)
class Sweep:
    game: Game
    axes: list[str]
    margin: float
    cells: list[AnyCell]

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
