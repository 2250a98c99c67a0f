"""Opening a log of plays, whichever kind of file it is."""

import re
from collections.abc import Mapping
from pathlib import Path

from saladlab.engine.game import Standing
from saladlab.errors import InputError, located
from saladlab.paths import user_path
from saladlab.play_logs.bg_stats import read_bg_stats
from saladlab.play_logs.bgg_xml import read_bgg_xml
from saladlab.play_logs.limits import MAX_LOG_BYTES, MAX_LOG_ITEMS, MAX_LOG_VALUES
from saladlab.play_logs.logged import PlayLog
from saladlab.play_logs.spreadsheets import read_spreadsheet
from saladlab.play_logs.titles import Titles
from saladlab.sheets.files import decode, read_bytes

OPENING_BYTES = 1000
_JSON = re.compile(rb'\{\s*["}]|\[\s*[\[\]{]')
_XML = re.compile(rb"<([?!]|plays\b)")


def read_log(source: str | Path, standing: Standing, titles: Titles, stated: Mapping[str, str]) -> list[PlayLog]:
    """Its readings. An export is known by how it opens or by its name. Anything else is a spreadsheet."""
    path = user_path(source)
    data = read_bytes(path, MAX_LOG_BYTES) if path.is_file() else b""  # or else it may name a workbook's sheet
    opening = data[:OPENING_BYTES].replace(b"\0", b"").lstrip(b"\xef\xbb\xbf\xff\xfe \t\r\n")  # in any encoding
    if _JSON.match(opening) or (opening and path.suffix.lower() == ".json"):
        _check_size(data, path, item_marks=b"{[", value_marks=b",")
        read = read_bg_stats
    elif _XML.match(opening) or (opening and path.suffix.lower() == ".xml"):
        _check_size(data, path, item_marks=b"<", value_marks=b"=")
        read = read_bgg_xml
    else:
        _check_size(data, path, item_marks=b"\n\r", value_marks=b",;\t|")
        return read_spreadsheet(source, standing, titles, stated)
    text = decode(data, path).text
    with located(path):
        return [read(text)]


def _check_size(data: bytes, path: Path, item_marks: bytes, value_marks: bytes) -> None:
    """Counting the marks that open an item or a value is quick, and bounds the time and memory of parsing."""
    for marks, limit, what in ((item_marks, MAX_LOG_ITEMS, "rows or records"), (value_marks, MAX_LOG_VALUES, "values")):
        if max(data.count(mark) for mark in marks) > limit:
            raise InputError(f"{path}: has more than the limit of {limit:,} {what}. Export only this game's plays.")
