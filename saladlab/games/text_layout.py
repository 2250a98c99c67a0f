"""Plain text laid out for a small screen. Widths are in terminal cells, of which a Japanese letter takes two."""

from collections.abc import Iterable, Sequence
from enum import IntEnum
from itertools import zip_longest

from rich.cells import cell_len, chop_cells, set_cell_size

from saladlab.words import printable

ELLIPSIS = ".."  # like all that is drawn, in ASCII: an old console has nothing else
SEPARATOR = " | "


class Need(IntEnum):
    """The order in which spare lines are handed out."""

    LEAST = 0  # shown even if it does not fit
    CHOICES = 1  # what the player chooses from
    CONTEXT = 2
    DETAIL = 3
    COMFORT = 4  # the same, easier to read


Lines = list[str]
Block = Sequence[tuple[Need, Lines]]  # the forms of one part of a screen, from the tersest to the fullest
GAP: Block = [(Need.LEAST, []), (Need.COMFORT, [""])]


def always(lines: Lines) -> Block:
    return [(Need.LEAST, lines)]


def fit(blocks: Sequence[Block], height: float) -> Lines:
    """Each block in the fullest form that there is room for. Of equal needs, that nearest the prompt comes first."""
    shown = [block[0][1] for block in blocks]
    for need in Need:
        for index in sorted(range(len(blocks)), key=lambda index: (blocks[index] is GAP, -index)):
            for lines in (lines for own_need, lines in blocks[index] if own_need == need):
                if sum(map(len, shown)) - len(shown[index]) + len(lines) <= height:
                    shown[index] = lines
    return [line.rstrip() for lines in shown for line in lines]


def _one_line(text: str) -> str:
    return printable(text).replace("\n", " ")


def clip(text: str, width: int) -> str:
    text = _one_line(text)
    return text if cell_len(text) <= width else set_cell_size(text, width - len(ELLIPSIS)).rstrip() + ELLIPSIS


def clip_name(name: str, width: int) -> str:
    """In the middle, since long names often begin alike."""
    name = _one_line(name)
    if cell_len(name) <= width:
        return name
    end = set_cell_size(name[::-1], (width - len(ELLIPSIS)) // 2).rstrip()[::-1]
    return clip(name, width - cell_len(end)) + end


def flow(items: Iterable[str], width: int, indent: int = 2, separator: str = SEPARATOR) -> Lines:
    """As many items to a line as fit. One that is longer than a line is broken between its words."""
    lines: Lines = []
    for item in map(_one_line, items):
        margin = " " * indent if lines else ""
        if lines and cell_len(lines[-1] + separator + item) <= width:
            lines[-1] += separator + item
        elif cell_len(margin + item) <= width:
            lines.append(margin + item)
        else:
            lines += wrap(margin + item, width, indent)
    return lines


def labelled(label: str, items: Sequence[str], width: int) -> Lines:
    """Nothing, if there are no items."""
    return flow([f"{label}: {items[0]}", *items[1:]], width) if items else []


def wrap(text: str, width: int, indent: int = 0) -> Lines:
    """Spaces at the start are kept, and later lines are indented."""
    text = _one_line(text).rstrip()
    if cell_len(text) <= width:
        return [text] if text else []
    margin = text[: len(text) - len(text.lstrip())]
    first, *rest = [piece for word in text.split() for piece in chop_cells(word, width - max(indent, len(margin)))]
    return flow([margin + first, *rest], width, indent, " ")


def cut(lines: Lines, most: int, width: int) -> Lines:
    """The first lines, with a mark if there were more."""
    if len(lines) <= most:
        return lines
    return [*lines[: most - 1], clip(lines[most - 1], width - len(ELLIPSIS)).removesuffix(ELLIPSIS) + ELLIPSIS]


def rule(left: str, width: int, right: str = "") -> str:
    """A line of dashes with words set into it."""
    left, right = (f" {words} " if words else "" for words in (clip_name(left, width - 3), right))
    return f"-{left}{'-' * (width - 2 - cell_len(left + right))}{right}{'-' * (cell_len(left) < width - 1)}"


def side_by_side(columns: Sequence[Lines], widths: Sequence[int], separator: str) -> Lines:
    return [separator.join(map(set_cell_size, row, widths)) for row in zip_longest(*columns, fillvalue="")]


def table(rows: Sequence[Sequence[str]], width: int, labels: int, whole: bool) -> Lines:
    """After so many columns of labels, figures stand to the right. Past the first column, a long cell is wrapped
    if `whole`, and else clipped.
    """
    widths = [max(cell_len(_one_line(cell)) for cell in column) for column in zip(*rows, strict=True)]
    gap = "  " if sum(widths) + 2 * (len(widths) - 1) <= width else " "
    while sum(widths) + len(gap) * (len(widths) - 1) > width:
        widths[widths.index(max(widths[1:]), 1)] -= 1

    def cell(text: str, column: int) -> Lines:
        lines = wrap(text, widths[column]) if whole else [clip_name(text, widths[column])]
        return [" " * (widths[column] - cell_len(line)) * (column >= labels) + line for line in lines]

    return [line for row in rows for line in side_by_side(list(map(cell, row, range(len(row)))), widths, gap)]
