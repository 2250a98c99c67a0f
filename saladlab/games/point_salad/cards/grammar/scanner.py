"""Cutting a card text into words that the grammar knows. Any other word is refused."""

import re
from collections.abc import Iterator
from dataclasses import dataclass
from functools import lru_cache

from saladlab.errors import InputError, nearest
from saladlab.games.decks import plurals, spellings
from saladlab.games.point_salad.cards.grammar.markup import without_markup
from saladlab.games.point_salad.cards.grammar.vocabulary import (
    EXAMPLES,
    NUMBER_WORDS,
    OBJECTIONS,
    RESERVED,
    SILENT,
    SYNONYMS,
    WORDS,
)
from saladlab.words import shorten, whole_number

# 2,0 is a number with a decimal comma, but 2,0,3 is a list.
NUMBER = r"(?<![0-9],)[0-9]+,0{1,2}(?![0-9]|, ?-?[0-9])|[0-9]*\.[0-9]+|[0-9]+"
LETTER = r"[^\W\d]"
UNKNOWN = "unknown"
CLOSE_TO_A_VEGETABLE = 0.7
CLOSE_TO_A_WORD = 0.85
BRACKETS = {"(": ")", "[": "]", "{": "}"}


@dataclass(frozen=True)
class Word:
    """`name` is what the grammar calls it. A `tight` sign touches the number after it and no word before."""

    name: str
    text: str
    number: int = 0
    kind: str = ""
    tight: bool = False

    @property
    def plural(self) -> bool:
        if self.text == self.kind:
            return self.kind.endswith("s") and not self.kind.endswith(("ss", "us"))
        return self.text in plurals(self.kind)


def scan(text: str, kinds: tuple[str, ...]) -> list[Word]:
    pattern, names = _scanner(kinds)
    text = without_markup(text, {*names, *SYNONYMS["unit"].split("|"), *SYNONYMS["veg"].split("|")})
    words = [_word(match, names) for match in pattern.finditer(text)]
    if unknown := [word.text for word in words if word.name == UNKNOWN]:
        raise _unknown_word(unknown, kinds)
    for word in words:
        if word.name in OBJECTIONS:
            raise InputError(f"'{word.text}': {OBJECTIONS[word.name]}")
    _check_brackets(words)
    return list(_without_silent_words(words))


@lru_cache(maxsize=32)
def _scanner(kinds: tuple[str, ...]) -> tuple[re.Pattern[str], dict[str, str]]:
    """The longest known spelling wins, and a vegetable's name wins over a scoring word."""
    names: dict[str, str] = {}
    for kind in kinds:
        forms = spellings(kind) - RESERVED - (plurals(kind) & WORDS.keys())
        names |= {re.sub("[ _-]", joint, form): kind for form in sorted(forms) for joint in " _-"}
        names |= dict.fromkeys(forms, kind)
    names |= {kind: kind for kind in kinds}
    patterns = {word: "[ -]".join(map(re.escape, word.split())) for word in (*WORDS, *NUMBER_WORDS)}
    patterns |= {name: re.escape(name) for name in names}
    del patterns["."]  # left to the last choice below, as it may start a number
    known = sorted(patterns, key=len, reverse=True)
    whole = "|".join(patterns[word] for word in known)
    not_within_a_word = f"(?!(?<={LETTER}){LETTER})"
    return re.compile(rf"(?:{whole}){not_within_a_word}|{NUMBER}|{LETTER}+|\S"), names


def _word(match: re.Match[str], names: dict[str, str]) -> Word:
    text = match[0]
    if text in names:
        return Word("kind", text, kind=names[text])
    before, after = match.string[: match.start()], match.string[match.end() :]
    tight = after[:1].isdigit() and not before[-1:].isalnum()
    if text == "-":
        return Word("-" if tight else "dash", text, tight=tight)
    phrase = text if text in WORDS else text.replace("-", " ")
    if phrase in WORDS:
        return Word(WORDS[phrase], phrase, tight=tight and text == "+")
    if phrase in NUMBER_WORDS:
        return Word("number", text, NUMBER_WORDS[phrase])
    if not re.fullmatch(NUMBER, text):
        return Word(UNKNOWN, text)
    if (number := whole_number(text)) is None:
        raise InputError(f"'{shorten(text)}' is not a whole number.")
    return Word("number", text, number)


def _without_silent_words(words: list[Word]) -> Iterator[Word]:
    spoken = [word for word in words if word.name != SILENT]
    for word, following in zip(spoken, [*(each.name for each in spoken[1:]), ""], strict=False):
        if word.name == "a" and following == "unit":
            yield Word("number", word.text, 1)
        elif word.name != "a" or following == "kind":  # only there does "a" count something
            yield word


def _check_brackets(words: list[Word]) -> None:
    awaited = []
    for word in words:
        if word.name == "(":
            awaited.append(BRACKETS[word.text])
        elif word.name == ")" and (not awaited or awaited.pop() != word.text):
            raise InputError(f"the bracket '{word.text}' closes nothing.")
    if awaited:
        raise InputError(f"a bracket is not closed: '{awaited[-1]}' is missing.")


def _unknown_word(unknown: list[str], kinds: tuple[str, ...]) -> InputError:
    word = unknown[0]
    cause = f"'{shorten(word)}' is not a vegetable of this deck or a scoring word."
    # Several strange words are another language rather than a slip.
    is_slip = len(set(unknown)) == 1
    if guess := nearest(word, kinds, CLOSE_TO_A_VEGETABLE):
        return InputError(f"{cause} Did you mean '{guess}'?")
    if is_slip and (guess := nearest(word, WORDS, CLOSE_TO_A_WORD)):
        cause += f" Did you mean '{guess}'?"
    return InputError(
        f"{cause} This deck's vegetables are {', '.join(kinds)}. Scoring words must be English, as in {EXAMPLES}."
    )
