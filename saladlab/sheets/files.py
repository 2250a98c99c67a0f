"""Reading users' files: size limits first, then whatever encoding they were saved in."""

import re
from contextlib import suppress
from pathlib import Path
from typing import NamedTuple

import chardet

from saladlab.errors import InputError, nearest
from saladlab.limits import MAX_FILE_BYTES

UNICODE = ("utf-8", "utf-8-sig", "utf-16", "utf-16-le", "utf-16-be", "utf-32")
CODE_PAGES = {"cp1252": "Windows-1252", "mac-roman": "Mac Roman"}


class Decoded(NamedTuple):
    text: str  # with Unix line ends
    code_page: str  # if the accents rest on a guess between the code pages, which mark no file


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
        size = f"{limit // 2**20} MB" if limit >= 2**20 else f"{limit // 1000} kB"
        raise InputError(f"{path}: larger than the limit of {size}.")
    return data


def decode(data: bytes, path: Path) -> Decoded:
    detected = chardet.detect(
        data, include_encodings=[*UNICODE, *CODE_PAGES], max_bytes=len(data) + 1, compat_names=False
    )
    encoding = detected["encoding"] or "utf-8"
    with suppress(UnicodeDecodeError):
        text = data.decode(encoding).lstrip("\ufeff").rstrip("\x00\x1a")
        if "\x00" not in text:
            return Decoded(re.sub(r"\r\r?\n|\r", "\n", text), "" if text.isascii() else CODE_PAGES.get(encoding, ""))
    raise InputError(f"{path}: not a text file in UTF-8, UTF-16, Windows-1252 or Mac Roman. Save it again as UTF-8.")


def read_text(path: Path, limit: int = MAX_FILE_BYTES) -> str:
    return decode(read_bytes(path, limit), path).text
