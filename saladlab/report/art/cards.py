"""A card's face as a drawing, in millimetres: in full, or as a thumbnail that reads at 50 pixels wide."""

from functools import lru_cache

from saladlab.engine.faces import CardFace
from saladlab.report.art.icons import icon_drawing, icon_tint
from saladlab.report.art.shapes import INK, WHITE, Drawing, Element, Shape, box
from saladlab.report.art.typesetting import icon_lines, paragraph

CARD_WIDTH, CARD_HEIGHT = 63.5, 88.9
RADIUS = 4
BACK_COLOUR, PALE_BACK, QUIET = "#2F5D8A", "#E4EEF7", "#555555"
MARGIN = 5.5  # which a cut or a duplex printer may be off by, and lose no print
THUMBNAIL_MARGIN = 3
PRINT_BORDER = 3


@lru_cache(maxsize=2048)
def card_drawing(face: CardFace, thumbnail: bool = False, for_print: bool = False) -> Drawing:
    """For print, it has a white border and no outline, so that a cut need not be exact, and a pale back."""
    stroke = 1.2 if thumbnail else 0.4
    inset = PRINT_BORDER if for_print else stroke / 2
    outline = box(inset, inset, CARD_WIDTH - 2 * inset, CARD_HEIGHT - 2 * inset, RADIUS)
    if face.is_hidden:
        colour, contents = (PALE_BACK, _back(face, BACK_COLOUR)) if for_print else (BACK_COLOUR, _back(face, WHITE))
    else:
        colour = icon_tint(face.emblems[0]) if face.emblems else WHITE
        contents = _thumbnail(face) if thumbnail else _in_full(face)
    ground = Shape(outline, colour, None if for_print else INK, stroke)
    return Drawing(CARD_WIDTH, CARD_HEIGHT, (ground, *contents), face.label)


def _back(face: CardFace, colour: str) -> list[Element]:
    title = paragraph(face.title, CARD_WIDTH - 20, 50, 11, bold=True, colour=colour)
    frame = Shape(box(7, 7, CARD_WIDTH - 14, CARD_HEIGHT - 14, 2), None, colour, 0.8)
    return [frame, title.at(10, (CARD_HEIGHT - title.height) / 2)]


def _thumbnail(face: CardFace) -> list[Element]:
    margin, side = THUMBNAIL_MARGIN, 17
    width, top, bottom = CARD_WIDTH - 2 * margin, margin, CARD_HEIGHT - margin
    elements: list[Element] = []
    if face.corner:
        elements.append(Shape(box(0.6, 0.6, side + 4, side + 4, RADIUS), icon_tint(face.corner), INK, 0.6))
        elements.append(icon_drawing(face.corner).at(2.6, 2.6, side))
        top += side + 2
    if not face.lines:
        title = paragraph(face.title, width, 30, 11.5, bold=True)
        elements.append(title.at(margin, bottom - title.height - 2))
        bottom -= title.height + 2
    return [*elements, *_middle(face, margin, top, bottom, side=26)]


def _in_full(face: CardFace) -> list[Element]:
    width, top, bottom = CARD_WIDTH - 2 * MARGIN, MARGIN, CARD_HEIGHT - MARGIN
    elements: list[Element] = []
    if face.corner:
        side = 9
        name = paragraph(face.corner.name, width - side - 2, side, 3.2, align="left", colour=QUIET)
        elements.append(icon_drawing(face.corner).at(MARGIN, top, side))
        elements.append(name.at(MARGIN + side + 2, top + (side - name.height) / 2))
        top += side + 1.5
    if face.title:
        title = paragraph(face.title, width, 17, 5 if face.lines else 7, bold=True)
        elements.append(title.at(MARGIN, top))
        top += title.height + 1.5
    if face.footnote:
        footnote = paragraph(face.footnote, width, 5, 2.2, align="right", colour=QUIET)
        bottom -= footnote.height
        elements.append(footnote.at(MARGIN, bottom))
    text = paragraph(face.text, width, (bottom - top) / 2, 3.4)
    bottom -= text.height + 1
    return [*elements, *_middle(face, MARGIN, top, bottom - 1.5, side=15), text.at(MARGIN, bottom)]


def _middle(face: CardFace, margin: float, top: float, bottom: float, side: float) -> list[Element]:
    """Its lines, or else its emblems, centred between these heights."""
    if not face.lines and not face.emblems:
        return []
    lines, side = (face.lines, side) if face.lines else ((face.emblems,), 46)
    middle = icon_lines(lines, CARD_WIDTH - 2 * margin, bottom - top, side)
    return [middle.at(margin, (top + bottom - middle.height) / 2)]
