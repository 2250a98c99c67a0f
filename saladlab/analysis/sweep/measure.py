"""Playing one cell of a sweep."""

from collections.abc import Sequence

from saladlab.analysis.budget import new_job
from saladlab.analysis.cards.measure import VALUES, group_effects, valuing_match
from saladlab.analysis.measures.lengths import LENGTH, turns_of
from saladlab.analysis.measures.wins import WINS, fairness, seat_half_width
from saladlab.analysis.metric_choice import MetricChoice
from saladlab.analysis.metrics import (
    MEAN_LENGTH,
    UNFINISHED,
    metric_measure,
    seatings_for,
)
from saladlab.analysis.search.axes import Axis, applied
from saladlab.analysis.sweep.grid import GridCell
from saladlab.analysis.sweep.results import CARD_VALUE, ImpossibleCell, PlayedCell
from saladlab.errors import InputError
from saladlab.runs.lab import Job
from saladlab.scenario.model import Scenario
from saladlab.stats.intervals import Estimate


def _settings(axes: Sequence[Axis], cell: GridCell) -> dict[str, int | str]:
    return {axis.name: axis.show(value) for axis, value in zip(axes, cell.values, strict=True)}


def plan_cell(
    scenario: Scenario, axes: Sequence[Axis], cell: GridCell, default: int, metrics: MetricChoice
) -> list[Job] | ImpossibleCell:
    """The cell's ordinary games and then, if a card is varied, the experiment that values it."""
    try:
        match = applied(scenario, axes, cell.values).match(cell.players)
        matches, measure = (
            [match, *seatings_for(metrics.measured, match)],
            metric_measure(metrics.measured, WINS, LENGTH),
        )
        jobs = [new_job(scenario, matches, [measure], default, seat_half_width)]
        if any(axis.cards for axis in axes):
            jobs.append(new_job(scenario, [valuing_match(match)], [WINS, VALUES], default, seat_half_width))
    except InputError as error:
        return ImpossibleCell(
            settings=_settings(axes, cell), values=cell.values, players=cell.players, problem=str(error)
        )
    return jobs


def played_cell(
    axes: Sequence[Axis], cell: GridCell, jobs: Sequence[Job], margin: float, cells: int, choice: MetricChoice
) -> PlayedCell:
    ordinary = jobs[0]
    fair = fairness(ordinary.tally, margin, cells)
    card_values = {}
    for number, axis in enumerate((axis for axis in axes if axis.cards), 1):
        card_values[CARD_VALUE if number == 1 else f"{CARD_VALUE}_{number}"] = _card_value(axis, jobs[1])
    settings = _settings(axes, cell)
    taken = {*settings, MEAN_LENGTH.name, UNFINISHED.name}  # `turns` brings the last two
    metrics = [metric for metric in choice.measured if metric.name not in taken]
    seats = {metric.name: fair.shares[metric.seat - 1] for metric in choice.asked if metric.seat}
    return PlayedCell(
        settings=settings,
        values=cell.values,
        players=cell.players,
        games=ordinary.done,
        verdict=fair.verdict,
        grade=fair.grade,
        gap=fair.gap,
        first_seat=fair.shares[0],
        turns=turns_of(ordinary.tally),
        card_values=card_values,
        metrics={metric.name: metric.estimate(ordinary.tally) for metric in metrics} | seats,
    )


def _card_value(axis: Axis, experiment: Job) -> Estimate:
    return group_effects([experiment], [axis.cards])[0].estimate(0)
