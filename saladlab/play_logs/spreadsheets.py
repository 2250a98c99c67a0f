"""Telling which layout a sheet of plays has, and handing it to that reader."""

import re
from collections.abc import Callable, Sequence
from dataclasses import dataclass, replace
from itertools import islice, zip_longest
from pathlib import Path

from saladlab.errors import InputError, nearest
from saladlab.play_logs import play_rows
from saladlab.play_logs.limits import MAX_LOG_BYTES, MAX_LOG_COLUMNS, MAX_LOG_VALUES
from saladlab.play_logs.logged import PlayLog
from saladlab.play_logs.play_columns import split_names
from saladlab.play_logs.player_headings import numbered, with_numbers_for_ordinals
from saladlab.play_logs.player_rows import read_player_rows, rows_layout
from saladlab.play_logs.titles import Titles
from saladlab.play_logs.values import DATE, is_blank, lowered, read_score, read_seat
from saladlab.sheets.reader import (
    HEADER_SEARCH_ROWS,
    Grid,
    Layout,
    Row,
    header_index,
    only_sheet,
    read_grids,
    sheet_from_rows,
)

PLAY_LABELS = ("play", "game", "game-id", "match", "session", "date")
MOST_HEADINGS = 200  # that are looked at in one row
PLAY_HEADING = re.compile(rf"(?:game|play|match|round|g|#)? ?#?[0-9]+|{DATE.pattern}")
EXPECTED = (
    "It needs a row for each player, under headings such as 'play', 'player', 'seat' and 'score', "
    "or a row for each play, with the scores under the players' names."
)


@dataclass(frozen=True)
class _Shape:
    find_header: Callable[[Grid], int | None]
    read: Callable[[Grid, str, int, Titles], PlayLog]


def read_spreadsheet(source: str | Path, standing_name: str, titles: Titles) -> PlayLog:
    """Of a workbook's sheets, one named after the game comes first, and then the one in the most telling layout."""
    layout = rows_layout(standing_name)
    path, grids = read_grids(source, layout, MAX_LOG_BYTES)
    grids = {name: grid for name, grid in grids.items() if name in titles} or grids
    for grid in grids.values():
        _check_span(grid, path)
    for shape in _shapes(layout):
        headers = {name: start for name, grid in grids.items() if (start := shape.find_header(grid)) is not None}
        if headers:
            name = only_sheet(path, list(headers))
            log = shape.read(grids[name], str(path), headers[name], titles)
            return replace(log, remarks=[f"Only the sheet '{name}' is read.", *log.remarks]) if len(grids) > 1 else log
    raise _no_layout(path, next(iter(grids.values()), []), layout)


def _check_span(grid: Grid, path: Path) -> None:
    """A small file can span a vast table, with one long row above many short ones."""
    width = max(map(len, grid), default=0)
    if width > MAX_LOG_COLUMNS or width * len(grid) > MAX_LOG_VALUES:
        raise InputError(f"{path}: {len(grid):,} rows of up to {width:,} columns are more than the limit for a log.")


def _shapes(layout: Layout) -> list[_Shape]:
    def rows(wanted: Layout) -> _Shape:
        return _Shape(
            lambda grid: _header_of_player_rows(grid, wanted),
            lambda grid, name, _, titles: read_player_rows(sheet_from_rows(grid, name, wanted), titles),
        )

    return [
        rows(replace(layout, required=[PLAY_LABELS, ["seat"], ["score", "winner"]])),
        rows(replace(layout, required=[PLAY_LABELS, *layout.required])),
        _Shape(lambda grid: _header_of_play_columns(grid, layout), _read_play_columns),
        rows(layout),
        _Shape(lambda grid: _header_of_play_rows(grid, layout), _read_play_rows),
    ]


def _top_rows(grid: Grid) -> list[tuple[int, list[str]]]:
    """The first rows with several filled cells: the index of each, and those cells."""
    filled = ((index, [cell for cell in row[:MOST_HEADINGS] if cell.strip()]) for index, row in enumerate(grid))
    return list(islice(((index, cells) for index, cells in filled if len(cells) > 1), HEADER_SEARCH_ROWS))


