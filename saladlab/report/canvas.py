"""The frame that every chart shares: a title that states the finding, a caption, fonts and colours."""

import io
import logging
import warnings
from collections.abc import Callable, Iterator, Sequence
from contextlib import contextmanager, suppress
from functools import cache, wraps
from typing import Any, Concatenate, ParamSpec

import matplotlib
import numpy as np
from matplotlib import font_manager
from matplotlib.axes import Axes
from matplotlib.backends.backend_agg import FigureCanvasAgg, RendererAgg
from matplotlib.figure import Figure
from matplotlib.ft2font import FT2Font
from matplotlib.text import Text

from saladlab.analysis.answer import Answer, Row
from saladlab.words import printable

# Okabe and Ito's colour-blind-safe palette. A player count has the same colour and marker everywhere.
BLUE, ORANGE, GREEN, RED, PINK, SKY = "#0072B2", "#E69F00", "#009E73", "#D55E00", "#CC79A7", "#56B4E9"
INK, GREY, PALE = "#222222", "#767676", "#E4E4E4"
SERIES = (BLUE, ORANGE, GREEN, RED, PINK, SKY, INK)
MARKERS = "os^DvPX"
WIDTH, MARGIN, DPI = 9.0, 0.2, 130
TITLE_SIZE, CAPTION_SIZE = 14, 9
BASE_FONT = "DejaVu Sans"
STYLE: dict[Any, Any] = {
    "font.size": 11, "text.parse_math": False, "text.usetex": False, "text.color": INK,
    "axes.spines.top": False, "axes.spines.right": False, "axes.edgecolor": GREY, "axes.axisbelow": True,
    "axes.formatter.useoffset": False, "axes.formatter.use_mathtext": False, "grid.color": PALE,
    "legend.frameon": False, "legend.fontsize": 10, "svg.fonttype": "none", "svg.hashsalt": "saladlab",
}  # fmt: skip
Arguments = ParamSpec("Arguments")


class Chart(Figure):
    """A figure that knows its finding and the rows it was drawn from."""

    finding: str
    rows: Sequence[Row]


def series_style(index: int) -> dict[str, Any]:
    return {"color": SERIES[index % len(SERIES)], "marker": MARKERS[index % len(MARKERS)]}


def player_style(players: int) -> dict[str, Any]:
    return series_style(players - 2)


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


def chart(draw: Callable[Concatenate[Answer, Arguments], Chart]) -> Callable[Concatenate[Answer, Arguments], Chart]:
    @wraps(draw)
    def draw_styled(answer: Answer, /, *arguments: Arguments.args, **options: Arguments.kwargs) -> Chart:
        texts = [answer.basis, *(value for rows in answer.rows.values() for row in rows for value in row.values())]
        letters = frozenset("".join(text for text in texts if isinstance(text, str) and not text.isascii()))
        with styled(fonts_for(frozenset(filter(str.isprintable, letters)))):
            return draw(answer, *arguments, **options)

    return draw_styled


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


def new_chart(
    answer: Answer, finding: str, rows: Sequence[Row], key: str, height: float = 3.8, panels: int = 1
) -> tuple[Chart, list[Axes]]:
    """`key` says what the marks mean; `height` is that of the plot alone, in inches."""
    title = wrapped(finding, TITLE_SIZE, "bold")
    caption = wrapped(f"{key} {answer.basis}", CAPTION_SIZE)
    above = MARGIN + (title.count("\n") + 1) * TITLE_SIZE * 1.3 / 72
    below = MARGIN + (caption.count("\n") + 1) * CAPTION_SIZE * 1.3 / 72
    total = above + height + below
    figure = Chart(figsize=(WIDTH, total), dpi=DPI, facecolor="white")
    FigureCanvasAgg(figure)
    figure.finding, figure.rows = printable(finding), rows
    figure.set_layout_engine("constrained", rect=(0.01, below / total, 0.97, height / total))
    figure.text(MARGIN / WIDTH, 1 - 0.12 / total, title, size=TITLE_SIZE, weight="bold", va="top")
    figure.text(MARGIN / WIDTH, 0.1 / total, caption, size=CAPTION_SIZE, color="#555555", va="bottom")
    return figure, list(figure.subplots(1, panels, sharey=True, squeeze=False)[0])


