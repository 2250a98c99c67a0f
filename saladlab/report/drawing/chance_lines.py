"""A line for each seat's chance to win, with numbered marks on some turns."""

import numpy as np

from saladlab.analysis.wording import plots
from saladlab.analysis.wording.chance_lines import ChanceLines
from saladlab.report.canvas import Canvas
from saladlab.report.drawing.marks import label_axes, marker_style, tick_whole_numbers
from saladlab.report.lettering import SMALL_SIZE

FLAG_SIZE = 14  # points
HEADROOM = 5  # per cent, so that a flag at either end shows whole
DASHES = ("-", "--", "-.", ":")  # so that lines differ without colour too


def chance_lines(canvas: Canvas, plot: ChanceLines) -> None:
    axes = canvas.axes()
    chances = plots.PERCENT * np.array(plot.chances)
    for index, (label, line) in enumerate(zip(plot.labels, chances, strict=True)):
        style = marker_style(plots.nth_look(index))
        axes.plot(plot.turns, line, label=label, linestyle=DASHES[index % len(DASHES)], markevery=[-1], **style)
    for flag in plot.flags:
        place = (flag.turn, chances[flag.seat - 1, plot.turns.index(flag.turn)])
        ring = plots.nth_look(flag.seat - 1).colour
        axes.plot(*place, "o", markersize=FLAG_SIZE, markerfacecolor=canvas.theme.paper, markeredgecolor=ring)
        axes.text(*place, str(flag.number), size=SMALL_SIZE, color=canvas.theme.ink, ha="center", va="center_baseline")
    axes.set_ylim(-HEADROOM, plots.PERCENT + HEADROOM)
    axes.grid(True, axis="y")
    tick_whole_numbers(axes)
    label_axes(canvas, axes, "After turn", "Chance to win (%)")
    canvas.legend(axes)
