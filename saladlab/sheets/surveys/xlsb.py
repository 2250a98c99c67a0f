"""Surveying an .xlsb workbook, whose parts are runs of binary records."""

import struct
from collections.abc import Iterator, Sequence

from saladlab.sheets.cells import SOME_ERROR
from saladlab.sheets.surveys.survey import Package, Survey, related_parts

WORKBOOK = "workbook.bin"
ROW, ERROR, SHARED_STRING, FORMULA_ERROR, STRING_ITEM, SHEET, MERGE = 0, 3, 7, 11, 19, 156, 176
FILLED_CELLS = range(2, 12)
HIDDEN_BIT = 0x1000  # of a row's flags
ERRORS = {0: "#NULL!", 7: "#DIV/0!", 15: "#VALUE!", 23: "#REF!", 29: "#NAME?", 36: "#NUM!", 42: "#N/A"}
VALUE_OFFSET = 8  # in a cell's record, past its column and style; in a sheet's, past its state and number
MORE_BIT, BITS_A_BYTE, MOST_BYTES = 0x80, 7, 4  # of a record's kind or size


def survey_xlsb(package: Package, workbook: str) -> dict[str, Survey]:
    parts = related_parts(package, workbook)
    strings = package.read(workbook.removesuffix(WORKBOOK) + "sharedStrings.bin")
    lengths = [len(record) // 2 for kind, record in _records(strings) if kind == STRING_ITEM]
    surveys = {}
    for kind, record in _records(package.read(workbook)):
        if kind == SHEET:
            part_id, offset = _text(record, VALUE_OFFSET)
            surveys[_text(record, offset)[0]] = _survey_sheet(package, parts.get(part_id, ""), lengths)
    return surveys


def _survey_sheet(package: Package, part: str, string_lengths: Sequence[int]) -> Survey:
    survey, row = Survey(package), 0
    for kind, record in _records(package.read(part)):
        if kind == ROW:
            row, flags = struct.unpack_from("<I6xH", record)
            if flags & HIDDEN_BIT:
                survey.hidden_rows.append(range(row, row + 1))
        elif kind == MERGE:
            top, bottom, left, right = struct.unpack_from("<4I", record)
            survey.merges.append((range(top, bottom + 1), range(left, right + 1)))
        elif kind in FILLED_CELLS:
            column = _integer(record, 0)
            survey.fill(row, column)
            if kind == SHARED_STRING:
                package.count_letters(string_lengths[_integer(record, VALUE_OFFSET)])
            elif kind in (ERROR, FORMULA_ERROR):
                survey.errors[row, column] = ERRORS.get(record[VALUE_OFFSET], SOME_ERROR)
    return survey


def _records(data: bytes) -> Iterator[tuple[int, bytes]]:
    offset = 0
    while offset < len(data):
        kind, offset = _short_number(data, offset)
        size, offset = _short_number(data, offset)
        yield kind, data[offset : offset + size]
        offset += size


def _short_number(data: bytes, offset: int) -> tuple[int, int]:
    """Its value, and where it ends."""
    number = 0
    for place in range(MOST_BYTES):
        number |= (data[offset + place] & ~MORE_BIT) << (BITS_A_BYTE * place)
        if data[offset + place] < MORE_BIT:
            break
    return number, offset + place + 1


def _integer(record: bytes, offset: int) -> int:
    return int(struct.unpack_from("<I", record, offset)[0])


def _text(record: bytes, offset: int) -> tuple[str, int]:
    """Its letters, and where it ends."""
    start = offset + struct.calcsize("<I")
    end = start + 2 * _integer(record, offset)
    return record[start:end].decode("utf-16-le"), end
