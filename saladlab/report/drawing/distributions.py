"""A histogram for each player count, each on a line of its own."""

from typing import Any

import numpy as np
from matplotlib.axes import Axes

from saladlab.analysis.entries import grouped
from saladlab.analysis.wording import plots
from saladlab.report.canvas import Canvas
from saladlab.report.drawing.marks import AXIS_ROOM, label_axes, label_lines, tick_whole_numbers
from saladlab.report.lettering import LABEL_SIZE

MOST_BINS = 80
SHOWN_SHARE = 0.995  # the rest of a long tail is left off
USUAL_SHARES = (0.1, 0.9)
LINE_HEIGHT = 0.5  # inches
FLOOR, TALLEST = 0.35, 0.75  # in lines: where a histogram stands below its name, and its height


def distributions(canvas: Canvas, plot: plots.Distributions) -> None:
    axes = canvas.axes()
    groups = {players: np.array(own).T[1:] for players, own in grouped(plot.shares, lambda share: share[0]).items()}
    room = label_lines(canvas, axes, [f"{players} players" for players in groups])
    canvas.make_room(LINE_HEIGHT * len(groups) + AXIS_ROOM)
    label_axes(canvas, axes, plot.axis_label, room=room)
    tick_whole_numbers(axes)
    axes.grid(True, axis="x")
    axes.spines["left"].set_visible(False)
    if not groups:
        return
    lowest = min(values[0] for values, _ in groups.values())
    highest = max(_reaching(values, shares, SHOWN_SHARE) for values, shares in groups.values())
    step = int((highest - lowest) // MOST_BINS + 1)
    edges = np.arange(lowest - 0.5, highest + step, step)
    for line, (players, (values, shares)) in enumerate(groups.items()):
        colour, floor = plots.players_look(players).colour, line + FLOOR
        heights = np.histogram(values, edges, weights=shares)[0]
        tops = floor - TALLEST * heights / heights.max()
        axes.fill_between(edges, floor, [*tops, floor], step="post", color=colour, linewidth=0)
        _mark_typical(canvas, axes, values, shares, floor)
    axes.margins(x=0.04)


def _reaching(values: np.ndarray, shares: np.ndarray, share: float) -> float:
    """The least value with this share at or below it."""
    place = int(np.searchsorted(shares.cumsum().round(9), share))
    return values[min(place, len(values) - 1)]


def _mark_typical(canvas: Canvas, axes: Axes, values: np.ndarray, shares: np.ndarray, floor: float) -> None:
    ink, median = canvas.theme.ink, _reaching(values, shares, 0.5)
    usual = [_reaching(values, shares, share) for share in USUAL_SHARES]
    axes.plot(usual, [floor, floor], color=ink, linewidth=2, solid_capstyle="butt")
    axes.plot([median], [floor], "o", color=ink, markeredgecolor=canvas.theme.paper, markersize=7)
    place: dict[str, Any] = {"xycoords": ("axes fraction", "data"), "textcoords": "offset points", "va": "center"}
    axes.annotate(f"{median:.0f}", (1, floor - FLOOR), (LABEL_SIZE / 2, 0), size=LABEL_SIZE, weight="bold", **place)
