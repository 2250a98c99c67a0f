"""Questions about single positions: which moves a habit allows, and how a move turns out on other deals."""

import numpy as np

from saladlab.bots.experiments.habits import allowed_moves
from saladlab.bots.experiments.loops import note_result
from saladlab.bots.experiments.records import RESULT
from saladlab.bots.match import Match
from saladlab.bots.plans.binding import habit_memory
from saladlab.bots.plans.planbook import Habit
from saladlab.bots.rollouts import TO_THE_END, determinize, new_rollout, play_worlds_on
from saladlab.bots.seating import Seating, new_stop_flag
from saladlab.engine.jit import entry_point
from saladlab.engine.position import Position


@entry_point
def _list_allowed(rollouts: np.ndarray, setups: np.ndarray, habits: np.ndarray) -> int:
    return allowed_moves(rollouts[0], setups[0], habits[0])


@entry_point
def _note_results(worlds: np.ndarray, setups: np.ndarray, seat: int, results: np.ndarray) -> None:
    for index in range(len(worlds)):
        note_result(worlds[index], setups[0], seat, results[index])


class Probe:
    """For positions of one match, which has one round and built-in bots."""

    def __init__(self, match: Match) -> None:
        self.match = match
        self._seating = Seating(match, match.bots, new_stop_flag())
        self._rollout = new_rollout(match, self._seating, reseeds=True)
        self._habits: dict[Habit, list[np.ndarray]] = {}

    def allowed(self, position: Position, habit: Habit) -> list[int]:
        """The codes of the moves that the habit allows: at least one."""
        if habit not in self._habits:
            self._habits[habit] = habit_memory(self.match, [habit])
        self._rollout["state"] = position.states
        count = _list_allowed(self._rollout, self.match.setup, self._habits[habit][0])
        return list(self._rollout["buffer"]["moves"][0, :count].tolist())

    def play_out(self, position: Position, move: int, deals: int) -> np.ndarray:
        """The mover's RESULT on each of so many deals of the hidden cards, which are the same for every move."""
        setup, worlds, results = self.match.setup, np.zeros(deals, position.states.dtype), np.zeros(deals, RESULT)
        determinize(worlds, setup, self._rollout, position.states, position.code(move), self.match.seed, 0)
        play_worlds_on(worlds, setup, self._rollout, np.full(deals, TO_THE_END, np.int64))
        _note_results(worlds, setup, position.seat - 1, results)
        return results
