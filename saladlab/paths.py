"""Paths and commands as people type them."""

import os
import re
import shlex
from collections.abc import Iterable
from contextlib import suppress
from pathlib import Path

_NEEDS_NO_QUOTES = re.compile(r"[\w@%+=:,./-]+")
_SPECIAL_IN_DOUBLE_QUOTES = re.compile(r'["$`\\!]')  # to a Unix shell


def user_path(typed: str | Path) -> Path:
    """`~` is a home folder only where there is one: `~results` and Excel's `~$deck.xlsx` are plain names."""
    path = Path(typed)
    with suppress(RuntimeError, OSError):
        first = Path(*path.parts[:1])
        if first == Path("~") or first.expanduser().is_dir():  # Windows makes up a home for any name
            return path.expanduser()
    return path


def command_line(words: Iterable[str], windows: bool = os.name == "nt") -> str:
    """cmd.exe knows only double quotes, so those are used wherever a Unix shell reads them the same way."""

    def quoted(word: str) -> str:
        if _NEEDS_NO_QUOTES.fullmatch(word):
            return word
        if not _SPECIAL_IN_DOUBLE_QUOTES.search(word):
            return f'"{word}"'
        if not windows:
            return shlex.quote(word)
        backslashes_doubled = re.sub(r'(\\+)(?="|$)', r"\1\1", word)  # or they would escape the quote after them
        return '"' + backslashes_doubled.replace('"', '""') + '"'

    return " ".join(map(quoted, words))
