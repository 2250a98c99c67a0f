"""Which metrics a question measures: the usual ones, those asked for by name, and the user's own."""

import re
from collections.abc import Callable, Iterator, Mapping, Sequence
from dataclasses import dataclass
from functools import partial
from pathlib import Path
from typing import Any

import numpy as np

from saladlab.analysis.measures.wins import has_turn_log
from saladlab.analysis.metrics import GAP, Metric, metrics_of, seat_share
from saladlab.analysis.wording.speech import capital
from saladlab.engine.game import TABLES
from saladlab.errors import InputError, located, pick
from saladlab.runs.chunks import Chunk
from saladlab.runs.part import RunPart
from saladlab.scenario.model import Scenario
from saladlab.words import fold, shorten, tidy

OwnMetrics = Mapping[str, Callable[[RunPart], Any]]
Metrics = str | OwnMetrics | Sequence[str | OwnMetrics] | None
# The columns of the tables in which each metric has one too.
TAKEN_NAMES = (
    *("players", "games", "verdict", "grade", "first_seat", "mean", "median", "problem", "card_value", "variant"),
    *("rank", "option", "remedy", "rules", "words", "conclusion", "price", "memory", "promising", "searched"),
    *("candidates", "goals_met", "length_ratio", "score_change", "noise_floor", "every_count", "worst_bot"),
)


@dataclass(frozen=True)
class MetricChoice:
    known: tuple[Metric, ...]  # all that can be named
    measured: tuple[Metric, ...]  # without the seats' metrics, which every question has
    asked: tuple[Metric, ...]

    def named(self, name: str) -> Metric:
        by_name = {metric.name: metric for metric in self.known}
        return by_name[pick("metric", name, by_name)]

    def adding(self, metrics: Sequence[Metric]) -> "MetricChoice":
        """With these measured too."""
        wanted = {*self.measured, *metrics}
        measured = tuple(metric for metric in self.known if metric in wanted and not metric.is_of_seats)
        return MetricChoice(self.known, measured, self.asked)

    def for_second_bots(self) -> "MetricChoice":
        """Without the metrics of play that were not asked for, and those that have bots of their own."""
        kept = [each for each in self.measured if not each.seatings and (each in self.asked or not each.needs_turns)]
        return MetricChoice(self.known, tuple(kept), self.asked)

    @property
    def options(self) -> list[str]:
        """As typed on the command line, which has no way to give a function."""
        return [word for metric in self.asked if not metric.is_users_own for word in ("--metric", metric.name)]

    def work_folder(self, work: str | Path | None) -> str | Path | None:
        """None if a user's function is measured, since nothing shows whether it has changed since work was kept."""
        return None if any(metric.is_users_own for metric in self.measured) else work


def read_metrics(metrics: Metrics, scenario: Scenario, *others: Scenario) -> MetricChoice:
    """The usual metrics are all but the dear ones. A run stored without its turns is not played again for them."""
    game = scenario.game
    has_turns = all(map(has_turn_log, (scenario, *others)))
    usual = [each for each in metrics_of(game) if not each.seatings and (has_turns or not each.needs_turns)]
    items = [metrics] if isinstance(metrics, str | Mapping) or callable(metrics) else list(metrics or ())
    seats = [seat_share(seat) for seat in range(1, min(scenario.player_counts) + 1)]
    with located("--metric"):
        own = list(_own_metrics(scenario, [item for item in items if not isinstance(item, str)]))
        choice = MetricChoice((*seats, GAP, *metrics_of(game), *own), tuple(usual), ())
        names = [name for item in items if isinstance(item, str) for name in map(tidy, item.split(",")) if name]
        asked = tuple(dict.fromkeys([*map(choice.named, names), *own]))
    return MetricChoice(choice.known, choice.adding(asked).measured, asked)


def _own_metrics(scenario: Scenario, tables: Sequence[object]) -> Iterator[Metric]:
    built_in = [metric.name for metric in (GAP, *metrics_of(scenario.game))]
    taken = set(map(fold, [*TAKEN_NAMES, *built_in, *scenario.rule_model.model_fields]))
    for table in tables:
        if not isinstance(table, Mapping) or not all(map(callable, table.values())):
            raise InputError('give names, or your own functions by name, as in metrics={"draws": function}.')
        for name, function in table.items():
            if not isinstance(name, str) or not re.fullmatch(r"\w[\w \-]{0,39}", name):
                raise InputError(f"'{shorten(str(name))}' cannot be a metric's name. Use up to 40 letters and digits.")
            if fold(name) in taken or re.fullmatch(r"seat-\d+-share|.*-(low|high)", fold(name)):
                raise InputError(f"the name '{name}' is taken. Choose another for your own metric.")
            taken.add(fold(name))
            yield _own_metric(name, function)


def _own_metric(name: str, function: Callable[[RunPart], Any]) -> Metric:
    words = name.replace("_", " ")
    return Metric(
        name=name,
        words=words,
        is_plural=words.endswith("s"),
        label=capital(words),
        unit="",
        figure=partial(_own_figures, name, function),
        skips_games=True,
        tables=TABLES,
        is_users_own=True,
    )


def _own_figures(name: str, function: Callable[[RunPart], Any], chunk: Chunk) -> np.ndarray:
    import pandas as pd

    returned = function(RunPart(chunk))
    try:
        if isinstance(returned, pd.Series) and "game" in returned.index.names:
            returned = returned.sort_index(level="game")
        figures = pd.Series(returned).to_numpy(float, na_value=np.nan)
    except (TypeError, ValueError):
        raise InputError(f"the metric '{name}' must return numbers, one for each game.") from None
    if len(figures) != chunk.count:
        raise InputError(
            f"the metric '{name}' must return one number for each of the part's {chunk.count:,} games, not "
            f"{len(figures):,}. After a groupby, add .reindex(part.games.game, fill_value=0)."
        )
    if np.isinf(figures).any():
        raise InputError(f"the metric '{name}' returned an infinite number. Return NaN to leave a game out.")
    return figures
