"""Surveying an .ods workbook."""

from itertools import product

from saladlab.sheets.cells import SOME_ERROR, UNCALCULATED, is_error
from saladlab.sheets.surveys.survey import Attributes, Package, Survey, walk

CONTENT = "content.xml"
CELLS = ("table-cell", "covered-table-cell")


def survey_ods(package: Package, content: str) -> dict[str, Survey]:
    walker = _Walker(package)
    walk(package.read(content), walker.start, walker.end)
    return walker.surveys


def _run(start: int, attributes: Attributes, length_name: str) -> range:
    return range(start, start + max(int(attributes.get(length_name, 1)), 1))


class _Walker:
    """One element may stand for many rows or cells. Empty ones past the table cost nothing; filled ones do."""

    def __init__(self, package: Package) -> None:
        self.package = package
        self.surveys: dict[str, Survey] = {}
        self.survey = Survey(package)
        self.rows = self.columns = range(0)
        self.cell: Attributes = {}
        self.letters = 0
        self.paragraph: str | None = None  # the cell's last

    def start(self, tag: str, attributes: Attributes) -> None:
        if tag in CELLS:
            self.columns = _run(self.columns.stop, attributes, "table:number-columns-repeated")
            self.cell, self.letters, self.paragraph = attributes, len(attributes.get("office:string-value", "")), None
        elif tag == "s":  # a run of spaces
            self.letters += len(_run(0, attributes, "text:c"))
        elif tag == "table-row":
            self.rows, self.columns = _run(self.rows.stop, attributes, "table:number-rows-repeated"), range(0)
            if attributes.get("table:visibility", "visible") != "visible":
                self.survey.hidden_rows.append(self.rows)
        elif tag == "table":
            self.survey = self.surveys[attributes.get("table:name", "")] = Survey(self.package)
            self.rows = range(0)

    def end(self, tag: str, text: str) -> None:
        self.letters += len(text)
        if tag == "p":
            self.paragraph = text.strip()
        elif tag in CELLS and self._is_filled():
            self._end_cell()

    def _is_filled(self) -> bool:
        return self.paragraph is not None or any(name.startswith("office:") or "formula" in name for name in self.cell)

    def _end_cell(self) -> None:
        self.survey.fill(self.rows[-1], self.columns[-1])
        self.package.count_letters(self.letters * len(self.rows) * len(self.columns))
        if error := self._error():
            self.survey.errors |= dict.fromkeys(product(self.rows, self.columns), error)
        rows = _run(self.rows.start, self.cell, "table:number-rows-spanned")
        columns = _run(self.columns.start, self.cell, "table:number-columns-spanned")
        if len(rows) * len(columns) > 1:
            self.survey.merges.append((rows, columns))

    def _error(self) -> str:
        """Older programs store an error as a zero, and only show it as what it is."""
        if self.paragraph and is_error(self.paragraph):
            return self.paragraph
        if self.cell.get("calcext:value-type") == "error":
            return SOME_ERROR
        has_result = "office:value-type" in self.cell or self.paragraph is not None
        return UNCALCULATED if "table:formula" in self.cell and not has_result else ""
