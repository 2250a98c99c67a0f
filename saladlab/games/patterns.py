"""A deck's cards in patterns: those that are alike but for the kinds they name."""

from collections import Counter
from collections.abc import Hashable, Sequence
from dataclasses import dataclass

from saladlab.engine.deck import Card, Deck


@dataclass(frozen=True)
class Pattern:
    name: str  # with letters for kinds: `3/A, -2/B`, `5 A, 3 B, 2 C` or `salt`
    family: str
    places: tuple[int, ...]  # of its cards in the deck's catalogue, which are their codes in a log
    ids: tuple[str, ...]


def patterns(deck: Deck) -> list[Pattern]:
    """The deck's patterns, in the order of their first cards. Each card of the catalogue is in exactly one."""
    alike: dict[Hashable, list[int]] = {}
    catalogue = deck.catalogue
    for place, card in enumerate(catalogue):
        alike.setdefault(card.pattern_key, []).append(place)
    return [_pattern([catalogue[place] for place in places], places) for places in alike.values()]


def patterns_by_card(deck: Deck) -> dict[str, Pattern]:
    """Each card's pattern, by card id."""
    return {card_id: pattern for pattern in patterns(deck) for card_id in pattern.ids}


def pattern_numbers(deck: Deck) -> list[int]:
    """By card code: the place of the card's pattern in `patterns`."""
    numbers = {place: number for number, pattern in enumerate(patterns(deck)) for place in pattern.places}
    return [numbers[place] for place in sorted(numbers)]


def pattern_name(twins: Sequence[Card]) -> str:
    """The pattern as most of these cards write it."""
    commonest, _ = Counter(sorted(card.pattern for card in twins)).most_common(1)[0]
    return commonest


def _pattern(cards: Sequence[Card], places: Sequence[int]) -> Pattern:
    return Pattern(pattern_name(cards), cards[0].family, tuple(places), tuple(card.id for card in cards))
