"""A figure that looks the same, and saves the same bytes, whatever matplotlib's settings are at the time."""

import io
import logging
import os
import warnings
from collections.abc import Iterator, Mapping, Sequence
from contextlib import contextmanager
from pathlib import Path
from typing import Any

import matplotlib
import matplotlib.style
from matplotlib.backend_bases import RendererBase
from matplotlib.figure import Figure

from saladlab.analysis.entries import Row
from saladlab.analysis.wording.plots import GREY
from saladlab.report.lettering import BASE_FONT, LABEL_SIZE, TEXT_SIZE
from saladlab.report.styles import LIGHT, Theme

LITERAL_TEXT = {"text.parse_math": False, "text.usetex": False}
HOUSE_STYLE = {
    "font.size": TEXT_SIZE,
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
UNSTAMPED = {"png": {"Software": None}, "svg": {"Date": None, "Creator": None}}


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
def styled(fonts: Sequence[str] = (BASE_FONT,), theme: Theme = LIGHT) -> Iterator[None]:
    """Our style over matplotlib's defaults, with nothing of the user's."""
    colours = dict.fromkeys(("text.color", "axes.labelcolor", "xtick.color", "ytick.color"), theme.ink)
    colours |= {"figure.facecolor": theme.paper, "axes.facecolor": theme.paper, "grid.color": theme.grid}
    with with_settings({}):
        matplotlib.style.use(["default", HOUSE_STYLE | LITERAL_TEXT | colours | {"font.family": list(fonts)}])
        yield


class Chart(Figure):
    """A figure that knows its finding and the rows it was drawn from."""

    finding: str = ""
    rows: Sequence[Row] = ()
    fonts: Sequence[str] = (BASE_FONT,)
    theme: Theme = LIGHT

    def draw(self, renderer: RendererBase) -> None:
        with styled(self.fonts, self.theme):  # ticks are made as late as this
            super().draw(renderer)

    def savefig(self, fname: Any, **options: Any) -> None:
        """With no date or program version in the file."""
        suffix = Path(fname).suffix.removeprefix(".") if isinstance(fname, str | os.PathLike) else ""
        if unstamped := UNSTAMPED.get((options.get("format") or suffix).lower()):
            options.setdefault("metadata", unstamped)
        with styled(self.fonts, self.theme):
            super().savefig(fname, **options)

    def as_bytes(self, kind: str) -> bytes:
        buffer = io.BytesIO()
        self.savefig(buffer, format=kind)
        return buffer.getvalue()

    def _repr_png_(self) -> bytes:
        """Notebooks call this."""
        return self.as_bytes("png")
