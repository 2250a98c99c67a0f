"""Which cards the tuner may edit, in the lots that it edits together."""

from collections import Counter
from collections.abc import Iterable, Sequence
from dataclasses import dataclass

from saladlab.analysis.cards.groups import CardGroup
from saladlab.analysis.entries import grouped
from saladlab.engine.deck import CardDial, Deck
from saladlab.engine.game import Config
from saladlab.errors import InputError, located, unknown
from saladlab.games.decks import plurals
from saladlab.games.patterns import patterns
from saladlab.games.uneven_kinds import cards_at_table
from saladlab.words import fold, plain

SPECIAL = "special"

Names = str | Iterable[str] | None


@dataclass(frozen=True, eq=False)
class Lot:
    """Cards of one pattern (twins) that every edit changes together."""

    group: CardGroup
    copies: int  # in play
    dials: Sequence[CardDial]  # none where it may not be edited


def read_names(typed: Names) -> list[str]:
    if typed is None:
        return []
    return [str(name) for name in typed] if isinstance(typed, Iterable) and not isinstance(typed, str) else [str(typed)]


def lots_of(configs: Sequence[Config], only: Sequence[str], lock: Sequence[str]) -> list[Lot]:
    """The cards in play. A locked card locks its twins; one that `only` names is edited without them."""
    deck = configs[0].deck
    with located("--only"):
        allowed = _ids(deck, only) if only else set(deck.ids)
    with located("--lock"):
        locked = _ids(deck, lock)
    tables = [Counter(card.id for card in cards_at_table(config)) for config in configs]
    lots = []
    for pattern in patterns(deck):
        is_locked = not locked.isdisjoint(pattern.ids)
        cards = [deck.catalogue[place] for place in pattern.places]
        for is_allowed, twins in grouped(cards, lambda card: card.id in allowed).items():
            if copies := max(sum(table[card.id] for card in twins) for table in tables):
                offered = configs[0].game.card_dials(twins, configs) if is_allowed and not is_locked else []
                dials = [dial for dial in offered if dial.settings]
                lots.append(Lot(CardGroup(pattern, tuple(twins)), copies, dials))
    if not any(lot.dials for lot in lots):
        raise InputError(
            "no card is left to edit: each is locked (a locked card locks its twins), left out by --only, "
            "or banned or counted by a house rule."
        )
    return lots


def _ids(deck: Deck, names: Sequence[str]) -> set[str]:
    """A name may be several, with commas between, unless it is a pattern that has commas of its own."""
    found = set()
    for name in names:
        if whole := _named(deck, name):
            found |= whole
            continue
        parts = {part.strip(): _named(deck, part) for part in name.split(",")}
        if wrong := [part for part, ids in parts.items() if not ids]:
            choices = [*(card.family for card in deck.cards), *(each.name for each in patterns(deck)), *deck.ids]
            is_list = any(parts.values()) and not name.strip()[:1].isdigit()
            raise unknown("card, pattern or family", wrong[0] if is_list else name, choices)
        found.update(*parts.values())
    return found


def _named(deck: Deck, name: str) -> set[str]:
    """The ids that a card's id, a family, a pattern or a card's text stands for, tried in that order."""
    cards, key = deck.catalogue, fold(name)
    return (
        {card.id for card in cards if fold(card.id) == key}
        or {card.id for card in cards if key in {card.family, *plurals(card.family)}}
        or {card.id for card in cards if card.is_special and key in {SPECIAL, *plurals(SPECIAL)}}
        or {card for pattern in patterns(deck) if _spells(name, pattern.name) for card in pattern.ids}
        or {card.id for card in cards if _spells(name, card.text)}
    )


def _spells(name: str, text: str) -> bool:
    """Whatever the spaces and letter case, and with or without the points at the end: `A+B+C` is `A + B + C = 8`."""
    typed, whole = (plain(each).replace(" ", "").strip("“”") for each in (name, text))
    return bool(typed) and typed in (whole, whole.rpartition("=")[0])
