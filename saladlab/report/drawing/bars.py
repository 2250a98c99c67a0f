"""Numbered bars: of win share by seat, and of any figure by player count."""

import math
from collections.abc import Sequence

import numpy as np
from matplotlib.axes import Axes

from saladlab.analysis.wording import plots
from saladlab.analysis.wording.plots import PERCENT
from saladlab.report.canvas import Canvas, ink_on
from saladlab.report.drawing.marks import AXIS_ROOM, FAIR_BAND, intervals, label_axes
from saladlab.report.lettering import LABEL_SIZE, SMALL_SIZE, width_of

GROUP_GAP = 1.0  # in bars
NARROWEST_BAR = 0.19  # inches, with its gap; seats that would get less go on to another row
NARROWEST_IN_A_GROUP, NARROWEST_NUMBERED = 0.15, 0.1  # inches
ROOMY_BAR = 0.28
FEWEST_TABLE_SLOTS = 3  # so that a lone group is not as wide as the page
SMALL_FIGURE = 10  # if the tallest bar is less, numbers have a decimal
ROW_HEIGHT = 1.9
HOLDS_A_NUMBER = 0.1  # of the tallest bar


def seat_bars(canvas: Canvas, plot: plots.SeatBars) -> None:
    counts = np.array([players for players, _ in plot.seats])
    room = canvas.width - AXIS_ROOM
    narrowest = max(NARROWEST_BAR, NARROWEST_IN_A_GROUP * len(plot.series))
    rows = _even_rows(counts, room / narrowest if canvas.grows else math.inf)
    slots = max(_slots(counts, row) for row in rows)
    size = LABEL_SIZE if room / slots >= ROOMY_BAR else SMALL_SIZE * min(1, room / slots / NARROWEST_BAR)
    canvas.make_room(ROW_HEIGHT * len(rows))
    panels = canvas.panels(len(rows), 1, sharey=True)
    for axes, row in zip(panels, rows, strict=True):
        shown = np.isin(counts, row)
        places = _seat_axis(canvas, axes, plot, shown, size)
        if len(plot.series) == 1:
            _numbered_bars(canvas, axes, plot, shown, places, room / slots)
        else:
            figures = np.array([intervals(series.values, PERCENT)[:, shown] for series in plot.series])
            _bars_side_by_side(canvas, axes, figures, plot.series, places, room / (slots + 1))
        middle = (places[0] + places[-1]) / 2
        axes.set_xlim(middle - slots / 2 - 0.3, middle + slots / 2 + 0.3)
        label_axes(canvas, axes, "Seat (1 goes first)" if axes is panels[-1] else "", "Games won in 100")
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


def _bars_side_by_side(
    canvas: Canvas, axes: Axes, figures: np.ndarray, series: Sequence[plots.Series], places: np.ndarray, inches: float
) -> None:
    """`figures` are each series' `intervals`, and `inches` is the distance between two places."""
    width, middle = 0.84 / len(series), (len(series) - 1) / 2
    tallest = np.nan_to_num(figures[:, 0]).max()
    for index, (own, (values, low, high)) in enumerate(zip(series, figures, strict=True)):
        shifted = places + (index - middle) * width
        axes.bar(shifted, values, width, color=own.look.colour, label=own.label)
        axes.vlines(shifted, low, high, color=canvas.theme.ink, linewidth=1.3, zorder=4)
        _numbers(canvas, axes, shifted, values, [own.look.colour] * len(values), tallest, width * inches)


def _numbered_bars(
    canvas: Canvas, axes: Axes, plot: plots.SeatBars, shown: np.ndarray, places: np.ndarray, inches: float
) -> None:
    every_share = intervals(plot.series[0].values, PERCENT)
    shares, low, high = every_share[:, shown]
    colours = [plots.players_look(players).colour for players, _ in np.array(plot.seats)[shown]]
    axes.bar(places, shares, 0.9, color=colours)
    axes.vlines(places, low, high, color=canvas.theme.ink, linewidth=1.3, zorder=4)
    _numbers(canvas, axes, places, shares, colours, np.nan_to_num(every_share[0]).max(), inches)


def _numbers(
    canvas: Canvas,
    axes: Axes,
    places: np.ndarray,
    values: np.ndarray,
    colours: Sequence[str],
    tallest: float,
    inches: float,
) -> None:
    """At the foot of each bar, which is so many inches wide. They are turned to fit, or else left out."""
    texts = [f"{value:.{1 if tallest < SMALL_FIGURE else 0}f}" for value in values]
    sizes = [size for size in (LABEL_SIZE, SMALL_SIZE) if max(width_of(text, size) for text in texts) <= inches]
    if not sizes and inches < NARROWEST_NUMBERED:
        return
    for place, value, text, colour in zip(places, values, texts, colours, strict=True):
        if np.isfinite(value):
            ink = ink_on(colour) if value > HOLDS_A_NUMBER * tallest else canvas.theme.ink
            label = axes.annotate(text, (place, 0), (0, 3), textcoords="offset points", ha="center", va="bottom")
            label.set(size=sizes[0] if sizes else SMALL_SIZE, color=ink, rotation=0 if sizes else 90, zorder=5)
            label.set_in_layout(False)


def table_bars(canvas: Canvas, plot: plots.TableBars) -> None:
    axes, places = canvas.axes(), np.arange(len(plot.counts))
    slots = max(len(places), FEWEST_TABLE_SLOTS)
    for place, level in zip(places, plot.levels, strict=False):
        ends = [place - 0.47, place + 0.47]
        if plot.margin:
            axes.fill_between(ends, plot.scale * (level - plot.margin), plot.scale * (level + plot.margin), **FAIR_BAND)
        axes.plot(ends, [plot.scale * level] * 2, zorder=3, **canvas.dashed)
    figures = np.array([intervals(series.values, plot.scale) for series in plot.series])
    _bars_side_by_side(canvas, axes, figures, plot.series, places, (canvas.width - AXIS_ROOM) / slots)
    axes.set_xticks(places, list(map(str, plot.counts)))
    axes.set_xlim(places.mean() - slots / 2, places.mean() + slots / 2)
    axes.grid(True, axis="y")
    label_axes(canvas, axes, "Players", plot.y_label)
    canvas.legend(axes)
