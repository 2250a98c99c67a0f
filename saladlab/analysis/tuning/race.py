"""The tuner's search at one player count: candidates race on shared deals, and the laggards drop out."""

import math
from collections.abc import Sequence
from dataclasses import dataclass, field
from itertools import product
from typing import Any

import numpy as np

from saladlab.analysis.measures.lengths import LENGTH, quantile
from saladlab.analysis.measures.wins import WINS, fairness
from saladlab.analysis.tuning.axes import Axis, applied
from saladlab.errors import InputError
from saladlab.runs.lab import Job, Lab
from saladlab.runs.tally import Tally
from saladlab.scenario.model import Scenario
from saladlab.stats.handicaps import propose

# Each stage's games as a share of the confirming sample, and the places in it (or a third of the field).
STAGES = ((0.08, 5), (0.2, 4), (0.5, 3), (1.2, 2))
OPENING = 0.04
CLEARLY_BEHIND = 4  # standard errors of one distance, which is at least two of a difference
EQUALLY_GOOD = 0.002  # in root summed squared distance from even shares
GOOD_ENOUGH = 0.006
MOST_UNFINISHED = 0.01
BATCH = 64

Values = tuple[Any, ...]  # one for each axis


def shortfall(tally: Tally, window: range | None) -> float:
    """How far games are from the wanted length, and from being finished; 0 when both are met."""
    unfinished = 1 - int(tally["finished"]) / int(tally["games"])
    median = min(quantile(tally, 0.5).value, 1e9)
    outside = max(window[0] - median, median - window[-1], 0) if window else 0
    return outside + (100 * unfinished if unfinished > MOST_UNFINISHED else 0)


def is_searched_by_seat(axis: Axis) -> bool:
    return bool(axis.rule and axis.rule.form == "by-seat" and axis.is_range)


@dataclass
class Race:
    lab: Lab
    scenario: Scenario
    players: int
    axes: Sequence[Axis]  # any that is searched by seat comes last
    games: int
    window: range | None = None
    tallies: dict[Values, Tally] = field(default_factory=dict)
    groups: dict[Values, tuple[Values, int | None]] = field(default_factory=dict)  # other axes' values, and level

    def __post_init__(self) -> None:
        self.by_seat = is_searched_by_seat(self.axes[-1])
        rules = self.scenario.match(self.players).rules
        self.present: Values = tuple(self._present_value(axis, rules) for axis in self.axes)

    def _present_value(self, axis: Axis, rules: Any) -> Any:
        by_seat = axis.rule and axis.rule.form == "by-seat"
        return rules.seat_values(axis.name, self.players) if by_seat else getattr(rules, axis.name)

    def winner(self) -> Values:
        """The smallest change among the best; the present settings always compete."""
        self._play([self.present], OPENING)
        if self.by_seat:
            alive = self._open_by_seat()
        else:
            alive = self._play(list(product(*(axis.values for axis in self.axes))), OPENING)
        alive = list(dict.fromkeys([self.present, *alive]))
        for share, places in STAGES:
            alive = self._survivors(alive, max(places, len(alive) // 3))
            leader = min(alive, key=self._rank)
            if leader in self.groups:
                newcomers = 2 if share < 1 else 1
                alive = list(dict.fromkeys([*alive, *self._proposals(self.groups[leader])[:newcomers]]))
            if len(alive) == 1:
                break
            alive = self._play(alive, share)
        return self._choice(alive)

    def _play(self, candidates: Sequence[Values], share: float) -> list[Values]:
        """Bring the candidates that can be played up to so many games, and return those."""
        for start in range(0, len(candidates), BATCH):
            jobs = {}
            for values in candidates[start : start + BATCH]:
                try:
                    match = applied(self.scenario, self.axes, values).match(self.players)
                except InputError:
                    continue
                games = max(math.ceil(share * self.games), 10)
                jobs[values] = Job((match,), (WINS, LENGTH), games, tally=self.tallies.get(values, {}))
            self.lab.run(list(jobs.values()))
            self.tallies |= {values: job.tally for values, job in jobs.items()}
        return [values for values in candidates if values in self.tallies]

    @property
    def _allowed(self) -> range:
        numbers = [value if isinstance(value, int) else value[0] for value in self.axes[-1].values]
        return range(numbers[0], numbers[-1] + 1)

    def _open_by_seat(self) -> list[Values]:
        """For each setting of the other axes: an even start, a probe of the slope, and two steps towards fair."""
        allowed, rule = self._allowed, self.axes[-1].rule
        levels: Sequence[int | None] = allowed if rule and rule.default else [None]
        groups = list(product(product(*(axis.values for axis in self.axes[:-1])), levels))
        step = max(len(allowed) // 8, 1)
        for group in groups:
            others, level = group
            start = allowed[0] if level is None else level
            probe = start + step if start + step in allowed else max(start - step, allowed[0])
            late = (self.players + 1) // 2
            for vector in ((start,) * self.players, (start,) * late + (probe,) * (self.players - late)):
                self.groups.setdefault((*others, vector), group)
        self._play(list(self.groups), OPENING)
        for _ in range(2):
            self._play([values for group in groups for values in self._proposals(group)[:1]], OPENING)
        return [values for values in self.groups if values in self.tallies]

    def _proposals(self, group: tuple[Values, int | None]) -> list[Values]:
        others, level = group
        tried = [
            values
            for values in self.tallies
            if values[:-1] == others and (level is None or abs(np.median(values[-1]) - level) <= 1)
        ]
        if len(tried) < 2:
            return []
        wins = np.array([self.tallies[values]["wins"][0] for values in tried])
        vectors = propose(np.array([values[-1] for values in tried]), wins, self._allowed, level)
        for vector in vectors:
            self.groups.setdefault((*others, vector), group)
        return [(*others, vector) for vector in vectors]

    def _rank(self, values: Values) -> tuple[float, float]:
        return shortfall(self.tallies[values], self.window), fairness(self.tallies[values]).squared_distance

    def _change(self, values: Values) -> tuple[int, int]:
        """How many rules differ from the present ones, and by how many steps in all."""
        steps = []
        for new, old in zip(values, self.present, strict=True):
            if _is_numeric(new) and _is_numeric(old):
                steps.append(int(abs(np.subtract(new, old)).sum()))
            else:
                steps.append(int(new != old))
        return sum(map(bool, steps)), sum(steps)

    def _near_best(self, alive: Sequence[Values], standard_errors: float) -> list[Values]:
        best = min(alive, key=self._rank)
        missed, squared = self._rank(best)
        error = math.sqrt(1 / self.players / max(int(self.tallies[best]["finished"]), 1))
        reach = max(math.sqrt(max(squared, 0)) + max(EQUALLY_GOOD, standard_errors * error), GOOD_ENOUGH)
        return [values for values in alive if self._rank(values) <= (missed, reach**2)]

    def _choice(self, alive: Sequence[Values]) -> Values:
        return min(self._near_best(alive, 0.5), key=lambda values: (self._change(values), self._rank(values)))

    def _survivors(self, alive: Sequence[Values], count: int) -> list[Values]:
        """The smallest of the equally good, then the best. A median is too coarse to drop anyone early on."""
        contenders = alive if self.window else self._near_best(alive, CLEARLY_BEHIND)
        return list(dict.fromkeys([self._choice(alive), *sorted(contenders, key=self._rank)]))[:count]


def _is_numeric(value: Any) -> bool:
    parts = value if isinstance(value, tuple) else (value,)
    return bool(parts) and all(type(part) is int for part in parts)
