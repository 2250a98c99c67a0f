"""Racing moves: the expert plays each on in the same determinized worlds (common random numbers).

The budget is spent in stages, as in successive halving, but a move drops out only when it is clearly behind. A playout
is cut short after some turns, the more the greater the effort, and the fitted win chance stands in for the rest.
"""

import math
from collections.abc import Collection, Sequence
from dataclasses import dataclass, field
from functools import cached_property
from typing import Any

import numpy as np

from saladlab.analysis.win_chances.calibration import WinChances
from saladlab.bots.advice.analyst import Analyst
from saladlab.bots.advice.coach import coach_of
from saladlab.bots.advice.reasons import main_reason
from saladlab.bots.advice.typed import guesses_at
from saladlab.engine.position import Position
from saladlab.stats.intervals import Estimate, critical_z, effective_wilson

MICROSECONDS = 0.9e6  # at an effort of 1, by the expert's nominal cost
STAGE_SHARES = (0.3, 0.3, 0.4, 1.0)  # of the moves left to spend, for each stage
FIRST_PLAYOUTS = 4  # of each move, to learn what one costs
MOST_PLAYOUTS = 20_000  # of one move, at an effort of 1
LEAST_PLAYOUT = 4  # the cost of the shortest, with its evaluation, in the expert's moves
CHUNK = 64
MOST_PHRASES = 4  # in a move's reason
WORTH_THREADS = 2000  # moves
OUT_OF_THE_RUNNING = 2.5  # standard errors behind the leader
FEWEST_TO_JUDGE = 12  # playouts
SMALL_SAMPLE = 1.7  # t exceeds z by about this share, over the degrees of freedom
FADING_TURNS = 3.0  # a playout of so many turns halves the variance of the fitted chance's error

Codes = tuple[int, ...]  # of all the moves that leave the same table


@dataclass(frozen=True)
class RankedMove:
    position: Position = field(repr=False)
    codes: Codes
    chance: Estimate  # the mover's
    loss: Estimate  # against the best move, on the same deals
    chances: tuple[float, ...]  # of every seat
    playouts: int
    sort_key: tuple[float, ...]  # the chance, then whatever tells equal ones apart

    @property
    def code(self) -> int:
        return self.codes[0]

    @property
    def move(self) -> Any:
        return self.position.describe(self.code)

    @cached_property
    def effects(self) -> list[str]:
        """What the move does, in phrases such as 'completes 2 sets'."""
        return coach_of(self.position.config.game).reasons(self.position, self.code)[:MOST_PHRASES]

    @property
    def reason(self) -> str:
        return "; ".join(self.effects)

    @property
    def main_reason(self) -> str:
        return main_reason(coach_of(self.position.config.game).reasons(self.position, self.code))


