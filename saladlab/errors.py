"""Errors that the user can put right."""

import difflib
from collections.abc import Iterable, Iterator, Mapping
from contextlib import contextmanager
from typing import Any

from saladlab.words import fold, shorten


class InputError(ValueError):
    """Bad input. The message names the place, the cause and the likely fix."""


class InstallError(ImportError):
    """An installed library is one that saladlab cannot work with. The message says what to install."""


def nearest(word: str, names: Iterable[str], cutoff: float = 0.6) -> str | None:
    by_key = {fold(name): name for name in names}
    matches = difflib.get_close_matches(fold(word)[:100], by_key, n=1, cutoff=cutoff)
    return by_key[matches[0]] if matches else None


def unknown(what: str, word: str, names: Iterable[str]) -> InputError:
    """The error for a name that is not one of `names`."""
    choices = list(dict.fromkeys(names))
    message = f"unknown {what} '{shorten(word)}'."
    if guess := nearest(word, choices):
        message += f" Did you mean '{guess}'?"
    if choices and (not guess or len(choices) <= 8):
        more = ", ..." if len(choices) > 24 else "."
        message += f" Choose from: {', '.join(choices[:24])}{more}"
    return InputError(message)


def pick(what: str, word: object, names: Iterable[str]) -> str:
    """The name that `word` spells, whatever its letter case, dashes or underscores."""
    choices = list(names)
    if word in choices:
        return str(word)
    for name in choices:
        if fold(name) == fold(str(word)):
            return name
    raise unknown(what, str(word), choices)


def invalid(problems: Iterable[Mapping[str, Any]]) -> InputError:
    """The error for what a pydantic model refused. Places in a list count from 1."""
    causes = []
    for problem in problems:
        place = "".join(f" {step + 1}" if isinstance(step, int) else f", {step}" for step in problem["loc"])
        causes.append(f"{place.lstrip(', ')}: {problem['msg'].lower()}")
    return InputError("; ".join(causes[:3]).removeprefix(": ") + ".")


@contextmanager
def located(place: object) -> Iterator[None]:
    """Put `place` in front of any input error raised inside."""
    try:
        yield
    except InputError as error:
        raise InputError(f"{place}: {error}") from error.__cause__