def _columns_named(cells: Sequence[str], layout: Layout) -> set[str]:
    return {named[0] for cell in cells if (named := layout.column_for(cell))}


def _header_of_player_rows(grid: Grid, layout: Layout) -> int | None:
    """Not where 'Turn order' lists everyone's names: each row is then a whole play."""
    start = header_index(grid, layout)
    if start is None:
        return None
    below = next((row for row in grid[start + 1 :] if any(row)), [])
    orders = [cell for heading, cell in zip(grid[start], below, strict=False) if "order" in lowered(heading)]
    return None if any(len(split_names(cell)) > 1 and not read_seat(cell) for cell in orders) else start


def _header_of_play_rows(grid: Grid, layout: Layout) -> int | None:
    """The row that numbers or lists the players, or else the one that best heads the first scores."""
    above: list[int] = []
    for index, cells in _top_rows(grid):
        named = _columns_named(cells, play_rows.LAYOUT)
        numbers = {found["number"] for cell in with_numbers_for_ordinals(cells) if (found := numbered(cell))}
        if len(numbers) > 1 or ("winner" in named and named & {"players", "turn-order"}):
            return index
        scored = [column for column, cell in enumerate(grid[index][:MOST_HEADINGS]) if read_score(cell) is not None]
        if named or len(scored) < 2:
            above.append(index)
        elif above:
            start = _best_header(grid, above, scored)
            others = [cell for cell in grid[start] if not play_rows.LAYOUT.column_for(cell)]
            is_for_player_rows = _columns_named(others, layout) & {"seat", "player"}
            return None if is_for_player_rows else start
    return None


def _best_header(grid: Grid, candidates: Sequence[int], scored: Sequence[int]) -> int:
    """Titles may stand above it, and plays without scores below: it is the first with a known heading, or the last."""

    def fitness(index: int) -> tuple[int, bool, int]:
        row = Row(index, grid[index][:MOST_HEADINGS])
        headed = sum(not is_blank(row.at(column)) for column in scored)
        is_known = bool(_columns_named(row.cells, play_rows.LAYOUT))
        return headed, is_known, -index if is_known else index

    return max(candidates, key=fitness)


def _read_play_rows(grid: Grid, name: str, start: int, titles: Titles) -> PlayLog:
    titles_blanked: list[Sequence[str]] = [[]] * start  # so that the rows keep their numbers
    cells = [*titles_blanked, with_numbers_for_ordinals(grid[start]), *grid[start + 1 :]]
    return play_rows.read_play_rows(sheet_from_rows(cells, name, play_rows.LAYOUT), titles)


def _header_of_play_columns(grid: Grid, layout: Layout) -> int | None:
    """As on a score pad: 'Player, Game 1, Game 2', with a row for each name."""
    for index, _ in _top_rows(grid)[:-1]:
        corner, first, *_ = [*grid[index], ""]
        heads_names = not corner.strip() or _columns_named([corner], layout) & {"player", "players"}
        if heads_names and PLAY_HEADING.fullmatch(lowered(first)):
            return index
        if read_score(first) is not None:
            break
    return None


def _read_play_columns(grid: Grid, name: str, start: int, titles: Titles) -> PlayLog:
    """Turned on its side, so a play's row number is its column's."""
    rows = [["play", *grid[start][1:]], *(row for row in grid[start + 1 :] if any(row))]
    names, *columns = zip_longest(*rows, fillvalue="")
    plays = [cells if PLAY_HEADING.fullmatch(lowered(cells[0])) else () for cells in columns]  # and not 'Best'
    return _read_play_rows([names, *plays], name, 0, titles)


def _no_layout(path: Path, grid: Grid, layout: Layout) -> InputError:
    if not any(cell.strip() for row in grid for cell in row):
        return InputError(f"{path}: the file is empty.")
    message = f"{path}: found no header of a play log. {EXPECTED}"
    headings = [cell for _, cells in _top_rows(grid)[:1] for cell in cells if not layout.column_for(cell)]
    for column in ("score", "seat", "player", "winner"):
        if guess := nearest(column, headings, cutoff=0.7):
            return InputError(f"{message} Is '{guess}' meant to be '{column}'?")
    return InputError(message)
