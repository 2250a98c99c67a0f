"""What the rest of the package may ask of any game's deck."""

from abc import ABC, abstractmethod
from collections.abc import Sequence
from dataclasses import dataclass, field, replace
from typing import Any, Self

from saladlab.errors import InputError, pick


@dataclass(frozen=True)
class Card(ABC):
    id: str
    count: int

    @property
    @abstractmethod
    def family(self) -> str: ...

    @property
    @abstractmethod
    def text(self) -> str: ...

    @property
    def points(self) -> int | None:
        """The number that sweeps and the tuner change, if the card has one."""
        return None

    @property
    def pattern(self) -> str:
        """The same for cards that differ only in which kinds they name."""
        return self.text

    def with_points(self, points: int) -> Self:
        raise InputError(f"card '{self.id}' has no points to change.")

    def shifted(self, shift: int) -> Self:
        """The tuner's edit: `shift` more points, and any other numbers that must move with them."""
        return self.with_points((self.points or 0) + shift)


@dataclass(frozen=True)
class Deck(ABC):
    kinds: tuple[str, ...]
    cards: tuple[Any, ...]
    name: str = field(compare=False)
    stand_in: bool = field(default=False, compare=False)
    edited: tuple[str, ...] = field(default=(), compare=False)
    remarks: tuple[str, ...] = field(default=(), compare=False)  # how the file was read, where that matters

    @abstractmethod
    def rows(self) -> list[list[str]]:
        """The deck as a clean table, header first."""

    @abstractmethod
    def rewritten(self, card: Any, text: str) -> Card:
        """The card with its face replaced by what `text` describes."""

    @property
    def catalogue(self) -> Sequence[Card]:
        """Every card that can appear in a log, in the order of its codes."""
        return self.cards

    @property
    def ids(self) -> tuple[str, ...]:
        return tuple(card.id for card in self.catalogue)

    def card(self, card_id: str) -> Card:
        by_id = {card.id: card for card in self.cards}
        return by_id[pick("card", card_id, by_id)]

    def named(self, name: str) -> list[Card]:
        """The card with this id, or all the cards of this family."""
        found = pick("card or family", name, [*(card.family for card in self.cards), *self.ids])
        return [card for card in self.cards if card.id == found] or [
            card for card in self.cards if card.family == found
        ]

    def with_cards(self, cards: Sequence[Card]) -> Self:
        new = {card.id: card for card in cards if card not in self.cards}
        edited = tuple(dict.fromkeys([*self.edited, *new]))
        return replace(self, cards=tuple(new.get(card.id, card) for card in self.cards), edited=edited)
