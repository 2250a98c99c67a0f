"""Cards on paper, nine to a page. Each page of fronts is followed by its backs, mirrored for duplex printing."""

import io
from collections.abc import Iterator, Sequence
from typing import NamedTuple

from matplotlib.backends.backend_pdf import PdfPages

from saladlab.report.art.cards import CARD_HEIGHT, CARD_WIDTH, QUIET
from saladlab.report.art.painting import figure_of
from saladlab.report.art.shapes import INK, Drawing, Element, Shape, TextLine, box, line
from saladlab.report.figure import styled
from saladlab.words import printable

MM_AN_INCH = 25.4
ACROSS = DOWN = 3
HAIRLINE, CUT_LINE = 0.15, "#BBBBBB"
CROSS_ARM, TICK = 1.5, (2.5, 6)  # a tick's ends, outwards from the cards


class Paper(NamedTuple):
    name: str
    width: float  # in millimetres
    height: float

    @property
    def margins(self) -> tuple[float, float]:
        """The same on either side, which is what makes backs line up."""
        return (self.width - ACROSS * CARD_WIDTH) / 2, (self.height - DOWN * CARD_HEIGHT) / 2


class TwoSides(NamedTuple):
    front: Drawing
    back: Drawing


PAPERS = {"a4": Paper("A4", 210, 297), "letter": Paper("Letter", 215.9, 279.4)}


def pages(cards: Sequence[TwoSides], paper: Paper) -> list[Drawing]:
    sheets = [cards[first : first + ACROSS * DOWN] for first in range(0, len(cards), ACROSS * DOWN)]
    drawn = []
    for number, sheet in enumerate(sheets, 1):
        caption = TextLine(
            f"Sheet {number} of {len(sheets)} · actual size · flip on the long edge",
            paper.width / 2, paper.margins[1] - 1.2, 2.2, colour=QUIET,
        )  # fmt: skip
        fronts = [*_laid_out([card.front for card in sheet], paper), _cut_marks(paper), caption]
        backs = _laid_out([card.back for card in sheet], paper, mirrored=True)
        drawn += [Drawing(paper.width, paper.height, tuple(side)) for side in (fronts, backs)]
    return drawn


def _laid_out(sides: Sequence[Drawing], paper: Paper, mirrored: bool = False) -> Iterator[Element]:
    left, top = paper.margins
    for place, side in enumerate(sides):
        row, column = divmod(place, ACROSS)
        x, y = left + CARD_WIDTH * (ACROSS - 1 - column if mirrored else column), top + CARD_HEIGHT * row
        yield Shape(box(x, y, CARD_WIDTH, CARD_HEIGHT), None, CUT_LINE, HAIRLINE)
        yield side.at(x, y)


def _cut_marks(paper: Paper) -> Shape:
    """Ticks in the margins, and crosses at the corners, since a printer may not reach Letter's narrow margins."""
    left, top = paper.margins
    xs = [left + CARD_WIDTH * column for column in range(ACROSS + 1)]
    ys = [top + CARD_HEIGHT * row for row in range(DOWN + 1)]
    near, far = TICK
    marks = []
    for end, outwards in ((0, -1), (-1, 1)):
        marks += [line((x, ys[end] + outwards * near), (x, ys[end] + outwards * far)) for x in xs]
        marks += [line((xs[end] + outwards * near, y), (xs[end] + outwards * far, y)) for y in ys]
    marks += [line((x - CROSS_ARM, y), (x + CROSS_ARM, y)) for x in xs for y in ys]
    marks += [line((x, y - CROSS_ARM), (x, y + CROSS_ARM)) for x in xs for y in ys]
    return Shape(" ".join(marks), None, INK, HAIRLINE)


def pdf_of(drawn: Sequence[Drawing], title: str) -> bytes:
    """With no date in it, so that the same cards give the same bytes."""
    buffer = io.BytesIO()
    metadata = {"Title": printable(title), "Creator": "saladlab", "Producer": None, "CreationDate": None}
    with styled(), PdfPages(buffer, metadata=metadata) as pdf:
        for page in drawn:
            pdf.savefig(figure_of(page, page.width / MM_AN_INCH))
    return buffer.getvalue()
