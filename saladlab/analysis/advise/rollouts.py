"""Moves played out by the expert on shared deals, with more of the playouts going to those that may be the best.

A playout stops after some turns, the more the greater the effort, and the fitted chance stands in for the rest.
"""

import math
from collections.abc import Collection, Sequence
from typing import NamedTuple

import numpy as np

from saladlab.analysis.win_chances.calibration import WinChances
from saladlab.bots.advice.analyst import Analyst
from saladlab.bots.advice.typed import guesses_at
from saladlab.engine.position import Position
from saladlab.stats.intervals import Estimate, critical_z, effective_wilson

MICROSECONDS = 0.9e6  # at an effort of 1, as the expert's cost is reckoned
SHARES = (0.3, 0.3, 0.4, 1.0)  # of the moves left to spend, for each heat
FIRST_PLAYOUTS = 4  # of each move, to learn what one costs
MOST_PLAYOUTS = 20_000  # of one move, at an effort of 1
CHUNK = 64
THREADS_PAY = 2000  # moves
OUT_OF_THE_RUNNING = 2.5  # standard errors behind the leader
FEWEST_TO_JUDGE = 12  # playouts
SMALL_SAMPLE = 1.7  # t exceeds z by about this share, over the degrees of freedom
FADING_TURNS = 3.0  # a playout of so many turns halves the variance of the fitted chance's error


class Verdict(NamedTuple):
    worth: tuple[float, ...]  # what moves are ordered by: the chance, then whatever tells equal ones apart
    chance: Estimate
    loss: Estimate
    chances: tuple[float, ...]
    playouts: int


