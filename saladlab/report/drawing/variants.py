"""Each variant's seats against the fair band, beside what it costs."""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import Any, Literal

import numpy as np
from matplotlib.axes import Axes
from matplotlib.lines import Line2D
from matplotlib.ticker import FuncFormatter, MaxNLocator

from saladlab.analysis.compare.charts import AXIS_HEIGHT, LINE_HEIGHT, VariantSeats
from saladlab.analysis.compare.results import Variant
from saladlab.analysis.metrics import MEAN_LENGTH, Metric
from saladlab.analysis.wording.plots import BLUE, GREY, PERCENT
from saladlab.analysis.wording.settings import variant_in_words
from saladlab.analysis.wording.speech import seat_grade
from saladlab.report.canvas import Canvas
from saladlab.report.drawing.marks import FAIR_BAND, intervals, label_axes
from saladlab.report.lettering import LABEL_SIZE, SMALL_SIZE, height_of, width_of, wrapped
from saladlab.stats.fairness import Fairness

SEATS_WIDTH = 3  # in price panels
NAME_GAP, SIDE_SHIFT, EDGE_ROOM = 0.12, 0.06, 0.4  # inches
LEAST_BANDS = 2.5  # the seats' axis shows at least so many margins on each side
FIRST_SEAT: dict[str, Any] = {"marker": "D", "markersize": 6.5, "linestyle": ""}
OTHER_SEATS: dict[str, Any] = {"marker": "o", "markersize": 4.5, "linestyle": ""}
LEAST_SHARE_REACH, LEAST_AMOUNT_REACH = 10, 25  # of a price's axis, in percent, so that a small change looks small


@dataclass(frozen=True)
class VariantBlock:
    """One variant's name and its lines, one for each player count. Places are in inches from the top."""

    name: str
    variants: Sequence[Variant]
    top: float  # of its first line, under its name

    @property
    def places(self) -> np.ndarray:
        return self.top + LINE_HEIGHT * (np.arange(len(self.variants)) + 0.5)

    @property
    def bottom(self) -> float:
        return self.top + LINE_HEIGHT * len(self.variants)


def variant_seats(canvas: Canvas, plot: VariantSeats) -> None:
    variants = [variant for own in plot.ranking for variant in own]
    labels = [_label(canvas, variant) for variant in variants]
    room = canvas.width - max(width_of(label, SMALL_SIZE) for label in labels) - EDGE_ROOM
    blocks = _blocks(plot.ranking, room)
    prices = [
        metric
        for metric in variants[0].side_effects
        if metric is MEAN_LENGTH or any(each.changes[metric.name].matters for each in variants)
    ]
    widths = [SEATS_WIDTH, *(1 for _ in prices)]
    if canvas.narrow:
        panels = named = canvas.panels(len(widths), 1)
        rooms = [room for _ in panels]
    else:
        panels = canvas.panels(1, len(widths), sharey=True, width_ratios=widths)
        named, rooms = panels[:1], [room * width / sum(widths) for width in widths]
    canvas.make_room(len(named) * (blocks[-1].bottom + AXIS_HEIGHT))
    _seats(panels[0], blocks)
    for axes, price in zip(panels[1:], prices, strict=True):
        _price(axes, blocks, price)
    axis_labels = ["Wins above or below an even share (in 100 games)", *map(_price_label, prices)]
    for axes, axis_label, inches in zip(panels, axis_labels, rooms, strict=True):
        _frame(canvas, axes, blocks)
        label_axes(canvas, axes, axis_label, room=inches)
    for axes in named:
        _name_lines(axes, blocks, labels)
    canvas.legend(panels[0], _legend_marks(canvas))


def _label(canvas: Canvas, variant: Variant) -> str:
    joiner = "\n" if canvas.narrow else " "
    verdict = seat_grade(variant.after.verdict, variant.after.grade) if variant.after.finished else "no result"
    return f"{variant.players} players:{joiner}{verdict}"


def _blocks(ranking: Sequence[Sequence[Variant]], room: float) -> list[VariantBlock]:
    blocks: list[VariantBlock] = []
    for own in ranking:
        name = wrapped(variant_in_words(own[0].name), room, LABEL_SIZE, "bold")
        above = blocks[-1].bottom if blocks else 0
        blocks.append(VariantBlock(name, own, above + height_of(name) + NAME_GAP))
    return blocks


