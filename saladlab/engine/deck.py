"""What the rest of the package may ask of any game's deck."""

import re
from abc import ABC, abstractmethod
from collections.abc import Hashable, Mapping, Sequence
from dataclasses import dataclass, field, replace
from typing import Any, Self

from saladlab.errors import InputError, pick
from saladlab.words import shorten

LONGEST_LABEL = 120  # letters
_MARKUP = re.compile(r"<\w|[{\[]|:\w+:|%n|\\n")  # the icons and line breaks of card-layout tools


@dataclass(frozen=True)
class Card(ABC):
    """One row of a deck: `count` copies of a card."""

    id: str
    count: int
    # The designer's own words, if any. They never change a game.
    name: str = field(default="", compare=False, kw_only=True)
    wording: str = field(default="", compare=False, kw_only=True)  # where it differs from `text`

    @property
    @abstractmethod
    def family(self) -> str:
        """The broad group under which tables list it."""

    @property
    @abstractmethod
    def text(self) -> str:
        """What is printed on it, in the game's notation."""

    @property
    def own_text(self) -> str:
        """The designer's wording, where that can be read aloud."""
        is_readable = 0 < len(self.wording) <= LONGEST_LABEL and not _MARKUP.search(self.wording)
        return self.wording if is_readable else self.text

    @property
    def label(self) -> str:
        """What a person calls it. `card_names` puts it in a sentence."""
        return shorten(self.name, LONGEST_LABEL) or self.own_text

    @property
    def faces(self) -> Hashable:
        """Equal for cards that play alike, whatever their ids, names and wording."""
        return replace(self, id="", count=0)

    def __str__(self) -> str:
        """With its id, for where a user may have to type that."""
        words = ": ".join(part for part in dict.fromkeys([self.label, self.own_text]) if part != self.id)
        return f"{self.id} [{words.replace('[', '(').replace(']', ')')}]" if words else self.id

    @property
    def points(self) -> int | None:
        """The number that sweeps and the tuner change, if the card has one."""
        return None

    @property
    def pattern(self) -> str:
        """The same for cards that differ only in which kinds they name."""
        return self.text

    @property
    def pattern_key(self) -> Hashable:
        """Equal for the cards of one pattern, even if they write it differently."""
        return self.pattern

    @property
    def kinds_named(self) -> set[str]:
        """Those of the deck's kinds that its text mentions."""
        return set()

    @property
    def is_special(self) -> bool:
        """Whether it does another job than the deck's ordinary cards, so that their values are not compared with it."""
        return False

    def with_points(self, points: int) -> Self:
        raise InputError(f"card '{self.id}' has no points to change.")

    def shifted(self, shift: int) -> Self:
        """The tuner's edit: `shift` more points, and any other numbers that must move with them."""
        return self.with_points((self.points or 0) + shift)


@dataclass(frozen=True, eq=False)
class CardDial:
    """A number on some cards that the card tuner may raise or lower."""

    settings: Mapping[int, tuple[Card, ...]]  # the edited cards for each allowed step; never for a step of 0
    stride: int  # a step large enough to show what the dial does
    rising: bool = False  # whether a step up is known to make the cards better


@dataclass(frozen=True)
class Deck:
    """A game's cards, and their kinds (such as vegetables). A game without cards has an empty one."""

    kinds: tuple[str, ...]
    cards: tuple[Any, ...]
    name: str = field(compare=False)
    stand_in: bool = field(default=False, compare=False)
    edited: tuple[str, ...] = field(default=(), compare=False)
    remarks: tuple[str, ...] = field(default=(), compare=False)  # how the file was read, where that matters

    def rows(self) -> list[list[str]]:
        """The deck as a clean table, header first, which the game can read back."""
        return [["id", "text", "count"], *([card.id, card.text, str(card.count)] for card in self.cards)]

    def rows_as_written(self) -> list[list[str]]:
        """The same table with columns for the designer's own words, if any card has them."""
        header, *rows = self.rows()
        own = [column for column in ("name", "wording") if any(getattr(card, column) for card in self.cards)]
        filled = [
            [*row, *(getattr(card, column) for column in own)] for card, row in zip(self.cards, rows, strict=True)
        ]
        return [[*header, *own], *filled]

    def rewritten(self, card: Any, text: str) -> Card:
        """The card with its face replaced by what `text` describes."""
        raise InputError("this game's cards cannot be rewritten. Edit its deck file, and give that with --deck.")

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
