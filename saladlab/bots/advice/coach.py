"""What a game supplies so that its positions can be read, evaluated, solved and explained."""

from abc import ABC, abstractmethod
from collections.abc import Hashable, Mapping
from typing import Any, ClassVar

import numpy as np

from saladlab.bots.advice.typed import PositionForm
from saladlab.engine.features import Feature
from saladlab.engine.game import Config, Game
from saladlab.engine.position import Position


class Coach(ABC):
    form: ClassVar[PositionForm]
    revision: ClassVar[int] = 1  # raise it when the features or their terms change, so that chances are fitted again
    write_features: Any  # entry point (state, setup, expert, buffer, evaluation); it may change the state
    position_key: Any  # entry point (state, setup): a hash for the solver, equal for positions that play alike
    usual_weights: ClassVar[Mapping[str, float]]  # of the terms, where there is no time to fit them
    horizon_scale: ClassVar[float]  # a rollout lasts this many turns times the square root of the moves affordable
    enough_games: ClassVar[float] = 2000  # for a fit to the results alone, with no TD(λ) refits after it
    model_error: ClassVar[float]  # how far, in log odds, the fitted chance of one position is typically off

    @abstractmethod
    def terms(self, config: Config, values: np.ndarray) -> dict[str, np.ndarray]:
        """The terms of a logit, whose weighted sum is a seat's log odds. `values` is by position, seat and feature."""

    @abstractmethod
    def hides_nothing(self, position: Position) -> bool:
        """Whether the mover knows every card that can still matter in this round."""

    def searching_time(self, position: Position, worlds: np.ndarray) -> float:
        """The nominal microseconds of endgame search that the expert needed to reach these worlds and evaluate them."""
        return 0.0

    def canonical_key(self, position: Position, code: int) -> Hashable:
        """A key that is equal for moves that leave the same table, so that only one of them is tried."""
        return code

    @abstractmethod
    def reasons(self, position: Position, code: int) -> list[str]:
        """What a move does, as the mover can see it, with the weightiest first: phrases such as 'completes a set'."""

    @abstractmethod
    def cells(self, move: Any) -> dict[str, Any]:
        """A move's own columns in a table of moves."""


def coach_of(game: Game) -> Coach:
    game.require(Feature.ADVICE)
    return game.coach