def legend(axes: Axes, columns: int = 7) -> None:
    handles, labels = axes.get_legend_handles_labels()
    axes.legend(
        handles,
        labels,
        loc="lower left",
        bbox_to_anchor=(0, 1),
        ncols=columns,
        borderaxespad=0.2,
        columnspacing=1.1,
        handletextpad=0.4,
        handlelength=1.4,
    )


def interval(rows: Sequence[Row], column: str, scale: float = 1) -> tuple[np.ndarray, np.ndarray, np.ndarray]:
    """A column and its bounds; what is unknown or infinite is left undrawn."""

    def values(*keys: str) -> np.ndarray:
        numbers = np.array([next((row[key] for key in keys if key in row), None) for row in rows], float)
        return scale * np.where(np.isfinite(numbers), numbers, np.nan)

    return values(column), values(f"{column}_low", "low"), values(f"{column}_high", "high")


def label_rows(axes: Axes, labels: Sequence[object], size: float = 10, inches: float = 4.2) -> None:
    axes.set_yticks(range(len(labels)), [clipped(label, inches, size) for label in labels], size=size)
    axes.set_ylim(len(labels) - 0.4, -0.6)
    axes.tick_params(axis="y", length=0)


def dots(axes: Axes, rows: Sequence[Row], column: str, scale: float = 1, places: Any = None, **style: Any) -> None:
    """One dot and whisker to a row, downwards."""
    value, low, high = interval(rows, column, scale)
    places = np.arange(len(rows)) if places is None else np.asarray(places)
    style = {"color": BLUE, "marker": "o", "markersize": 5, **style}
    axes.hlines(places, low, high, color=style["color"], linewidth=1.4)
    axes.plot(value, places, linestyle="", **style)
    axes.grid(True, axis="x")


def curve(axes: Axes, places: Any, rows: Sequence[Row], column: str, scale: float = 1, **style: Any) -> None:
    value, low, high = interval(rows, column, scale)
    axes.fill_between(places, low, high, color=style["color"], alpha=0.2, linewidth=0)
    axes.vlines(places, low, high, color=style["color"], linewidth=1, alpha=0.6 if len(rows) <= 40 else 0)
    axes.plot(places, value, markersize=5 if len(rows) <= 40 else 0, **style)
    axes.grid(True, axis="y")


def heat_map(
    axes: Axes, values: np.ndarray, columns: Sequence[object], rows: Sequence[object], unit: str, **style: Any
) -> None:
    style.setdefault("cmap", "cividis")
    image = axes.imshow(values, aspect="auto", interpolation="nearest", **style)
    axes.figure.colorbar(image, ax=axes, label=unit)
    across, down = -(-len(columns) // 12), -(-len(rows) // 30)
    room = 4.6 / len(columns[::across])
    slanted: dict[str, Any] = (
        {"rotation": 35, "ha": "right", "rotation_mode": "anchor"}
        if any(clipped(name, room, 10) != str(name) for name in columns)
        else {}
    )
    axes.set_xticks(
        range(0, len(columns), across), [clipped(name, 1.8, 10) for name in columns[::across]], size=10, **slanted
    )
    axes.set_yticks(range(0, len(rows), down), [clipped(name, 2.6, 10) for name in rows[::down]], size=10)
    if across == down == 1:
        for (row, column), value in np.ndenumerate(values):
            dark = np.isfinite(value) and np.dot(image.cmap(image.norm(value))[:3], (0.3, 0.6, 0.1)) < 0.5
            text = f"{value:.{int(abs(value) < 100)}f}" if np.isfinite(value) else "–"
            axes.text(column, row, text, ha="center", va="center", size=9, color="white" if dark else INK)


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
