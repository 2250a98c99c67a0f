"""Telling the game that was asked about from the others in a log."""

import re
import unicodedata
from collections.abc import Sequence
from dataclasses import dataclass

from saladlab.play_logs.values import cached
from saladlab.words import plain, whole_number


@cached
def title_key(title: str) -> str:
    """The same whatever the case, accents, punctuation, or a year or edition in brackets at the end."""
    if (number := whole_number(title)) is not None:
        return str(number)
    bare = re.sub(r"\([^()]*\)$", "", plain(title))
    return "".join(letter for letter in unicodedata.normalize("NFKD", bare) if letter.isalnum()) or plain(title)


@dataclass
class Titles:
    """The names and BoardGameGeek ids that one game is logged under."""

    names: Sequence[str]
    are_needed: bool = False  # a log that names games, but never this one, cannot then be taken whole

    def __post_init__(self) -> None:
        self._keys = {title_key(name) for name in self.names}

    def __contains__(self, name_or_id: str) -> bool:
        return title_key(name_or_id) in self._keys
