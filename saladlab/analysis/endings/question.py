"""How do players end up? Only a report asks this."""

from collections.abc import Sequence
from dataclasses import dataclass

from saladlab.analysis.answer import Question, Words
from saladlab.analysis.entries import Entry
from saladlab.analysis.wording import plots, speech, tables
from saladlab.analysis.wording.summary import Point, Priority, Summary
from saladlab.analysis.wording.tables import Column, Table
from saladlab.engine.game import Standing
from saladlab.runs.lab import Job
from saladlab.scenario.model import Scenario
from saladlab.stats.intervals import Distribution, Estimate, Means, normal
from saladlab.words import span


@dataclass(frozen=True, kw_only=True)
class Spread(Entry):
    players: int
    mean: Estimate
    p10: float
    median: float
    p90: float


@dataclass(frozen=True, kw_only=True)
class StandingShare(Entry):
    players: int
    value: int
    share: float


@dataclass(frozen=True)
class Endings:
    standing: Standing
    spreads: list[Spread]
    distribution: list[StandingShare]


def endings_of(scenario: Scenario, jobs: Sequence[Job]) -> Endings:
    distribution = [
        StandingShare(players=job.match.players, value=value, share=count / job.done / job.match.players)
        for job in jobs
        for value, count in job.tally["score_histogram"].tolist()
    ]
    return Endings(scenario.game.standing, [_spread(job) for job in jobs], distribution)


def _spread(job: Job) -> Spread:
    by_game = Means.of(job.tally["table_score"])  # one table's seats are not independent
    values = Distribution.of(job.tally["score_histogram"])
    return Spread(
        players=job.match.players,
        mean=normal(by_game.values[0], by_game.covariance[0, 0]),
        p10=values.quantile(0.1).value,
        median=values.quantile(0.5).value,
        p90=values.quantile(0.9).value,
    )


def _headline(endings: Endings) -> str:
    name, unit = endings.standing.name, endings.standing.unit
    typical = speech.whole((spread.median for spread in endings.spreads), unit.removesuffix("s"))
    return f"A typical player ends with {typical}{name.removeprefix(unit) if name.startswith(unit) else ''}"


def _summary(endings: Endings) -> Summary:
    return Summary(points=[Point(f"{_headline(endings)}.", priority=Priority.ASIDE)])


def _words(endings: Endings) -> Words:
    means = span((spread.mean.value for spread in endings.spreads), "{:.1f}".format)
    return Words([f"On average a player ends with {means} {endings.standing.unit}."])


def _tables(endings: Endings) -> list[Table]:
    columns = [tables.PLAYERS, tables.MEAN, Column("p10", tables.TURNS, "10%"), tables.MEDIAN, tables.NINE_IN_TEN]
    return [Table("scores", endings.spreads, "At the end", columns), Table("score_distribution", endings.distribution)]


def scores_plot(endings: Endings) -> plots.Plot:
    name, unit = endings.standing.name, endings.standing.unit
    label = f"{name.capitalize()} at the end"
    return plots.Distributions(
        name="scores",
        finding=_headline(endings),
        key=f"Every seat of every game; taller means more. {plots.SPREAD_KEY}",
        entries=endings.distribution,
        shares=[(each.players, each.value, each.share) for each in endings.distribution],
        axis_label=label if unit in name else f"{label} ({unit})",
    )


def _charts(endings: Endings) -> list[plots.Plot]:
    return [scores_plot(endings)]


QUESTION = Question("scores", "How do players end up?", _words, _tables, _charts, summary=_summary)
