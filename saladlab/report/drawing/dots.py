"""Charts with a labelled line for each figure, and on it a dot with whiskers."""

from collections.abc import Iterator, Sequence
from dataclasses import replace
from typing import Any

from matplotlib import rcParams
from matplotlib.axes import Axes

from saladlab.analysis.wording import plots
from saladlab.report.canvas import Canvas
from saladlab.report.drawing.marks import intervals, label_axes, label_lines, marker_style, places_of
from saladlab.stats.intervals import Estimate

Lines = Sequence[tuple[str, int]]  # each a name and a player count


def _dots(axes: Axes, series: plots.Series, scale: int) -> None:
    values, low, high = intervals(series.values, scale)
    places = places_of(series)
    axes.hlines(places, low, high, color=series.look.colour, linewidth=1.4)
    axes.plot(values, places, linestyle="", label=series.label, **marker_style(series.look))
    axes.grid(True, axis="x")


def _labels(lines: Lines) -> list[str]:
    return [f"{name}, {players} players" for name, players in lines]


def _series_by_players(lines: Lines, values: Sequence[Estimate]) -> Iterator[tuple[int, plots.Series]]:
    counts = [players for _, players in lines]
    for players in dict.fromkeys(counts):
        places = [place for place, count in enumerate(counts) if count == players]
        yield (
            players,
            plots.Series([values[place] for place in places], look=plots.players_look(players), places=places),
        )


def dots(canvas: Canvas, plot: plots.Dots) -> None:
    axes = canvas.axes()
    for series in plot.series:
        _dots(axes, series, plot.scale)
    room = label_lines(canvas, axes, plot.labels)
    guides: dict[str, Any] = {"color": rcParams["grid.color"], "linewidth": 0.5, "zorder": 0.5}
    axes.hlines(range(len(plot.labels)), 0, 1, transform=axes.get_yaxis_transform(), **guides)  # quicker than a grid
    axes.axvline(0, **canvas.dashed)
    label_axes(canvas, axes, plot.axis_label, room=room)
    canvas.legend(axes)


def win_shares(canvas: Canvas, plot: plots.WinShares) -> None:
    axes = canvas.axes()
    for players, series in _series_by_players(plot.lines, plot.values):
        _dots(axes, replace(series, look=replace(series.look, size=7)), plots.PERCENT)
        places = places_of(series)
        axes.vlines(plots.PERCENT / players, places[0] - 0.45, places[-1] + 0.45, **canvas.dashed)
    room = label_lines(canvas, axes, _labels(plot.lines))
    label_axes(canvas, axes, "Win share (%)", room=room)
    axes.set_xlim(0)
