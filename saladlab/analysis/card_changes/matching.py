"""Which cards of one deck became which cards of another."""

from collections import Counter
from collections.abc import Callable, Hashable
from typing import NamedTuple

from saladlab.engine.deck import Card, Deck
from saladlab.words import fold


class CardPair(NamedTuple):
    old: Card | None  # None for an added card
    new: Card


class DeckDifference(NamedTuple):
    pairs: list[CardPair]  # the changed and the added cards, in the order of the new deck
    removed: list[Card]


# What makes two rows the same card, the surest first. Faces come before ids, which shift in a sheet that has none.
SAMENESS: tuple[Callable[[Card], Hashable], ...] = (
    lambda card: (card.id, card.faces),
    lambda card: card.faces,
    lambda card: fold(card.name),
    lambda card: fold(card.id),
)


def deck_difference(before: Deck, after: Deck) -> DeckDifference:
    unmatched = list(before.cards)
    origins: dict[str, Card] = {}
    for key in SAMENESS:
        waiting: dict[Hashable, list[Card]] = {}
        for card in unmatched:
            waiting.setdefault(key(card), []).append(card)
        for card in after.cards:
            if card.id not in origins and key(card) and waiting.get(key(card)):
                origins[card.id] = waiting[key(card)].pop(0)
                unmatched.remove(origins[card.id])
    old, new = _copies(before), _copies(after)
    pairs = [CardPair(origins.get(card.id), card) for card in after.cards]
    return DeckDifference(
        [pair for pair in pairs if _is_changed(pair, old[pair.new.faces] != new[pair.new.faces])],
        [card for card in unmatched if new[card.faces] < old[card.faces]],
    )


def _is_changed(pair: CardPair, copies_differ: bool) -> bool:
    if pair.old is None:
        return copies_differ
    return pair.old.faces != pair.new.faces or (copies_differ and pair.old.count != pair.new.count)


def _copies(deck: Deck) -> Counter[Hashable]:
    """By faces, so that a row for each copy is the same deck as one row with a count."""
    return Counter(card.faces for card in deck.cards for _ in range(card.count))
