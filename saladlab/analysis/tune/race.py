"""The tuner's search at one player count: candidates race on shared deals, and the laggards drop out."""

import math
from collections.abc import Iterable, Sequence
from dataclasses import dataclass, field
from itertools import product
from typing import Any

import numpy as np

from saladlab.analysis.measures.lengths import quantile
from saladlab.analysis.measures.wins import fairness
from saladlab.analysis.search.axes import Axis
from saladlab.analysis.search.rule_changes import in_full, present_value
from saladlab.analysis.search.trials import MOST_UNFINISHED, Changes, Trial, Trials, unfinished_share
from saladlab.limits import MAX_SWEEP_CELLS
from saladlab.runs.tally import Tally
from saladlab.stats.handicaps import propose

# Each stage's games as a share of the confirming sample, and the places in it (or a third of the field).
STAGES = ((0.08, 5), (0.2, 4), (0.5, 3), (1.2, 2))
OPENING = 0.04
CLEARLY_BEHIND = 4  # standard errors of one distance, which is at least two of a difference
EQUALLY_GOOD = 0.002  # in root summed squared distance from even shares
GOOD_ENOUGH = 0.006
FEWEST_GAMES = 10

Values = tuple[Any, ...]  # one for each axis


def shortfall(tally: Tally, window: range | None) -> float:
    """How far games are from the wanted length, and from being finished; 0 when both are met."""
    unfinished = unfinished_share(tally)
    median = min(quantile(tally, 0.5).value, 1e9)
    outside = max(window[0] - median, median - window[-1], 0) if window else 0
    return outside + (100 * unfinished if unfinished > MOST_UNFINISHED else 0)


def is_searched_by_seat(axis: Axis) -> bool:
    return bool(axis.rule and axis.rule.form == "by-seat" and axis.is_range)


