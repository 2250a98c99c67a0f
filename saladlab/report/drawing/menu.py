"""Remedies as bars, each named by the rule that is read out."""

import numpy as np

from saladlab.analysis.fix.charts import RemedyBars
from saladlab.report.canvas import Canvas
from saladlab.report.drawing.marks import FAIR_BAND, intervals, label_axes, label_lines
from saladlab.report.lettering import LABEL_SIZE

LABELS_SHARE = 0.55  # of the chart's width
HEADROOM = 1.15


def remedy_bars(canvas: Canvas, plot: RemedyBars) -> None:
    axes = canvas.axes()
    values, lows, highs = intervals([bar.value for bar in plot.bars], plot.scale)
    places, ends = np.arange(len(values)), np.fmax(values, highs)
    room = label_lines(canvas, axes, [bar.label for bar in plot.bars], LABELS_SHARE)
    axes.barh(places, values, 0.6, color=[bar.colour for bar in plot.bars], zorder=2)
    axes.hlines(places, lows, highs, color=canvas.theme.ink, linewidth=1.3, zorder=3)
    for place in places[np.isfinite(values)]:
        number = f"{values[place]:.{plot.digits}f}"
        axes.annotate(number, (ends[place], place), (4, 0), textcoords="offset points", va="center", size=LABEL_SIZE)
    wanted = plot.scale * np.array(plot.wanted)
    marks = np.array([0, *values, *ends, *wanted])
    marks = marks[np.isfinite(marks)]
    limits = HEADROOM * marks.min(), HEADROOM * marks.max() or 1
    axes.axvspan(*wanted.clip(*limits), **FAIR_BAND)
    axes.set_xlim(limits)
    axes.grid(True, axis="x")
    label_axes(canvas, axes, plot.axis_label, room=room)