class MoveRace:
    """With no `turns`, playouts are as long as the budget allows."""

    def __init__(
        self,
        model: WinChances,
        position: Position,
        codes: Sequence[Codes],
        effort: float,
        seed: int,
        jobs: int | None,
        turns: int | None = None,
    ) -> None:
        self.model = model
        self.position = position
        self.codes = codes
        self.seed = seed
        self.seat = position.seat - 1
        self.budget = effort * MICROSECONDS / model.pool.microseconds
        self.most = max(round(effort * MOST_PLAYOUTS), FIRST_PLAYOUTS)
        self.jobs = jobs if self.budget > WORTH_THREADS else 1
        self.turns = turns or 1 + int(model.coach.horizon_scale * math.sqrt(self.budget))
        self.spent = 0.0
        self.chances = [np.empty((0, model.players)) for _ in codes]  # of each move, by playout and seat
        self.cut_short = np.zeros(len(codes), int)
        self.rewards = np.zeros(len(codes))  # the mover's, summed
        self.replies = np.zeros(len(codes), int)

    def run(self, kept: Collection[int] = ()) -> list[RankedMove]:
        """An entry for each move, unsorted. Those whose indices are in `kept` never drop out."""
        running = list(range(len(self.codes)))
        self.play(running, FIRST_PLAYOUTS)
        for share in STAGE_SHARES:
            leader = self._leader(running)
            running = [index for index in running if index in kept or self._may_be_best(index, leader)]
            affordable = int(share * self.playouts_left / len(running))
            self.play(running, min(affordable, self.most - len(self.chances[running[0]])))
        return self.entries(self._leader(running))

    @property
    def playouts_left(self) -> float:
        """How many the rest of the budget buys, at the mean cost of those so far."""
        return (self.budget - self.spent) / self.spent * sum(map(len, self.chances))

    def play(self, running: Sequence[int], count: int) -> None:
        """Add so many playouts to each of these moves."""
        work = [(index, numbers) for index in running for numbers in _chunks(len(self.chances[index]), count)]
        played = self.model.pool.each(self._play_out, work, self.jobs)
        found: dict[int, list[np.ndarray]] = {index: [self.chances[index]] for index in running}
        for (index, _), (evaluations, moves, searching) in zip(work, played, strict=True):
            chances = self.model.of_evaluations(evaluations)
            found[index].append(chances)
            self.rewards[index] += np.where(
                evaluations["over"], evaluations["rewards"][:, self.seat], chances[:, self.seat]
            ).sum()
            self.cut_short[index] += np.count_nonzero(evaluations["over"] == 0)
            self.replies[index] += moves
            self.spent += moves + len(evaluations) + searching / self.model.pool.microseconds
        for index, parts in found.items():
            self.chances[index] = np.concatenate(parts)

    def _play_out(self, analyst: Analyst, work: tuple[int, range]) -> tuple[np.ndarray, int, float]:
        index, numbers = work
        worlds = analyst.determinize(guesses_at(self.position), self.codes[index][0], self.seed, numbers)
        moves = analyst.play_on(worlds, np.full(len(worlds), self.position.turn - 1 + self.turns))
        return analyst.evaluate(worlds), moves, self.model.coach.searching_time(self.position, worlds)

    def movers_chances(self, index: int) -> np.ndarray:
        return self.chances[index][:, self.seat]

    def _leader(self, running: Sequence[int]) -> int:
        return max(running, key=lambda index: self.movers_chances(index).mean())

    def _may_be_best(self, index: int, leader: int) -> bool:
        behind = self.movers_chances(leader) - self.movers_chances(index)
        return len(behind) < FEWEST_TO_JUDGE or behind.mean() <= OUT_OF_THE_RUNNING * math.sqrt(
            variance_of_mean(behind)
        )

    def _adjusted(self, index: int, leader: int) -> tuple[np.ndarray, float]:
        """A move's mean chances and the variance of the mover's, with the leader's playouts as control variate."""
        own, led = self.movers_chances(index), self.movers_chances(leader)
        shared = led[: len(own)]
        slope = np.clip(np.cov(own, shared)[0, 1] / shared.var(ddof=1), 0, 1) if shared.var() > 0 else 0.0
        luck = self.chances[leader][: len(own)].mean(axis=0) - self.chances[leader].mean(axis=0)
        chances = np.clip(self.chances[index].mean(axis=0) - slope * luck, 0, 1)
        return chances, variance_of_mean(own - slope * shared) + slope**2 * variance_of_mean(led)

    def _model_variance(self, index: int) -> float:
        """The variance that error in the fitted chance adds to a move's mean, however many playouts it has."""
        own = self.movers_chances(index)
        error = self.model.coach.model_error * np.mean(own * (1 - own)) if self.cut_short[index] else 0.0
        return float(error**2 / (1 + self.turns / FADING_TURNS))

    def _is_certain(self, index: int) -> bool:
        """Whether the move ends the game at once, in the same way on every deal."""
        return not self.cut_short[index] and not self.replies[index] and not np.ptp(self.movers_chances(index))

    def entries(self, leader: int) -> list[RankedMove]:
        """An entry for each move, unsorted. No move may have more playouts than the `leader`."""
        adjusted = [self._adjusted(index, leader) for index in range(len(self.codes))]
        values = [float(chances[self.seat]) for chances, _ in adjusted]
        certain = [self._is_certain(index) for index in range(len(self.codes))]
        sort_keys = [
            (value, value if certain[index] else 0.0, self.rewards[index] / len(self.chances[index]))
            for index, value in enumerate(values)
        ]
        best = sort_keys.index(max(sort_keys))
        entries = []
        for index, (chances, variance) in enumerate(adjusted):
            value, count = values[index], len(self.chances[index])
            chance = effective_wilson(value, float(variance + self._model_variance(index)), count)
            chance = exactly(value) if certain[index] else chance
            loss = self._loss(index, best, values[best] - value)
            by_seat = tuple(chances.tolist())
            entries.append(RankedMove(self.position, self.codes[index], chance, loss, by_seat, count, sort_keys[index]))
        return entries

    def _loss(self, index: int, best: int, loss: float) -> Estimate:
        if index == best or (self._is_certain(index) and self._is_certain(best)):
            return exactly(loss)
        count = min(len(self.chances[index]), len(self.chances[best]))
        variance = variance_of_mean(self.movers_chances(best)[:count] - self.movers_chances(index)[:count])
        reach = critical_z() * math.sqrt(
            max(variance, 0.25 / count**2) + (self._model_variance(index) + self._model_variance(best)) / 2
        )
        return Estimate(loss, max(loss - reach, -1.0), min(loss + reach, 1.0))


def least_microseconds(model: WinChances, moves: int) -> float:
    """The nominal cost of racing so many moves at the least effort."""
    return moves * FIRST_PLAYOUTS * LEAST_PLAYOUT * model.pool.microseconds


def _chunks(done: int, count: int) -> list[range]:
    return [range(first, min(first + CHUNK, done + count)) for first in range(done, done + count, CHUNK)]


def exactly(value: float) -> Estimate:
    return Estimate(value, value, value)


def variance_of_mean(values: np.ndarray) -> float:
    """The variance of their mean, widened as Student's t would for a few."""
    return float(values.var(ddof=1) / len(values) * (1 + SMALL_SAMPLE / (len(values) - 1)) ** 2)
