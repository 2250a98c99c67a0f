"""From a deck file to a table whose columns all have a meaning, or are said to have none."""

import re
from collections.abc import Callable, Mapping, Sequence
from pathlib import Path

from saladlab.errors import InputError
from saladlab.games.copies import find_copies
from saladlab.sheets.cells import error_cause, is_error
from saladlab.sheets.reader import (
    HEADER_SEARCH_ROWS,
    Grid,
    Layout,
    Sheet,
    TextGrid,
    header_index,
    is_hidden,
    only_sheet,
    read_grids,
    sheet_from_rows,
)
from saladlab.sheets.workbooks import Worksheet
from saladlab.words import listing, shorten

MOST_LISTED = 12
_GARBLED_NAME = re.compile("[\xa1-\xff]{4}")  # another alphabet, read as Windows-1252

OtherShape = Callable[[Grid, str], Sheet | None]  # the table in a grid without the usual header, if there is one


def read_deck_sheet(source: str | Path, layout: Layout, other_shape: OtherShape, literally: bool = False) -> Sheet:
    path, grids = read_grids(source, layout, hidden=True)
    shown = {name: grid for name, grid in grids.items() if not is_hidden(grid)}
    sheets = _tables(shown, path, layout, other_shape)
    if not sheets and not any(_has_heading(grid, layout) for grid in shown.values()):
        sheets = _tables(grids, path, layout, other_shape)
    if not sheets:
        return sheet_from_rows(next(iter(shown.values()), []), str(path), layout)  # which says what is missing
    name = only_sheet(path, list(sheets))
    sheet, grid = sheets[name], grids[name]
    sheet.is_literal = literally
    if not literally:
        _check_headings(sheet)
        find_copies(sheet)
    check_errors(sheet, [index for column, index in sheet.columns.items() if column != "count"])
    sheet.remarks += _hidden_remarks(sheet, name, grid)
    if isinstance(grid, TextGrid) and grid.code_page:
        sheet.remarks.append(f"The deck is read as {grid.code_page}. If an accent is wrong, save it as UTF-8.")
    return sheet


def _tables(grids: Mapping[str, Grid], path: Path, layout: Layout, other_shape: OtherShape) -> dict[str, Sheet]:
    """The sheets that hold a deck: the one with the usual header, or else any that the game reads in another shape."""
    names = [name for name, grid in grids.items() if header_index(grid, layout) is not None]
    if names:
        name = only_sheet(path, names)
        return {name: sheet_from_rows(grids[name], str(path), layout)}
    return {name: sheet for name, grid in grids.items() if (sheet := other_shape(grid, str(path)))}


def _has_heading(grid: Grid, layout: Layout) -> bool:
    """Whether any heading is a known one. Such a sheet is a mistyped deck, which a hidden sheet must not replace."""
    return any(layout.column_for(cell) for row in grid[:HEADER_SEARCH_ROWS] for cell in row if cell)


def _check_headings(sheet: Sheet) -> None:
    for index in sheet.unread_columns():
        if is_error(heading := sheet.header[index]):
            raise InputError(f"{sheet.name}: among the headings, {error_cause(heading, sheet.header_number, index)}")


def check_errors(sheet: Sheet, columns: Sequence[int]) -> None:
    """Refuse error cells in columns of text, before they are taken for names. Numbers are checked as they are read."""
    faulty = [(row, index) for row in sheet.rows for index in columns if is_error(row.at(index))]
    for row, index in faulty:
        sheet.complain(row, index, error_cause(row.at(index), row.number, index))
    if faulty:
        sheet.raise_problems()


def check_lettering(sheet: Sheet, kinds: Sequence[str]) -> None:
    if garbled := [kind for kind in kinds if _GARBLED_NAME.search(kind)]:
        raise InputError(f"{sheet.name}: the name '{shorten(garbled[0])}' is garbled. Save the file again as UTF-8.")


def some(items: Sequence[object]) -> str:
    more = len(items) - MOST_LISTED
    return listing([*items[:MOST_LISTED], f"{more:,} more"] if more > 0 else items)


def _hidden_remarks(sheet: Sheet, name: str, grid: Grid) -> list[str]:
    """Notes that a hidden sheet or hidden rows were read. A filter hides rows too, so they do not count as deleted."""
    if not isinstance(grid, Worksheet):
        return []
    remarks = [f"The deck is read from the hidden sheet '{shorten(name)}'."] if grid.is_hidden else []
    hidden = {index + 1 for run in grid.hidden_rows for index in run[: max(len(grid) - run.start, 0)]}
    if numbers := sorted(hidden.intersection(row.number for row in sheet.rows)):
        remarks.append(f"Hidden rows are read too: {some(numbers)}. To leave a card out, give it a count of 0.")
    return remarks


def remarks_on(sheet: Sheet) -> tuple[str, ...]:
    """Notes on how the sheet was read, and the columns that were not. Call it after reading the cards."""
    unread = [sheet.column_name(index) for index in sheet.unread_columns()]
    return (*sheet.remarks, f"Columns not read: {some(unread)}.") if unread else tuple(sheet.remarks)
