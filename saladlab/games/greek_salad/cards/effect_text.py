"""The `effect` of a deck's own special, from plain words and back."""

import re

from saladlab.errors import InputError, nearest
from saladlab.games.greek_salad.rules.effects import OWN_EFFECTS, CardEffect
from saladlab.games.greek_salad.rules.state import MOST_EFFECTS
from saladlab.words import listing, plain, shorten

Effects = tuple[tuple[str, int], ...]  # each one's name and its amount, or 0, in the order in which they are done

LONGEST_TEXT = 300  # letters
NUMBER_WORDS = {"a card": "1", "one": "1", "two": "2", "three": "3", "four": "4", "five": "5", "six": "6"}
JOINS = re.compile(r"[;,.!&]|(?<=\w) ?\+(?! ?[0-9])|\b(?:and|then)\b")
FILLERS = re.compile(r"'s\b|’s\b|\b(?:the|a|an|their|must|cards?|of your choice)\b")
EXAMPLES = [f"{effect.name} 2" if effect.most else effect.name for effect in OWN_EFFECTS]
HOW_TO_WRITE = f"The effects are {listing(EXAMPLES)}. Join up to {MOST_EFFECTS} with ';'."


def effects_in_words(effects: Effects) -> str:
    return "; ".join(f"{name} {amount}" if amount else name for name, amount in effects)


def read_effects(text: str) -> Effects:
    if len(text) > LONGEST_TEXT:
        raise InputError(f"the effect '{shorten(text)}' is too long. {HOW_TO_WRITE}")
    effects = tuple(_read_effect(part.strip()) for part in JOINS.split(plain(text)) if part.strip())
    if not effects:
        raise InputError(f"a special needs an effect. {HOW_TO_WRITE}")
    if len(effects) > MOST_EFFECTS:
        raise InputError(f"a special has at most {MOST_EFFECTS} effects, and this has {len(effects)}.")
    names = [name for name, _ in effects]
    if repeated := [name for name in names if names.count(name) > 1]:
        raise InputError(f"'{repeated[0]}' is given twice. A card has each effect at most once.")
    return effects


def _read_effect(typed: str) -> tuple[str, int]:
    words = re.sub(r"(?<=[a-z])[-_](?=\w)", " ", typed)
    for word, digit in NUMBER_WORDS.items():
        words = re.sub(rf"\b{word}\b", digit, words)
    words = " ".join(FILLERS.sub(" ", words).split())
    for effect in OWN_EFFECTS:
        if re.fullmatch(effect.typed.replace("#", "[0-9]+"), words) or words == effect.name:
            return effect.name, _read_amount(effect, words)
    guess = nearest(words, EXAMPLES, cutoff=0.75)
    hint = f" Did you mean '{guess}'?" if guess else ""
    raise InputError(f"cannot read the effect '{shorten(typed)}'.{hint} {HOW_TO_WRITE}")


def _read_amount(effect: CardEffect, words: str) -> int:
    digits = re.search("[0-9]+", words)
    amount = int(digits[0]) if digits else 0
    if effect.most and not 1 <= amount <= effect.most:
        raise InputError(f"'{effect.name}' takes a number from 1 to {effect.most}, as in '{effect.name} 2'.")
    return amount
