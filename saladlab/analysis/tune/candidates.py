"""The candidates of `tune`: every combination of the values given, with one rule's numbers fitted seat by seat."""

import math
from collections.abc import Sequence
from dataclasses import dataclass
from itertools import product

import numpy as np

from saladlab.analysis.entries import grouped
from saladlab.analysis.search.axes import Axis
from saladlab.analysis.search.rule_changes import PRESENT_RULES, AdjustableRule, Candidate
from saladlab.analysis.tune.objective import SmallestChange
from saladlab.limits import MAX_SWEEP_CELLS


def is_searched_by_seat(axis: Axis) -> bool:
    return bool(axis.rule and axis.rule.form == "by-seat" and axis.is_range)


@dataclass(frozen=True)
class RuleGrid:
    objective: SmallestChange
    axes: Sequence[Axis]  # one for each of the objective's rules; any that is searched by seat comes last

    def entrants(self, games: int) -> list[Candidate]:
        """Play the first candidates, and return those that can be played. The present rules always compete."""
        objective = self.objective
        objective.play([PRESENT_RULES], games)
        if is_searched_by_seat(self.axes[-1]):
            self._play_by_seat(games)
        else:
            objective.play(self._combinations(self.axes), games)
        return self.tried()

    def tried(self) -> list[Candidate]:
        return self.objective.board.candidates(self._players)

    def refitted(self, survivors: Sequence[Candidate]) -> list[Candidate]:
        """The leader with other numbers by seat, fitted to all the games so far."""
        if not (survivors and is_searched_by_seat(self.axes[-1])):
            return []
        level = self._seat_rule.level(survivors[0], self._players) if self._seat_rule.rule.default else None
        others = self._without_numbers(survivors[0])
        fitted = self._fitted(others, grouped(self.tried(), self._without_numbers)[others], level)
        return [candidate for candidate in fitted if candidate not in survivors][:1]

    def neighbours(self, candidate: Candidate) -> list[Candidate]:
        """The candidate with one seat's number, or every seat's, a step up or down."""
        if not is_searched_by_seat(self.axes[-1]):
            return []
        steps = np.vstack([np.eye(self._players, dtype=int), np.ones(self._players, int)])
        moved = (self._seat_rule.value(candidate, self._players) + np.vstack([steps, -steps])).tolist()
        others = self._without_numbers(candidate)
        return [self._with_numbers(others, numbers) for numbers in moved if set(numbers) <= set(self._allowed)]

    @property
    def _players(self) -> int:
        return self.objective.players

    @property
    def _seat_rule(self) -> AdjustableRule:
        return self.objective.rules[-1]

    @property
    def _allowed(self) -> range:
        numbers = np.ravel(self.axes[-1].values)
        return range(numbers[0], numbers[-1] + 1)

    def _with_numbers(self, others: Candidate, numbers: Sequence[int]) -> Candidate:
        return others + self._seat_rule.set_to(tuple(numbers), self._players)

    def _without_numbers(self, candidate: Candidate) -> Candidate:
        return tuple(change for change in candidate if change.rule != self.axes[-1].name)

    def _combinations(self, axes: Sequence[Axis]) -> list[Candidate]:
        """Each rule may also stay as it is, unless that takes the grid past the limit."""
        rules = zip(self.objective.rules, axes, strict=False)
        given = [[rule.set_to(value, self._players) for value in axis.values] for rule, axis in rules]
        widened = [list(dict.fromkeys([*changes, PRESENT_RULES])) for changes in given]
        choices = widened if math.prod(map(len, widened)) <= MAX_SWEEP_CELLS else given
        return [sum(changes, PRESENT_RULES) for changes in product(*choices)]

    def _play_by_seat(self, games: int) -> None:
        """For each setting of the other rules and each level: equal numbers, a probe of the slope, and two fits."""
        allowed, settings = self._allowed, self._combinations(self.axes[:-1])
        levels: Sequence[int | None] = allowed if self._seat_rule.rule.default else [None]
        step, early = max(len(allowed) // 8, 1), (self._players + 1) // 2
        first = list(settings)
        for others, level in product(settings, levels):
            start = allowed[0] if level is None else level
            probe = start + step if start + step in allowed else max(start - step, allowed[0])
            for late in (start, probe):
                first.append(self._with_numbers(others, [start] * early + [late] * (self._players - early)))
        self.objective.play(first, games)
        for _ in range(2):
            alike = grouped(self.tried(), self._without_numbers)
            fits = [self._fitted(others, alike[others], level) for others, level in product(alike, levels)]
            self.objective.play([fitted[0] for fitted in fits if fitted], games)

    def _fitted(self, others: Candidate, alike: Sequence[Candidate], level: int | None) -> list[Candidate]:
        proposals = self.objective.fit_by_seat(self._seat_rule, alike, self._allowed, level)
        return [self._with_numbers(others, numbers) for numbers in proposals]