class Trials:
    def __init__(
        self, model: WinChances, position: Position, codes: Sequence[int], effort: float, seed: int, jobs: int | None
    ) -> None:
        self.model = model
        self.position = position
        self.codes = codes
        self.seed = seed
        self.seat = position.seat - 1
        self.budget = effort * MICROSECONDS / model.panel.microseconds
        self.most = max(round(effort * MOST_PLAYOUTS), FIRST_PLAYOUTS)
        self.jobs = jobs if self.budget > THREADS_PAY else 1
        self.turns = 1 + int(model.coach.far_sight * math.sqrt(self.budget))
        self.spent = 0.0
        self.chances = [np.empty((0, model.players)) for _ in codes]  # of each move, by playout and seat
        self.cut_short = np.zeros(len(codes), int)
        self.rewards = np.zeros(len(codes))  # the mover's, summed
        self.replies = np.zeros(len(codes), int)

    def run(self, kept: Collection[int] = ()) -> list[Verdict]:
        """The moves at the `kept` places stay in the running."""
        running = list(range(len(self.codes)))
        self._play(running, FIRST_PLAYOUTS)
        for share in SHARES:
            running = [index for index in running if index in kept or self._may_be_best(index, running)]
            cost = self.spent / sum(map(len, self.chances))
            affordable = int(share * (self.budget - self.spent) / cost / len(running))
            self._play(running, min(affordable, self.most - len(self.chances[running[0]])))
        return self._verdicts(self._leader(running))

    def _play(self, running: Sequence[int], count: int) -> None:
        done = len(self.chances[running[0]])
        chunks = [range(first, min(first + CHUNK, done + count)) for first in range(done, done + count, CHUNK)]
        work = [(index, numbers) for index in running for numbers in chunks]
        played = self.model.panel.each(self._play_out, work, self.jobs)
        found: dict[int, list[np.ndarray]] = {index: [self.chances[index]] for index in running}
        for (index, _), (clues, moves, searching) in zip(work, played, strict=True):
            chances = self.model.of_clues(clues)
            found[index].append(chances)
            self.rewards[index] += np.where(clues["over"], clues["rewards"][:, self.seat], chances[:, self.seat]).sum()
            self.cut_short[index] += np.count_nonzero(clues["over"] == 0)
            self.replies[index] += moves
            self.spent += moves + len(clues) + searching / self.model.panel.microseconds
        for index, parts in found.items():
            self.chances[index] = np.concatenate(parts)

    def _play_out(self, analyst: Analyst, work: tuple[int, range]) -> tuple[np.ndarray, int, float]:
        index, numbers = work
        worlds = analyst.sample(guesses_at(self.position), self.codes[index], self.seed, numbers)
        moves = analyst.play_on(worlds, np.full(len(worlds), self.position.turn - 1 + self.turns))
        return analyst.judge(worlds), moves, self.model.coach.searching_time(self.position, worlds)

    def _own(self, index: int) -> np.ndarray:
        return self.chances[index][:, self.seat]

    def _leader(self, running: Sequence[int]) -> int:
        return max(running, key=lambda index: self._own(index).mean())

    def _may_be_best(self, index: int, running: Sequence[int]) -> bool:
        behind = self._own(self._leader(running)) - self._own(index)
        return len(behind) < FEWEST_TO_JUDGE or behind.mean() <= OUT_OF_THE_RUNNING * math.sqrt(_noise(behind))

    def _levelled(self, index: int, leader: int) -> tuple[np.ndarray, float]:
        """A move's chances and the variance of the mover's, as if it had met the luck of all the leader's deals."""
        own, led = self._own(index), self._own(leader)
        shared = led[: len(own)]
        slope = np.clip(np.cov(own, shared)[0, 1] / shared.var(ddof=1), 0, 1) if shared.var() > 0 else 0.0
        luck = self.chances[leader][: len(own)].mean(axis=0) - self.chances[leader].mean(axis=0)
        chances = np.clip(self.chances[index].mean(axis=0) - slope * luck, 0, 1)
        return chances, _noise(own - slope * shared) + slope**2 * _noise(led)

    def _doubt(self, index: int) -> float:
        """The variance that the fitted chance adds to the mean of a move's playouts, however many there are."""
        own = self._own(index)
        sway = self.model.coach.doubt * np.mean(own * (1 - own)) if self.cut_short[index] else 0.0
        return float(sway**2 / (1 + self.turns / FADING_TURNS))

    def _is_certain(self, index: int) -> bool:
        """Whether the move ends the game at once, in the same way on every deal."""
        return not self.cut_short[index] and not self.replies[index] and not np.ptp(self._own(index))

    def _verdicts(self, leader: int) -> list[Verdict]:
        levelled = [self._levelled(index, leader) for index in range(len(self.codes))]
        values = [float(chances[self.seat]) for chances, _ in levelled]
        certain = [self._is_certain(index) for index in range(len(self.codes))]
        worths = [
            (value, value if certain[index] else 0.0, self.rewards[index] / len(self.chances[index]))
            for index, value in enumerate(values)
        ]
        best = worths.index(max(worths))
        verdicts = []
        for index, (chances, noise) in enumerate(levelled):
            value, count = values[index], len(self.chances[index])
            chance = effective_wilson(value, float(noise + self._doubt(index)), count)
            chance = Estimate(value, value, value) if certain[index] else chance
            loss = self._loss(index, best, values[best] - value)
            verdicts.append(Verdict(worths[index], chance, loss, tuple(chances.tolist()), count))
        return verdicts

    def _loss(self, index: int, best: int, loss: float) -> Estimate:
        if index == best or (self._is_certain(index) and self._is_certain(best)):
            return Estimate(loss, loss, loss)
        count = min(len(self.chances[index]), len(self.chances[best]))
        noise = _noise(self._own(best)[:count] - self._own(index)[:count])
        reach = critical_z() * math.sqrt(max(noise, 0.25 / count**2) + (self._doubt(index) + self._doubt(best)) / 2)
        return Estimate(loss, max(loss - reach, -1.0), min(loss + reach, 1.0))


def _noise(values: np.ndarray) -> float:
    """The variance of their mean, widened as Student's t would for a few."""
    return float(values.var(ddof=1) / len(values) * (1 + SMALL_SAMPLE / (len(values) - 1)) ** 2)
