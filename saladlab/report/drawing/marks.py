"""What several kinds of chart share."""

import math
from collections.abc import Sequence
from itertools import pairwise
from typing import Any

import numpy as np
from matplotlib.axes import Axes
from matplotlib.ticker import MaxNLocator

from saladlab.analysis.wording.plots import GREY, MOST_ROOMY_LINES, Look, Series
from saladlab.report.canvas import Canvas
from saladlab.report.lettering import LABEL_SIZE, SMALL_SIZE, TEXT_SIZE, height_of, width_of, wrapped
from saladlab.stats.intervals import Estimate

FAIR_BAND: dict[str, Any] = {"color": GREY, "alpha": 0.25, "linewidth": 0}
LABELS_SHARE = 0.45  # of a chart's width, at most
AXIS_ROOM = 0.75  # inches, for an axis's numbers and its label
LABEL_GAP = 0.04  # inches
SHORT_NAME, NARROWEST_WRAPPED, LONGEST_TURNED = 0.45, 0.7, 2.2  # inches, of the names under columns


def marker_style(look: Look) -> dict[str, Any]:
    return {"color": look.colour, "marker": look.marker, "markersize": look.size}


def intervals(estimates: Sequence[Estimate], scale: float = 1) -> np.ndarray:
    """The values, their lower bounds and their upper bounds. What is unknown or infinite is left undrawn."""
    numbers = np.array(estimates, float).reshape(-1, len(Estimate._fields)).T
    return scale * np.where(np.isfinite(numbers), numbers, np.nan)


def places_of(series: Series) -> np.ndarray:
    return np.arange(len(series.values)) if series.places is None else np.array(series.places)


def tick_whole_numbers(axes: Axes) -> None:
    axes.xaxis.set_major_locator(MaxNLocator("auto", integer=True, min_n_ticks=1, steps=[1, 2, 5, 10]))


def label_lines(canvas: Canvas, axes: Axes, labels: Sequence[object], share: float = LABELS_SHARE) -> float:
    """Name lines 0, 1, 2 and so on from the top, in full; return the inches left for the marks beside them."""
    size = SMALL_SIZE if canvas.narrow or len(labels) > MOST_ROOMY_LINES else LABEL_SIZE
    names = [wrapped(label, share * canvas.width, size) for label in labels]
    heights = [height_of(name, size) for name in names]
    pitch = max(((one + other) / 2 for one, other in pairwise([0, *heights, 0])), default=0) + LABEL_GAP
    canvas.make_room(pitch * len(names) + AXIS_ROOM)
    axes.tick_params(axis="y", left=False, length=0, labelsize=size)
    axes.set_yticks(range(len(names)), names)
    widths = [width_of(name, size) for name in names]
    widest = max(widths, default=0)
    for tick, width in zip(axes.yaxis.majorTicks[1 : len(names) - 1], widths[1:-1], strict=True):
        tick.label1.set_in_layout(width == widest)  # measuring is slow, and the others lie within these
    axes.set_ylim(len(names) - 0.4, -0.6)
    return canvas.width - widest - AXIS_ROOM / 2


def label_axes(canvas: Canvas, axes: Axes, across: str = "", up: str = "", room: float | None = None) -> None:
    """`room` is the inches under the marks, if not the usual."""
    size = LABEL_SIZE if canvas.narrow else TEXT_SIZE
    axes.set_xlabel(wrapped(across, room or canvas.width - 1.5 * AXIS_ROOM, size), size=size)
    axes.set_ylabel(wrapped(up, canvas.height - AXIS_ROOM, size), size=size)


def label_columns(canvas: Canvas, axes: Axes, labels: Sequence[object], room: float) -> int:
    """Name places 0, 1, 2 and so on across `room` inches, in full; return the step between those named."""
    size = SMALL_SIZE if canvas.narrow else LABEL_SIZE
    each = room / len(labels) - 2 * LABEL_GAP
    widest = max(width_of(str(label), size) for label in labels)
    upright = widest <= max(each, SHORT_NAME) or each >= NARROWEST_WRAPPED
    inches = max(each, SHORT_NAME) if upright else LONGEST_TURNED
    names = [wrapped(label, inches, size) for label in labels]
    wide, tall = max(width_of(name, size) for name in names), max(height_of(name, size) for name in names)
    across, down = (wide + LABEL_GAP, tall) if upright else (tall, wide)
    step = math.ceil(across * len(names) / room)
    axes.set_xticks(range(0, len(names), step), names[::step], size=size, rotation=0 if upright else 90)
    axes.set_xlim(-0.5, len(names) - 0.5)
    canvas.make_room(canvas.height + down - height_of("0", size))
    return step
