"""Charts as files, and as pictures inside a page, where their titles and keys are the page's own text."""

import base64
import re
from collections.abc import Sequence
from dataclasses import dataclass, replace

from saladlab.analysis.answer import Answer
from saladlab.analysis.wording.plots import Plot
from saladlab.report.drawing import new_chart, titled_chart
from saladlab.report.export import table_csv
from saladlab.report.figure import Chart
from saladlab.report.lettering import POINTS_AN_INCH
from saladlab.report.styles import PAGE, PHONE, Presentation, Size, Theme

BRIEF = Size(8)
USUAL_SCALE, LEAST_SCALE = 0.9, 0.7  # at which a brief prints its charts
_SVG_SIZE = re.compile(rb'height="[^"]*" viewBox="[^"]*"')


@dataclass(frozen=True)
class Picture:
    plot: Plot
    wide: str  # an SVG, as a data address
    height: float = 0  # in inches, for sharing out a brief's page
    narrow: str = ""  # the SVG for a phone
    file: str = ""


def _address(svg: bytes) -> str:
    return f"data:image/svg+xml;base64,{base64.b64encode(svg).decode()}"


def _untitled(answer: Answer, plot: Plot, theme: Theme, size: Size) -> tuple[str, float]:
    """Its address and height."""
    chart = new_chart(answer, plot, theme, replace(size, dpi=POINTS_AN_INCH))  # an SVG needs no more pixels
    chart.hold_still()
    return _address(chart.as_bytes("svg")), chart.get_figheight()


def _cropped(chart: Chart, svg: bytes) -> bytes:
    """Showing neither title nor caption, which saves drawing it again without them."""
    width, height = chart.get_size_inches() * POINTS_AN_INCH
    above, below = (inches * POINTS_AN_INCH for inches in chart.text_heights)
    shown = height - above - below
    return _SVG_SIZE.sub(f'height="{shown:.2f}pt" viewBox="0 {above:.2f} {width:.2f} {shown:.2f}"'.encode(), svg, 1)


def page_pictures(answer: Answer, prefix: str, presentation: Presentation) -> tuple[list[Picture], dict[str, bytes]]:
    """The answer's charts for the page, and their files."""
    pictures = []
    files: dict[str, bytes] = {}
    theme, size = presentation.theme, presentation.size
    for plot in answer.plots():
        chart = titled_chart(answer, plot, theme, size)
        chart.hold_still()
        images = {kind: chart.as_bytes(kind) for kind in ("png", "svg")} | {"csv": table_csv(chart.rows)}
        stem = f"charts/{prefix}{plot.name}"
        files |= {f"{stem}.{kind}": data for kind, data in images.items()}
        wide = _address(_cropped(chart, images["svg"])) if size == PAGE else _untitled(answer, plot, theme, PAGE)[0]
        pictures.append(Picture(plot, wide, narrow=_untitled(answer, plot, theme, PHONE)[0], file=f"{stem}.png"))
    return pictures, files


def notebook_pictures(answer: Answer, theme: Theme) -> list[Picture]:
    return [Picture(plot, _untitled(answer, plot, theme, PAGE)[0]) for plot in answer.plots() if not plot.folded_under]


def _narrow_among(drawn: Sequence[Picture], plot: Plot) -> str:
    """Plots hold arrays and NaN, which `==` cannot compare."""
    alike = (each for each in drawn if each.plot.name == plot.name and repr(each.plot) == repr(plot))
    return next((each.narrow for each in alike), "")


def brief_pictures(
    charts: Sequence[tuple[Answer, Plot]], theme: Theme, room: float, drawn: Sequence[Picture]
) -> list[Picture]:
    """Within so many inches of paper: the first two, unless that would make their print too small.

    A chart that is among those `drawn` for the page keeps its picture for a phone.
    """
    charts = charts[:2]
    pictures = []
    for answer, plot in charts:
        squeezed = replace(plot, height=min(plot.height, room / USUAL_SCALE / len(charts)))  # labels may need more
        pictures.append(Picture(plot, *_untitled(answer, squeezed, theme, BRIEF)))
    if len(charts) > 1 and LEAST_SCALE * sum(picture.height for picture in pictures) > room:
        return brief_pictures(charts[:1], theme, room, drawn)
    narrow = [_narrow_among(drawn, plot) or _untitled(answer, plot, theme, PHONE)[0] for answer, plot in charts]
    return [replace(picture, narrow=address) for picture, address in zip(pictures, narrow, strict=True)]
