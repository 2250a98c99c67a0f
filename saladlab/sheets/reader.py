"""Finding the table in a spreadsheet: its sheet, delimiter, header row and columns."""

import csv
import io
import os
import re
from collections.abc import Callable, Iterator, Mapping, Sequence
from contextlib import contextmanager
from dataclasses import dataclass, field
from pathlib import Path

from saladlab.errors import InputError, nearest, pick
from saladlab.limits import MAX_FILE_BYTES
from saladlab.paths import user_path
from saladlab.sheets.cells import column_letters, error_cause, is_error, without_noise
from saladlab.sheets.files import decode, read_bytes
from saladlab.sheets.workbooks import Worksheet, is_workbook, read_workbook
from saladlab.sheets.writer import unguard
from saladlab.words import counted, fold, listing, plain, shorten, tidy, whole_number

DELIMITERS = ",;\t|"
HEADER_SEARCH_ROWS = 100
MAX_HEADING = 200  # letters that are looked at
Grid = Sequence[Sequence[str]]


class TextGrid(list[Sequence[str]]):
    """The rows of a text file, and its code page if that had to be guessed."""

    def __init__(self, rows: Grid, code_page: str) -> None:
        super().__init__(rows)
        self.code_page = code_page


@dataclass(frozen=True)
class Layout:
    """The columns that a reader understands, each with the other headings that people give it."""

    headings: Mapping[str, Sequence[str]]
    required: Sequence[Sequence[str]]  # the header needs one column from each of these groups

    def column_for(self, heading: str) -> tuple[str, int] | None:
        """The column that a heading names, and how far down its list of names the heading stands."""
        key = fold(re.sub(r"\(.*\)|[:*.?]+$", "", heading.strip()[:MAX_HEADING]))
        for column, others in self.headings.items():
            for rank, name in enumerate((column, *others)):
                if key in (name, name + "s", name.replace("-", "")):
                    return column, rank
        return None

    def missing_from(self, cells: Sequence[str]) -> list[Sequence[str]]:
        found = {named[0] for cell in cells[:200] if (named := self.column_for(cell))}
        return [group for group in self.required if not found.intersection(group)]


@dataclass(frozen=True)
class Row:
    number: int  # as the spreadsheet numbers it
    cells: Sequence[str]
    origin: int | None = None  # the column that any cells added past the header's width came from

    def at(self, index: int | None) -> str:
        return self.cells[index] if index is not None and index < len(self.cells) else ""


@dataclass
class Sheet:
    """A table, and the problems found in it so far, so that all can be listed at once."""

    name: str
    header: Sequence[str]
    columns: dict[str, int]
    rows: list[Row]
    problems: list[tuple[int, str]] = field(default_factory=list)
    header_number: int = 1
    also_read: set[int] = field(default_factory=set)  # columns with a meaning, besides those that have a name
    remarks: list[str] = field(default_factory=list)  # on how it was read
    is_literal: bool = False  # only the usual headings count, and no other column's meaning is inferred

    def cell(self, row: Row, column: str) -> str:
        return row.at(self.columns.get(column))

    def filled_cells(self, index: int) -> list[str]:
        return [cell for row in self.rows if (cell := row.at(index))]

    @property
    def read_columns(self) -> set[int]:
        return {*self.columns.values(), *self.also_read}

    def unread_columns(self) -> list[int]:
        """Those that hold something."""
        filled = {index for row in self.rows for index, cell in enumerate(row.cells) if cell}
        return sorted(filled - self.read_columns)

    def column_name(self, index: int) -> str:
        """Its heading in quotes, or else its letter."""
        return f"'{shorten(self.header[index])}'" if self.header[index] else column_letters(index)

    def number(
        self,
        row: Row,
        column: str | int,
        low: int,
        high: int,
        blank: int,
        cleaned: Callable[[str], str] = without_noise,
    ) -> int:
        text = row.at(column) if isinstance(column, int) else self.cell(row, column)
        number = whole_number(cleaned(text)) if text else blank
        if number is None or not low <= number <= high:
            cause = f"'{shorten(text)}' is not a whole number from {low} to {high}."
            index = column if isinstance(column, int) else self.columns[column]
            self.complain(row, column, error_cause(text, row.number, index) if is_error(text) else cause)
            return blank
        return number

    def complain(self, row: Row, column: str | int | None, cause: str) -> None:
        index = self.columns.get(column) if isinstance(column, str) else column
        if index is not None and index >= len(self.header):
            index = row.origin
        place = f"row {row.number}" if index is None else f"row {row.number}, column {self.column_name(index)}"
        self.problems.append((row.number, f"{place}: {cause}"))

    @contextmanager
    def checking(self, row: Row, column: str | int) -> Iterator[None]:
        try:
            yield
        except InputError as error:
            self.complain(row, column, str(error))

    def raise_problems(self) -> None:
        lines = [text for _, text in sorted(dict.fromkeys(self.problems), key=lambda problem: problem[0])]
        if len(lines) == 1:
            raise InputError(f"{self.name}, {lines[0]}")
        if lines:
            raise InputError("\n  ".join([f"{self.name} has {counted(len(lines), 'problem')}:", *lines]))