def _lines(blocks: Sequence[VariantBlock]) -> tuple[list[Variant], np.ndarray]:
    """Every variant, and its place."""
    return [each for block in blocks for each in block.variants], np.concatenate([block.places for block in blocks])


def _seats(axes: Axes, blocks: Sequence[VariantBlock]) -> None:
    variants, places = _lines(blocks)
    margin = PERCENT * variants[0].after.margin
    for block in blocks:
        axes.fill_between([-margin, margin], block.top, block.bottom, **FAIR_BAND)
    _side(axes, [variant.before for variant in variants], places - SIDE_SHIFT, GREY)
    _side(axes, [variant.after for variant in variants], places + SIDE_SHIFT, BLUE)
    _centre(axes, LEAST_BANDS * margin, "auto")


def _side(axes: Axes, sides: Sequence[Fairness], places: np.ndarray, colour: str) -> None:
    edges = [intervals(side.shares, PERCENT) - PERCENT * side.fair_share for side in sides]
    axes.hlines(places, [low.min() for _, low, _ in edges], [high.max() for _, _, high in edges], colour, linewidth=1.2)
    others = [values[1:] for values, _, _ in edges]
    axes.plot(np.concatenate(others), places.repeat([len(each) for each in others]), color=colour, **OTHER_SEATS)
    axes.plot([values[0] for values, _, _ in edges], places, color=colour, **FIRST_SEAT)


def _price_label(metric: Metric) -> str:
    return f"More {metric.words} (in 100 games)" if metric.is_share else f"Change in {metric.words} (%)"


def _price(axes: Axes, blocks: Sequence[VariantBlock], metric: Metric) -> None:
    variants, places = _lines(blocks)
    changes = [variant.changes[metric.name] for variant in variants]
    values, low, high = intervals([change.difference for change in changes], PERCENT)
    whole = 1 if metric.is_share else np.array([change.baseline for change in changes])
    axes.barh(places, np.nan_to_num(values / whole), LINE_HEIGHT / 2, color=BLUE)
    axes.hlines(places, low / whole, high / whole, color=GREY, linewidth=1.2)
    _centre(axes, LEAST_SHARE_REACH if metric.is_share else LEAST_AMOUNT_REACH, 3)


def _centre(axes: Axes, least_reach: float, ticks: int | Literal["auto"]) -> None:
    reach = max(least_reach, *np.abs(axes.get_xlim()))
    axes.set_xlim(-reach, reach)
    axes.xaxis.set_major_locator(MaxNLocator(ticks, steps=[1, 2, 5, 10], symmetric=True))
    axes.xaxis.set_major_formatter(FuncFormatter(lambda value, _: f"{value:+g}" if value else "0"))


def _frame(canvas: Canvas, axes: Axes, blocks: Sequence[VariantBlock]) -> None:
    """Open between the blocks, where a name may run across all the panels."""
    axes.vlines(
        np.zeros(len(blocks)), [block.top for block in blocks], [block.bottom for block in blocks], **canvas.dashed
    )
    axes.set_ylim(blocks[-1].bottom + SIDE_SHIFT, 0)
    axes.patch.set_visible(False)
    axes.spines["left"].set_visible(False)
    axes.tick_params(labelsize=SMALL_SIZE, left=False)


def _name_lines(axes: Axes, blocks: Sequence[VariantBlock], labels: Sequence[str]) -> None:
    axes.set_yticks(_lines(blocks)[1], labels, size=SMALL_SIZE)
    for block in blocks:
        name = axes.text(0, block.top, block.name, transform=axes.get_yaxis_transform(), va="bottom")
        name.set(size=LABEL_SIZE, weight="bold", in_layout=False)


def _legend_marks(canvas: Canvas) -> list[Line2D]:
    return [
        Line2D([], [], color=GREY, label="Before"),
        Line2D([], [], color=BLUE, label="After"),
        Line2D([], [], color=canvas.theme.ink, label="Seat 1", **FIRST_SEAT),
        Line2D([], [], color=canvas.theme.ink, label="Other seats", **OTHER_SEATS),
    ]
