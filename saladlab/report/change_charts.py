"""Charts of what changes with the rules: comparisons and sweeps."""

from collections.abc import Sequence

import numpy as np
from matplotlib.ticker import MaxNLocator

from saladlab.analysis.answer import Answer, Row, grouped
from saladlab.analysis.questions.sweep import cell_name
from saladlab.analysis.wording.changes import largest_changes
from saladlab.report.canvas import (
    GREY,
    INK,
    Chart,
    chart,
    clipped,
    curve,
    dots,
    heat_map,
    interval,
    label_rows,
    legend,
    new_chart,
    player_style,
)
from saladlab.report.card_charts import value_scale
from saladlab.words import shorten

PANELS = {
    "seat_1_share": "Seat 1 wins (pp)",
    "gap": "Seat gap (pp)",
    "length": "Length (turns)",
    "unfinished": "Unfinished (pp)",
}
# Each sweep metric's name, unit and scale.
METRICS = {
    "gap": ("the seat gap", "pp", 100),
    "mean": ("mean length", "turns", 1),
    "unfinished": ("the share of unfinished games", "%", 100),
    "card_value": ("the card's value", "", 1),
}


@chart
def compare_chart(answer: Answer) -> Chart:
    """Each variant's change from the baseline, from `compare`."""
    rows = answer.rows["differences"]
    metrics = grouped(rows, "metric")
    panels = [name for name in PANELS if name != "unfinished" or any(row["difference"] for row in metrics[name])]
    changes = largest_changes([row for name in panels for row in metrics[name]])
    finding = changes[0] if changes else "No variant clearly changes the seats or the length"
    lines = metrics["gap"]
    key = "Change from the baseline (dashed) on shared deals. Whiskers are 95% intervals."
    figure, all_axes = new_chart(answer, finding, rows, key, 1.1 + 0.27 * max(len(lines), 3), len(panels))
    for axes, name in zip(all_axes, panels, strict=True):
        for players in grouped(lines):
            places = [index for index, row in enumerate(lines) if row["players"] == players]
            own = [metrics[name][index] for index in places]
            dots(axes, own, "difference", 1 if name == "length" else 100, places, **player_style(players))
        axes.axvline(0, color=INK, linestyle="--", linewidth=1)
        axes.xaxis.set_major_locator(MaxNLocator(3))
        axes.tick_params(labelsize=9, left=False)
        axes.set_xlabel(PANELS[name], size=9.5)
        axes.margins(x=0.15)
    label_rows(all_axes[0], [f"{clipped(row['variant'], 1.8, 10)}, {row['players']} players" for row in lines])
    return figure


def sweep_metrics(answer: Answer) -> list[str]:
    rows = answer.rows["sweep"]
    return [name for name in METRICS if any(np.nan_to_num(row.get(name) or 0) for row in rows)]


def _range_finding(rows: Sequence[Row], metric: str, names: Sequence[str]) -> str:
    name, unit, scale = METRICS[metric]
    value, low, high = interval(rows, metric, scale)
    if np.isnan(value).all():
        return f"Nothing is known of {name} here"
    least, most = int(np.nanargmin(value)), int(np.nanargmax(value))
    if not low[most] > high[least]:
        return f"{name.capitalize()} does not clearly change with {' or '.join(names)}"
    ends = [
        f"{value[end]:.1f}{' ' * (unit != '%')}{unit or 'points'} at {shorten(cell_name(rows[end], names))}"
        for end in (least, most)
    ]
    return f"{name.capitalize()} runs from {ends[0]} to {ends[1]}"


@chart
def sweep_chart(answer: Answer, metric: str = "gap", players: int | None = None) -> Chart:
    """One metric of `sweep`: curves for one axis, or a heat map of one player count for more."""
    rows, names = answer.rows["sweep"], answer.details["axes"]
    name, unit, scale = METRICS[metric]
    label = f"{name.removeprefix('the ').removeprefix('share of ').capitalize()} ({unit or value_scale(answer)[1]})"
    if len(names) > 1:
        return _heat_map(answer, grouped(rows)[players or rows[0]["players"]], metric, label)
    across = names[0] if names else "players"
    groups = grouped(rows) if names else {rows[0]["players"]: rows}
    widest = max(groups.values(), key=lambda own: np.ptp(np.nan_to_num(interval(own, metric)[0])))
    finding = _range_finding(widest, metric, [across]) + (f" ({widest[0]['players']} players)" if names else "")
    key = "Bands are 95% intervals." + " The grey band counts as fair." * (metric == "gap")
    figure, (axes,) = new_chart(answer, finding, rows, key)
    values = list(grouped(rows, across))
    numeric = all(isinstance(value, int) for value in values)
    for count, own in groups.items():
        own = sorted(own, key=lambda row: row[across]) if numeric else own
        places = [row[across] if numeric else values.index(row[across]) for row in own]
        curve(axes, places, own, metric, scale, label=f"{count} players", **player_style(count))
    if numeric:
        axes.xaxis.set_major_locator(MaxNLocator(integer=True, min_n_ticks=1))
    else:
        step = -(-len(values) // 10)
        axes.set_xticks(
            range(0, len(values), step),
            [clipped(value, 6.8 / len(values[::step]), 10) for value in values[::step]],
            size=10,
        )
    if metric == "gap":
        axes.axhspan(0, 100 * answer.details["margin"], color=GREY, alpha=0.2, linewidth=0)
    if metric == "card_value":
        axes.axhline(0, color=INK, linestyle="--", linewidth=1)
    else:
        axes.set_ylim(0)
    axes.set(xlabel=clipped(across, 7), ylabel=label)
    if names:
        legend(axes)
    return figure


def _heat_map(answer: Answer, rows: Sequence[Row], metric: str, label: str) -> Chart:
    """The first axis runs across; every combination of the others has a row."""
    first, *others = answer.details["axes"]
    columns = grouped(rows, first)
    values = np.array([interval(own, metric, METRICS[metric][2])[0] for own in columns.values()]).T
    lines = [", ".join(str(row[name]) for name in others) for row in next(iter(columns.values()))]
    finding = f"{_range_finding(rows, metric, [first, *others])} ({rows[0]['players']} players)"
    key = "A dash is a cell without a result. The table has each cell's 95% interval."
    figure, (axes,) = new_chart(answer, finding, rows, key, max(3.4, 1.6 + 0.24 * min(len(lines), 30)))
    heat_map(axes, values, list(columns), lines, label)
    axes.set(xlabel=clipped(first, 4), ylabel=clipped(", ".join(others), 2.4))
    return figure
