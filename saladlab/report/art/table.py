"""A position as drawings: a panel for the middle of the table and one for each seat.

A panel is as wide as a phone's screen has pixels, so a page lets the same panels flow into one column or two.
"""

from collections.abc import Iterator, Sequence
from dataclasses import replace
from functools import lru_cache
from itertools import pairwise

from saladlab.analysis.wording.diagrams import Diagram, seat_label
from saladlab.engine.faces import Icon
from saladlab.engine.features import Feature
from saladlab.engine.zones import Prominence, Spot, Zone
from saladlab.report.art.cards import CARD_HEIGHT, CARD_WIDTH, card_drawing
from saladlab.report.art.icons import icon_drawing
from saladlab.report.art.shapes import INK, WHITE, Align, Drawing, Element, Shape, TextLine, box, line
from saladlab.report.art.typesetting import paragraph, text_width
from saladlab.report.styles import Theme
from saladlab.words import shorten

PANEL_WIDTH, PADDING, PANEL_GAP = 340, 10, 10
INSIDE = PANEL_WIDTH - 2 * PADDING
CARD_WIDTHS = {Prominence.LARGE: 76, Prominence.USUAL: 54, Prominence.SMALL: 22}
GAP = 10  # between cards, which leaves room for two frames around one
HEADING_SIZE, TEXT_SIZE, CAPTION_SIZE, TAG_SIZE = 14, 12, 11, 10.5
TAG_HEIGHT, ICON_SIDE, DASH = 15, 22, 5
LONGEST_HEADING = 40  # letters

Tags = tuple[tuple[str, bool], ...]  # on one card: the label of each move that uses it, and whether that is good
TaggedPlaces = tuple[tuple[str, Tags], ...]


def panels_of(diagram: Diagram, theme: Theme) -> list[Drawing]:
    position, game = diagram.position, diagram.position.config.game
    game.require(Feature.PICTURES)
    tags: dict[str, dict[tuple[str, bool], None]] = {}
    for move in sorted(diagram.moves, key=lambda move: not move.is_good):
        for place in game.artist.places(move.position, move.code):
            tags.setdefault(place, {})[move.label, move.is_good] = None
    panels = []
    for zone in game.artist.zones(position, diagram.all_hands):
        stands_out = zone.seat in (position.winners if position.over else [position.seat])
        heading = shorten(seat_label(zone.seat, diagram.names), LONGEST_HEADING) if zone.seat else zone.heading
        role = "" if not stands_out else " wins" if position.over else " to move"
        own = tuple((spot.place, tuple(tags[spot.place])) for spot in _spots(zone) if spot.place in tags)
        panels.append(_panel(replace(zone, heading=heading + role), own, stands_out, theme))
    return panels


def side_by_side(panels: Sequence[Drawing], columns: int) -> Drawing:
    """Each panel goes under the column that is shortest so far."""
    heights, stamps = [0.0] * columns, []
    for panel in panels:
        column = heights.index(min(heights))
        stamps.append(panel.at(column * (PANEL_WIDTH + PANEL_GAP), heights[column]))
        heights[column] += panel.height + PANEL_GAP
    return Drawing(columns * (PANEL_WIDTH + PANEL_GAP) - PANEL_GAP, max(heights) - PANEL_GAP, tuple(stamps))


def _spots(zone: Zone) -> list[Spot]:
    return [spot for column in zone.columns for spot in column]


@lru_cache(maxsize=256)
def _panel(zone: Zone, tagged: TaggedPlaces, stands_out: bool, theme: Theme) -> Drawing:
    sheet = _PanelSheet(theme, dict(tagged))
    sheet.add_heading(zone.heading, zone.standing)
    sheet.add_text(" ".join(zone.remarks))
    sheet.add_counts(zone.counts)
    if zone.columns:
        widest = max(CARD_WIDTHS[spot.prominence] for spot in _spots(zone))
        abreast = INSIDE // (widest + GAP) if zone.seat else len(zone.columns)
        for first in range(0, len(zone.columns), abreast):
            for row in zip(*zone.columns[first : first + abreast], strict=True):
                sheet.add_cards(row, INSIDE / abreast)
    height = sheet.bottom + PADDING / 2
    edge = (theme.ink, 2) if stands_out else (theme.grid, 1.5)
    ground = Shape(box(1, 1, PANEL_WIDTH - 2, height - 2, 8), theme.paper, *edge)
    return Drawing(PANEL_WIDTH, height, (ground, *sheet.elements), _in_words(zone))


def _in_words(zone: Zone) -> str:
    counts = ", ".join(f"{count} {icon.name}" for icon, count in zone.counts if count)
    shown = [(spot.caption, spot.face.label) for spot in _spots(zone) if spot.face and not spot.face.is_hidden]
    cards = [": ".join(filter(None, parts)).replace("\n", ", ") for parts in shown]
    return "; ".join(filter(None, [zone.heading, zone.standing, *zone.remarks, counts, *cards]))


