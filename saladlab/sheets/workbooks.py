"""Cells from .xlsx and .ods workbooks, refused before loading if they would swell in memory."""

import io
import re
import zipfile
import zlib
from pathlib import Path
from xml.etree import ElementTree

from saladlab.errors import InputError
from saladlab.limits import MAX_SHEET_CELLS, MAX_UNPACKED_BYTES

_ODF = "{urn:oasis:names:tc:opendocument:xmlns:table:1.0}"
_FILLED_XLSX_CELL = re.compile(rb'<(?:\w+:)?c\s[^<>]*?\br=["\']([A-Z]{1,3})(\d{1,9})["\'][^<>]*(?<!/)>')


def is_workbook(data: bytes) -> bool:
    return data.startswith(b"PK\x03\x04")


def read_workbook(data: bytes, path: Path) -> dict[str, list[list[str]]]:
    """Each sheet's rows, from its first row and column."""
    from python_calamine import CalamineError, CalamineWorkbook

    try:
        _check_size(data, path)
        book = CalamineWorkbook.from_filelike(io.BytesIO(data))
        sheets = {name: book.get_sheet_by_name(name).to_python(skip_empty_area=False) for name in book.sheet_names}
    except InputError:
        raise
    except (CalamineError, zipfile.BadZipFile, zlib.error, ElementTree.ParseError, ValueError, RuntimeError) as error:
        raise InputError(f"{path}: not a readable .xlsx or .ods workbook ({error}). Save it again.") from None
    return {name: [[_cell_text(cell) for cell in row] for row in rows] for name, rows in sheets.items()}


def _cell_text(cell: object) -> str:
    return str(int(cell)) if isinstance(cell, float) and cell.is_integer() else str(cell)


def _check_size(data: bytes, path: Path) -> None:
    with zipfile.ZipFile(io.BytesIO(data)) as archive:
        if sum(entry.file_size for entry in archive.infolist()) > MAX_UNPACKED_BYTES:
            raise InputError(f"{path}: unpacks to more than the limit of {MAX_UNPACKED_BYTES // 2**20} MB.")
        cells = 0
        for name in archive.namelist():
            if name == "content.xml":
                cells += _ods_area(archive.read(name))
            elif name.startswith("xl/worksheets/"):
                cells += _xlsx_area(archive.read(name))
    if cells > MAX_SHEET_CELLS:
        raise InputError(
            f"{path}: its sheets span more than the limit of {MAX_SHEET_CELLS:,} cells. "
            "Delete any stray cells far below or beside the table."
        )


def _xlsx_area(xml: bytes) -> int:
    rows, letters = 0, b""
    for cell in _FILLED_XLSX_CELL.finditer(xml):
        rows = max(rows, int(cell[2]))
        letters = max(letters, cell[1].rjust(3, b"@"))
    return rows * sum((letter - ord("@")) * 26**place for place, letter in enumerate(reversed(letters)))


def _ods_area(xml: bytes) -> int:
    """Empty cells past the table are written as huge repeats, which cost nothing; filled ones do."""
    area = row = column = height = width = 0
    filled = False
    for _, element in ElementTree.iterparse(io.BytesIO(xml)):
        if element.tag in (_ODF + "table-cell", _ODF + "covered-table-cell"):
            column += int(element.get(_ODF + "number-columns-repeated", 1))
            if len(element) or any(name.endswith("value-type") for name in element.attrib):
                width, filled = max(width, column), True
        elif element.tag == _ODF + "table-row":
            row += int(element.get(_ODF + "number-rows-repeated", 1))
            height = row if filled else height
            column, filled = 0, False
            element.clear()
        elif element.tag == _ODF + "table":
            area += height * width
            row = height = width = 0
    return area
