"""Tables for other programs: JSON and CSV."""

import json
import math
from collections.abc import Mapping, Sequence
from typing import Any

from saladlab.analysis.entries import Row
from saladlab.analysis.measures.lengths import QUANTILES
from saladlab.analysis.wording.phrases import PAST_CAP
from saladlab.sheets.writer import to_csv
from saladlab.words import printable


def _portable(column: str, value: Any) -> Any:
    """Neither format has NaN or infinity."""
    value = value.item() if hasattr(value, "item") else value
    if isinstance(value, float) and not math.isfinite(value):
        return PAST_CAP if value > 0 and column.split("_")[0] in QUANTILES else None
    return value


def to_json(tables: Mapping[str, Sequence[Row]]) -> str:
    portable = {name: [{key: _portable(key, row[key]) for key in row} for row in rows] for name, rows in tables.items()}
    return json.dumps(portable, allow_nan=False)


def csv_bytes(text: str) -> bytes:
    """Excel reads UTF-8 only after a byte-order mark, which plain ASCII can do without."""
    return text.encode("ascii" if text.isascii() else "utf-8-sig")


def table_csv(rows: Sequence[Row]) -> bytes:
    def cell(column: str, value: Any) -> Any:
        value = _portable(column, value)
        if isinstance(value, float):
            return float(f"{value:.6g}")
        return printable(value) if isinstance(value, str) else value

    columns = list(rows[0]) if rows else []
    return csv_bytes(to_csv([columns, *([cell(column, row.get(column)) for column in columns] for row in rows)]))
