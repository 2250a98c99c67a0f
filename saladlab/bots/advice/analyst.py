"""The expert and its working memory, for one thread to play on from positions, judge them and solve them."""

from collections.abc import Sequence

import numpy as np

from saladlab.bots.advice import playouts
from saladlab.bots.advice.coach import coach_of
from saladlab.bots.advice.records import CLUES
from saladlab.bots.advice.solver import DEEPEST, RESULT, SEARCH, solve
from saladlab.bots.match import Match
from saladlab.bots.records import BOT, MOVE_BUFFER
from saladlab.bots.seating import Seating, new_stop_flag
from saladlab.engine.pointers import code_address
from saladlab.engine.position import Position
from saladlab.errors import InputError

MOST_REMEMBERED = 1 << 18  # solved positions


class Analyst:
    def __init__(self, match: Match) -> None:
        """The first of the match's bots plays every seat."""
        self.match = match
        self.coach = coach_of(match.game)
        self.seating = Seating(match, match.bots[:1], new_stop_flag())
        self.record_types = (match.game.records.state, match.setup.dtype)
        self.rules = code_address(playouts.play, *self.record_types, int)

    def new_worlds(self, count: int) -> np.ndarray:
        return np.empty(count, self.match.game.records.state)

    def sample(self, guesses: np.ndarray, move: int, seed: int, numbers: range) -> np.ndarray:
        """The numbered worlds that the mover may be in, each just after the move."""
        worlds = self.new_worlds(len(numbers))
        playouts.sample_worlds(worlds, self.match.setup, guesses, self.rules, move, seed, numbers.start)
        return worlds

    def play_on(self, worlds: np.ndarray, until: np.ndarray) -> int:
        """Play each world, in place, until it has had so many turns; return how many moves that took."""
        return playouts.play_on(worlds, self.match.setup, self.seating.records, self.seating.buffers, self.rules, until)

    def replay(self, opening: Position, moves: Sequence[int], stops: np.ndarray) -> np.ndarray:
        """The states after so many of the moves, for each of the ascending stops."""
        worlds = self.new_worlds(len(stops) + 1)
        worlds[:1] = opening.states
        codes = np.array(moves, np.int64)
        played = playouts.replay(worlds, self.match.setup, self.seating.buffers, self.rules, codes, stops)
        if played < stops.max(initial=0):
            raise InputError(f"move {played + 1} of this game is not legal under its rules.")
        return worlds[1:]

    def judge(self, worlds: np.ndarray) -> np.ndarray:
        clues = np.zeros(len(worlds), CLUES)
        write_clues = code_address(self.coach.write_clues, *self.record_types, BOT, MOVE_BUFFER, CLUES)
        bots, buffers = self.seating.records, self.seating.buffers
        playouts.judge(worlds, self.match.setup, bots, buffers, write_clues, self.new_worlds(1), clues)
        return clues

    def solve(self, position: Position, moves: Sequence[int], nodes: int, settles: bool) -> np.ndarray | None:
        """The `RESULT` of each move, or None if that takes more nodes or hangs on a shuffle."""
        searches = np.zeros(1, SEARCH)
        search = searches[0]
        search.rules = self.rules
        search.table_key = code_address(self.coach.table_key, *self.record_types)
        search.settles = settles
        search.nodes_left = nodes
        known = np.zeros(min(1 << (nodes // 4).bit_length(), MOST_REMEMBERED), RESULT)
        worlds = self.new_worlds(DEEPEST)
        results = np.zeros(len(moves), RESULT)
        for index, move in enumerate(moves):
            worlds[:1] = position.after(move).states
            if worlds[0].stream != position.state.stream or not solve(worlds, self.match.setup, searches, known):
                return None
            results[index] = search.frames[0].best
        return results
