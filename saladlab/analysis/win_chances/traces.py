"""Expert games, each judged at a few evenly spaced turns."""

from dataclasses import dataclass

import numpy as np

from saladlab.analysis.win_chances.analyst_pool import Panel
from saladlab.bots.advice.analyst import Analyst
from saladlab.engine import loop

CHUNK = 40  # games


@dataclass(frozen=True)
class Traces:
    """One row for each position judged, in order of game and turn. A game's last row is its end."""

    games: np.ndarray
    clues: np.ndarray

    @property
    def results(self) -> np.ndarray:
        """Each seat's share of the win in the game of each row."""
        ends = np.flatnonzero(self.clues["over"])
        return self.clues["wins"][ends[np.searchsorted(ends, np.arange(len(self.games)))]]


def trace_games(panel: Panel, games: int, looks: int, jobs: int | None) -> Traces:
    """`looks` is how many positions of a typical game are judged."""
    stride = max(round(panel.match.game.typical_turns(panel.match) / looks), 1)
    chunks = [range(first, min(first + CHUNK, games + 1)) for first in range(1, games + 1, CHUNK)]
    parts = panel.each(lambda analyst, numbers: _trace(analyst, numbers, stride), chunks, jobs)
    return Traces(np.concatenate([part.games for part in parts]), np.concatenate([part.clues for part in parts]))


def _trace(analyst: Analyst, numbers: range, stride: int) -> Traces:
    match = analyst.match
    worlds = np.zeros(len(numbers), match.game.records.state)
    for index, game in enumerate(numbers):
        loop.begin_game(worlds[index : index + 1], match.setup, match.seed, game)
    games = np.array(numbers)
    until = games % stride
    judged, clues = [], []
    while len(worlds):
        analyst.play_on(worlds, until)
        judged.append(games)
        clues.append(analyst.judge(worlds))
        going = clues[-1]["over"] == 0
        worlds, games, until = worlds[going], games[going], until[going] + stride
    order = np.argsort(np.concatenate(judged), kind="stable")
    return Traces(np.concatenate(judged)[order], np.concatenate(clues)[order])
