"""How far each metric moves across a sweep, for the default answer and the charts' titles."""

import math
from collections.abc import Callable, Sequence
from dataclasses import dataclass

from saladlab.analysis.metrics import GAP, MetricInfo
from saladlab.analysis.sweep.results import AnyCell, Sweep, figure_of
from saladlab.analysis.wording.metric_words import figures, unit_of, words_of
from saladlab.stats.intervals import Estimate, critical_z


@dataclass(frozen=True)
class MetricSpread:
    """The cells at which a metric is least and most."""

    metric: MetricInfo
    least: AnyCell
    most: AnyCell
    is_clear: bool  # they surely differ

    @property
    def ends(self) -> tuple[float, float]:
        return figure_of(self.least, self.metric.name).value, figure_of(self.most, self.metric.name).value

    @property
    def size(self) -> float:
        """In changes that matter, or 0 if it is not clear."""
        low, high = self.ends
        return (high - low) / self.metric.least_change(max(abs(low), abs(high))) if self.is_clear else 0

    def clause(self, name: Callable[[AnyCell], str]) -> str:
        low, high = figures(self.metric, *self.ends)
        lowest = f"{low} {unit_of(self.metric)}".strip()
        verb = "run" if self.metric.is_plural else "runs"
        return f"{words_of(self.metric)} {verb} from {lowest} with {name(self.least)} to {high} with {name(self.most)}"


def spread_of(found: Sweep, cells: Sequence[AnyCell], metric: MetricInfo) -> MetricSpread | None:
    """None if no cell has a figure."""

    def figure(cell: AnyCell) -> Estimate:
        return figure_of(cell, metric.name)

    known = [cell for cell in cells if math.isfinite(figure(cell).value)]
    if not known:
        return None
    least = min(known, key=lambda cell: figure(cell).value)
    most = max(known, key=lambda cell: figure(cell).value)
    # Among many cells two would stand apart by luck. Only the gap's ranges allow for that already.
    stretch = 1 if metric.name == GAP.name else critical_z(len(found.cells)) / critical_z()
    return MetricSpread(
        metric, least, most, figure(most).stretched(stretch).low > figure(least).stretched(stretch).high
    )


def widest_spread(found: Sweep, metric: MetricInfo) -> MetricSpread | None:
    """At the player count where the metric moves most."""
    spreads = [spread for cells in found.groups if (spread := spread_of(found, cells, metric))]
    return max(spreads, key=lambda spread: (spread.is_clear, spread.ends[1] - spread.ends[0]), default=None)
