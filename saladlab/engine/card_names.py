"""What a card, or a set of cards, is called: its name if it has one, and otherwise a real card's text."""

from collections.abc import Sequence

from saladlab.engine.deck import Card
from saladlab.words import counted, listing

MOST_LISTED = 2


def _labels(cards: Sequence[Card]) -> list[str]:
    return list(dict.fromkeys(card.label for card in cards))


def is_plural(cards: Sequence[Card]) -> bool:
    """Whether `cards_in_words` takes a plural verb."""
    return len(_labels(cards)) > 1


def cards_in_words(cards: Sequence[Card]) -> str:
    """For a sentence: '“Big Salad”', '“3/carrot”', or 'cards like “3/carrot”' for several of one pattern."""
    first, *others = _labels(cards) or [""]
    if others and len({card.pattern_key for card in cards}) == 1:
        return f"cards like “{first}”"
    if len(others) >= MOST_LISTED:
        return f"“{first}” and {counted(len(others), 'other card')}"
    return listing(f"“{label}”" for label in (first, *others))


def cards_label(cards: Sequence[Card]) -> str:
    """For a line of a chart or a table: '3/carrot', or '3/carrot (and 5 like it)'."""
    first, *others = _labels(cards)
    return f"{first} (and {len(others)} like it)" if others else first
