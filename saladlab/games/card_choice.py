"""The cards that a user means by a name, as in `--only`."""

from collections.abc import Iterable, Sequence

from saladlab.engine.deck import Card, Deck
from saladlab.engine.game import Game
from saladlab.errors import InputError, unknown
from saladlab.games.decks import plurals
from saladlab.games.patterns import patterns
from saladlab.words import fold, plain

NEW, SPECIAL = "new", "special"

Names = str | Iterable[str] | None


def read_names(typed: Names) -> list[str]:
    if typed is None:
        return []
    return [str(name) for name in typed] if isinstance(typed, Iterable) and not isinstance(typed, str) else [str(typed)]


def new_cards(game: Game, deck: Deck) -> list[Card]:
    """Those that would have to be printed: no built-in card has the same faces, whatever its id and name."""
    built_in = {card.faces for card in game.read_deck().catalogue}
    return [card for card in deck.cards if card.faces not in built_in]


def chosen_ids(game: Game, deck: Deck, names: Sequence[str]) -> set[str]:
    """A name may be several, with commas between, unless it is a pattern that has commas of its own."""
    found = set()
    for name in names:
        if whole := _named(game, deck, name):
            found |= whole
            continue
        parts = {part.strip(): _named(game, deck, part) for part in name.split(",")}
        if wrong := [part for part, ids in parts.items() if not ids]:
            is_list = any(parts.values()) and not name.strip()[:1].isdigit()
            raise _unknown_name(deck, wrong[0] if is_list else name)
        found.update(*parts.values())
    return found


def _unknown_name(deck: Deck, name: str) -> InputError:
    if fold(name) == NEW:
        return InputError("no card is new: the built-in deck has them all. Give --add-cards, --deck or --card.")
    choices = [*(card.family for card in deck.cards), *(each.name for each in patterns(deck)), *deck.ids]
    return unknown("card, pattern or family", name, [*choices, *(card.name for card in deck.cards if card.name)])


def _named(game: Game, deck: Deck, name: str) -> set[str]:
    """The ids that a card's id, a family, `new`, a card's name, a pattern or a text stands for, tried in that order."""
    cards, key = deck.catalogue, fold(name)
    return (
        {card.id for card in cards if fold(card.id) == key}
        or {card.id for card in cards if key in {card.family, *plurals(card.family)}}
        or {card.id for card in cards if card.is_special and key in {SPECIAL, *plurals(SPECIAL)}}
        or {card.id for card in (new_cards(game, deck) if key == NEW else ())}
        or {card.id for card in cards if card.name and fold(card.name) == key}
        or {card for pattern in patterns(deck) if _spells(name, pattern.name) for card in pattern.ids}
        or {card.id for card in cards if any(_spells(name, text) for text in (card.text, card.wording, card.own_text))}
    )


def _spells(name: str, text: str) -> bool:
    """Whatever the spaces and letter case, and with or without the points at the end: `A+B+C` is `A + B + C = 8`."""
    typed, whole = (plain(each).replace(" ", "").strip("“”") for each in (name, text))
    return bool(typed) and typed in (whole, whole.rpartition("=")[0])
