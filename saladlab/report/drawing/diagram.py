"""A position as a chart."""

import math

from saladlab.analysis.wording.diagrams import Diagram
from saladlab.report.art.painting import paint
from saladlab.report.art.table import panels_of, side_by_side
from saladlab.report.canvas import MARGIN, Canvas

TALLEST = 7  # inches, unless it is for a phone


def diagram(canvas: Canvas, plot: Diagram) -> None:
    """In the number of columns that makes the cards largest."""
    width = canvas.width - 2 * MARGIN
    height = math.inf if canvas.narrow else TALLEST if canvas.grows else canvas.height
    panels = panels_of(plot, canvas.theme)
    choices = [side_by_side(panels, columns) for columns in range(2 if height == TALLEST else 1, len(panels) + 1)]
    scales = [min(width / each.width, height / each.height) for each in choices]
    drawing = choices[scales.index(max(scales))]
    canvas.make_room(max(scales) * drawing.height + MARGIN)
    paint(drawing, canvas.axes())
