"""Reading users' files: size limits first, then whatever encoding they were saved in."""

import codecs
import re
from collections.abc import Iterator
from pathlib import Path

from saladlab.errors import InputError, nearest
from saladlab.limits import MAX_FILE_BYTES
from saladlab.sheets.encodings import legacy_encoding

_MARKS = (
    (codecs.BOM_UTF32_LE, "utf-32"),
    (codecs.BOM_UTF32_BE, "utf-32"),
    (codecs.BOM_UTF8, "utf-8-sig"),
    (codecs.BOM_UTF16_LE, "utf-16"),
    (codecs.BOM_UTF16_BE, "utf-16"),
)


def read_bytes(path: Path, limit: int = MAX_FILE_BYTES) -> bytes:
    try:
        with path.open("rb") as file:
            data = file.read(limit + 1)
    except FileNotFoundError:
        guess = nearest(path.name, [other.name for other in path.parent.glob("*")], cutoff=0.75)
        hint = f" Did you mean '{path.with_name(guess)}'?" if guess else ""
        raise InputError(f"{path}: no such file.{hint}") from None
    except OSError as error:
        raise InputError(f"{path}: cannot be read: {error.strerror}.") from None
    if len(data) > limit:
        raise InputError(f"{path}: larger than the limit of {limit // 2**20} MB.")
    return data


def _unmarked_encodings(data: bytes) -> Iterator[str]:
    yield "utf-8"
    yield legacy_encoding(data)


def decode(data: bytes, path: Path) -> str:
    """Text with Unix line ends."""
    encodings = [encoding for mark, encoding in _MARKS if data.startswith(mark)][:1]
    if not encodings and data.count(0) > len(data) / 8:
        encodings = ["utf-16-le" if data[1::2].count(0) > data[::2].count(0) else "utf-16-be"]
    for encoding in encodings or _unmarked_encodings(data):
        try:
            text = data.decode(encoding).rstrip("\x00\x1a")
        except UnicodeDecodeError:
            continue
        if "\x00" not in text:
            return re.sub(r"\r\r?\n|\r", "\n", text).lstrip("\ufeff")
    raise InputError(f"{path}: not a text file in UTF-8, UTF-16, Windows-1252 or Mac Roman. Save it again as UTF-8.")


def read_text(path: Path, limit: int = MAX_FILE_BYTES) -> str:
    return decode(read_bytes(path, limit), path)
