"""What a chart is painted on: axes, colours and a width, within a title, a legend and a caption."""

from abc import ABC, abstractmethod
from collections.abc import Sequence
from typing import Any

import numpy as np
from matplotlib.artist import Artist
from matplotlib.axes import Axes
from matplotlib.backends.backend_agg import FigureCanvasAgg
from matplotlib.colors import to_rgba
from matplotlib.layout_engine import ConstrainedLayoutEngine

from saladlab.report.figure import Chart
from saladlab.report.lettering import LABEL_SIZE, SMALL_SIZE, height_of, width_of, wrapped
from saladlab.report.measuring import share_measurements
from saladlab.report.styles import LIGHT, Size, Theme

MARGIN = 0.12  # inches, as all lengths here are
NARROW = 5.5
LEAST_BODY = 1.5  # a chart of a set size grows, rather than leave its axes less than this
TITLE_SIZE, NARROW_TITLE_SIZE = 14, 12
LEGEND_KEY = 0.42  # a legend entry's mark and gaps
LEGEND_ROW_GAP = 0.07
LEGEND_SPACING: dict[str, Any] = {
    "borderaxespad": 0,
    "borderpad": 0.1,
    "columnspacing": 1.1,
    "handletextpad": 0.4,
    "handlelength": 1.4,
    "fontsize": LABEL_SIZE,
    "frameon": False,
}
MOST_SHRINKING = 1.7  # a chart that needs smaller print than this to fit a slide runs over it instead
BRIGHTNESS = (0.3, 0.6, 0.1)  # of red, green and blue


def is_dark(colour: Any) -> bool:
    return sum(weight * part for weight, part in zip(BRIGHTNESS, to_rgba(colour), strict=False)) < 0.5


def ink_on(colour: Any) -> str:
    """The colour of text that stands on this one."""
    return LIGHT.paper if is_dark(colour) else LIGHT.ink


class Canvas(ABC):
    grows = True  # taller, when a painter makes room

    def __init__(self, theme: Theme, width: float, height: float) -> None:
        self.theme = theme
        self.width = width
        self.height = height  # without title, legend and caption
        self.handles: Sequence[Artist] = ()

    @property
    def narrow(self) -> bool:
        """As on a phone, where panels must be stacked."""
        return self.grows and self.width < NARROW

    @property
    def dashed(self) -> dict[str, Any]:
        """The style of a line to measure against."""
        return {"color": self.theme.ink, "linestyle": "--", "linewidth": 1}

    def axes(self) -> Axes:
        return self.panels(1, 1)[0]

    @abstractmethod
    def panels(self, rows: int, columns: int, *, sharex: Any = False, sharey: Any = False, **grid: Any) -> list[Axes]:
        """Row by row. `grid` may hold `width_ratios` and `height_ratios`."""

    @abstractmethod
    def finish(self, title: str, caption: str) -> None: ...

    def make_room(self, height: float) -> None:
        """Be at least so tall, if it can."""
        if self.grows:
            self.height = max(self.height, height)

    def legend(self, axes: Axes, handles: Sequence[Artist] = ()) -> None:
        """Above the chart: these labelled marks, or whatever has a label in the axes."""
        self.handles = handles or axes.get_legend_handles_labels()[0]

    def legend_shape(self) -> tuple[list[str], int, float]:
        """Its labels, the most columns that fit, and the height that they take."""
        labels = [wrapped(handle.get_label(), self.width - 2 * MARGIN - LEGEND_KEY) for handle in self.handles]
        for count in range(len(labels), 0, -1):
            columns = [part.tolist() for part in np.array_split(labels, count)]
            width = sum(LEGEND_KEY + max(map(width_of, column)) for column in columns)
            if count == 1 or width <= self.width - 2 * MARGIN:
                heights = [sum(height_of(label) + LEGEND_ROW_GAP for label in column) for column in columns]
                return labels, count, max(heights)
        return [], 1, 0


class FigureCanvas(Canvas):
    """A figure of our own."""

    def __init__(self, theme: Theme, size: Size, height: float) -> None:
        super().__init__(theme, size.width, height)
        self.size = size
        self.grows = size.height is None or size.scales
        self.figure = Chart(figsize=(size.width, height), dpi=size.dpi)
        self.surface = FigureCanvasAgg(self.figure)

    def panels(self, rows: int, columns: int, *, sharex: Any = False, sharey: Any = False, **grid: Any) -> list[Axes]:
        self.figure.set_layout_engine("constrained")
        found = self.figure.subplots(rows, columns, sharex=sharex, sharey=sharey, squeeze=False, gridspec_kw=grid)
        return list(found.flat)

    def finish(self, title: str, caption: str) -> None:
        title_size = NARROW_TITLE_SIZE if self.narrow else TITLE_SIZE
        title = wrapped(title, self.width - 2 * MARGIN, title_size, "bold")
        caption = wrapped(caption, self.width - 2 * MARGIN, SMALL_SIZE)
        labels, columns, legend_height = self.legend_shape()
        above = height_of(title, title_size) + 1.5 * MARGIN if title else 0
        below = height_of(caption, SMALL_SIZE) + 1.5 * MARGIN if caption else 0
        width, height = self._resize(above + legend_height + below)
        self.figure.text_heights = (above, below)
        left, bottom = MARGIN / width, MARGIN / height
        self.figure.text(left, 1 - bottom, title, size=title_size, weight="bold", va="top")
        self.figure.text(left, bottom, caption, size=SMALL_SIZE, color=self.theme.quiet, va="bottom")
        if self.handles:
            corner = (left, 1 - above / height)
            self.figure.legend(
                self.handles, labels, loc="upper left", bbox_to_anchor=corner, ncols=columns, **LEGEND_SPACING
            )
        body = (height - above - legend_height - below) / height
        self._lay_out((MARGIN / 2 / width, below / height, 1 - 1.5 * MARGIN / width, body))

    def _resize(self, text_height: float) -> tuple[float, float]:
        needed = text_height + self.height
        width, height = self.size.width, self.size.height or needed
        if self.size.scales and needed > height:
            scale = needed / height if needed <= MOST_SHRINKING * height else 1
            width, height = scale * width, needed
            self.figure.set_dpi(self.size.dpi / scale)
        height = max(height, text_height + min(self.height, LEAST_BODY))
        self.figure.set_size_inches(width, height)
        return width, height

    def _lay_out(self, area: tuple[float, float, float, float]) -> None:
        """Once, as it is the slow part of saving."""
        share_measurements(self.surface.get_renderer())
        for axes in self.figure.axes:
            axes.spines[:].set_in_layout(False)  # measuring one sets out every tick, and it lies within their labels
        ConstrainedLayoutEngine(rect=area).execute(self.figure)
        self.figure.set_layout_engine(None)
        for axes in self.figure.axes:
            # The solver's last digits differ from run to run, and an SVG's ids are hashed from them.
            bounds = np.round(np.round(axes.get_position(original=True).bounds, 10), 5)
            axes.set_position(tuple(bounds))
            axes.set_in_layout(True)
