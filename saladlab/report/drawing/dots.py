"""Charts with a labelled line for each figure, and on it a dot with whiskers."""

from collections.abc import Iterator, Sequence
from dataclasses import replace

from matplotlib.axes import Axes
from matplotlib.ticker import MaxNLocator

from saladlab.analysis.wording import plots
from saladlab.report.canvas import Chart, clipped
from saladlab.report.drawing.marks import DASHED, intervals, legend, marker_style, places_of
from saladlab.stats.intervals import Estimate

LEGEND_INCHES = 6.2
MARKER_INCHES = 0.45

Lines = Sequence[tuple[str, int]]  # each a name and a player count


def _dots(axes: Axes, series: plots.Series, scale: int) -> None:
    values, low, high = intervals(series.values, scale)
    places = places_of(series)
    axes.hlines(places, low, high, color=series.look.colour, linewidth=1.4)
    axes.plot(values, places, linestyle="", label=series.label, **marker_style(series.look))
    axes.grid(True, axis="x")


def _label_lines(axes: Axes, labels: Sequence[str], size: float = 10) -> None:
    axes.set_yticks(range(len(labels)), [clipped(label, 4.2, size) for label in labels], size=size)
    axes.set_ylim(len(labels) - 0.4, -0.6)
    axes.tick_params(axis="y", length=0)


def _labels(lines: Lines, inches: float) -> list[str]:
    """A long name is cut short before its player count."""
    return [f"{clipped(name, inches, 10)}, {players} players" for name, players in lines]


def _series_by_players(lines: Lines, values: Sequence[Estimate]) -> Iterator[tuple[int, plots.Series]]:
    counts = [players for _, players in lines]
    for players in dict.fromkeys(counts):
        places = [place for place, count in enumerate(counts) if count == players]
        yield (
            players,
            plots.Series([values[place] for place in places], look=plots.players_look(players), places=places),
        )


def dots(figure: Chart, plot: plots.Dots) -> None:
    axes = figure.subplots()
    for series in plot.series:
        label = clipped(series.label, LEGEND_INCHES / len(plot.series) - MARKER_INCHES)
        _dots(axes, replace(series, label=label), plot.scale)
    _label_lines(axes, plot.labels, 8.5 if len(plot.labels) > plots.MOST_ROOMY_LINES else 10)
    axes.grid(True, axis="y", linewidth=0.5)
    axes.axvline(0, **DASHED)
    axes.set_xlabel(plot.axis_label)
    legend(axes)


def win_shares(figure: Chart, plot: plots.WinShares) -> None:
    axes = figure.subplots()
    for players, series in _series_by_players(plot.lines, plot.values):
        _dots(axes, replace(series, look=replace(series.look, size=7)), plots.PERCENT)
        places = places_of(series)
        axes.vlines(plots.PERCENT / players, places[0] - 0.45, places[-1] + 0.45, **DASHED)
    _label_lines(axes, _labels(plot.lines, 2.8))
    axes.set_xlabel("Win share (%)")
    axes.set_xlim(0)


def panels(figure: Chart, plot: plots.Panels) -> None:
    all_axes = figure.subplots(1, len(plot.panels), sharey=True, squeeze=False)[0]
    for axes, panel in zip(all_axes, plot.panels, strict=True):
        for _, series in _series_by_players(plot.lines, panel.values):
            _dots(axes, series, panel.scale)
        axes.axvline(0, **DASHED)
        axes.xaxis.set_major_locator(MaxNLocator(3))
        axes.tick_params(labelsize=9, left=False)
        axes.set_xlabel(panel.axis_label, size=9.5)
        axes.margins(x=0.15)
    _label_lines(all_axes[0], _labels(plot.lines, 1.8))