def read_grids(
    source: str | Path, layout: Layout, limit: int = MAX_FILE_BYTES, hidden: bool = False
) -> tuple[Path, Mapping[str, Grid]]:
    """The file, and the cells of each sheet that `source` may mean. Text has one sheet, without a name.

    `book.xlsx#Draft` names one sheet. Hidden sheets are passed over unless they are named, or `hidden` asks for them.
    """
    path, wanted = user_path(source), ""
    if "#" in path.name and not path.name.startswith("#") and not os.path.lexists(path):
        file_name, _, wanted = path.name.partition("#")
        path = path.with_name(file_name)
    data = read_bytes(path, limit)
    if data.startswith(b"\xd0\xcf\x11\xe0"):
        raise InputError(f"{path}: an old .xls or a password-protected workbook. Save it as plain .xlsx or CSV.")
    if not is_workbook(data):
        text, code_page = decode(data, path)
        return path, {"": TextGrid(_split_text(text, path, layout), code_page)}
    grids = read_workbook(data, path)
    shown = [name for name, grid in grids.items() if hidden or not is_hidden(grid)]
    names = [pick("sheet", wanted, grids)] if wanted else shown
    return path, {name: grids[name] for name in names}


def is_hidden(grid: Grid) -> bool:
    return isinstance(grid, Worksheet) and grid.is_hidden


def only_sheet(path: Path, names: Sequence[str]) -> str:
    if len(names) > 1:
        raise InputError(f"{path}: sheets {listing(names)} each hold a table. Name one, as in '{path}#{names[0]}'.")
    return names[0]


def _split_text(text: str, path: Path, layout: Layout) -> Grid:
    """Split at the delimiter under which the header makes most sense."""

    def rows(delimiter: str, lines: str, strict: bool) -> Iterator[list[str]]:
        return csv.reader(io.StringIO(lines), delimiter=delimiter, skipinitialspace=True, strict=strict)

    def misfit(delimiter: str) -> tuple[int, int, int]:
        head = _first_filled(rows(delimiter, text.lstrip("\n")[:50_000], False))
        missing, narrowness = min(((len(layout.missing_from(row)), -len(row)) for row in head), default=(0, 0))
        unsplit = sum(len(row) == 1 for row in head) if missing else 0  # for a table with other headings
        return missing, unsplit, narrowness

    delimiter = min(DELIMITERS, key=misfit)
    grid: list[list[str]] = []
    try:
        # Spaces after a closing quote are harmless, but a quote left open would swallow the rows below.
        grid.extend(rows(delimiter, re.sub(rf'" +(?=[{delimiter}\n]|$)', '"', text), True))
    except csv.Error as error:
        raise InputError(f"{path}, row {len(grid) + 1}: a stray or unclosed quotation mark ({error}).") from None
    return grid


