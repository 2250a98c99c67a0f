"""Positions as people type them: only what the mover can see."""

from abc import ABC, abstractmethod
from collections import Counter
from collections.abc import Callable, Hashable, Iterable, Mapping, Sequence
from typing import Any, ClassVar

import numpy as np

from saladlab.engine.game import Config
from saladlab.engine.position import Position


class TypedPosition(Position):
    """A position read from a file. Where the mover has forgotten cards, there are several `guesses` at the state."""

    def __init__(self, config: Config, guesses: np.ndarray, remarks: Sequence[str] = ()) -> None:
        super().__init__(config, guesses[:1])
        self.guesses = guesses.copy()
        self.remarks = tuple(remarks)  # on what was assumed, or looks mistyped

    def copy(self) -> Any:
        """Play goes on from the first guess."""
        return Position(self.config, self.states)

    def __reduce__(self) -> tuple[Any, ...]:
        return type(self), (self.config, self.guesses, self.remarks)


def guesses_at(position: Position) -> np.ndarray:
    return position.guesses if isinstance(position, TypedPosition) else position.states


def card_namer(deck: Iterable[Any], reading: Callable[[Any], Hashable]) -> Callable[[Any], str]:
    """A function that names a card by its text, or by its id where another card of the deck has the same `reading`."""
    readings = Counter(map(reading, deck))
    return lambda card: card.text if readings[reading(card)] == 1 else card.id


class PositionForm(ABC):
    """Reads and writes a game's own keys in a position file."""

    keys: ClassVar[Mapping[str, str]]  # each with its help, in the order of a template
    needed: ClassVar[tuple[str, ...]]

    @abstractmethod
    def player_count(self, fields: Mapping[str, Any]) -> int: ...

    @abstractmethod
    def read(self, config: Config, fields: Mapping[str, Any], seed: int) -> TypedPosition:
        """The position, with its hidden cards dealt by the seed. Refuses what the deck and rules cannot produce."""

    @abstractmethod
    def write(self, position: Position, from_memory: bool = True) -> dict[str, Any]:
        """The fields that `read` takes; `from_memory` adds the cards that were shown earlier."""
