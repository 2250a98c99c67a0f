"""What a card shows, in terms that know no game and no drawing. `report/art` draws it."""

from abc import ABC, abstractmethod
from collections.abc import Sequence
from dataclasses import dataclass
from typing import Any, Self

from saladlab.engine.deck import Card, Deck


@dataclass(frozen=True)
class Icon:
    """One of a deck's kinds, such as a vegetable, or else the sign of a special."""

    name: str
    place: int | None = None  # among the deck's kinds, which gives a shape to a kind that has no picture

    @classmethod
    def of_kind(cls, kind: str, deck: Deck) -> Self:
        return cls(kind, deck.kinds.index(kind))


# Numbers are drawn large, and words small. An empty line is a rule. " " parts two columns, which stay on one line.
IconLine = tuple[Icon | int | str, ...]


@dataclass(frozen=True)
class CardFace:
    """One side of a card. A thumbnail leaves out `text` and `footnote`, and the `title` of a face that has `lines`."""

    label: str  # all that it says, for a screen reader or a tooltip
    title: str = ""
    emblems: tuple[Icon, ...] = ()  # its main picture
    lines: tuple[IconLine, ...] = ()  # or else what it scores or holds, at a glance
    text: str = ""  # the same in full words
    corner: Icon | None = None  # what is on its other side
    footnote: str = ""
    is_hidden: bool = False  # the back that all cards share


class CardArtist(ABC):
    """The half of a game's `artist` that says what a card shows."""

    @abstractmethod
    def front(self, card: Any, deck: Any, rules: Any) -> CardFace:
        """The side that tells the card from others."""

    @abstractmethod
    def back(self, card: Any, deck: Any, rules: Any) -> CardFace:
        """Its other side."""

    def cards_in_play(self, deck: Any, rules: Any) -> Sequence[Card]:
        """Every copy that these rules bring to the table."""
        return [card for card in deck.cards for _ in range(card.count)]
