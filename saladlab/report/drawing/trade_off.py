"""One goal against another, with the rules of each mark in the legend."""

from dataclasses import replace

import numpy as np

from saladlab.analysis.fix.goal_charts import GoalAgainstGoal, GoalAxis
from saladlab.analysis.wording.plots import GREY, Look, nth_look
from saladlab.report.canvas import Canvas
from saladlab.report.drawing.marks import FAIR_BAND, intervals, label_axes, marker_style

MARKER_SIZE = 7
MARGIN = 0.12  # of an axis's span, at each end


def _limits(axis: GoalAxis) -> tuple[float, float]:
    """Wide enough for every mark, and for the goal's ends."""
    marks = np.concatenate([intervals(axis.values, axis.scale).ravel(), axis.scale * np.array(axis.wanted)])
    marks = marks[np.isfinite(marks)]
    low, high = (marks.min(), marks.max()) if marks.size else (0, 0)
    room = MARGIN * (high - low) or 1
    return max(low - room, 0) if low > 0 else low - room, high + room


def goal_against_goal(canvas: Canvas, plot: GoalAgainstGoal) -> None:
    axes = canvas.axes()
    across, up = (intervals(axis.values, axis.scale).T for axis in (plot.across, plot.up))
    looks = [Look(GREY, "*", 2 * MARKER_SIZE), *(replace(nth_look(n), size=MARKER_SIZE) for n in range(len(across)))]
    for label, look, (x, left, right), (y, bottom, top) in zip(plot.labels, looks, across, up, strict=False):
        axes.hlines(y, left, right, color=look.colour, linewidth=1.2)
        axes.vlines(x, bottom, top, color=look.colour, linewidth=1.2)
        axes.plot(x, y, linestyle="", label=label, **marker_style(look))
    x_limits, y_limits = _limits(plot.across), _limits(plot.up)
    wanted_up = np.clip(plot.up.scale * np.array(plot.up.wanted), *y_limits)
    axes.fill_between(np.clip(plot.across.scale * np.array(plot.across.wanted), *x_limits), *wanted_up, **FAIR_BAND)
    axes.set(xlim=x_limits, ylim=y_limits)
    axes.grid(True)
    label_axes(canvas, axes, plot.across.label, plot.up.label)
    canvas.legend(axes)
