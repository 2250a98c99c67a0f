"""The data to which win chances are fitted: expert games, each evaluated at a few evenly spaced turns."""

from dataclasses import dataclass

import numpy as np

from saladlab.analysis.win_chances.analyst_pool import AnalystPool
from saladlab.bots.advice.analyst import Analyst
from saladlab.engine import loop

CHUNK = 40  # games


@dataclass(frozen=True)
class Traces:
    """One row for each position evaluated, in order of game and turn. A game's last row is its end."""

    games: np.ndarray
    evaluations: np.ndarray

    @property
    def results(self) -> np.ndarray:
        """Each seat's share of the win in the game of each row."""
        ends = np.flatnonzero(self.evaluations["over"])
        return self.evaluations["wins"][ends[np.searchsorted(ends, np.arange(len(self.games)))]]


def trace_games(pool: AnalystPool, games: int, positions_per_game: int, jobs: int | None) -> Traces:
    """Play games 1 to `games`, and evaluate about so many positions of a typical one."""
    stride = max(round(pool.match.game.typical_turns(pool.match) / positions_per_game), 1)
    chunks = [range(first, min(first + CHUNK, games + 1)) for first in range(1, games + 1, CHUNK)]
    parts = pool.each(lambda analyst, numbers: _trace(analyst, numbers, stride), chunks, jobs)
    return Traces(np.concatenate([part.games for part in parts]), np.concatenate([part.evaluations for part in parts]))


def _trace(analyst: Analyst, numbers: range, stride: int) -> Traces:
    match = analyst.match
    worlds = np.zeros(len(numbers), match.game.records.state)
    for index, game in enumerate(numbers):
        loop.begin_game(worlds[index : index + 1], match.setup, match.seed, game)
    games = np.array(numbers)
    until = games % stride
    evaluated, evaluations = [], []
    while len(worlds):
        analyst.play_on(worlds, until)
        evaluated.append(games)
        evaluations.append(analyst.evaluate(worlds))
        going = evaluations[-1]["over"] == 0
        worlds, games, until = worlds[going], games[going], until[going] + stride
    order = np.argsort(np.concatenate(evaluated), kind="stable")
    return Traces(np.concatenate(evaluated)[order], np.concatenate(evaluations)[order])