class _PanelSheet:
    """A panel being filled from the top down."""

    def __init__(self, theme: Theme, tags: dict[str, Tags]) -> None:
        self.theme = theme
        self.tags = tags
        self.elements: list[Element] = []
        self.bottom: float = PADDING

    def _write(
        self, text: str, x: float, y: float, width: float, size: float, align: Align, bold: bool = False
    ) -> float:
        """Not as a stamp, which a page would have to define. Returns the height that it took."""
        set_text = _paragraph(text, width, size, bold, align, self.theme.ink if bold else self.theme.quiet)
        self.elements += [
            replace(each, x=x + each.x, y=y + each.y) for each in set_text.elements if isinstance(each, TextLine)
        ]
        return set_text.height

    def add_heading(self, heading: str, standing: str) -> None:
        self._write(standing, PADDING, self.bottom, INSIDE, HEADING_SIZE, "right")
        room = INSIDE - text_width(standing, HEADING_SIZE) - GAP
        self.bottom += self._write(heading, PADDING, self.bottom, room, HEADING_SIZE, "left", bold=True) + 2

    def add_text(self, text: str) -> None:
        self.bottom += self._write(text, PADDING, self.bottom, INSIDE, TEXT_SIZE, "left")

    def add_counts(self, counts: Sequence[tuple[Icon, int]]) -> None:
        """Every seat has each kind in the same place, so that they can be compared."""
        for index, (icon, count) in enumerate(counts):
            x, y = PADDING + index * INSIDE / max(len(counts), 6), self.bottom + 3
            self.elements.append(_chip(icon).at(x, y, ICON_SIDE))
            colour = self.theme.ink if count else self.theme.quiet
            self.elements.append(
                TextLine(str(count), x + ICON_SIDE + 2, y + 16, TEXT_SIZE + 1, bool(count), "left", colour)
            )
        self.bottom += ICON_SIDE + 5 if counts else 0

    def add_cards(self, spots: Sequence[Spot], pitch: float) -> None:
        """In a row, standing on one line. Of several copies of a card, the first gets the tags."""
        widths = [min(CARD_WIDTHS[spot.prominence], pitch - GAP) for spot in spots]
        is_small = all(spot.prominence is Prominence.SMALL for spot in spots)
        foot = self.bottom + (GAP / 2 if is_small else TAG_HEIGHT) + max(widths) * CARD_HEIGHT / CARD_WIDTH
        captions = [0.0]
        marks: list[Element] = []
        for index, (spot, width) in enumerate(zip(spots, widths, strict=True)):
            left, height = PADDING + index * pitch, width * CARD_HEIGHT / CARD_WIDTH
            x, y = left + (pitch - width) / 2, foot - height
            self.elements += _card(spot, x, y, width, self.theme)
            marks += _marks(self.tags.pop(spot.place, ()), x, y, width, height, self.theme)
            used = 0.0
            for words in spot.caption.splitlines():
                used += self._write(words, left, foot + 5 + used, pitch, CAPTION_SIZE, "center")
            captions.append(used)
        self.elements += marks
        self.bottom = foot + 5 * (not is_small or any(captions)) + max(captions)


@lru_cache(maxsize=1024)
def _paragraph(text: str, width: float, size: float, bold: bool, align: Align, colour: str) -> Drawing:
    return paragraph(text, width, 6 * size, size, bold, align, colour)


@lru_cache(maxsize=64)
def _chip(icon: Icon) -> Drawing:
    """On white, since an icon's outline is dark in either theme."""
    return Drawing(100, 100, (Shape(box(0, 0, 100, 100, 20), WHITE), icon_drawing(icon).at(4, 4, 92)), icon.name)


def _card(spot: Spot, x: float, y: float, width: float, theme: Theme) -> list[Element]:
    if not spot.face:
        return [_outline(None, theme.grid).at(x, y, width)]
    under = [_outline(WHITE, INK).at(x + step, y + step, width) for step in (3, 1.5)[2 - min(spot.covers, 2) :]]
    return [*under, card_drawing(spot.face, thumbnail=True).at(x, y, width)]


def _outline(fill: str | None, stroke: str) -> Drawing:
    return Drawing(
        CARD_WIDTH, CARD_HEIGHT, (Shape(box(0.5, 0.5, CARD_WIDTH - 1, CARD_HEIGHT - 1, 4), fill, stroke, 1),)
    )


def _marks(tags: Tags, x: float, y: float, width: float, height: float, theme: Theme) -> Iterator[Element]:
    """A second frame lies outside the first, and its tag below the first's."""
    for index, (_, is_good) in enumerate(tags):
        out = 1.5 + 3.5 * index
        yield _frame(width + 2 * out, height + 2 * out, is_good, theme).at(x - out, y - out)
    for index, (label, is_good) in enumerate(tags):
        tag = _tag(label, is_good, theme)
        yield tag.at(x + (width - tag.width) / 2, y + 3 + (index - 1) * TAG_HEIGHT + index)


@lru_cache(maxsize=64)
def _frame(width: float, height: float, is_good: bool, theme: Theme) -> Drawing:
    if is_good:
        return Drawing(width, height, (Shape(box(0, 0, width, height, 5), None, theme.cool, 3.5),))
    dashes: list[str] = []
    for (x0, y0), (x1, y1) in pairwise([(0, 0), (width, 0), (width, height), (0, height), (0, 0)]):
        steps = 2 * round(abs(x1 - x0 + y1 - y0) / DASH / 2) + 1
        points = [(x0 + (x1 - x0) * step / steps, y0 + (y1 - y0) * step / steps) for step in range(steps + 1)]
        dashes += map(line, points[::2], points[1::2])
    return Drawing(width, height, (Shape(" ".join(dashes), None, theme.warm, 2.2),))


@lru_cache(maxsize=64)
def _tag(label: str, is_good: bool, theme: Theme) -> Drawing:
    """A good move's is filled, and any other's hollow."""
    width = text_width(label, TAG_SIZE, bold=True) + 10
    fill, colour = (theme.cool, theme.paper) if is_good else (theme.paper, theme.warm)
    pill = Shape(box(0, 0, width, TAG_HEIGHT, 5), fill, theme.cool if is_good else theme.warm, 1.2)
    return Drawing(width, TAG_HEIGHT, (pill, TextLine(label, width / 2, 11.2, TAG_SIZE, True, colour=colour)))
