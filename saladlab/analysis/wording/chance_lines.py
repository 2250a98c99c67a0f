"""The chart of every seat's chance to win through one game."""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import NamedTuple

from saladlab.analysis.wording.plots import Plot


class Flag(NamedTuple):
    """A numbered mark on a seat's line."""

    number: int
    seat: int
    turn: float


@dataclass(frozen=True, kw_only=True)
class ChanceLines(Plot):
    labels: Sequence[str]  # by seat
    turns: Sequence[float]
    chances: Sequence[Sequence[float]]  # by seat, after each of those turns
    flags: Sequence[Flag]
