"""Reading a condition from its notation or from plain words."""

import re
from collections.abc import Sequence

from saladlab.errors import InputError
from saladlab.games.point_salad.cards.conditions import Condition, joined
from saladlab.games.point_salad.cards.notation import read_notation
from saladlab.games.point_salad.cards.wishes import answer_to_wish
from saladlab.words import plain, shorten, tidy

# 'herb type', 'kinds of herb', 'full set of herbs', 'different herbs'
_NOUN_OF_THEME = re.compile(
    r"\b\w+(?= (?:type|kind)s?\b)|\b(?:(?:types?|kinds?|complete set|full set) of|different|total) \w+"
)
MAX_LENGTH = 1000
MAX_NOTATION_LENGTH = 30_000  # a short text can have a long notation, which a stored deck must read back


def parse_condition(text: str, kinds: Sequence[str]) -> Condition:
    if not text.strip():
        raise InputError("the condition is empty.")
    if len(text) <= MAX_NOTATION_LENGTH and (clauses := read_notation(plain(text), kinds)):
        return joined(clauses)
    if len(text) > MAX_LENGTH:
        raise InputError(f"the condition is longer than {MAX_LENGTH} characters.")
    # Importing the grammar would slow the start of every command, and most decks never need it.
    from saladlab.games.point_salad.cards.grammar.reader import read_words

    try:
        return read_words(text, tuple(kinds))
    except InputError as error:
        if answer := answer_to_wish(text):
            raise InputError(f"'{shorten(tidy(text))}': {answer}") from error
        nouns = [phrase.split()[-1] for phrase in _NOUN_OF_THEME.findall(plain(text))]
        nouns = [noun for noun in nouns if str(error).startswith(f"'{noun}' is not")]
        if not nouns:
            raise
        raise InputError(f"write 'vegetable' in place of '{nouns[0]}', whatever your theme calls them.") from error
