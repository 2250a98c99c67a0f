"""JSON Lines files, and the pretty-printed JSON that people save under the same name."""

import json
import re
from collections.abc import Iterator
from pathlib import Path
from typing import Any

from saladlab.errors import InputError
from saladlab.limits import MAX_UNPACKED_BYTES
from saladlab.sheets.files import read_text
from saladlab.words import fold

_BETWEEN_RECORDS = re.compile(r"[\s,\[\]]*")


def _tidy_keys(pairs: list[tuple[str, Any]]) -> dict[str, Any]:
    fields = {fold(key).replace("-", "_"): value for key, value in pairs}
    if len(fields) < len(pairs):
        raise ValueError("a name is given twice in one object")
    return fields


def read_json_lines(path: Path) -> Iterator[dict[str, Any]]:
    text = read_text(path, MAX_UNPACKED_BYTES)
    decoder = json.JSONDecoder(object_pairs_hook=_tidy_keys)
    place = count = 0
    while (gap := _BETWEEN_RECORDS.match(text, place)) and (place := gap.end()) < len(text):
        try:
            record, end = decoder.raw_decode(text, place)
            if not isinstance(record, dict):
                raise ValueError("each record must be an object in { }")
        except (ValueError, RecursionError) as error:
            line = getattr(error, "lineno", text.count("\n", 0, place) + 1)
            raise InputError(f"{path}, line {line}: not valid JSON Lines: {getattr(error, 'msg', error)}.") from None
        place, count = end, count + 1
        yield record
    if not count:
        raise InputError(f"{path}: the file holds no records.")
