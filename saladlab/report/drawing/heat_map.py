"""A grid of coloured cells."""

import math
from typing import Any

import numpy as np
from matplotlib.axes import Axes
from matplotlib.cm import ScalarMappable

from saladlab.analysis.wording import plots
from saladlab.report.canvas import Canvas, ink_on
from saladlab.report.drawing.marks import AXIS_ROOM, label_axes, label_columns, label_lines
from saladlab.report.lettering import SMALL_SIZE, width_of, wrapped

LABELS_SHARE = 0.3
SCALE_ROOM = 1.0  # inches


def heat_map(canvas: Canvas, plot: plots.HeatMap) -> None:
    axes, values = canvas.axes(), np.array(plot.values, float)
    colours: dict[str, Any] = {"cmap": "PuOr", "vmin": 0, "vmax": 100} if plot.even_at_half else {"cmap": "cividis"}
    cells = axes.pcolormesh(np.arange(len(plot.columns) + 1) - 0.5, np.arange(len(values) + 1) - 0.5, values, **colours)
    down = math.ceil(len(plot.lines) / plots.MOST_ROOMY_LINES)
    room = label_lines(canvas, axes, plot.lines[::down], LABELS_SHARE) - AXIS_ROOM / 2
    axes.set_yticks(range(0, len(values), down), [label.get_text() for label in axes.get_yticklabels()])
    axes.set_ylim(len(values) - 0.5, -0.5)
    if canvas.narrow:
        canvas.make_room(canvas.height + SCALE_ROOM)
        scale = axes.figure.colorbar(cells, ax=axes, location="top")
        scale.set_label(wrapped(plot.unit, room))
    else:
        room -= SCALE_ROOM
        axes.figure.colorbar(cells, ax=axes, label=wrapped(plot.unit, canvas.height - AXIS_ROOM))
    label_axes(canvas, axes, plot.x_label, plot.y_label, room)
    label_columns(canvas, axes, plot.columns, room)
    if down == 1 and room / len(plot.columns) > max(width_of(_text(value), SMALL_SIZE) for value in values.flat):
        _write_values(canvas, axes, cells, values)


def _text(value: float) -> str:
    if not np.isfinite(value):
        return "–"
    return f"{value:.1f}" if abs(value) < 100 else f"{value:.0f}"


def _write_values(canvas: Canvas, axes: Axes, cells: ScalarMappable, values: np.ndarray) -> None:
    for (line, column), value in np.ndenumerate(values):
        ink = ink_on(cells.cmap(cells.norm(value))) if np.isfinite(value) else canvas.theme.ink
        axes.text(column, line, _text(value), ha="center", va="center", size=SMALL_SIZE, color=ink, in_layout=False)
