"""Bars of win share by seat."""

import math
from collections.abc import Sequence

import numpy as np
from matplotlib.axes import Axes

from saladlab.analysis.wording import plots
from saladlab.analysis.wording.plots import PERCENT
from saladlab.report.canvas import Canvas, ink_on
from saladlab.report.drawing.marks import AXIS_ROOM, FAIR_BAND, intervals, label_axes
from saladlab.report.lettering import LABEL_SIZE, SMALL_SIZE

GROUP_GAP = 1.0  # in bars
NARROWEST_BAR = 0.19  # inches, with its gap; seats that would get less go on to another row
ROOMY_BAR = 0.28
ROW_HEIGHT = 1.9
HOLDS_A_NUMBER = 0.1  # of the tallest bar


def seat_bars(canvas: Canvas, plot: plots.SeatBars) -> None:
    counts = np.array([players for players, _ in plot.seats])
    room = canvas.width - AXIS_ROOM
    rows = _even_rows(counts, room / NARROWEST_BAR if canvas.grows else math.inf)
    slots = max(_slots(counts, row) for row in rows)
    size = LABEL_SIZE if room / slots >= ROOMY_BAR else SMALL_SIZE * min(1, room / slots / NARROWEST_BAR)
    canvas.make_room(ROW_HEIGHT * len(rows))
    panels = canvas.panels(len(rows), 1, sharey=True)
    for axes, row in zip(panels, rows, strict=True):
        shown = np.isin(counts, row)
        places = _seat_axis(canvas, axes, plot, shown, size)
        if len(plot.series) == 1:
            _numbered_bars(canvas, axes, plot, shown, places, size)
        else:
            _bars_side_by_side(canvas, axes, plot, shown, places)
        middle = (places[0] + places[-1]) / 2
        axes.set_xlim(middle - slots / 2 - 0.3, middle + slots / 2 + 0.3)
        label_axes(canvas, axes, "Seat (1 goes first)" if axes is panels[-1] else "", "Win share (%)")
    panels[0].set_ylim(0)
    canvas.legend(panels[0])


def _slots(counts: np.ndarray, row: Sequence[int]) -> float:
    return np.isin(counts, row).sum() + GROUP_GAP * (len(row) - 1)


def _even_rows(counts: np.ndarray, most_slots: float) -> list[list[int]]:
    """As few as can be, and then as short."""
    longest = min(most_slots, _slots(counts, np.unique(counts).tolist()))
    options = [_rows(counts, slots) for slots in range(1, int(longest) + 1)]
    return min(options, key=len)


def _rows(counts: np.ndarray, most_slots: int) -> list[list[int]]:
    """The player counts in each row."""
    rows: list[list[int]] = [[]]
    for players in dict.fromkeys(counts.tolist()):
        if rows[-1] and _slots(counts, [*rows[-1], players]) > most_slots:
            rows.append([])
        rows[-1].append(players)
    return rows


def _seat_axis(canvas: Canvas, axes: Axes, plot: plots.SeatBars, shown: np.ndarray, size: float) -> np.ndarray:
    """Lay out seats in groups by player count, each with its fair line; return each seat's place."""
    counts, seats = np.array(plot.seats)[shown].T
    groups = list(dict.fromkeys(counts))
    places = np.array([index + GROUP_GAP * groups.index(players) for index, players in enumerate(counts)])
    middles = []
    for players in groups:
        own = places[counts == players]
        ends = [own[0] - 0.55, own[-1] + 0.55]
        if plot.margin:
            even = 1 / players
            axes.fill_between(ends, PERCENT * (even - plot.margin), PERCENT * (even + plot.margin), **FAIR_BAND)
        axes.plot(ends, [PERCENT / players] * 2, zorder=3, **canvas.dashed)
        middles.append(own.mean())
    axes.set_xticks(places, list(map(str, seats)), size=size)
    axes.xaxis.remove_overlapping_locs = False
    axes.set_xticks(middles, [f"{players} players" for players in groups], minor=True, size=size)
    axes.tick_params(axis="x", which="minor", length=0, pad=2 * size)
    axes.grid(True, axis="y")
    return places


def _bars_side_by_side(canvas: Canvas, axes: Axes, plot: plots.SeatBars, shown: np.ndarray, places: np.ndarray) -> None:
    width, middle = 0.84 / len(plot.series), (len(plot.series) - 1) / 2
    for index, series in enumerate(plot.series):
        shares, low, high = intervals(series.values, PERCENT)[:, shown]
        shifted = places + (index - middle) * width
        axes.bar(shifted, shares, width, color=series.look.colour, label=series.label)
        axes.vlines(shifted, low, high, color=canvas.theme.ink, linewidth=1.3, zorder=4)


def _numbered_bars(
    canvas: Canvas, axes: Axes, plot: plots.SeatBars, shown: np.ndarray, places: np.ndarray, size: float
) -> None:
    every_share = intervals(plot.series[0].values, PERCENT)
    shares, low, high = every_share[:, shown]
    colours = [plots.players_look(players).colour for players, _ in np.array(plot.seats)[shown]]
    axes.bar(places, shares, 0.9, color=colours)
    axes.vlines(places, low, high, color=canvas.theme.ink, linewidth=1.3, zorder=4)
    for place, share, colour in zip(places, shares, colours, strict=True):
        if np.isfinite(share):
            on_bar = share > HOLDS_A_NUMBER * np.nanmax(every_share[0])
            ink = ink_on(colour) if on_bar else canvas.theme.ink
            axes.annotate(
                f"{share:.0f}", (place, 0), (0, 3), textcoords="offset points", ha="center", size=size, color=ink
            )
