"""Reading the values in a position file, for any game."""

import re
from collections.abc import Iterable, Mapping
from typing import Any

from saladlab.errors import InputError, pick
from saladlab.limits import MAX_CARDS, MAX_PLAYERS
from saladlab.words import fold, listing, plain, shorten, tidy, truth, whole_number

BLANKS = ("", "-", "none", "empty", "false")
_ID_AND_TEXT = re.compile(r"([^\[\]]+) \[[^\[\]]*\]")


def named_fields(table: object, names: Iterable[str], example: str) -> dict[str, Any]:
    """A table, with each key spelt as one of the names."""
    if not isinstance(table, Mapping):
        raise InputError(f"must be a table, as in {example}.")
    choices = list(names)
    fields: dict[str, Any] = {}
    for key, value in table.items():
        name = pick("key", key, choices)
        if name in fields:
            raise InputError(f"{name} is given twice.")
        fields[name] = value
    return fields


def is_blank(value: object) -> bool:
    return value is None or plain(str(value)) in BLANKS


def read_number(name: str, value: object, least: int, most: int) -> int:
    number = whole_number(value)
    if number is None or not least <= number <= most:
        allowed = f"a whole number from {least} to {most}" if least < most else f"only {least} here"
        raise InputError(f"{name} takes {allowed}, not '{shorten(str(value))}'.")
    return number


def read_seat(name: str, value: object, players: int) -> int:
    """A seat as typed, from 1, as the engine counts it, from 0."""
    return read_number(name, fold(str(value)).removeprefix("seat-"), 1, players) - 1


def read_truth(name: str, value: object) -> bool:
    answer = truth(value)
    if answer is None:
        raise InputError(f"{name} takes true or false, not '{shorten(str(value))}'.")
    return answer


def read_list(name: str, value: object, example: str) -> list[Any]:
    if not isinstance(value, list | tuple):
        raise InputError(f"{name} takes a list, as in {name} = {example}.")
    if len(value) > MAX_CARDS:
        raise InputError(f"{name} is longer than the limit of {MAX_CARDS} cards.")
    return list(value)


def read_by_seat(name: str, value: object, example: str) -> list[Any]:
    entries = read_list(name, value, example)
    if not 2 <= len(entries) <= MAX_PLAYERS:
        raise InputError(f"{name} needs an entry for each of 2 to {MAX_PLAYERS} players, not {len(entries)}.")
    return entries


def read_rounds(name: str, by_seat: list[Any], rounds: int, least: int, most: int) -> list[list[int]]:
    """Each seat's results in the finished rounds, turned into each round's results by seat."""
    results = [[read_number(name, each, least, most) for each in read_list(name, own, "[3, 0]")] for own in by_seat]
    lengths = sorted({len(own) for own in results})
    if len(lengths) > 1:
        raise InputError(f"{name} gives {listing(lengths)} rounds. Give every seat one number for each finished round.")
    if lengths[0] >= rounds:
        raise InputError(
            f"{name} has {lengths[0]} finished, so with rounds={rounds} the game is over. "
            "Give only the finished rounds, and set rounds under [rules]."
        )
    return [list(by_round) for by_round in zip(*results, strict=True)]


def card_name(typed: object) -> str:
    """A card's id or text as typed. From `id [text]`, which is how commands print a card, the id."""
    if not isinstance(typed, str | int):
        raise InputError(f"a card is its id or its text in quotes, not {shorten(str(typed))}.")
    text = tidy(str(typed))
    match = _ID_AND_TEXT.fullmatch(text)
    return match[1] if match else text


def places_by(names: Iterable[str]) -> dict[str, list[int]]:
    """Where each name stands among them."""
    places: dict[str, list[int]] = {}
    for place, name in enumerate(names):
        places.setdefault(name, []).append(place)
    return places
