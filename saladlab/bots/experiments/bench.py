"""The memory in which experiments are played. Each method returns `RESULT`s, with a row for each game."""

from collections.abc import Callable, Sequence

import numpy as np

from saladlab.bots.advice import playouts
from saladlab.bots.experiments import loops, steps
from saladlab.bots.experiments.branches import CONTROLS, Kit
from saladlab.bots.experiments.experimenter import Dilemma, Experimenter, Habit
from saladlab.bots.experiments.records import HABIT, OPENING, PHASES, RESULT
from saladlab.bots.match import Match
from saladlab.bots.records import BOT, MOVE_BUFFER
from saladlab.bots.runner import Stopped
from saladlab.bots.seating import Seating, new_stop_flag
from saladlab.engine.pointers import code_address, memory_address


def _controls(match: Match, experimenter: Experimenter) -> np.ndarray:
    table = match.game.records.state, match.setup.dtype
    controls = np.zeros(1, CONTROLS)
    controls["seed"] = match.seed
    controls["open_game"] = code_address(steps.open_game, *table, int, int)
    controls["lay_out_moves"] = code_address(steps.lay_out_moves, *table, MOVE_BUFFER)
    controls["choose_freely"] = code_address(steps.choose_freely, *table, BOT, MOVE_BUFFER)
    controls["play_unlogged"] = code_address(playouts.play, *table, int)
    controls["progress"] = code_address(experimenter.progress, *table)
    controls["hand_over"] = code_address(experimenter.hand_over, *table, int)
    controls["open_with"] = code_address(experimenter.open_with, *table, OPENING)
    controls["objection"] = code_address(experimenter.objection, *table, HABIT, int)
    return controls


class Bench:
    """For `count` games of a match of one round between built-in bots, from game `first` on."""

    def __init__(self, match: Match, first: int, count: int, stop: np.ndarray | None = None) -> None:
        self.match = match
        self.first = first
        self.count = count
        stop = new_stop_flag() if stop is None else stop
        self._seating = Seating(match, match.bots, stop)
        self._kit = Kit(
            controls=_controls(match, match.game.experimenter),
            setups=match.setup,
            trunks=np.zeros(1, match.game.records.state),
            branches=np.zeros(1, match.game.records.state),
            players=self._seating.records,
            doubles=self._seating.records.copy(),
            buffers=self._seating.buffers,
            free_play=np.zeros(1, HABIT),
            stop=stop,
        )

    def _run(self, loop: Callable[..., None], plan: Sequence[np.ndarray], *shape: int) -> np.ndarray:
        results = np.zeros((self.count, *shape), RESULT)
        loop(self._kit, self.first, *plan, results)
        if self._kit.stop[0]:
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

    def habits(self, habits: Sequence[Habit], notes: np.ndarray) -> np.ndarray:
        """A column for each habit, played only where it changed a move, and a last one for free play."""
        return self._run(loops.try_habits, [habit_records(habits, notes)], len(habits) + 1)

    def dilemmas(self, dilemmas: Sequence[Dilemma], notes: np.ndarray) -> np.ndarray:
        """By phase and dilemma: playing the card, then holding it."""
        sides = np.stack([habit_records([each.play, each.hold], notes) for each in dilemmas])
        return self._run(loops.try_dilemmas, [sides], len(PHASES), len(dilemmas), 2)


def habit_records(habits: Sequence[Habit], notes: np.ndarray) -> np.ndarray:
    return np.array([(habit.rule, habit.number, memory_address(notes)) for habit in habits], HABIT)
