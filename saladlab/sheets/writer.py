"""CSV that a spreadsheet will not run as formulas, and that reads back the same."""

import csv
import io
import re
from collections.abc import Iterable

_FORMULA = re.compile(r"'*\s*[=+\-@]")


def guard(text: str) -> str:
    return "'" + text if _FORMULA.match(text) else text


def unguard(text: str) -> str:
    return text[1:] if text.startswith("'") and _FORMULA.match(text) else text


def to_csv(rows: Iterable[Iterable[object]]) -> str:
    """Text cells are guarded; numbers stay numbers."""
    output = io.StringIO()
    writer = csv.writer(output, lineterminator="\n")
    writer.writerows([guard(cell) if isinstance(cell, str) else cell for cell in row] for row in rows)
    return output.getvalue()
