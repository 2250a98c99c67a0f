"""The moves of a position, as `advise` reports them."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from types import MappingProxyType
from typing import Any

from saladlab.analysis.entries import Entry
from saladlab.analysis.win_chances.ranking import Ranking
from saladlab.stats.intervals import Estimate


@dataclass(frozen=True, kw_only=True)
class AdvisedMove(Entry):
    range_prefixes = MappingProxyType({"win_chance": ""})

    move: str
    particulars: Mapping[str, Any]
    win_chance: Estimate
    loss: Estimate
    reason: str
    playouts: int


@dataclass(frozen=True, kw_only=True)
class SeatChance(Entry):
    seat: int
    win_chance: float


@dataclass(frozen=True)
class Advice:
    ranking: Ranking
    moves: list[AdvisedMove]
    notes: Sequence[str]
