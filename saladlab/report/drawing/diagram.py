"""A position as a chart."""

import math

from saladlab.analysis.wording.diagrams import Diagram
from saladlab.report.art.painting import paint
from saladlab.report.art.table import panels_of, side_by_side
from saladlab.report.canvas import MARGIN, Canvas, FigureCanvas

TALLEST, TITLE_AND_CAPTION = 7, 1.2  # inches


def diagram(canvas: Canvas, plot: Diagram) -> None:
    """In the number of columns that makes the cards largest."""
    width, height = canvas.width - 2 * MARGIN, _most_height(canvas)
    panels = panels_of(plot, canvas.theme)
    choices = [side_by_side(panels, columns) for columns in range(1, len(panels) + 1)]
    scales = [min(width / each.width, height / each.height) for each in choices]
    drawing = choices[scales.index(max(scales))]
    canvas.make_room(max(scales) * drawing.height + MARGIN)
    paint(drawing, canvas.axes())


def _most_height(canvas: Canvas) -> float:
    if not isinstance(canvas, FigureCanvas):
        return canvas.height
    if canvas.size.height:
        return canvas.size.height - TITLE_AND_CAPTION
    return math.inf if canvas.narrow else TALLEST
