"""Bars of 100 games, each split among the players."""

import numpy as np
from matplotlib.patches import Patch

from saladlab.analysis.handicap.charts import SplitBars
from saladlab.analysis.wording.plots import PERCENT
from saladlab.report.canvas import Canvas, ink_on
from saladlab.report.drawing.marks import intervals, label_axes, label_lines
from saladlab.report.lettering import LABEL_SIZE

BAR = 0.66  # of a line's height
MUTED = 0.4  # the opacity of all but the chosen line
HOLDS_A_NUMBER = 0.22  # inches


def split_bars(canvas: Canvas, plot: SplitBars) -> None:
    axes = canvas.axes()
    room = label_lines(canvas, axes, plot.labels)
    starts = np.zeros(len(plot.labels))
    for series in plot.series:
        shares, colour = np.nan_to_num(intervals(series.values, PERCENT)[0]), series.look.colour
        for line, (start, share) in enumerate(zip(starts, shares, strict=True)):
            is_chosen = line == plot.chosen
            axes.barh(line, share, BAR, start, color=colour, alpha=1 if is_chosen else MUTED, edgecolor="white")
            if share / PERCENT * room >= HOLDS_A_NUMBER:
                ink = ink_on(colour) if is_chosen else canvas.theme.ink
                axes.text(start + share / 2, line, f"{share:.0f}", ha="center", va="center", size=LABEL_SIZE, color=ink)
        starts += shares
    _, low, high = intervals(plot.series[0].values, PERCENT)
    axes.hlines(np.arange(len(low)) + BAR / 3, low, high, color=canvas.theme.ink, linewidth=1.3, zorder=4)
    axes.axvline(PERCENT / len(plot.series), **canvas.dashed)
    axes.get_yticklabels()[plot.chosen].set(fontweight="bold", in_layout=True)
    axes.set_xlim(0, PERCENT)
    label_axes(canvas, axes, "Wins in 100 games", room=room)
    colours = {series.label: series.look.colour for series in plot.series}
    canvas.legend(axes, [Patch(color=colour, label=label) for label, colour in colours.items()])
