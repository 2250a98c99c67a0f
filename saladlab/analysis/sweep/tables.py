"""A sweep's table."""

from saladlab.analysis.metrics import (
    GAP,
    MEAN_LENGTH,
    prominent_metrics,
)
from saladlab.analysis.sweep.results import CARD_VALUE, Sweep
from saladlab.analysis.wording import tables
from saladlab.analysis.wording.tables import Column, Table


def sweep_tables(found: Sweep) -> list[Table]:
    columns = [
        *(Column(axis, heading=axis) for axis in found.axes),
        tables.PLAYERS,
        tables.VERDICT,
        tables.GRADE,
        tables.SEAT_GAP,
        Column("first_seat", tables.SHARE, "Seat 1 wins"),
        tables.MEDIAN,
        tables.NINE_IN_TEN,
        *(tables.metric_column(metric) for metric in prominent_metrics(found.game) if metric is not MEAN_LENGTH),
        *(tables.metric_column(metric) for metric in found.asked if not metric.prominent and metric.name != GAP.name),
        Column(CARD_VALUE, tables.value_style(found.game), with_range=True),
    ]
    return [Table("sweep", found.cells, "Every cell", columns)]
