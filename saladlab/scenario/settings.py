"""The settings that every command and function takes, and how their typed forms are read."""

import math
import re
from collections.abc import Iterable, Mapping, Sequence
from pathlib import Path
from typing import Any, TypedDict

from saladlab.errors import InputError
from saladlab.limits import MAX_PLAYERS
from saladlab.words import plain, shorten, tidy, whole_number

DEFAULT_SEED = 1
MAX_GAMES = 10**12 - 1
Assignments = Mapping[str, Any] | Sequence[str] | str


class Settings(TypedDict, total=False):
    """Each has the meaning of the command-line option of its name. None leaves a setting as it is."""

    players: int | str | Iterable[int] | None
    games: int | float | str | None
    precision: float | str | None
    preset: str | None
    rules: Assignments | None
    rule_files: str | Path | Sequence[str | Path] | None
    deck: str | Path | None
    add_cards: str | Path | Sequence[str | Path] | None
    cards: Assignments | None
    bots: str | type | Sequence[str | type] | None
    seed: int | str | None
    jobs: int | None
    cluster: str | None


def read_span(text: str) -> range | None:
    """`4..8`, `4-8` or `4 to 8`, both ends included."""
    match = re.fullmatch(r"(-?[0-9]{1,12}) ?(?:\.\.\.?|-|to) ?(-?[0-9]{1,12})", plain(text))
    if match and int(match[1]) > int(match[2]):
        raise InputError(f"the range '{text}' runs backwards. Write {match[2]}..{match[1]}.")
    return range(int(match[1]), int(match[2]) + 1) if match else None


def read_players(value: object) -> tuple[int, ...]:
    items = list(value) if isinstance(value, Iterable) and not isinstance(value, str) else str(value).split(",")
    counts: set[int] = set()
    for item in items or [""]:
        number = whole_number(item)
        span = read_span(str(item)) if number is None else range(number, number + 1)
        if not span:
            raise InputError(f"cannot read the player count '{shorten(str(item))}'. Write 4, 2-6 or 2,4.")
        if span[0] < 2 or span[-1] > MAX_PLAYERS:
            raise InputError(f"cannot play with {item} players: the limit is 2 to {MAX_PLAYERS}.")
        counts.update(span)
    return tuple(sorted(counts))


def read_games(value: object) -> int:
    text = plain(str(value))
    if re.fullmatch(r"[0-9]{1,3}([,_ '][0-9]{3})+", text):
        text = re.sub("[^0-9]", "", text)
    if re.fullmatch(r"[1-9][0-9]{0,2}(\.[0-9]{3})+", text):
        raise InputError(f"'{text}' games is ambiguous. Write {text.replace('.', '')}.")
    match = re.fullmatch(r"([0-9]+(?:\.[0-9]+)?(?:e\+?[0-9]{1,2})?) ?([km]?)", text)
    games = float(match[1]) * {"": 1, "k": 1e3, "m": 1e6}[match[2]] if match else 0
    if not 1 <= games <= MAX_GAMES or not math.isclose(games, round(games), abs_tol=1e-6, rel_tol=0):
        raise InputError(f"cannot play '{shorten(text)}' games. Give a whole number such as 20000, 20k or 1e6.")
    return round(games)


def read_amount(name: str, value: object, low: float, high: float, unit: str) -> float:
    try:
        amount = float(plain(str(value)).lstrip("±").removesuffix("%").removesuffix("pp").replace(",", "."))
    except ValueError:
        amount = math.nan
    if not low <= amount <= high:
        raise InputError(f"{name} takes {low:g} to {high:g} {unit}, not '{shorten(str(value))}'.")
    return amount


def read_seed(value: object) -> int:
    seed = whole_number(value)
    if seed is None or not 0 <= seed < 2**63:
        raise InputError(f"the seed must be a whole number from 0 to 2^63 - 1, not '{shorten(str(value))}'.")
    return seed


def read_paths(name: str, value: object) -> list[str]:
    """One path, or a list of them."""
    paths = list(value) if isinstance(value, list | tuple) else [value]
    if not all(isinstance(path, str | Path) and str(path).strip() for path in paths):
        example = "my_rule.py" if name == "rule_files" else "my-cards.csv"
        raise InputError(f'{name} takes a file or a list of files, as in {name} = ["{example}"].')
    return [str(path) for path in paths]


def read_assignments(value: Assignments | None, example: str) -> dict[str, Any]:
    """`NAME=VALUE` texts, split at the first `=`, or a mapping as it is."""
    if isinstance(value, Mapping):
        return dict(value)
    pairs = {}
    for text in [value] if isinstance(value, str) else value or ():
        name, equals, rest = text.partition("=")
        if not equals or not rest.strip():
            raise InputError(f"'{shorten(text)}' needs a value, as in {example}.")
        pairs[tidy(name)] = rest.strip()
    return pairs
