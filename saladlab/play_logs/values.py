"""Scores, seats, marks and durations, as people type them. A log repeats itself, so each reading is cached."""

import ast
import operator
import re
from collections.abc import Callable, Sequence
from functools import lru_cache

from saladlab.words import plain, truth, whole_number

LARGEST_SCORE = 9999
LONGEST_SUM = 200  # characters
MOST_HOURS = 3  # so 1:10 is hours and minutes, and 14:30 is minutes and seconds
MINUTES_IN = {"h": 60, "m": 1, "s": 1 / 60, "ms": 1 / 60_000}
UNITS = {
    "h": r"h|hrs?|hours?",
    "min": r"mins?|minutes",
    "s": r"s|secs?|seconds?",
    "ms": r"ms|millis\w*",
    "h:mm": r"h+:mm?",
    "mm:ss": r"m+:ss?",
}
BLANKS = ("", "-", "--", "/", "?", "n/a", "na", "null", "none", "nan")
YES = ("x", "w", "win", "won", "winner", "*", "✓", "✔", "✅", "tie", "shared", "ja", "wahr", "oui", "vrai", "sí")
NO = (*BLANKS, "l", "loss", "lost", "lose", "loser", "nein", "falsch", "non", "faux")
DATE = re.compile(r"\d{4}([-/.])\d\d?\1\d\d?\b.*|\d\d?([/.])\d\d?\2\d{2,4}\b.*|\d\d?-\d\d?-\d{4}\b.*")
_AMBIGUOUS = re.compile(r"[.,][0-9]{3}|^\([0-9.,]+\)$")  # 1,234 may be thousands, and (2) may be negative
_ARITHMETIC: dict[type, Callable[..., float]] = {
    ast.Add: operator.add,
    ast.Sub: operator.sub,
    ast.Mult: operator.mul,
    ast.UAdd: operator.pos,
    ast.USub: operator.neg,
}
cached = lru_cache(maxsize=10_000)
lowered = cached(plain)


def is_blank(text: str) -> bool:
    return lowered(text) in BLANKS


@cached
def read_mark(text: str) -> bool | None:
    """Yes or no in any usual spelling. A blank is no."""
    word, number = plain(text).rstrip("\ufe0f"), whole_number(text)
    if word in YES or word in NO:
        return word in YES
    return truth(word if number is None else number)


def is_set(flag: str) -> bool:
    """Whatever stands under a heading such as 'unfinished' counts, unless it says no."""
    return read_mark(flag) is not False


@cached
def read_seat(text: str) -> int | None:
    word = plain(text)
    if re.fullmatch(r"(start|starting|first) ?(player)?|starter", word):
        return 1
    return whole_number(re.sub(r"^(seat|player|p|#) ?|(st|nd|rd|th)$", "", word))


def are_seats(cells: Sequence[str]) -> bool:
    """Numbered from 1 or from 0, once each."""
    return {read_seat(cell) for cell in cells} in ({*range(len(cells))}, {*range(1, len(cells) + 1)})


@cached
def label_key(text: str) -> str:
    number = whole_number(text)
    return lowered(text) if number is None else str(number)


def split_names(text: str) -> list[str]:
    return [name for part in re.split(r"(?i)[,;&/+>]| and ", text) if (name := part.strip(" ."))]


def split_numbers(text: str) -> list[str]:
    return re.split(r" ?[,;/|:] ?|(?<=\d)(?: - |-| )", lowered(text))


def find_named(text: str, names: Sequence[str]) -> list[int] | None:
    """Which players a cell names, in its order: 'Ada', 'Ada & Bo', or an initial. None if it names anyone else."""
    known, found = [lowered(name) for name in names], []
    for typed in [lowered(text)] if text and lowered(text) in known else split_names(lowered(text)):
        same = [index for index, name in enumerate(known) if name == typed]
        candidates = same or [index for index, name in enumerate(known) if typed.isalpha() and name.startswith(typed)]
        if len(candidates) != 1:
            return None
        found += candidates
    return found or None


@cached
def read_score(text: str) -> float | None:
    """34, '13.5', '21,7', '35 pts', '12+9-2' or '12+9=21'. Anything else is None."""
    typed = re.sub(r" ?(points?|pts?|vp|cards?)$", "", plain(text)).strip("= ")
    if len(typed) > LONGEST_SUM or DATE.fullmatch(typed):
        return None
    totals = {_total(side) for side in typed.split("=")}
    score = totals.pop()
    return None if totals or score is None or abs(score) > LARGEST_SCORE else score


def _total(text: str) -> float | None:
    if (number := whole_number(text)) is not None:
        return float(number)
    if not re.fullmatch(r"[0-9.,+*x×() -]+", text) or _AMBIGUOUS.search(text):
        return None
    formula = re.sub("[x×]", "*", text).replace(",", ".").strip().rstrip("+")
    without_leading_zeros = re.sub(r"(?<![0-9.])0+(?=[0-9])", "", formula)
    try:
        return round(_value(ast.parse(without_leading_zeros, mode="eval").body), 6)
    except (SyntaxError, ValueError):
        return None


def _value(node: ast.expr) -> float:
    match node:
        case ast.Constant(int(number) | float(number)):
            return float(number)
        case ast.UnaryOp(sign, operand) if type(sign) in _ARITHMETIC:
            return _ARITHMETIC[type(sign)](_value(operand))
        case ast.BinOp(left, sign, right) if type(sign) in _ARITHMETIC:
            return _ARITHMETIC[type(sign)](_value(left), _value(right))
    raise ValueError("not arithmetic")


def unit_in(heading: str) -> str:
    """The unit that a heading such as 'Duration (mm:ss)' states, if any."""
    words = re.findall(r"[a-z:]+", lowered(heading))
    return next((unit for unit, spelt in UNITS.items() for word in words if re.fullmatch(spelt, word)), "")


@cached
def read_minutes(text: str, unit: str = "") -> float | None:
    """25, '25 min', '1h 10m', '0:25' or '24:30'. Apps write 0 for a play that was not timed."""
    # A workbook takes 26:00 for hours, and gives it as '1 day, 2:00:00'.
    if clock := re.fullmatch(r"(?:(\d) days?, )?(\d\d?):(\d\d)(?::(\d\d))?", lowered(text)):
        days, lead, rest, seconds = (int(part or 0) for part in clock.groups())
        lead += 24 * days
        is_short = unit == "mm:ss" and not seconds and (lead or not clock[4])
        in_minutes = is_short or (unit != "h:mm" and lead > MOST_HOURS)
        return (lead + rest / 60 if in_minutes else 60 * lead + rest + seconds / 60) or None
    typed = plain(text).replace(",", ".").lstrip("~ ")
    amount = r"(\d{1,8}(?:\.\d+)?) ?(?:(ms\b|[hms])[a-z]*\.? ?|$)"
    if not re.fullmatch(f"(?:{amount}){{1,3}}", typed):
        return None
    parts = re.findall(amount, typed)
    bare_unit = unit if len(parts) == 1 and unit in MINUTES_IN else "m"
    return sum(float(number) * MINUTES_IN[each or bare_unit] for number, each in parts) or None
