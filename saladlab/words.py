"""Small helpers for reading what people type and for writing plain sentences."""

import re
import unicodedata
from collections.abc import Callable, Iterable

_DASHES = dict.fromkeys(map(ord, "\u2010\u2011\u2012\u2013\u2014\u2212"), "-")
_INVISIBLE = dict.fromkeys(map(ord, "\u00ad\u200b\u200e\u200f\u2060\ufeff"))
_CONTROL = re.compile("[\x00-\x09\x0b-\x1f\x7f-\x9f\u202a-\u202e\u2066-\u2069\ud800-\udfff\ufffe\uffff]")
_TRUTH = dict.fromkeys(("true", "yes", "y", "on", "1"), True) | dict.fromkeys(("false", "no", "n", "off", "0"), False)


def tidy(text: str) -> str:
    """The same text without stray spaces or invisible marks."""
    return " ".join(unicodedata.normalize("NFC", text).translate(_INVISIBLE).split())


def plain(text: str) -> str:
    """Lower-case text with ordinary digits, spaces and minus signs."""
    return tidy(unicodedata.normalize("NFKC", text)).translate(_DASHES).lower()


def fold(name: str) -> str:
    """A key under which every spelling of one name is equal."""
    return re.sub(r"[\s_-]+", "-", plain(name).casefold())


def whole_number(value: object) -> int | None:
    """2, '+2', '2.0', '2,0' and '2.00E+00' are all 2; anything that is not a whole number is None."""
    text = plain(str(value))
    if re.fullmatch(r"[+-]?[0-9]([.,][0-9]{1,9})?e\+0?[0-9]", text):
        text = str(float(text.replace(",", ".")))
    match = re.fullmatch(r"([+-]?) ?([0-9]{1,19})(?:[.,]0{1,2}|\.0*)?", text)
    if not match or re.fullmatch(r"[+-]?[1-9][0-9]{0,2}\.000", match[0]):  # 2.000 may be two thousand
        return None
    return int(match[1] + match[2])


def truth(value: object) -> bool | None:
    return _TRUTH.get(plain(str(value)))


def printable(text: str) -> str:
    """Text that cannot steer a terminal or break an XML file. Line breaks stay."""
    return _CONTROL.sub("\ufffd", text)


def shorten(text: str, width: int = 60) -> str:
    return text if len(text) <= width else text[: width - 1] + "…"


def listing(items: Iterable[object], joiner: str = "and") -> str:
    words = [str(item) for item in items]
    return f" {joiner} ".join(filter(None, [", ".join(words[:-1]), *words[-1:]]))


def span(values: Iterable[float], show: Callable[[float], str]) -> str:
    """'23 to 69', or '23' where the least and the greatest read the same, or '' for no values."""
    ordered = sorted(values)
    return " to ".join(dict.fromkeys(map(show, ordered[:1] + ordered[-1:])))


def counted(count: int, noun: str) -> str:
    return f"{count:,} {noun}" if count == 1 else f"{count:,} {noun}s"


def percent(share: float, digits: int = 1) -> str:
    return f"{100 * share:.{digits}f}%"


def player_counts(counts: Iterable[int]) -> str:
    """'4 players', '2 and 4 players' or '2-6 players'."""
    ordered = sorted(int(count) for count in counts)
    if len(ordered) > 2 and ordered[-1] - ordered[0] == len(ordered) - 1:
        return f"{ordered[0]}-{ordered[-1]} players"
    return f"{listing(ordered)} players"
