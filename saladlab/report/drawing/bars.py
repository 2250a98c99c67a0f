"""Bars of win share by seat."""

import numpy as np
from matplotlib.axes import Axes

from saladlab.analysis.wording import plots
from saladlab.analysis.wording.plots import BLUE, GREEN, GREY, INK, PERCENT, RED
from saladlab.report.canvas import Chart, clipped
from saladlab.report.drawing.marks import FAIR_BAND, intervals, legend

GROUP_GAP = 1.2  # in bars
MOST_ROOMY_BARS = 22
DARK_COLOURS = (BLUE, GREEN, RED, GREY)
HOLDS_A_NUMBER = 0.07  # of the tallest bar


def seat_bars(figure: Chart, plot: plots.SeatBars) -> None:
    axes = figure.subplots()
    places = _seat_axis(axes, plot)
    if len(plot.series) == 1:
        _numbered_bars(axes, plot, places)
    else:
        _bars_side_by_side(axes, plot, places)
    axes.set_ylim(0)
    legend(axes)


def _seat_axis(axes: Axes, plot: plots.SeatBars) -> np.ndarray:
    """Lay out seats in groups by player count, each with its fair line; return each seat's place."""
    counts = [players for players, _ in plot.seats]
    groups = list(dict.fromkeys(counts))
    places = np.array([index + GROUP_GAP * groups.index(players) for index, players in enumerate(counts)])
    crowded = len(places) > MOST_ROOMY_BARS
    for players in groups:
        own = places[np.equal(counts, players)]
        ends = [own[0] - 0.55, own[-1] + 0.55]
        if plot.margin:
            even = 1 / players
            axes.fill_between(ends, PERCENT * (even - plot.margin), PERCENT * (even + plot.margin), **FAIR_BAND)
        axes.plot(ends, [PERCENT / players] * 2, color=INK, linestyle="--", linewidth=1.1, zorder=3)
        axes.annotate(
            f"{players} players",
            (own.mean(), 0),
            (0, -22),
            xycoords=("data", "axes fraction"),
            textcoords="offset points",
            ha="center",
            va="top",
            size=8 if crowded else 10,
        )
    axes.set_xticks(places, [str(seat) for _, seat in plot.seats], size=9 if crowded else 11)
    axes.set_xlabel("Seat (1 goes first)", labelpad=22)
    axes.set_ylabel("Win share (%)")
    axes.grid(True, axis="y")
    return places


def _bars_side_by_side(axes: Axes, plot: plots.SeatBars, places: np.ndarray) -> None:
    width, middle = 0.84 / len(plot.series), (len(plot.series) - 1) / 2
    for index, series in enumerate(plot.series):
        shares, low, high = intervals(series.values, PERCENT)
        shifted = places + (index - middle) * width
        axes.bar(shifted, shares, width, color=series.look.colour, label=clipped(series.label, 3.2))
        axes.vlines(shifted, low, high, color=INK, linewidth=1.3, zorder=4)


def _bar_colour(players: int) -> str:
    colour = plots.players_look(players).colour
    return GREY if colour == INK else colour  # which would hide the whisker


def _numbered_bars(axes: Axes, plot: plots.SeatBars, places: np.ndarray) -> None:
    shares, low, high = intervals(plot.series[0].values, PERCENT)
    colours = [_bar_colour(players) for players, _ in plot.seats]
    axes.bar(places, shares, 0.8, color=colours)
    axes.vlines(places, low, high, color=INK, linewidth=1.3, zorder=4)
    size = 7.5 if len(places) > MOST_ROOMY_BARS else 10
    for place, share, colour in zip(places, shares, colours, strict=True):
        if np.isfinite(share):
            on_dark = colour in DARK_COLOURS and share > HOLDS_A_NUMBER * np.nanmax(shares)
            ink = "white" if on_dark else INK
            axes.annotate(
                f"{share:.0f}", (place, 0), (0, 3), textcoords="offset points", ha="center", size=size, color=ink
            )
