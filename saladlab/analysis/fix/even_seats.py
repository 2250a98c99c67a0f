"""What `fix` looks for where it has no goals: seats that are at least nearly even for every line-up."""

import math
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from itertools import combinations

import numpy as np

from saladlab.analysis.entries import grouped
from saladlab.analysis.fix.objective import CheapestRemedy, RankKey, kind_of
from saladlab.analysis.search.confirmation import FIRST_STAGE_GAMES, short_of_best_grade
from saladlab.analysis.search.objective import SURELY
from saladlab.analysis.search.racing import sample_sizes
from saladlab.analysis.search.rule_changes import PRESENT_RULES, Candidate
from saladlab.runs.jobs import Job
from saladlab.stats.fairness import EVEN, NEARLY, NEARLY_EVEN, UNEVEN
from saladlab.stats.worst_case import likely_gap, seat_edges


def target_gap(present_gap: float, margin: float) -> float:
    """The widest gap that a remedy may leave: nearly even, and a margin better than today unless it is even."""
    return min(max(present_gap - margin, margin), NEARLY * margin)


@dataclass(frozen=True)
class EvenSeats(CheapestRemedy):
    target: float  # the widest gap that a remedy may leave

    step_seconds = 2.5
    race_games = 15_000
    first_stage = FIRST_STAGE_GAMES
    most_changes = 2
    needs_every_line_up = True

    def play_present(self, final_games: int) -> None:
        self.play_within(self.step_seconds, self.board.line_ups[:1], [PRESENT_RULES], sample_sizes(final_games)[-2])

    def miss(self, candidate: Candidate) -> float:
        """The likely seat gap, with the line-up that leaves the largest."""
        return likely_gap(self.result(candidate).by_bot)

    def noise_floor(self, candidate: Candidate) -> float:
        """The gap that chance alone would give a fair game, in as many games as this candidate has played."""
        return self.result(candidate).by_bot[0].noise_floor

    def worst_likely_miss(self, candidate: Candidate) -> float:
        return self.miss(candidate) + self.noise_floor(candidate)

    def rank_key(self, candidate: Candidate) -> RankKey:
        return self._rank_key_of(self.miss(candidate), self.price(candidate), self.noise_floor(candidate))

    def _rank_key_of(self, gap: float, price: float, noise_floor: float) -> RankKey:
        return RankKey(gap - noise_floor > self.target, gap > self.target, self._penalty(gap, price), price)

    def _penalty(self, gap: float, price: float) -> float:
        """The price, plus the square of the gap as a fraction of the target."""
        return price + (gap / self.target) ** 2

    def best_setting(self, candidates: Sequence[Candidate]) -> Candidate:
        return min(candidates, key=self.miss)

    def forecasts(
        self, bases: Sequence[Candidate], singles: Sequence[Candidate]
    ) -> Iterator[tuple[Candidate, RankKey]]:
        """Of the pairs, if effects and prices add up. The rule that can do more by itself comes first in a pair.

        Changes of two kinds are not paired if each kind can make the seats fair without the other.
        """
        present, noise_floor = self._seat_edges(PRESENT_RULES), self.noise_floor(PRESENT_RULES)
        shifts = {single: self._seat_edges(single) - present for single in singles}
        prices = {single: self.price(single) for single in singles}
        least_gaps = {kind: min(map(self.miss, own)) for kind, own in grouped(singles, kind_of).items()}
        by_rule = grouped(sorted(singles, key=self.miss), lambda single: single[0].rule)
        ordered = [single for alike in by_rule.values() for single in alike]
        for one, other in combinations(ordered, 2):
            kinds = {kind_of(one), kind_of(other)}
            is_redundant = len(kinds) > 1 and all(least_gaps[kind] <= self.board.margin / 2 for kind in kinds)
            if one[0].rule != other[0].rule and not is_redundant:
                gap = float(np.abs(present + shifts[one] + shifts[other]).max())
                yield one + other, self._rank_key_of(gap, prices[one] + prices[other], noise_floor)

    def _seat_edges(self, candidate: Candidate) -> np.ndarray:
        return seat_edges(self.result(candidate).by_bot[0])

    def may_suffice(self, candidate: Candidate, part: Candidate) -> bool:
        return self.is_playable(part) and self.seems_to_work(part)

    def is_nearer(self, candidate: Candidate, part: Candidate) -> bool:
        doubt = math.hypot(self.noise_floor(candidate), self.noise_floor(part))
        if self.rank_key(candidate).is_far:  # it may only be the best of many that all do nothing
            doubt *= SURELY
        return self.miss(part) > max(self.miss(candidate) + doubt, self.board.margin)

    def nearest(self, finalists: Sequence[Candidate]) -> list[Candidate]:
        surely_less = self.miss(PRESENT_RULES) - SURELY * self.noise_floor(PRESENT_RULES)
        return sorted((each for each in finalists if self.miss(each) < surely_less), key=self.miss)[:1]

    def unsettled(self, candidate: Candidate) -> list[Job]:
        return short_of_best_grade(self.result(candidate))

    def seems_to_work(self, candidate: Candidate) -> bool:
        """Whether its likely gap is within the target, and no line-up has shown its seats to be uneven."""
        return self.miss(candidate) <= self.target and self.result(candidate).grade != UNEVEN

    def is_shown_to_work(self, candidate: Candidate) -> bool:
        """Whether it seems to work, and every line-up has shown its seats to be even or nearly even."""
        return self.seems_to_work(candidate) and self.result(candidate).grade in (EVEN, NEARLY_EVEN)

    def menu_penalty(self, candidate: Candidate) -> float:
        """Within the margin one gap is as good as another, and their order is mostly luck."""
        return self._penalty(max(self.miss(candidate), self.board.margin), self.price(candidate))