def _first_filled(rows: Iterator[Sequence[str]] | Grid) -> list[Sequence[str]]:
    filled = (row for row in rows if any(row))
    return [row for _, row in zip(range(HEADER_SEARCH_ROWS), filled, strict=False)]


def header_index(grid: Grid, layout: Layout) -> int | None:
    header = next((row for row in _first_filled(grid) if not layout.missing_from(row) and len(row) > 1), None)
    if header is None:
        return None
    start = list(grid).index(header)
    below = grid[start + 1] if start + 1 < len(grid) else []
    # Headings merged over two rows are in both, and the lower row has those that stand under a group's.
    is_upper = sum(map(bool, below)) > sum(map(bool, header)) and not layout.missing_from(below)
    return start + 1 if is_upper else start


def sheet_from_rows(grid: Grid, name: str, layout: Layout) -> Sheet:
    start = header_index(grid, layout)
    if start is None:
        raise _no_header(grid, name, layout)
    return sheet_below(grid, start, name, layout)


def heading_texts(cells: Sequence[str]) -> list[str]:
    return [unguard(tidy(cell)) for cell in cells]


def sheet_below(grid: Grid, start: int, name: str, layout: Layout) -> Sheet:
    """The table whose header is the row at `start`."""
    header = heading_texts(grid[start])
    sheet = Sheet(name, header, _find_columns(header, name, layout), [], header_number=start + 1)
    required = [sheet.columns[column] for group in layout.required for column in group if column in sheet.columns]
    header_words = [plain(cell) for cell in header]
    for number, raw in enumerate(grid[start + 1 :], start + 2):
        if not "".join(raw).strip():
            continue
        row = Row(number, [unguard(tidy(cell)) if cell else "" for cell in raw])
        is_header = plain(row.cells[0]) == header_words[0] and [plain(cell) for cell in row.cells] == header_words
        if is_header or _is_filler(row, required):
            continue
        if any(row.cells[len(header) :]):
            sheet.complain(row, None, "has more cells than the header. Put quotes round text that holds a comma.")
        else:
            sheet.rows.append(row)
    if sheet.rows and _is_total(sheet.rows[-1]):
        sheet.rows.pop()
    return sheet


def _is_filler(row: Row, required: Sequence[int]) -> bool:
    """Blank, a comment, an example's fence, or only the errors of formulas that were dragged on past the table."""
    if all(is_error(cell) for cell in row.cells if cell):
        return not any(map(row.at, required) if required else row.cells)
    return row.cells[0].startswith(("#", "```")) and not any(row.cells[1:])


def _is_total(row: Row) -> bool:
    words = [plain(cell).rstrip(":") for cell in row.cells if re.search(r"[^\d\s.,-]", cell) and not is_error(cell)]
    return words in (["total"], ["totals"], ["sum"])


def _find_columns(header: Sequence[str], name: str, layout: Layout) -> dict[str, int]:
    """Each column's index. Its proper heading wins over another; equal claims are refused."""
    claims: dict[str, list[tuple[int, int]]] = {}
    for index, heading in enumerate(header):
        if named := layout.column_for(heading):
            claims.setdefault(named[0], []).append((named[1], index))
    for column, found in claims.items():
        found.sort()
        if len(found) > 1 and found[0][0] == found[1][0]:
            raise InputError(
                f"{name}: columns {found[0][1] + 1} and {found[1][1] + 1} are both headed '{column}'. "
                "Rename or remove one."
            )
    return {column: found[0][1] for column, found in claims.items()}


def _no_header(grid: Grid, name: str, layout: Layout) -> InputError:
    rows = _first_filled(grid)
    if not rows:
        return InputError(f"{name}: the file is empty.")
    closest = min(rows, key=lambda row: len(layout.missing_from(row)))
    missing = layout.missing_from(closest) or layout.required
    message = f"{name}: found no header row with {listing(' or '.join(map(repr, group)) for group in missing)}."
    if guess := nearest(missing[0][0], [cell[:MAX_HEADING] for cell in closest], cutoff=0.7):
        message += f" Is '{guess}' meant to be '{missing[0][0]}'?"
    return InputError(message)
