"""Curves with their bands, and the outlines of distributions."""

import math
from dataclasses import replace

import numpy as np
from matplotlib.axes import Axes
from matplotlib.ticker import FuncFormatter, LogLocator, NullFormatter

from saladlab.analysis.entries import grouped
from saladlab.analysis.wording import plots
from saladlab.report.canvas import Chart, clipped
from saladlab.report.drawing.marks import (
    DASHED,
    FAIR_BAND,
    intervals,
    legend,
    marker_style,
    places_of,
    tick_whole_numbers,
)

MOST_MARKED_POINTS = 40
MOST_NAMED_TICKS = 10
MOST_BINS = 80
SHOWN_SHARE = 0.995  # the rest of a long tail is left off


def _curve(axes: Axes, series: plots.Series, scale: int = 1) -> None:
    values, low, high = intervals(series.values, scale)
    places, colour = places_of(series), series.look.colour
    marked = len(places) <= MOST_MARKED_POINTS
    look = series.look if marked else replace(series.look, size=0)
    axes.fill_between(places, low, high, color=colour, alpha=0.2, linewidth=0)
    axes.vlines(places, low, high, color=colour, linewidth=1, alpha=0.6 if marked else 0)
    axes.plot(places, values, label=clipped(series.label, 3.3, 10), **marker_style(look))
    if series.chance is not None:
        axes.axhline(scale * series.chance, color=colour, linestyle=":", linewidth=1)
    axes.grid(True, axis="y")


def curves(figure: Chart, plot: plots.Curves) -> None:
    axes = figure.subplots()
    for series in plot.series:
        _curve(axes, series, plot.scale)
    if plot.names:
        step = math.ceil(len(plot.names) / MOST_NAMED_TICKS)
        names = plot.names[::step]
        labels = [clipped(name, 6.8 / len(names), 10) for name in names]
        axes.set_xticks(range(0, len(plot.names), step), labels, size=10)
    else:
        tick_whole_numbers(axes)
    if plot.fair_below is not None:
        axes.axhspan(0, plot.scale * plot.fair_below, **FAIR_BAND)
    if plot.level is not None:
        axes.axhline(plot.scale * plot.level, **DASHED)
    if plot.y_limits:
        axes.set_ylim(*plot.y_limits)
    axes.set(xlabel=clipped(plot.x_label, 7), ylabel=plot.y_label)
    legend(axes)


def odds_curves(figure: Chart, plot: plots.OddsCurves) -> None:
    axes = figure.subplots()
    for series in plot.series:
        _curve(axes, series)
    axes.axhline(1, **DASHED)
    counts = np.unique(np.concatenate([places_of(series) for series in plot.series]))
    axes.set(yscale="log", xticks=counts, xlabel="Players", ylabel=plot.y_label)
    low, high = axes.get_ylim()
    axes.set_ylim(min(low, 0.8), max(high, 2.2))
    axes.yaxis.set_major_locator(LogLocator(subs=(1, 2, 5) if high / low < 300 else (1,)))
    axes.yaxis.set_major_formatter(FuncFormatter(lambda value, _: f"{value:g}"))
    axes.yaxis.set_minor_formatter(NullFormatter())
    legend(axes, columns=2)


def distributions(figure: Chart, plot: plots.Distributions) -> None:
    axes = figure.subplots()
    step = _outlines(axes, plot) if plot.shares else 1
    legend(axes)
    tick_whole_numbers(axes)
    label = f"{plot.axis_label}, in steps of {step}" if step > 1 else plot.axis_label
    axes.set(xlabel=label, ylabel=f"Share of {plot.population} (%)")
    axes.grid(True, axis="y")
    for players, estimate in plot.medians.items():
        median, low, high = intervals([estimate]).ravel()
        look = replace(plots.players_look(players), size=8)
        axes.plot([low, high], [0, 0], color=look.colour, linewidth=3, clip_on=False, zorder=5)
        axes.plot([median], [0], markeredgecolor="white", clip_on=False, zorder=6, **marker_style(look))


def _last_shown(values: np.ndarray, shares: np.ndarray) -> float:
    place = int(np.searchsorted(shares.cumsum(), SHOWN_SHARE))
    return values[min(place, len(values) - 1)]


def _outlines(axes: Axes, plot: plots.Distributions) -> int:
    """Draw one for each player count, and return the width of their bins."""
    groups = {}
    for players, own in grouped(plot.shares, lambda share: share[0]).items():
        _, values, shares = np.array(own).T
        groups[players] = values, shares
    lowest = min(values[0] for values, _ in groups.values())
    highest = max(_last_shown(values, shares) for values, shares in groups.values())
    step = int((highest - lowest) // MOST_BINS + 1)
    edges = np.arange(lowest - 0.5, highest + step, step)
    for players, (values, shares) in groups.items():
        heights = plots.PERCENT * np.histogram(values, edges, weights=shares)[0]
        colour = plots.players_look(players).colour
        axes.stairs(
            np.where(heights > 0, heights, np.nan), edges, color=colour, linewidth=1.6, label=f"{players} players"
        )
    return step
