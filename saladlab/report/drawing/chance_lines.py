"""A line for each seat's chance to win, with numbered marks on some turns."""

from collections.abc import Sequence
from itertools import accumulate
from typing import Any

import numpy as np
from matplotlib.axes import Axes

from saladlab.analysis.wording import plots
from saladlab.analysis.wording.chance_lines import ChanceLines
from saladlab.report.canvas import Canvas
from saladlab.report.drawing.marks import AXIS_ROOM, label_axes, marker_style, tick_whole_numbers
from saladlab.report.lettering import SMALL_SIZE

FLAG_SIZE = 14  # points
FLAG_PITCH = 0.24  # inches
FLAG_HEIGHT = 112  # on the scale of per cent, above every line
LIMITS = (-4, 120)
DASHES = ("-", "--", "-.", ":")  # so that lines differ without colour too


def chance_lines(canvas: Canvas, plot: ChanceLines) -> None:
    axes = canvas.axes()
    chances = plots.PERCENT * np.array(plot.chances)
    for index, (label, line) in enumerate(zip(plot.labels, chances, strict=True)):
        style = marker_style(plots.nth_look(index))
        axes.plot(plot.turns, line, label=label, linestyle=DASHES[index % len(DASHES)], markevery=[-1], **style)
    _flags(canvas, axes, plot)
    axes.set_ylim(*LIMITS)
    axes.set_yticks(range(0, plots.PERCENT + 1, 25))
    axes.grid(True, axis="y")
    tick_whole_numbers(axes)
    label_axes(canvas, axes, "After turn", "Chance to win (%)")
    canvas.legend(axes)


def _flags(canvas: Canvas, axes: Axes, plot: ChanceLines) -> None:
    """In a row above the lines, each with a thread down to its turn."""
    flags = sorted(plot.flags, key=lambda flag: flag.turn)
    turns_an_inch = (plot.turns[-1] - plot.turns[0]) / (canvas.width - 2 * AXIS_ROOM)
    places = _spread([flag.turn for flag in flags], FLAG_PITCH * turns_an_inch, plot.turns[-1])
    ring: dict[str, Any] = {"marker": "o", "markersize": FLAG_SIZE, "markerfacecolor": canvas.theme.paper}
    lettering = {"size": SMALL_SIZE, "color": canvas.theme.ink, "ha": "center", "va": "center_baseline"}
    for flag, place in zip(flags, places, strict=True):
        chance = plots.PERCENT * plot.chances[flag.seat - 1][plot.turns.index(flag.turn)]
        colour = plots.nth_look(flag.seat - 1).colour
        thread = ([flag.turn, flag.turn, place], [chance, plots.PERCENT, FLAG_HEIGHT])
        axes.plot(*thread, color=colour, linewidth=0.6, markevery=[-1], **ring)
        axes.text(place, FLAG_HEIGHT, str(flag.number), lettering)


def _spread(wanted: Sequence[float], gap: float, last: float) -> list[float]:
    """Ascending places, pushed at least `gap` apart and then back from beyond `last`."""
    places = list(accumulate(wanted, lambda earlier, place: max(place, earlier + gap)))
    return [min(place, last - gap * (len(places) - 1 - index)) for index, place in enumerate(places)]
