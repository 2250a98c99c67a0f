"""Charts as files, and as pictures inside a page."""

import base64
from collections.abc import Sequence
from dataclasses import dataclass

from saladlab.analysis.answer import Answer
from saladlab.analysis.wording.plots import Plot
from saladlab.report.drawing import caption_of, new_chart
from saladlab.report.export import table_csv
from saladlab.report.styles import Presentation, Size, Theme

BRIEF_SIZE = Size(7.2)


@dataclass(frozen=True)
class Picture:
    file: str
    finding: str
    wide: str  # SVG, in base64
    folded_under: str


def page_pictures(answer: Answer, prefix: str, presentation: Presentation) -> tuple[list[Picture], dict[str, bytes]]:
    """The answer's charts for the page, and their files."""
    pictures = []
    files: dict[str, bytes] = {}
    for plot in answer.plots():
        figure = new_chart(answer, plot, presentation.theme, presentation.size, plot.finding, caption_of(answer, plot))
        figure.hold_still()
        images = {kind: figure.as_bytes(kind) for kind in ("png", "svg")} | {"csv": table_csv(figure.rows)}
        stem = f"charts/{prefix}{plot.name}"
        files |= {f"{stem}.{kind}": data for kind, data in images.items()}
        svg = base64.b64encode(images["svg"]).decode()
        pictures.append(Picture(f"{stem}.png", figure.finding, svg, plot.folded_under))
    return pictures, files


def brief_pictures(answer: Answer, plots: Sequence[Plot], theme: Theme) -> list[Picture]:
    charts = [new_chart(answer, plot, theme, BRIEF_SIZE, plot.finding, plot.key) for plot in plots]
    return [Picture("", chart.finding, base64.b64encode(chart.as_bytes("svg")).decode(), "") for chart in charts]
