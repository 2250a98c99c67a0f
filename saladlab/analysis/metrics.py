"""The figures by which one set of rules is held against another.

`compare`, `sweep`, goals and the price of a rule change all draw on `metrics_of`, so a new metric is one more entry
there. Raise `runs.memo.TALLY_REVISION` if one is redefined, since work kept on disk has its old tally.
"""

import math
from collections.abc import Callable, Iterable, Sequence
from dataclasses import dataclass, fields
from functools import cache, partial

import numpy as np

from saladlab.analysis.measures.leads import won_from_behind
from saladlab.bots.match import Match
from saladlab.bots.registry import evaluators
from saladlab.bots.spec import read_bots
from saladlab.engine.contract import Outcome
from saladlab.engine.game import Game
from saladlab.runs.chunks import Chunk, Measure
from saladlab.runs.tally import Tally
from saladlab.stats.intervals import UNKNOWN, Estimate, Means, cross_products, rare_share, student, wilson

SHARE = "share"  # the unit of a metric that lies between 0 and 1
LEAST_SHARE = 0.01  # a smaller change in a share does not matter, however certain
LEAST_FRACTION = 0.03  # the same for any other metric, as a fraction of its baseline
# Each of these changes is priced like one more rule to remember.
LENGTH_STEP = 1.25  # times as long, or as short
SHARED_STEP = 0.1  # more of the wins shared
SCORE_STEP = 0.5  # of the usual score, up or down
MOST_FOR_SCORES = 2
PLAY_STEP = 0.15  # more of the turns idle or without a choice, or fewer of the games won from behind
SKILL_STEP = 1.25  # times lower odds for the better player

RESULT_TABLES = ("games", "seats")
TURN_TABLES = (*RESULT_TABLES, "turns")
IDLE_ACTIONS = ("draw", "mix", "pass", "skipped")  # a game has idle turns if the first is among its logged actions
CAREFUL, CASUAL = "planner", "casual"

Figure = Callable[[Chunk], np.ndarray]  # one number for each game of a chunk


@dataclass(frozen=True, kw_only=True)
class MetricInfo:
    """What a metric is called and how it is shown. Results hold this, and none of the functions that measure it."""

    name: str  # in tables
    words: str  # in sentences
    is_plural: bool = False  # of those words
    label: str  # on an axis or above a column
    unit: str = SHARE
    seat: int | None = None  # whose win share it is
    prominent: bool = False  # it has a chart and a column of its own beside the seat gap

    @property
    def is_share(self) -> bool:
        return self.unit == SHARE

    @property
    def is_of_seats(self) -> bool:
        return bool(self.seat) or self.name == GAP.name

    @property
    def info(self) -> "MetricInfo":
        return MetricInfo(**{each.name: getattr(self, each.name) for each in fields(MetricInfo)})

    def least_change(self, baseline: float) -> float:
        """The smallest change that matters."""
        return LEAST_SHARE if self.is_share else LEAST_FRACTION * abs(baseline)


@dataclass(frozen=True, kw_only=True)
class Metric(MetricInfo):
    """The sum of `figure` over the games, divided by the sum of `per`: by default, a mean per game."""

    figure: Figure
    per: Figure | None = None
    skips_games: bool = False  # those whose figure is NaN
    tables: tuple[str, ...] = RESULT_TABLES  # of the log
    seatings: Callable[[Match], list[Match]] | None = None  # that play each deal for it, in place of the match itself
    price: Callable[[float, float], float] | None = None  # what the table pays when it goes from one value to another
    is_users_own: bool = False

    @property
    def is_ratio(self) -> bool:
        return bool(self.per) or self.skips_games

    @property
    def needs_turns(self) -> bool:
        return "turns" in self.tables

    @property
    def key(self) -> str:
        """Of its entry in a tally."""
        return f"metric_{self.name}"

    def columns(self, chunk: Chunk, *seated: Chunk) -> np.ndarray:
        """A row for each deal: the figure, and then the denominator. `seated` are the same deals in `seatings`."""
        if self.seatings:
            return np.sum([self._columns(each) for each in seated], axis=0)
        return self._columns(chunk)

    def _columns(self, chunk: Chunk) -> np.ndarray:
        figures = self.figure(chunk)
        if self.skips_games:
            return np.column_stack([np.nan_to_num(figures), ~np.isnan(figures)])
        return np.column_stack([figures, self.per(chunk) if self.per else np.ones(chunk.count)])

    def value(self, tally: Tally) -> float:
        """From a tally of `metric_measure`."""
        _, total, whole = tally[self.key][0].tolist()
        return total / whole if whole else math.nan

    def estimate(self, tally: Tally, comparisons: int = 1) -> Estimate:
        """The value with its 95% interval, by the delta method for a ratio."""
        means, value = Means.of(tally[self.key]), self.value(tally)
        if self.is_share and self.is_ratio:
            return means.share(np.array([1, 0]), np.array([0, 1]), comparisons)
        if self.is_share and comparisons > 1:
            return wilson(value, means.count, comparisons)
        if self.is_share:
            return rare_share(round(value * means.count), int(means.count))
        if math.isnan(value) or means.count < 2:
            return UNKNOWN._replace(value=value)
        return student(value, means.variance(np.array([1, -value]) / means.values[1]), means.count, comparisons)


def _turns(chunk: Chunk) -> np.ndarray:
    return chunk.tables["games"]["turns"]


def _finished(chunk: Chunk) -> np.ndarray:
    return chunk.finished


