"""What a game supplies so that its positions can be read, judged, solved and explained."""

from abc import ABC, abstractmethod
from collections.abc import Hashable, Mapping
from typing import Any, ClassVar

import numpy as np

from saladlab.bots.advice.typed import PositionForm
from saladlab.engine.game import Config, Game
from saladlab.engine.position import Position
from saladlab.errors import InputError


class Coach(ABC):
    form: ClassVar[PositionForm]
    revision: ClassVar[int] = 1  # raise it when the clues or their terms change, so that chances are fitted again
    write_clues: Any  # an entry point of (state, setup, the expert, buffer, clues). It may scribble on the state
    table_key: Any  # one of (state, setup), equal for positions that hide nothing and play alike
    usual_weights: ClassVar[Mapping[str, float]]  # of the terms, where there is no time to fit them
    far_sight: ClassVar[float]  # a playout's turns, for each square root of the moves that a ranking can afford
    doubt: ClassVar[float]  # how far, in log odds, the fitted chance of one position is typically off

    @abstractmethod
    def terms(self, config: Config, signs: np.ndarray) -> dict[str, np.ndarray]:
        """From the signs by position, seat and sign: numbers whose weighted sum is a seat's log odds."""

    @abstractmethod
    def hides_nothing(self, position: Position) -> bool:
        """Whether the mover knows every card that can still matter in this round."""

    def searching_time(self, position: Position, worlds: np.ndarray) -> float:
        """The microseconds, beyond its usual ones, that the expert took to play on to these worlds and judge them."""
        return 0.0

    def likeness(self, position: Position, code: int) -> Hashable:
        """Equal for moves that leave the same table."""
        return code

    @abstractmethod
    def reasons(self, position: Position, code: int) -> list[str]:
        """What a move does, as the mover can see it, with the weightiest first: phrases such as 'completes a set'."""

    @abstractmethod
    def cells(self, move: Any) -> dict[str, Any]:
        """A move's own columns in a table of moves."""


def coach_of(game: Game) -> Coach:
    coach = getattr(game, "coach", None)
    if coach is None:
        raise InputError(f"{game.title} has no expert to give advice.")
    return coach