@dataclass
class Race:
    trials: Trials
    players: int
    axes: Sequence[Axis]  # any that is searched by seat comes last
    games: int
    window: range | None = None
    entered: dict[Values, Trial] = field(default_factory=dict)
    first_looks: dict[Values, float] = field(default_factory=dict)  # on equal games, so that equal rules tie
    groups: dict[Values, tuple[Values, int | None]] = field(default_factory=dict)  # other axes' values, and level

    def __post_init__(self) -> None:
        self.by_seat = is_searched_by_seat(self.axes[-1])
        self.rules = [axis.rule for axis in self.axes if axis.rule]
        self.present: Values = tuple(present_value(self.trials.scenario, rule, self.players) for rule in self.rules)

    def changes(self, values: Values) -> Changes:
        """Only the rules that differ from the present ones."""
        return tuple(
            (rule.name, new)
            for rule, new, old in zip(self.rules, values, self.present, strict=True)
            if in_full(rule, new, self.players) != old
        )

    def size(self, values: Values) -> tuple[int, int]:
        """How many rules differ from the present ones, and by how many steps in all."""
        steps = [
            _steps(in_full(rule, new, self.players), old)
            for rule, new, old in zip(self.rules, values, self.present, strict=True)
        ]
        return sum(map(bool, steps)), sum(steps)

    def tally(self, values: Values) -> Tally:
        return self.trials.tallies[self.entered[values]]

    def playable(self, candidates: Iterable[Values]) -> list[Values]:
        return [values for values in candidates if self.entered.get(values) in self.trials.tallies]

    def play(self, candidates: Sequence[Values], share: float) -> list[Values]:
        """Bring the candidates that can be played up to a share of the games, and return those."""
        for values in candidates:
            self.entered[values] = Trial(self.players, self.changes(values), self.trials.scenario.bots)
        self.trials.play({self.entered[values]: self.games_at(share) for values in candidates})
        for values in self.playable(candidates):
            self.first_looks.setdefault(values, fairness(self.tally(values)).squared_distance)
        return self.playable(candidates)

    def games_at(self, share: float) -> int:
        return max(math.ceil(share * self.games), FEWEST_GAMES)

    def fairest(self) -> Values:
        """The smallest change among the best; the present settings always compete."""
        self.play([self.present], OPENING)
        alive = self._open_by_seat() if self.by_seat else self.play(self._grid(self.axes), OPENING)
        alive = list(dict.fromkeys([self.present, *alive]))
        for share, places in STAGES:
            alive = self._survivors(alive, max(places, len(alive) // 3))
            leader = min(alive, key=self._rank)
            if leader in self.groups:
                newcomers = 2 if share < 1 else 1
                alive = list(dict.fromkeys([*alive, *self._proposals(self.groups[leader])[:newcomers]]))
            if len(alive) == 1:
                break
            alive = self.play(alive, share) or [self.present]
        return self._choice(alive)

    def _grid(self, axes: Sequence[Axis]) -> list[Values]:
        """Each rule may also stay as it is, unless that takes the grid past the limit."""
        given = [axis.values for axis in axes]
        widened = [dict.fromkeys([*values, present]) for values, present in zip(given, self.present, strict=False)]
        return list(product(*(widened if math.prod(map(len, widened)) <= MAX_SWEEP_CELLS else given)))

    @property
    def allowed(self) -> range:
        numbers = [value if isinstance(value, int) else value[0] for value in self.axes[-1].values]
        return range(numbers[0], numbers[-1] + 1)

    def _open_by_seat(self) -> list[Values]:
        """For each setting of the other axes: an even start, a probe of the slope, and two steps towards fair."""
        allowed, rule = self.allowed, self.axes[-1].rule
        levels: Sequence[int | None] = allowed if rule and rule.default else [None]
        settings = self._grid(self.axes[:-1])
        groups = list(product(settings, levels))
        step = max(len(allowed) // 8, 1)
        for group in groups:
            others, level = group
            start = allowed[0] if level is None else level
            probe = start + step if start + step in allowed else max(start - step, allowed[0])
            late = (self.players + 1) // 2
            for vector in ((start,) * self.players, (start,) * late + (probe,) * (self.players - late)):
                self.groups.setdefault((*others, vector), group)
        self.play([*self.groups, *((*others, self.present[-1]) for others in settings)], OPENING)
        for _ in range(2):
            self.play([values for group in groups for values in self._proposals(group)[:1]], OPENING)
        return self.playable(self.entered)

    def _proposals(self, group: tuple[Values, int | None]) -> list[Values]:
        others, level = group
        tried = [
            values
            for values in self.playable(self.entered)
            if values[:-1] == others and (level is None or abs(np.median(values[-1]) - level) <= 1)
        ]
        if len(tried) < 2:
            return []
        wins = np.array([self.tally(values)["wins"][0] for values in tried])
        vectors = propose(np.array([values[-1] for values in tried]), wins, self.allowed, level)
        for vector in vectors:
            self.groups.setdefault((*others, vector), group)
        return [(*others, vector) for vector in vectors]

    def _rank(self, values: Values) -> tuple[float, float]:
        return shortfall(self.tally(values), self.window), fairness(self.tally(values)).squared_distance

    def _near_best(self, alive: Sequence[Values], standard_errors: float) -> list[Values]:
        best = min(alive, key=self._rank)
        missed, squared = self._rank(best)
        error = math.sqrt(1 / self.players / max(int(self.tally(best)["finished"]), 1))
        reach = max(math.sqrt(max(squared, 0)) + max(EQUALLY_GOOD, standard_errors * error), GOOD_ENOUGH)
        return [values for values in alive if self._rank(values) <= (missed, reach**2)]

    def _choice(self, alive: Sequence[Values]) -> Values:
        return min(self._near_best(alive, 0.5), key=lambda values: (self.size(values), self._rank(values)))

    def _survivors(self, alive: Sequence[Values], count: int) -> list[Values]:
        """The smallest of the equally good, then the best. A median is too coarse to drop anyone early on."""
        contenders = alive if self.window else self._near_best(alive, CLEARLY_BEHIND)
        return list(dict.fromkeys([self._choice(alive), *sorted(contenders, key=self._rank)]))[:count]


def _steps(new: Any, old: Any) -> int:
    if _is_numeric(new) and _is_numeric(old) and np.shape(new) == np.shape(old):
        return int(abs(np.subtract(new, old)).sum())
    return int(new != old)


def _is_numeric(value: Any) -> bool:
    parts = value if isinstance(value, tuple) else (value,)
    return bool(parts) and all(type(part) is int for part in parts)
