"""Text, and lines of icons and numbers, made as large as their room allows."""

from collections.abc import Sequence
from itertools import accumulate

from saladlab.engine.faces import Icon, IconLine
from saladlab.report.art.icons import icon_drawing
from saladlab.report.art.shapes import INK, Align, Drawing, Element, Shape, TextLine, line
from saladlab.report.lettering import LINE_SPACING, POINTS_AN_INCH, width_of, wrapped

SHRINK = 0.94
WHOLE_WORDS_DOWN_TO = 0.55  # of the size asked for; below it, a long word is broken
BASELINE = 0.36  # of the size: from the middle of a line of capitals down to their feet
NUMBER_SIZE, WORD_SIZE, GAP, ROW_HEIGHT, RULE_HEIGHT = 0.86, 0.62, 0.14, 1.12, 0.3  # of an icon's side
UNBROKEN = 3.7  # icons' sides: a line up to this long shrinks, and never runs on
NEGATIVE = "#B3261E"


def text_width(text: str, size: float, bold: bool = False) -> float:
    """In the unit of `size`."""
    return POINTS_AN_INCH * width_of(text, size, "bold" if bold else "normal")


def paragraph(
    text: str, width: float, height: float, size: float, bold: bool = False, align: Align = "center", colour: str = INK
) -> Drawing:
    """Wrapped to the width, at this size or the largest that fits. The drawing is only as high as its lines."""
    longest_word = max((text_width(word, size, bold) for word in text.split()), default=0)
    if width < longest_word < width / WHOLE_WORDS_DOWN_TO:
        size *= SHRINK * width / longest_word
    while True:
        lines = wrapped(text, width / POINTS_AN_INCH, size, "bold" if bold else "normal").splitlines()
        if len(lines) * size * LINE_SPACING <= height:
            break
        size *= SHRINK
    x, step = {"left": 0, "center": width / 2, "right": width}[align], size * LINE_SPACING
    set_lines = (
        TextLine(words, x, (row + 0.5) * step + BASELINE * size, size, bold, align, colour)
        for row, words in enumerate(lines)
    )
    return Drawing(width, len(lines) * step, tuple(set_lines))


def icon_lines(lines: Sequence[IconLine], width: float, height: float, side: float) -> Drawing:
    """Centred, with icons of this side or the largest that fits. A long line runs on, and an empty one is a rule."""
    while True:
        rows = [row for each in lines for row in _broken(each, max(width / side, UNBROKEN))]
        heights = [side * (ROW_HEIGHT if row else RULE_HEIGHT) for row in rows]
        if sum(heights) <= height and side * max(map(_line_width, rows)) <= width:
            break
        side *= SHRINK
    elements: list[Element] = []
    for row, row_height, bottom in zip(rows, heights, accumulate(heights), strict=True):
        x, y = (width - side * _line_width(row)) / 2, bottom - row_height / 2
        if not row:
            elements.append(Shape(line((0.2 * width, y), (0.8 * width, y)), None, INK, side / 30))
        for piece in row:
            elements.append(_set_piece(piece, x, y, side))
            x += side * (_piece_width(piece) + GAP)
    return Drawing(width, sum(heights), tuple(elements))


def _broken(pieces: IconLine, width: float) -> list[IconLine]:
    if " " in pieces:
        return [pieces]
    rows: list[IconLine] = [pieces[:1]]
    for piece in pieces[1:]:
        if _line_width((*rows[-1], piece)) > width:
            rows.append(())
        rows[-1] += (piece,)
    return rows


def _line_width(row: IconLine) -> float:
    return sum(map(_piece_width, row)) + GAP * (len(row) - 1)


def _piece_width(piece: Icon | int | str) -> float:
    if isinstance(piece, Icon):
        return 1
    return (
        text_width(_figure(piece), NUMBER_SIZE, bold=True) if isinstance(piece, int) else text_width(piece, WORD_SIZE)
    )


def _figure(number: int) -> str:
    return str(number).replace("-", "−")


def _set_piece(piece: Icon | int | str, x: float, middle: float, side: float) -> Element:
    if isinstance(piece, Icon):
        return icon_drawing(piece).at(x, middle - side / 2, side)
    x += side * _piece_width(piece) / 2
    if isinstance(piece, str):
        return TextLine(piece, x, middle + BASELINE * side * WORD_SIZE, side * WORD_SIZE)
    size = side * NUMBER_SIZE
    return TextLine(_figure(piece), x, middle + BASELINE * size, size, bold=True, colour=NEGATIVE if piece < 0 else INK)
