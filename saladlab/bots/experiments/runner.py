"""The Python side of the experiments' compiled loops."""

from collections.abc import Callable, Sequence

import numpy as np

from saladlab.bots.experiments import loops
from saladlab.bots.experiments.experimenter import Dilemma
from saladlab.bots.experiments.records import OPENING, PHASES, RESULT
from saladlab.bots.match import Match
from saladlab.bots.plans.binding import habit_memory
from saladlab.bots.plans.planbook import Habit
from saladlab.bots.rollouts import new_rollout
from saladlab.bots.runner import Stopped
from saladlab.bots.seating import Seating, new_stop_flag
from saladlab.engine.jit import record
from saladlab.engine.pointers import code_address, memory_address


def _new_tree(match: Match, seating: Seating, stop: np.ndarray) -> np.ndarray:
    """What the loops work on: two rollouts, a random stream for choosing moments and cards, and some addresses."""
    experimenter, rollout = match.game.experimenter, new_rollout(match, seating)
    types = match.game.records.state, match.setup.dtype
    addresses = dict.fromkeys(("stop", "deal", "progress", "hand_over", "open_with"), "i8")
    tree = np.zeros(1, record(trunk=rollout.dtype, branch=rollout.dtype, seed="i8", stream="u8", **addresses))
    tree["trunk"] = tree["branch"] = rollout
    tree["seed"] = match.seed
    tree["stop"] = memory_address(stop)
    tree["deal"] = code_address(loops.deal_trunk, *types, int, int)
    tree["progress"] = code_address(experimenter.progress, *types)
    tree["hand_over"] = code_address(experimenter.hand_over, *types, int)
    tree["open_with"] = code_address(experimenter.open_with, *types, OPENING)
    return tree


class ExperimentRunner:
    """Plays `count` games of one round between built-in bots, from game `first` on.

    Each experiment returns `RESULT`s, with a row for each game.
    """

    def __init__(self, match: Match, first: int, count: int, stop: np.ndarray | None = None) -> None:
        self.match = match
        self.first = first
        self.count = count
        self._stop = new_stop_flag() if stop is None else stop
        self._seating = Seating(match, match.bots, self._stop)
        self._tree = _new_tree(match, self._seating, self._stop)

    def _run(self, loop: Callable[..., None], plan: Sequence[np.ndarray], *shape: int) -> np.ndarray:
        results = np.zeros((self.count, *shape), RESULT)
        loop(self._tree, self.match.setup, self.first, *plan, results)
        if self._stop[0]:
            raise Stopped
        return results

    def phases(self) -> np.ndarray:
        """In which phase `gifts` forks each game."""
        return np.arange(self.first, self.first + self.count) % len(PHASES)

    def gifts(self, groups: Sequence[np.ndarray]) -> np.ndarray:
        """A column for a gift from each group of physical cards, and a last one for no gift."""
        starts = np.cumsum([0, *map(len, groups)], dtype=np.int64)
        return self._run(loops.try_gifts, [np.concatenate(groups, dtype=np.int64), starts], len(groups) + 1)

    def openings(self, cards: np.ndarray) -> np.ndarray:
        """A column for each seat. `cards` has two for each game and seat, of which any may be NO_GIFT."""
        openings = np.zeros(self.count, OPENING)
        openings["cards"][:, : self.match.players] = cards
        return self._run(loops.try_openings, [openings], self.match.players)

    def habits(self, habits: Sequence[Habit]) -> np.ndarray:
        """A column for each habit, played only where it changed a move, and a last one for free play."""
        memory = habit_memory(self.match, habits)
        return self._run(loops.try_habits, [memory[0]], len(habits) + 1)

    def dilemmas(self, dilemmas: Sequence[Dilemma]) -> np.ndarray:
        """By phase and dilemma: playing the card, then holding it."""
        memory = habit_memory(self.match, [side for each in dilemmas for side in (each.play, each.hold)])
        return self._run(loops.try_dilemmas, [memory[0].reshape(-1, 2)], len(PHASES), len(dilemmas), 2)
