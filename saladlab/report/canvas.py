"""The frame that every chart shares: a title that states the finding, a caption, fonts and colours."""

import io
import logging
import warnings
from collections.abc import Iterator, Sequence
from contextlib import contextmanager, suppress
from functools import cache
from typing import Any

import matplotlib
from matplotlib import font_manager
from matplotlib.backends.backend_agg import FigureCanvasAgg, RendererAgg
from matplotlib.figure import Figure
from matplotlib.ft2font import FT2Font
from matplotlib.text import Text

from saladlab.analysis.answer import Answer
from saladlab.analysis.entries import Row, rows_of
from saladlab.analysis.wording.plots import GREY, INK, PALE, Plot
from saladlab.words import printable

WIDTH, MARGIN, DPI = 9.0, 0.2, 130
TITLE_SIZE, CAPTION_SIZE = 14, 9
BASE_FONT = "DejaVu Sans"
STYLE: dict[Any, Any] = {
    "font.size": 11, "text.parse_math": False, "text.usetex": False, "text.color": INK,
    "axes.spines.top": False, "axes.spines.right": False, "axes.edgecolor": GREY, "axes.axisbelow": True,
    "axes.formatter.useoffset": False, "axes.formatter.use_mathtext": False, "grid.color": PALE,
    "legend.frameon": False, "legend.fontsize": 10, "svg.fonttype": "none", "svg.hashsalt": "saladlab",
}  # fmt: skip


class Chart(Figure):
    """A figure that knows its finding and the rows it was drawn from."""

    finding: str
    rows: Sequence[Row]


@cache
def fonts_for(letters: frozenset[str]) -> tuple[str, ...]:
    """The usual font, then any installed ones that have the letters it lacks."""
    missing = set(map(ord, letters)) - set(FT2Font(font_manager.findfont(BASE_FONT)).get_charmap())
    fonts = [BASE_FONT]
    for path in sorted(font_manager.findSystemFonts() if missing else (), key=lambda path: ("Bold" in path, path)):
        with suppress(RuntimeError, OSError):
            font = FT2Font(path)
            if missing and font.scalable and (found := missing & set(font.get_charmap())):
                font_manager.fontManager.addfont(path)
                fonts.append(font.family_name)
                missing -= found
    return (*fonts, "sans-serif")


@contextmanager
def styled(fonts: Sequence[str] = (BASE_FONT,)) -> Iterator[None]:
    """A letter that no font has is a box in the PNG, and is left to the viewer in the SVG."""
    logging.getLogger("matplotlib.font_manager").setLevel(logging.ERROR)
    with matplotlib.rc_context(STYLE | {"font.family": list(fonts)}), warnings.catch_warnings():
        warnings.filterwarnings("ignore", message="Glyph|Matplotlib currently does not support")
        yield


def fonts_of(answer: Answer) -> tuple[str, ...]:
    """Fonts for every letter that a chart of this answer could show."""
    cells = [value for rows in answer.rows.values() for row in rows for value in row.values()]
    unusual = "".join(text for text in (answer.basis, *cells) if isinstance(text, str) and not text.isascii())
    return fonts_for(frozenset(filter(str.isprintable, unusual)))


def _inches(text: str, size: float, weight: str = "normal") -> float:
    font = font_manager.FontProperties(size=size, weight=weight)
    return RendererAgg(1, 1, DPI).get_text_width_height_descent(text, font, False)[0] / DPI


def _fitting(text: str, inches: float, size: float, weight: str = "normal") -> int:
    """How many of the first letters fit."""
    count = min(len(text), 400)
    while count > 1 and (width := _inches(text[:count], size, weight)) > inches:
        count = min(count - 1, max(int(count * inches / width) + 1, 1))
    return count


def clipped(text: object, inches: float, size: float = 11) -> str:
    words = printable(str(text)).replace("\n", " ")
    if len(words) * size / 72 < inches:
        return words
    count = _fitting(words, inches, size)
    return words if count == len(words) else words[: max(count - 2, 1)] + "…"


def wrapped(text: str, size: float, weight: str = "normal", inches: float = WIDTH - 2 * MARGIN) -> str:
    rest, lines = printable(text).replace("\n", " "), []
    while rest:
        count = _fitting(rest, inches, size, weight)
        space = rest.rfind(" ", 0, count + 1)
        count = space if count < len(rest) and space > count // 2 else count
        lines.append(rest[:count])
        rest = rest[count:].lstrip()
    return "\n".join(lines)


def new_chart(answer: Answer, plot: Plot) -> Chart:
    """An empty figure, between the plot's title and its caption."""
    title = wrapped(plot.finding, TITLE_SIZE, "bold")
    caption = wrapped(f"{plot.key} {answer.basis}", CAPTION_SIZE)
    above = MARGIN + (title.count("\n") + 1) * TITLE_SIZE * 1.3 / 72
    below = MARGIN + (caption.count("\n") + 1) * CAPTION_SIZE * 1.3 / 72
    total = above + plot.height + below
    figure = Chart(figsize=(WIDTH, total), dpi=DPI, facecolor="white")
    FigureCanvasAgg(figure)
    figure.finding, figure.rows = printable(plot.finding), rows_of(plot.entries)
    figure.set_layout_engine("constrained", rect=(0.01, below / total, 0.97, plot.height / total))
    figure.text(MARGIN / WIDTH, 1 - 0.12 / total, title, size=TITLE_SIZE, weight="bold", va="top")
    figure.text(MARGIN / WIDTH, 0.1 / total, caption, size=CAPTION_SIZE, color="#555555", va="bottom")
    return figure


def render(figure: Figure) -> dict[str, bytes]:
    """As PNG and SVG, with no date or program version in either."""
    files = {}
    with styled(figure.findobj(Text)[0].get_fontfamily()):
        for kind, metadata in (("png", {"Software": None}), ("svg", {"Date": None, "Creator": None})):
            buffer = io.BytesIO()
            figure.savefig(buffer, format=kind, dpi=DPI, metadata=metadata)
            figure.set_layout_engine("none")  # laying out is the slow part, and once is enough
            files[kind] = buffer.getvalue()
    return files
