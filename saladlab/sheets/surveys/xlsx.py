"""Surveying an .xlsx workbook."""

import re
from collections.abc import Sequence
from functools import lru_cache

from saladlab.sheets.cells import LETTERS, SOME_ERROR, UNCALCULATED, is_error
from saladlab.sheets.surveys.survey import Attributes, Package, Survey, elements, related_parts, walk

WORKBOOK = "workbook.xml"
TRUE = ("1", "true")
_ADDRESS = re.compile(r"\$?([A-Za-z]{1,3})\$?([0-9]{1,9})")


def survey_xlsx(package: Package, workbook: str) -> dict[str, Survey]:
    found = elements(package.read(workbook), "sheet", "calcPr")
    is_stale = any(attributes.get("fullCalcOnLoad") in TRUE for _, attributes in found)
    parts = related_parts(package, workbook)
    lengths = _string_lengths(package.read(workbook.removesuffix(WORKBOOK) + "sharedStrings.xml"))
    surveys = {}
    for sheet in (attributes for tag, attributes in found if tag == "sheet"):
        walker = _SheetWalker(Survey(package), lengths, is_stale)
        walk(package.read(parts.get(sheet.get("id", ""), "")), walker.start, walker.end)
        surveys[sheet["name"]] = walker.survey
    return surveys


def _string_lengths(xml: bytes) -> list[int]:
    lengths: list[int] = []

    def start(tag: str, _: Attributes) -> None:
        if tag == "si":
            lengths.append(0)

    def end(_: str, text: str) -> None:
        if lengths:
            lengths[-1] += len(text)

    walk(xml, start, end)
    return lengths


@lru_cache(maxsize=1024)
def _column(letters: str) -> int:
    return sum((ord(letter) - ord("@")) * LETTERS**place for place, letter in enumerate(letters.upper()[::-1])) - 1


def _place(address: str) -> tuple[int, int]:
    match = _ADDRESS.fullmatch(address)
    if not match or not int(match[2]):
        raise ValueError("a cell has no proper address")
    return int(match[2]) - 1, _column(match[1])


class _SheetWalker:
    """A row or cell without an address follows the one before."""

    def __init__(self, survey: Survey, string_lengths: Sequence[int], is_stale: bool) -> None:
        self.survey = survey
        self.string_lengths = string_lengths
        self.is_stale = is_stale  # the program that wrote it left the calculating to the next
        self.row = self.column = -1
        self.kind = ""
        self.contents: dict[str, str] = {}  # of the cell: its formula (f), and its value (v) or text (is)

    def start(self, tag: str, attributes: Attributes) -> None:
        if tag == "c":
            address = attributes.get("r")
            self.row, self.column = _place(address) if address else (self.row, self.column + 1)
            self.kind, self.contents = attributes.get("t", "n"), {}
        elif tag == "row":
            self.row, self.column = int(attributes.get("r", self.row + 2)) - 1, -1
            if attributes.get("hidden") in TRUE:
                self.survey.hidden_rows.append(range(self.row, self.row + 1))
        elif tag == "mergeCell":
            corners = [_place(address) for address in attributes["ref"].split(":")]
            (top, left), (bottom, right) = corners[0], corners[-1]
            self.survey.merges.append((range(top, bottom + 1), range(left, right + 1)))

    def end(self, tag: str, text: str) -> None:
        if tag in ("f", "v", "is"):
            self.contents[tag] = text.strip()
        elif tag == "c" and self.contents:
            self._end_cell()

    def _end_cell(self) -> None:
        self.survey.fill(self.row, self.column)
        value = self.contents.get("v", "")
        if self.kind == "s":
            self.survey.package.count_letters(self.string_lengths[int(value)] if value else 0)
        elif self.kind == "e":
            self.survey.errors[self.row, self.column] = value if is_error(value) else SOME_ERROR
        elif "f" in self.contents and not self._has_result(value):
            self.survey.errors[self.row, self.column] = UNCALCULATED

    def _has_result(self, value: str) -> bool:
        """An empty text is a result. Programs that cannot calculate write no value, or a zero."""
        if self.kind in ("str", "inlineStr"):
            return len(self.contents) > 1
        return bool(value) and not (self.is_stale and value == "0")
