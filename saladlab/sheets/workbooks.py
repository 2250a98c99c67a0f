"""Cells from .xlsx, .xlsb and .ods workbooks as a person sees them, refused first if they would swell in memory."""

import io
import os
import zipfile
from collections.abc import Iterable, Iterator
from contextlib import ExitStack, contextmanager, suppress
from pathlib import Path

from saladlab.errors import InputError, located
from saladlab.limits import MAX_SHEET_CELLS
from saladlab.sheets.surveys import ods, xlsb, xlsx
from saladlab.sheets.surveys.survey import Package, Survey
from saladlab.words import shorten

SURVEYORS = {xlsx.WORKBOOK: xlsx.survey_xlsx, xlsb.WORKBOOK: xlsb.survey_xlsb, ods.CONTENT: ods.survey_ods}
DECIMALS = 10  # any further are the noise of floating-point sums
STANDARD_ERROR = 2
UNREADABLE = "not a readable .xlsx or .ods workbook ({}). Save it again."
BAD_CELL = "a cell cannot be read ({}). Look for an impossible date or time, or save the sheet as CSV."


class Worksheet(list[list[str]]):
    """A sheet's rows, from its first row and column. An error cell holds the error's name."""

    def __init__(self, rows: Iterable[list[str]], is_hidden: bool, hidden_rows: list[range]) -> None:
        super().__init__(rows)
        self.is_hidden = is_hidden
        self.hidden_rows = hidden_rows


def is_workbook(data: bytes) -> bool:
    return data.startswith(b"PK\x03\x04")


def read_workbook(data: bytes, path: Path) -> dict[str, Worksheet]:
    from python_calamine import CalamineWorkbook, SheetTypeEnum, SheetVisibleEnum

    with located(path), _refusing(UNREADABLE), _without_panic_text():
        surveys = _survey(data)
        book = CalamineWorkbook.from_filelike(io.BytesIO(data))
        sheets = {}
        for sheet in book.sheets_metadata:
            if sheet.typ != SheetTypeEnum.WorkSheet:
                continue
            survey = surveys[sheet.name]
            cells = book.get_sheet_by_name(sheet.name)
            with located(f"sheet '{shorten(sheet.name)}'"), _refusing(BAD_CELL):
                rows = [[_cell_text(cell) for cell in row] for row in cells.to_python(skip_empty_area=False)]
            _mark_errors(rows, survey)
            _spread_merged_cells(rows, survey)
            sheets[sheet.name] = Worksheet(rows, sheet.visible != SheetVisibleEnum.Visible, survey.hidden_rows)
    return sheets


@contextmanager
def _refusing(message: str) -> Iterator[None]:
    """A damaged file can fail in any way, and a panic in calamine is not even an `Exception`."""
    try:
        yield
    except (InputError, KeyboardInterrupt, SystemExit):
        raise
    except BaseException as error:
        raise InputError(message.format(shorten(str(error), 100))) from None


@contextmanager
def _without_panic_text() -> Iterator[None]:
    """Rust writes it straight to the process's standard error, ahead of our own message."""
    with ExitStack() as cleanup:
        with suppress(OSError):  # there may be no standard error
            kept = os.dup(STANDARD_ERROR)
            cleanup.callback(os.close, kept)
            cleanup.callback(os.dup2, kept, STANDARD_ERROR)
            with Path(os.devnull).open("wb") as nowhere:
                os.dup2(nowhere.fileno(), STANDARD_ERROR)
        yield


def _survey(data: bytes) -> dict[str, Survey]:
    surveys: dict[str, Survey] = {}
    with zipfile.ZipFile(io.BytesIO(data)) as archive:
        package = Package(archive)
        # The outermost last, so that a chart embedded in the workbook cannot stand in for a sheet.
        for part in sorted(package.parts, key=len, reverse=True):
            if surveyor := SURVEYORS.get(part.rpartition("/")[2]):
                surveys |= surveyor(package, part)
    return surveys


def _cell_text(cell: object) -> str:
    if not isinstance(cell, float):
        return str(cell)
    number = round(cell, DECIMALS)
    return str(int(number)) if number.is_integer() else str(number)


def _mark_errors(rows: list[list[str]], survey: Survey) -> None:
    """calamine gives these as blanks, and leaves them out where they lie past the other cells."""
    if not survey.errors:
        return
    height, width = (max(places) + 1 for places in zip(*survey.errors, strict=True))
    rows += [[] for _ in range(len(rows), height)]
    width = max(width, len(rows[0]))
    for row in rows:
        row += [""] * (width - len(row))
    for (row_index, column), error in survey.errors.items():
        rows[row_index][column] = error


def _spread_merged_cells(rows: list[list[str]], survey: Survey) -> None:
    """A merged cell belongs to each row beside it. Across columns a number does too, but a text is a title."""
    is_filled = [any(row) for row in rows] if survey.merges else []
    spanned = 0
    for down, across in survey.merges:
        if down.start >= len(rows) or across.start >= len(rows[0]) or not (text := rows[down.start][across.start]):
            continue
        down, across = down[: len(rows) - down.start], across[: len(rows[0]) - across.start if text.isdigit() else 1]
        spanned += len(down) * len(across)
        if spanned > MAX_SHEET_CELLS:
            raise ValueError("its merged cells overlap")
        survey.package.count_letters(len(text) * len(down) * len(across))
        for index in down:
            for column in across if is_filled[index] else ():
                rows[index][column] = rows[index][column] or text
