"""The Python side of the compiled code that advice needs: rollouts by the expert, evaluation and the solver."""

from collections.abc import Sequence

import numpy as np

from saladlab.bots import rollouts
from saladlab.bots.advice.coach import coach_of
from saladlab.bots.advice.evaluation import EVALUATION, evaluate
from saladlab.bots.advice.solver import DEEPEST, RESULT, SEARCH, solve
from saladlab.bots.match import Match
from saladlab.bots.records import BOT, MOVE_BUFFER
from saladlab.bots.seating import Seating, new_stop_flag
from saladlab.engine.pointers import code_address
from saladlab.engine.position import Position
from saladlab.errors import InputError

LARGEST_TABLE = 1 << 18  # positions in the solver's transposition table


class Analyst:
    """Holds the working memory for a match whose every seat is the expert, so it serves one thread at a time."""

    def __init__(self, match: Match) -> None:
        self.match = match
        self.coach = coach_of(match.game)
        self.seating = Seating(match, match.bots, new_stop_flag())
        self.rollout = rollouts.new_rollout(match, self.seating, reseeds=True)
        self.record_types = (match.game.records.state, match.setup.dtype)

    def new_worlds(self, count: int) -> np.ndarray:
        return np.empty(count, self.match.game.records.state)

    def determinize(self, guesses: np.ndarray, move: int, seed: int, numbers: range) -> np.ndarray:
        """The numbered worlds that the mover may be in, each just after the move."""
        worlds = self.new_worlds(len(numbers))
        rollouts.determinize(worlds, self.match.setup, self.rollout, guesses, move, seed, numbers.start)
        return worlds

    def play_on(self, worlds: np.ndarray, until_turns: np.ndarray) -> int:
        return rollouts.play_worlds_on(worlds, self.match.setup, self.rollout, until_turns)

    def replay(self, opening: Position, moves: Sequence[int], stops: np.ndarray) -> np.ndarray:
        """The state after each number of moves in `stops`, which ascend."""
        worlds = self.new_worlds(len(stops))
        self.rollout["state"] = opening.states
        played = rollouts.replay(worlds, self.match.setup, self.rollout, np.array(moves, np.int64), stops)
        if played < stops.max(initial=0):
            raise InputError(f"move {played + 1} of this game is not legal under its rules.")
        return worlds

    def evaluate(self, worlds: np.ndarray) -> np.ndarray:
        evaluations = np.zeros(len(worlds), EVALUATION)
        write_features = code_address(self.coach.write_features, *self.record_types, BOT, MOVE_BUFFER, EVALUATION)
        evaluate(worlds, self.match.setup, self.rollout, write_features, evaluations)
        return evaluations

    def solve(self, position: Position, moves: Sequence[int], nodes: int, any_win: bool) -> np.ndarray | None:
        """The `RESULT` of each move, or None if that takes more nodes or depends on a shuffle."""
        searches = np.zeros(1, SEARCH)
        search = searches[0]
        search.advance = self.rollout[0].advance
        search.position_key = code_address(self.coach.position_key, *self.record_types)
        search.any_win = any_win
        search.nodes_left = nodes
        table = np.zeros(min(1 << (nodes // 4).bit_length(), LARGEST_TABLE), RESULT)
        worlds = self.new_worlds(DEEPEST)
        results = np.zeros(len(moves), RESULT)
        for index, move in enumerate(moves):
            worlds[:1] = position.after(move).states
            if worlds[0].stream != position.state.stream or not solve(worlds, self.match.setup, searches, table):
                return None
            results[index] = search.frames[0].best
        return results
