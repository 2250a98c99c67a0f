"""A grid of values around zero, by name and player count."""

import numpy as np
from matplotlib.colors import LinearSegmentedColormap

from saladlab.analysis.wording import plots
from saladlab.analysis.wording.value_map import ValueMap
from saladlab.report.canvas import Canvas, ink_on
from saladlab.report.drawing.marks import label_axes, label_columns, label_lines
from saladlab.report.lettering import SMALL_SIZE, width_of

LABELS_SHARE, NARROW_LABELS_SHARE = 0.45, 0.35
WIDEST_FIGURE = "+00.0"


def value_map(canvas: Canvas, plot: ValueMap) -> None:
    axes, values = canvas.axes(), np.array(plot.values, float)
    colours = LinearSegmentedColormap.from_list("values", [plots.BLUE, canvas.theme.paper, plots.RED])
    edges = [np.arange(size + 1) - 0.5 for size in reversed(values.shape)]
    cells = axes.pcolormesh(*edges, values, cmap=colours, vmin=-plot.deepest, vmax=plot.deepest)
    room = label_lines(canvas, axes, plot.lines, NARROW_LABELS_SHARE if canvas.narrow else LABELS_SHARE)
    label_columns(canvas, axes, plot.players, room)
    label_axes(canvas, axes, "Players", room=room)
    axes.set_ylim(len(values) - 0.5, -0.5)
    decimals = 1 if room / len(plot.players) > width_of(WIDEST_FIGURE, SMALL_SIZE, "bold") else 0
    for (line, column), value in np.ndenumerate(values):
        known = np.isfinite(value)
        axes.text(
            column,
            line,
            f"{value:+z.{decimals}f}" if known else "–",
            color=ink_on(colours(cells.norm(value))) if known else canvas.theme.ink,
            weight="bold" if plot.stressed[line][column] else "normal",
            size=SMALL_SIZE,
            ha="center",
            va="center",
            in_layout=False,
        )