MEAN_LENGTH = Metric(
    name="length",
    words="game length",
    label="Mean length",
    unit="turns",
    figure=_turns,
    prominent=True,
    price=lambda before, after: abs(math.log(after / before, LENGTH_STEP)),
)
SHARED_WINS = Metric(
    name="shared_wins",
    words="shared wins",
    is_plural=True,
    label="Shared wins",
    figure=lambda chunk: chunk.tables["games"]["outcome"] == Outcome.SHARED,
    prominent=True,
    price=lambda before, after: max(after - before, 0) / SHARED_STEP,
)
UNFINISHED = Metric(
    name="unfinished",
    words="unfinished games",
    is_plural=True,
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


def _count_by_game(chunk: Chunk, turns: np.ndarray) -> np.ndarray:
    """How many of each game's turns are among these, which are flags on the log's rows."""
    return np.bincount(chunk.tables["turns"]["game"][turns] - chunk.first, minlength=chunk.count)


def _idle_turns(chunk: Chunk) -> np.ndarray:
    is_idle = np.isin(chunk.match.labels["action"], IDLE_ACTIONS)
    return _count_by_game(chunk, is_idle[chunk.tables["turns"]["action"]])


def _price_of_more(before: float, after: float) -> float:
    return max(after - before, 0) / PLAY_STEP


NO_CHOICE = Metric(
    name="no_choice",
    words="turns with no choice",
    is_plural=True,
    label="Turns with no choice",
    figure=lambda chunk: _count_by_game(chunk, chunk.tables["turns"]["legal_moves"] == 1),
    per=_turns,
    tables=TURN_TABLES,
    price=_price_of_more,
)
IDLE = Metric(
    name="idle",
    words="idle turns",
    is_plural=True,
    label="Turns with no card played",
    figure=_idle_turns,
    per=_turns,
    tables=TURN_TABLES,
    price=_price_of_more,
)
COMEBACKS = Metric(
    name="comebacks",
    words="wins from behind",
    is_plural=True,
    label="Games won from behind at halfway",
    figure=won_from_behind,
    skips_games=True,
    tables=TURN_TABLES,
    price=lambda before, after: _price_of_more(after, before),
)


def _one_careful_player(match: Match) -> list[Match]:
    """In each seat in turn, among casual players."""
    careful, casual = read_bots(match.game, [CAREFUL, CASUAL])
    seats = range(match.players)
    return [match.with_bots([careful if seat == own else casual for seat in seats]) for own in seats]


def _wins_of(bot: str, chunk: Chunk) -> np.ndarray:
    """For each seat that the bot fills."""
    return chunk.by_seat("win")[:, [each.name == bot for each in chunk.match.bots]].mean(axis=1)


SKILL = Metric(
    name="skill",
    words="a careful player's edge",
    label="A careful player's edge",
    unit="times a casual rival's wins",
    figure=partial(_wins_of, CAREFUL),
    per=partial(_wins_of, CASUAL),
    seatings=_one_careful_player,
    price=lambda before, after: math.log(before / after, SKILL_STEP) if before > after > 0 else 0,
)


@cache
def metrics_of(game: Game) -> tuple[Metric, ...]:
    """Every metric but the seats' shares and their gap."""
    idle = [IDLE] if IDLE_ACTIONS[0] in game.labels(game.read_deck()).get("action", ()) else []
    skill = [SKILL] if {CAREFUL, CASUAL} <= set(evaluators(game)) else []
    of_results = MEAN_LENGTH, SHARED_WINS, UNFINISHED, mean_standing(game), winning_margin(game)
    return *of_results, NO_CHOICE, *idle, COMEBACKS, *skill


def quick_metrics(game: Game) -> list[Metric]:
    """Those that need no more than the games' results."""
    return [metric for metric in metrics_of(game) if not (metric.needs_turns or metric.seatings)]


def prominent_metrics(game: Game) -> list[Metric]:
    return [metric for metric in metrics_of(game) if metric.prominent]


def price_of_change(game: Game, before: Tally, after: Tally) -> float:
    """What a rule change does to the game apart from its seats, in rules to remember, as far as it was measured."""
    measured = [metric for metric in metrics_of(game) if metric.key in before and metric.key in after]
    return sum(price_of(metric, metric.value(before), metric.value(after)) for metric in measured)


def price_of(metric: Metric, before: float, after: float) -> float:
    return metric.price(before, after) if metric.price and not math.isnan(before + after) else 0


def seatings_for(metrics: Iterable[Metric], match: Match) -> list[Match]:
    """The matches that must play each deal besides this one. Only one metric has any."""
    return [seated for metric in metrics if metric.seatings for seated in metric.seatings(match)]


def tables_for(metrics: Iterable[Metric]) -> tuple[str, ...]:
    return tuple(dict.fromkeys([*RESULT_TABLES, *(table for metric in metrics for table in metric.tables)]))


def _tally_metrics(metrics: Sequence[Metric], others: Sequence[Measure], chunk: Chunk, *seated: Chunk) -> Tally:
    tally = {metric.key: cross_products(metric.columns(chunk, *seated)) for metric in metrics}
    for measure in others:
        tally |= measure.tally(chunk)
    return tally


def metric_measure(metrics: Sequence[Metric], *others: Measure) -> Measure:
    """For a job of a match and then its `seatings_for`. The other measures read the results of the match alone."""
    names = [*(metric.key for metric in metrics), *(measure.tally.__qualname__ for measure in others)]
    return Measure(partial(_tally_metrics, tuple(metrics), others), tables_for(metrics), " ".join(names))
