"""Cards as the sheets that virtual tabletops import: a grid of faces, and one of backs in the same order."""

import math
from collections.abc import Sequence

from saladlab.report.art.cards import CARD_HEIGHT, CARD_WIDTH
from saladlab.report.art.painting import figure_of
from saladlab.report.art.shapes import Drawing

# Tabletop Simulator's limits. It shows the last slot in place of a hidden card, so that one stays free.
LEAST_SIDE, MOST_COLUMNS, MOST_ROWS = 2, 10, 7
CARDS_A_SHEET = MOST_COLUMNS * MOST_ROWS - 1
CARD_INCHES, DPI = 2.5, 160  # 400 by 560 pixels, which keeps a full sheet within 4096


def grid_for(cards: int) -> tuple[int, int]:
    """The columns and rows that hold these cards and a free slot, and are about as many."""
    slots = cards + 1
    columns = max(LEAST_SIDE, math.ceil(math.sqrt(slots)), math.ceil(slots / MOST_ROWS))
    return columns, max(LEAST_SIDE, math.ceil(slots / columns))


def sheet_png(sides: Sequence[Drawing]) -> bytes:
    columns, rows = grid_for(len(sides))
    stamps = (side.at(place % columns * CARD_WIDTH, place // columns * CARD_HEIGHT) for place, side in enumerate(sides))
    figure = figure_of(Drawing(columns * CARD_WIDTH, rows * CARD_HEIGHT, tuple(stamps)), columns * CARD_INCHES, DPI)
    figure.set_figheight(rows * round(CARD_INCHES * CARD_HEIGHT / CARD_WIDTH, 1))  # to the pixel
    return figure.as_bytes("png")
