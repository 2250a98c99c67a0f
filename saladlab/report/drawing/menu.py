"""Lettered remedies by price and gap, with their words in the legend."""

from collections.abc import Sequence
from dataclasses import replace
from typing import Any

from saladlab.analysis.fix.charts import GapAgainstPrice
from saladlab.analysis.wording.plots import PERCENT, nth_look
from saladlab.report.canvas import Canvas
from saladlab.report.drawing.marks import AXIS_ROOM, FAIR_BAND, intervals, label_axes, marker_style
from saladlab.report.lettering import LABEL_SIZE, SMALL_SIZE

LETTER_ROOM = 0.14  # inches
MARKER_SIZE = 7
HEADROOM = 1.15


def _parted(places: Sequence[float], least: float) -> list[float]:
    """Each moved right just enough to stand clear of the one before."""
    parted = list(places)
    previous = -least
    for index in sorted(range(len(places)), key=places.__getitem__):
        previous = parted[index] = max(places[index], previous + least)
    return parted


def gap_against_price(canvas: Canvas, plot: GapAgainstPrice) -> None:
    axes = canvas.axes()
    prices = [point.price for point in plot.points]
    gaps, lows, highs = intervals([point.gap for point in plot.points], PERCENT)
    places = _parted(prices, LETTER_ROOM * HEADROOM * max(prices) / (canvas.width - AXIS_ROOM))
    for index, point in enumerate(plot.points):
        look = replace(nth_look(index), size=MARKER_SIZE)
        axes.vlines(places[index], lows[index], highs[index], color=look.colour, linewidth=1.4)
        axes.plot(places[index], gaps[index], linestyle="", label=point.label, **marker_style(look))
        style: dict[str, Any] = {"ha": "center", "size": LABEL_SIZE, "weight": "bold", "color": look.colour}
        axes.annotate(point.letter, (places[index], highs[index]), (0, 3), textcoords="offset points", **style)
    now = PERCENT * plot.gap_now
    axes.axhspan(0, PERCENT * plot.margin, **FAIR_BAND)
    axes.axhline(now, **canvas.dashed)
    axes.annotate("The game as it is", (0, now), (4, 3), textcoords="offset points", size=SMALL_SIZE)
    axes.set_xlim(0, HEADROOM * max(places))
    axes.set_ylim(0, HEADROOM * max(now, *highs))
    axes.grid(True, axis="y")
    label_axes(
        canvas, axes, "Price: length, shared wins, scores and things to remember", "Seat gap (percentage points)"
    )
    canvas.legend(axes)
