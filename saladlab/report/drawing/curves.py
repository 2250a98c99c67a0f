"""Curves with their bands."""

from dataclasses import replace

import numpy as np
from matplotlib.axes import Axes
from matplotlib.ticker import FuncFormatter, LogLocator, NullFormatter

from saladlab.analysis.wording import plots
from saladlab.report.canvas import Canvas
from saladlab.report.drawing.marks import (
    AXIS_ROOM,
    FAIR_BAND,
    intervals,
    label_axes,
    label_columns,
    marker_style,
    places_of,
    tick_whole_numbers,
)

MOST_MARKED_POINTS = 40
RING = 14  # points across
BANDS_ALPHA = 0.45  # of all together, so that where they overlap the curves still show


def _curve(axes: Axes, series: plots.Series, among: int, scale: int = 1) -> None:
    values, low, high = intervals(series.values, scale)
    places, colour = places_of(series), series.look.colour
    marked = len(places) <= MOST_MARKED_POINTS
    look = series.look if marked else replace(series.look, size=0)
    axes.fill_between(places, low, high, color=colour, alpha=BANDS_ALPHA / max(among, 2), linewidth=0)
    if marked:
        axes.vlines(places, low, high, color=colour, linewidth=1, alpha=0.6)
    axes.plot(places, values, label=series.label, **marker_style(look))
    if series.ringed is not None:
        axes.plot(places[series.ringed], values[series.ringed], "o", color=colour, fillstyle="none", markersize=RING)
    if series.chance is not None:
        axes.axhline(scale * series.chance, color=colour, linestyle=":", linewidth=1)


def curves(canvas: Canvas, plot: plots.Curves) -> None:
    axes = canvas.axes()
    for series in plot.series:
        _curve(axes, series, len(plot.series), plot.scale)
    label_axes(canvas, axes, plot.x_label, plot.y_label)
    if plot.names:
        label_columns(canvas, axes, plot.names, canvas.width - 1.5 * AXIS_ROOM)
    else:
        tick_whole_numbers(axes)
    if plot.fair_below is not None:
        axes.axhspan(0, plot.scale * plot.fair_below, **FAIR_BAND)
    if plot.level is not None:
        axes.axhline(plot.scale * plot.level, **canvas.dashed)
    if plot.y_limits:
        axes.set_ylim(*plot.y_limits)
    axes.grid(True, axis="y")
    canvas.legend(axes)


def odds_curves(canvas: Canvas, plot: plots.OddsCurves) -> None:
    axes = canvas.axes()
    for series in plot.series:
        _curve(axes, series, len(plot.series))
    axes.axhline(1, **canvas.dashed)
    counts = np.unique(np.concatenate([places_of(series) for series in plot.series]))
    axes.set(yscale="log", xticks=counts)
    label_axes(canvas, axes, "Players", plot.y_label)
    low, high = axes.get_ylim()
    axes.set_ylim(min(low, 0.8), max(high, 2.2))
    axes.yaxis.set_major_locator(LogLocator(subs=(1, 2, 5) if high / low < 300 else (1,)))
    axes.yaxis.set_major_formatter(FuncFormatter(lambda value, _: f"{value:g}"))
    axes.yaxis.set_minor_formatter(NullFormatter())
    axes.grid(True, axis="y")
    canvas.legend(axes)
