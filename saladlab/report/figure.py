"""A figure that looks the same, and saves the same bytes, whatever matplotlib's settings are at the time."""

import io
import logging
import os
import warnings
from collections.abc import Iterator, Mapping, Sequence
from contextlib import contextmanager, nullcontext
from pathlib import Path
from typing import Any

import matplotlib
import matplotlib.style
from matplotlib.backend_bases import RendererBase
from matplotlib.figure import Figure

from saladlab.analysis.entries import Row
from saladlab.analysis.wording.plots import GREY
from saladlab.report.lettering import BASE_FONT, LABEL_SIZE, TEXT_SIZE
from saladlab.report.measuring import share_measurements
from saladlab.report.styles import LIGHT, Theme

LITERAL_TEXT = {"text.parse_math": False, "text.usetex": False}
HOUSE_STYLE = {
    "font.size": TEXT_SIZE,
    "font.sans-serif": [BASE_FONT],
    "text.hinting": "no_hinting",  # quicker, and letters are as wide in the PNG as in the SVG
    "axes.spines.top": False,
    "axes.spines.right": False,
    "axes.edgecolor": GREY,
    "axes.axisbelow": True,
    "axes.formatter.useoffset": False,
    "legend.frameon": False,
    "legend.fontsize": LABEL_SIZE,
    "svg.fonttype": "none",
    "svg.hashsalt": "saladlab",
}
SAVING: dict[str, dict[str, Any]] = {
    "png": {"metadata": {"Software": None}, "pil_kwargs": {"compress_level": 3}},  # no larger, in half the time
    "svg": {"metadata": {"Date": None, "Creator": None}},
}


@contextmanager
def with_settings(settings: Mapping[Any, Any]) -> Iterator[None]:
    """A letter that no font has is a box in the PNG, and is left to the viewer in the SVG."""
    log = logging.getLogger("matplotlib.font_manager")
    level = log.level
    log.setLevel(logging.ERROR)
    try:
        with matplotlib.rc_context(dict(settings)), warnings.catch_warnings():
            warnings.filterwarnings("ignore", message="Glyph|Matplotlib currently does not support")
            yield
    finally:
        log.setLevel(level)


@contextmanager
def styled(fonts: Sequence[str] = (), theme: Theme = LIGHT) -> Iterator[None]:
    """Our style over matplotlib's defaults, with nothing of the user's."""
    colours = dict.fromkeys(("text.color", "axes.labelcolor", "xtick.color", "ytick.color"), theme.ink)
    colours |= {"figure.facecolor": theme.paper, "axes.facecolor": theme.paper, "grid.color": theme.grid}
    families = [BASE_FONT, *fonts, "sans-serif"] if fonts else ["sans-serif"]
    with with_settings({}):
        matplotlib.style.use(["default", HOUSE_STYLE | LITERAL_TEXT | colours | {"font.family": families}])
        yield


class Chart(Figure):
    """A figure that knows its finding and the rows it was drawn from."""

    finding: str = ""
    rows: Sequence[Row] = ()
    fonts: Sequence[str] = ()  # besides the usual one
    theme: Theme = LIGHT
    text_heights: tuple[float, float] = (0, 0)  # in inches: of the title above and the caption below
    _is_styled = False

    @contextmanager
    def in_style(self) -> Iterator[None]:
        """Setting the style is slow, so it is not set again within itself."""
        was_styled, self._is_styled = self._is_styled, True
        try:
            with nullcontext() if was_styled else styled(self.fonts, self.theme):
                yield
        finally:
            self._is_styled = was_styled

    def draw(self, renderer: RendererBase) -> None:
        share_measurements(renderer)
        with self.in_style():  # ticks are made as late as this
            super().draw(renderer)

    def savefig(self, fname: Any, **options: Any) -> None:
        """With no date or program version in the file."""
        suffix = Path(fname).suffix.removeprefix(".") if isinstance(fname, str | os.PathLike) else ""
        usual = SAVING.get((options.get("format") or suffix).lower(), {})
        with self.in_style():
            super().savefig(fname, **(usual | options))

    def hold_still(self) -> None:
        """Settle the axis labels, so that each saving need not measure every tick's label twice more."""
        with self.in_style():
            for axes in self.axes:
                if axes.get_box_aspect():  # a colour bar, which is narrowed only as it is drawn
                    continue
                for axis in (axes.xaxis, axes.yaxis):
                    axis.get_tightbbox()  # which moves the label clear of the ticks that the layout left it
                    place = axis.label.get_transform().transform(axis.label.get_position())
                    axis.set_label_coords(*axes.transAxes.inverted().transform(place))
                    for tick in (*axis.majorTicks, *axis.minorTicks):
                        tick.label1.set_in_layout(False)

    def as_bytes(self, kind: str) -> bytes:
        buffer = io.BytesIO()
        self.savefig(buffer, format=kind)
        return buffer.getvalue()

    def _repr_png_(self) -> bytes:
        """Notebooks call this."""
        return self.as_bytes("png")
