"""House rules on cards, as many cards as it takes to keep the print legible."""

from collections.abc import Sequence

from saladlab.report.art.cards import CARD_HEIGHT, CARD_WIDTH, MARGIN, QUIET
from saladlab.report.art.shapes import Drawing, Element, TextLine
from saladlab.report.art.typesetting import paragraph
from saladlab.report.lettering import LINE_SPACING, POINTS_AN_INCH, wrapped

HEADING = "House rules"
SIZE, INDENT = 3.2, 5.5  # nine points, and the room for a rule's number
TOP, BOTTOM = 19, CARD_HEIGHT - MARGIN - 6  # the first baseline, and the lowest
STEP, RULE_GAP = SIZE * LINE_SPACING, 1.6
WIDTH = CARD_WIDTH - 2 * MARGIN


def rule_cards(rules: Sequence[str], footnote: str, blank: Drawing) -> list[Drawing]:
    """Each is written on the `blank` card."""
    bodies = _bodies(rules)
    note = paragraph(footnote, WIDTH, 5.5, 2.2, align="left", colour=QUIET)
    cards = []
    for number, body in enumerate(bodies, 1):
        heading = HEADING if len(bodies) == 1 else f"{HEADING} {number}/{len(bodies)}"
        title = paragraph(heading, WIDTH, 7, 5, bold=True).at(MARGIN, MARGIN + 1)
        cards.append(Drawing(CARD_WIDTH, CARD_HEIGHT, (*blank.elements, title, *body, note.at(MARGIN, BOTTOM + 1.5))))
    return cards


def _bodies(rules: Sequence[str]) -> list[list[Element]]:
    """A rule is split between cards only if it is too long for one."""
    bodies: list[list[Element]] = []
    y = BOTTOM + STEP
    for number, rule in enumerate(rules, 1):
        lines = wrapped(rule, (WIDTH - INDENT) / POINTS_AN_INCH, SIZE).splitlines()
        depth = (len(lines) - 1) * STEP
        for row, text in enumerate(lines):
            if y > BOTTOM or (row == 0 and TOP + depth <= BOTTOM < y + depth):
                bodies.append([])
                y = TOP
            if row == 0:
                bodies[-1].append(TextLine(f"{number}.", MARGIN + INDENT - 1.2, y, SIZE, bold=True, align="right"))
            bodies[-1].append(TextLine(text, MARGIN + INDENT, y, SIZE, align="left"))
            y += STEP
        y += RULE_GAP
    return bodies
