"""Describing a chart of values around zero, by name and player count."""

from collections.abc import Sequence
from dataclasses import dataclass

from saladlab.analysis.wording.plots import Plot


@dataclass(frozen=True, kw_only=True)
class ValueMap(Plot):
    """A grid in two colours that meet at zero, with a figure in each cell."""

    lines: Sequence[str]
    players: Sequence[int]
    values: Sequence[Sequence[float]]  # line by line
    stressed: Sequence[Sequence[bool]]
    deepest: float  # the value that takes the full colour
