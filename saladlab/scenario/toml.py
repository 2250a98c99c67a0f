"""TOML as people type it, refused first if it would be slow to parse or to use."""

import re
import tomllib
from typing import Any

import tomli_w

from saladlab.errors import InputError
from saladlab.words import shorten

MAX_MARKS = 250_000  # dots, commas, equals signs and opening brackets: each may cost the parser a table
MAX_DEPTH = 20  # parts of a key, whose square is what the parser spends on it; and lists within lists
MAX_ENTRIES = 1000  # of one table or list, such as the variants
MAX_DIGITS = 100
# No pattern can try the same stretch of text twice, so a long line takes no longer than reading it.
_KEY_PART = r"""(?:[\w-]++|"(?:[^"\\\n]|\\.)*+"|'[^'\n]*+')"""
_DEEP_KEY = re.compile(rf"(?:^|[{{,])[ \t\[]*+(?:{_KEY_PART}[ \t]*+\.[ \t]*+){{{MAX_DEPTH}}}", re.MULTILINE)
_BARE_WORDS = re.compile(r"""^([ \t]*+[\w.\-]++[ \t]*+=[ \t]*+)([^\s"'\[{#][^#\n]*+)""", re.MULTILINE)
_BARE_DOTS = re.compile(r"(?<=,)[ \t]?(?:\.\.\.|…)(?=[ \t]?\])")
_FENCE = re.compile(r"^```\w*+$", re.MULTILINE)  # copied with an example
_CURLY_QUOTES = re.compile(r"(=[ \t]*+)[“”„‘’]([^\"\n“”„‘’]*+)[“”‘’]")


def parse_toml(text: str) -> dict[str, Any]:
    """TOML, forgiving curly quotes and values typed without quotes (yes, once, 2-6, 20k, [0, 3, ...])."""
    if sum(map(text.count, ".,=[{")) > MAX_MARKS:
        raise InputError(f"too long: the limit is {MAX_MARKS:,} dots, commas, equals signs and brackets in all.")
    try:
        try:
            fields = _loads(text)
        except tomllib.TOMLDecodeError:
            fields = _loads(_mended(text))
    except InputError:
        raise
    except (ValueError, RecursionError) as error:
        hint = " Write a Windows path with / or in 'single quotes'." if "\\" in text else ""
        raise InputError(f"not valid TOML: {shorten(str(error).partition(';')[0], 200)}.{hint}") from None
    for key, value in fields.items():
        _check_size(value, shorten(key))
    return fields


def _loads(text: str) -> dict[str, Any]:
    if deep := _DEEP_KEY.search(text):
        line = text.count("\n", 0, deep.start()) + 1
        raise InputError(f"line {line} has a key of more than the limit of {MAX_DEPTH} dotted parts.")
    return tomllib.loads(text)


def _mended(text: str) -> str:
    def quote(match: re.Match[str]) -> str:
        try:
            tomllib.loads(f"value = {match[2]}")
        except ValueError:
            return f"{match[1]}{tomli_w.dumps({'v': match[2].rstrip()}).removeprefix('v = ').strip()}"
        return match[0]

    text = _BARE_DOTS.sub('"..."', _FENCE.sub("", text)).replace("\u00a0", " ")
    return _BARE_WORDS.sub(quote, _CURLY_QUOTES.sub(r'\1"\2"', text))


def _check_size(value: object, place: str, depth: int = 1) -> None:
    if isinstance(value, int) and abs(value) >= 10**MAX_DIGITS:
        raise InputError(f"{place} has a number that is far too large.")
    if not isinstance(value, dict | list):
        return
    if depth > MAX_DEPTH:
        raise InputError(f"{shorten(place)} is nested more than the limit of {MAX_DEPTH} deep.")
    if len(value) > MAX_ENTRIES:
        raise InputError(f"{place} has {len(value):,} entries, more than the limit of {MAX_ENTRIES:,}.")
    for key, entry in value.items() if isinstance(value, dict) else enumerate(value):
        _check_size(entry, place if isinstance(key, int) else f"{place}.{shorten(key)}", depth + 1)
