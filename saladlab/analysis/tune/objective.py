"""What `tune` looks for at one player count: fair seats and a length in the window, by the smallest change."""

import math
from collections.abc import Sequence
from dataclasses import dataclass
from typing import Any

import numpy as np

from saladlab.analysis.measures.lengths import quantile
from saladlab.analysis.measures.wins import fairness
from saladlab.analysis.search.objective import SURELY, RuleObjective
from saladlab.analysis.search.racing import sample_sizes
from saladlab.analysis.search.rule_changes import PRESENT_RULES, AdjustableRule, Candidate
from saladlab.analysis.search.scoreboard import MOST_UNFINISHED
from saladlab.stats.fairness import seat_comparisons
from saladlab.stats.intervals import critical_z

EQUALLY_GOOD = 0.002  # a smaller difference in distance is no reason for a larger change


@dataclass(frozen=True)
class SmallestChange(RuleObjective):
    rules: Sequence[AdjustableRule]
    window: range | None  # of turns, for the median game
    final_games: int  # the most that the search gives one candidate

    def distance(self, candidate: Candidate) -> float:
        """The Euclidean distance of the seats' shares from even ones, less what noise adds."""
        return math.sqrt(max(self.result(candidate).by_bot[0].squared_distance, 0))

    def is_met(self, candidate: Candidate) -> bool:
        return self.result(candidate).verdict == "fair" and not self.shortfall(candidate)

    def size(self, candidate: Candidate) -> float:
        """The number of rules changed, plus a fraction that grows with the steps that they move in all."""
        players = self.players
        steps = sum(_steps(rule.value(candidate, players), rule.value(PRESENT_RULES, players)) for rule in self.rules)
        return len(candidate) + steps / (steps + 1)

    def shortfall(self, candidate: Candidate) -> float:
        """How far games are from the wanted length, and from being finished; 0 when both are met."""
        result = self.result(candidate)
        median = min(quantile(result.tally, 0.5).value, 1e9)
        outside = max(self.window[0] - median, median - self.window[-1], 0) if self.window else 0
        return outside + (100 * result.unfinished if result.unfinished > MOST_UNFINISHED else 0)

    def play(self, candidates: Sequence[Candidate], games: int) -> list[Candidate]:
        return self.play_within(math.inf, self.board.line_ups[:1], candidates, games)

    def ranked(self, candidates: Sequence[Candidate]) -> list[Candidate]:
        """The smallest of those that tie for fairest, and then the rest by shortfall and distance."""
        misses = {candidate: (self.shortfall(candidate), self.distance(candidate)) for candidate in candidates}
        order = sorted(misses, key=misses.__getitem__)
        if not order:
            return []
        shortfall, distance = misses[order[0]]
        error = self._standard_error(self.result(order[0]).by_bot[0].finished)

        def within(errors: float) -> list[Candidate]:
            return [each for each in order if misses[each] <= (shortfall, distance + max(errors * error, EQUALLY_GOOD))]

        contenders = order if self.window else within(SURELY)  # a median is too coarse to drop anyone early
        return list(dict.fromkeys([min(within(0.5), key=self.size), *contenders]))

    @property
    def final_half_width(self) -> float:
        """The half-width of a seat's interval in the search's largest sample."""
        return critical_z(seat_comparisons(self.players)) * self._standard_error(self.final_games)

    def is_met_in_search(self, candidate: Candidate) -> bool:
        """Play until it is known whether it meets the objective. An early stop must clear a higher bar."""
        sizes, margin = sample_sizes(self.final_games), self.board.margin
        for games in sizes:
            if not self.play([candidate], games):
                return False
            seats = fairness(self.result(candidate).tally, margin, len(sizes))
            if seats.verdict == "fair" and not self.shortfall(candidate):
                return True
            if self.shortfall(candidate) and games > sizes[0]:  # the first median is too rough to believe
                return False
            least_gap = seats.gap.value - critical_z() * self._standard_error(seats.finished)
            if least_gap + self.final_half_width > margin:  # not even the largest sample would show it to be fair
                return False
        return self.is_met(candidate)

    def _standard_error(self, games: int) -> float:
        """The standard error of an even share."""
        share = 1 / self.players
        return math.sqrt(share * (1 - share) / max(games, 1))


def _steps(new: Any, old: Any) -> int:
    are_numbers = all(np.asarray(value).dtype.kind == "i" for value in (new, old))
    if are_numbers and np.shape(new) == np.shape(old):
        return int(abs(np.subtract(new, old)).sum())
    return int(new != old)
