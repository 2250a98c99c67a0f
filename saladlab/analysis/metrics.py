"""The figures by which one set of rules is held against another.

`compare`, `sweep` and the price of a rule change all loop over `metrics_of`, so a new metric is one more entry there.
Raise `runs.memo.TALLY_REVISION` with it, since work kept on disk lacks its tally.
"""

import math
from collections.abc import Callable
from dataclasses import dataclass
from functools import cache

import numpy as np

from saladlab.engine.contract import Outcome
from saladlab.engine.game import Game
from saladlab.runs.chunks import Chunk, Measure
from saladlab.runs.tally import Tally
from saladlab.stats.intervals import UNKNOWN, Estimate, Means, cross_products, rare_share, student

SHARE = "share"  # the unit of a metric that lies between 0 and 1
LEAST_SHARE = 0.01  # a smaller change in a share does not matter, however certain
LEAST_FRACTION = 0.03  # the same for any other metric, as a fraction of its baseline
# Each of these changes is priced like one more rule to remember.
LENGTH_STEP = 1.25  # times as long, or as short
SHARED_STEP = 0.1  # more of the wins shared
SCORE_STEP = 0.5  # of the usual score, up or down
MOST_FOR_SCORES = 2

Figure = Callable[[Chunk], np.ndarray]  # one number for each game of a chunk


@dataclass(frozen=True, kw_only=True)
class Metric:
    """The sum of `figure` over the games, divided by the sum of `per`: by default, a mean per game."""

    name: str  # in tables
    words: str  # in sentences
    label: str  # on an axis or above a column
    unit: str = SHARE
    figure: Figure
    per: Figure | None = None
    seat: int | None = None  # whose win share it is
    prominent: bool = False  # it has a chart and a column of its own beside the seat gap
    price: Callable[[float, float], float] | None = None  # what the table pays when it goes from one value to another

    @property
    def is_share(self) -> bool:
        return self.unit == SHARE

    def least_change(self, baseline: float) -> float:
        """The smallest change that matters."""
        return LEAST_SHARE if self.is_share else LEAST_FRACTION * abs(baseline)

    def columns(self, chunk: Chunk) -> np.ndarray:
        """A row for each game: the figure, and then the denominator."""
        return np.column_stack([self.figure(chunk), self.per(chunk) if self.per else np.ones(chunk.count)])

    def value(self, tally: Tally) -> float:
        """From a tally of `METRICS`."""
        _, total, whole = tally[f"metric_{self.name}"][0].tolist()
        return total / whole if whole else math.nan

    def estimate(self, tally: Tally) -> Estimate:
        """The value with its 95% interval, by the delta method for a ratio."""
        means, value = Means.of(tally[f"metric_{self.name}"]), self.value(tally)
        if self.is_share and self.per:
            return means.share(*np.eye(2))
        if self.is_share:
            return rare_share(round(value * means.count), int(means.count))
        if math.isnan(value) or means.count < 2:
            return UNKNOWN._replace(value=value)
        return student(value, means.variance(np.array([1, -value]) / means.values[1]), means.count)


def _finished(chunk: Chunk) -> np.ndarray:
    return chunk.finished


MEAN_LENGTH = Metric(
    name="length",
    words="game length",
    label="Mean length",
    unit="turns",
    figure=lambda chunk: chunk.tables["games"]["turns"],
    prominent=True,
    price=lambda before, after: abs(math.log(after / before, LENGTH_STEP)),
)
SHARED_WINS = Metric(
    name="shared_wins",
    words="shared wins",
    label="Shared wins",
    figure=lambda chunk: chunk.tables["games"]["outcome"] == Outcome.SHARED,
    prominent=True,
    price=lambda before, after: max(after - before, 0) / SHARED_STEP,
)
UNFINISHED = Metric(
    name="unfinished",
    words="unfinished games",
    label="Unfinished games",
    figure=lambda chunk: ~chunk.finished,
    prominent=True,
)
# The seats' metrics are judged together, as `stats.fairness` does. The gap's figure is every seat's win.
GAP = Metric(
    name="gap", words="the seat gap", label="Seat gap", figure=lambda chunk: chunk.by_seat("win"), per=_finished
)


def seat_share(seat: int) -> Metric:
    """Of the finished games, the share that this seat wins. Seats count from 1."""
    return Metric(
        name=f"seat_{seat}_share",
        words=f"seat {seat}'s win share",
        label=f"Seat {seat} wins",
        figure=lambda chunk: chunk.by_seat("win")[:, seat - 1],
        per=_finished,
        seat=seat,
    )


def mean_standing(game: Game) -> Metric:
    """The average player's score, or whatever else the game ranks its players by."""
    standing = game.standing
    return Metric(
        name=standing.column,
        words=f"average {standing.name}",
        label=f"Average {standing.name}",
        unit=standing.unit,
        figure=lambda chunk: chunk.by_seat(standing.column).mean(axis=1),
        price=lambda before, after: min(abs(after - before) / max(abs(before), 1) / SCORE_STEP, MOST_FOR_SCORES),
    )


def winning_margin(game: Game) -> Metric:
    return Metric(
        name="margin",
        words="the winning margin",
        label="Winning margin",
        unit=game.standing.unit,
        figure=lambda chunk: np.where(chunk.finished, chunk.margins, 0),
        per=_finished,
    )


@cache
def metrics_of(game: Game) -> tuple[Metric, ...]:
    """Every metric but the seats' shares and their gap."""
    return MEAN_LENGTH, SHARED_WINS, UNFINISHED, mean_standing(game), winning_margin(game)


def prominent_metrics(game: Game) -> list[Metric]:
    return [metric for metric in metrics_of(game) if metric.prominent]


def price_of_change(game: Game, before: Tally, after: Tally) -> float:
    """What a rule change does to the game apart from its seats, counted in rules to remember."""
    return sum(each.price(each.value(before), each.value(after)) for each in metrics_of(game) if each.price)


def tally_metrics(chunk: Chunk) -> Tally:
    return {f"metric_{metric.name}": cross_products(metric.columns(chunk)) for metric in metrics_of(chunk.match.game)}


METRICS = Measure(tally_metrics)
