"""Painting on a user's own axes, in the user's style."""

from collections.abc import Sequence
from typing import Any

from matplotlib.axes import Axes
from matplotlib.gridspec import GridSpec
from matplotlib.text import Text
from matplotlib.transforms import offset_copy

from saladlab.report.canvas import LEGEND_ROW_GAP, LEGEND_SPACING, Canvas, is_dark
from saladlab.report.lettering import POINTS_AN_INCH, TEXT_SIZE, wrapped
from saladlab.report.styles import DARK, LIGHT

FINE_PRINT = 7  # points, for the caption


class AxesCanvas(Canvas):
    grows = False

    def __init__(self, axes: Axes, fonts: Sequence[str]) -> None:
        width, height = axes.bbox.width / axes.figure.dpi, axes.bbox.height / axes.figure.dpi
        super().__init__(DARK if is_dark(axes.get_facecolor()) else LIGHT, width, height)
        self.host, self.fonts = axes, fonts
        self.painted = [axes]
        self.columns = 1

    def panels(self, rows: int, columns: int, *, sharex: Any = False, sharey: Any = False, **grid: Any) -> list[Axes]:
        """Several take the place of the user's one."""
        if rows == columns == 1:
            return self.painted
        if cell := self.host.get_subplotspec():
            cells: Any = cell.subgridspec(rows, columns, **grid)
        else:
            left, bottom, right, top = self.host.get_position().extents
            cells = GridSpec(rows, columns, self.host.figure.figure, left, bottom, right, top, **grid)
        self.host.set_axis_off()
        self.painted = list(cells.subplots(sharex=sharex, sharey=sharey, squeeze=False).flat)
        self.columns = columns
        return self.painted

    def finish(self, title: str, caption: str) -> None:
        first, last = self.painted[0], self.painted[-self.columns]
        self._keep_text_literal()
        labelled, dpi = first.get_tightbbox() or first.bbox, first.figure.dpi
        # A layout engine may yet narrow the axes, to make room for their labels.
        self.width = max(self.width - (first.bbox.x0 - labelled.x0) / dpi, self.width / 2)
        above = max(labelled.y1 - first.bbox.y1, 0) / dpi + LEGEND_ROW_GAP
        if self.handles:
            labels, columns, height = self.legend_shape()
            raised = offset_copy(first.transAxes, first.figure.figure, y=above)
            place: dict[str, Any] = {"loc": "lower left", "bbox_to_anchor": (0, 1), "bbox_transform": raised}
            legend = first.legend(self.handles, labels, ncols=columns, **place, **LEGEND_SPACING)
            legend.set_in_layout(not title)  # which otherwise makes room for both, and widens no panel
            above += height
        title = wrapped(title, self.width, TEXT_SIZE, "bold")
        first.set_title(title, size=TEXT_SIZE, weight="bold", pad=POINTS_AN_INCH * above, x=0, ha="left")
        below: Any = ("axes fraction", last.xaxis.get_tightbbox)
        caption = wrapped(caption, self.width / self.columns, FINE_PRINT)
        last.annotate(caption, (0, 0), (0, -FINE_PRINT), below, "offset points", va="top", size=FINE_PRINT)
        self._keep_text_literal()

    def _keep_text_literal(self) -> None:
        """And give it fonts for its letters. The axes' first texts were made before any setting of ours."""
        for axes in self.painted:
            for text in axes.findobj(Text):
                families = dict.fromkeys([*text.get_fontfamily(), *self.fonts])
                text.set(parse_math=False, usetex=False, fontfamily=list(families))
