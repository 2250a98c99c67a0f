"""The candidates of `fix` and their race: every rule alone, then at finer settings, then in pairs."""

import math
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from itertools import combinations

import numpy as np

from saladlab.analysis.entries import grouped
from saladlab.analysis.fix.objective import STEP_SECONDS, CheapestRemedy, RankKey, kind_of, kinds_in_turn
from saladlab.analysis.search.objective import SURELY
from saladlab.analysis.search.racing import race, sample_sizes
from saladlab.analysis.search.rule_changes import PRESENT_RULES, AdjustableRule, Candidate, RuleChange, spread
from saladlab.stats.worst_case import seat_edges

FINALISTS = 10
LIKELY_PAIRS = 100


@dataclass(frozen=True)
class RemedySearch:
    """A search for remedies that serve all of the objective's player counts."""

    objective: CheapestRemedy
    rules: Sequence[AdjustableRule]
    final_games: int

    def finalists(self, changes: Sequence[RuleChange]) -> list[Candidate]:
        """The winners of a race among the quick line-ups, best first."""
        objective = self.objective
        few, some, many, _ = sample_sizes(self.final_games)
        singles = self._screen([PRESENT_RULES, *((change,) for change in changes)], many)[1:]
        for _ in range(2):
            finer = [(change,) for rule in self.rules for change in self._finer(rule, singles)]
            singles = objective.board.distinct([*singles, *self._screen(finer, some)], objective.counts)
        pairs = self._screen(self._likely_pairs(singles, few), some)
        finalists = race(objective, [*singles, *pairs], FINALISTS, self.final_games, self._close_halves)
        return list(filter(self._needs_each_change, finalists))

    def _screen(self, candidates: Sequence[Candidate], games: int) -> list[Candidate]:
        """Play the candidates with the scenario's line-up alone, and return those that can be played."""
        board, counts = self.objective.board, self.objective.counts
        serving = [candidate for candidate in candidates if all(change.serves(counts) for change in candidate)]
        return self.objective.play_within(STEP_SECONDS, board.line_ups[:1], board.distinct(serving, counts), games)

    def _finer(self, rule: AdjustableRule, singles: Sequence[Candidate]) -> list[RuleChange]:
        """More settings of a rule that has too many to try them all: fitted by seat, or around the best so far."""
        objective, counts = self.objective, self.objective.counts
        tried = [single for single in singles if single[0].rule == rule.rule.name]
        if rule.is_by_seat and len(counts) == 1:
            fitted = objective.fit_by_seat(rule, tried, rule.rule.search, rule.level(PRESENT_RULES, counts[0]))
            return [rule.set_to(numbers, counts) for numbers in fitted if len(set(numbers)) > 1]
        if not (tried and rule.is_wide):
            return []
        best = rule.value(min(tried, key=objective.gap), counts[0])
        numbers = [rule.value(single, counts[0]) for single in tried]
        below = max((number for number in numbers if number < best), default=best)
        above = min((number for number in numbers if number > best), default=best)
        return [rule.set_to(number, counts) for number in spread(below, above)]

    def _likely_pairs(self, singles: Sequence[Candidate], games: int) -> list[Candidate]:
        """The pairs with the best forecasts. Effects may not add up, so each two rules' best pair is also played."""
        keys = dict(self._forecasts(singles))
        by_rules = grouped(keys, lambda pair: frozenset(change.rule for change in pair))
        for pair in self._screen([min(pairs, key=keys.__getitem__) for pairs in by_rules.values()], games):
            keys[pair] = min(keys[pair], self.objective.rank_key(pair))
        keys |= {single: self.objective.rank_key(single) for single in singles}
        return [candidate for candidate in kinds_in_turn(keys) if candidate not in singles][:LIKELY_PAIRS]

    def _forecasts(self, singles: Sequence[Candidate]) -> Iterator[tuple[Candidate, RankKey]]:
        """Each pair's rank key if effects and prices add up. The kind that does more by itself comes first in a pair.

        Changes of two kinds are not paired if each kind can make the seats fair without the other.
        """
        objective = self.objective
        present, noise_floor = self._seat_edges(PRESENT_RULES), objective.noise_floor(PRESENT_RULES)
        shifts = {single: self._seat_edges(single) - present for single in singles}
        prices = {single: objective.price(single) for single in singles}
        least_gaps = {kind: min(map(objective.gap, own)) for kind, own in grouped(singles, kind_of).items()}
        ordered = sorted(singles, key=lambda single: (least_gaps[kind_of(single)], objective.gap(single)))
        for one, other in combinations(ordered, 2):
            is_redundant = kind_of(one) != kind_of(other) and least_gaps[kind_of(other)] <= objective.board.margin / 2
            if one[0].rule != other[0].rule and not is_redundant:
                gap = float(np.abs(present + shifts[one] + shifts[other]).max())
                yield one + other, objective.rank_key_of(gap, prices[one] + prices[other], noise_floor)

    def _seat_edges(self, candidate: Candidate) -> np.ndarray:
        results = [self.objective.board.result(candidate, players) for players in self.objective.counts]
        return np.concatenate([seat_edges(result.by_bot[0]) for result in results])

    def _close_halves(self, survivors: Sequence[Candidate]) -> list[Candidate]:
        """A change that might do by itself stays in the race for as long as a pair that has it."""
        return [
            (change,) for candidate in survivors for change in candidate if self.objective.may_be_near_margin((change,))
        ]

    def _needs_each_change(self, candidate: Candidate) -> bool:
        """A pair must be clearly fairer, or cheaper, than either half."""
        objective = self.objective

        def beats(half: Candidate) -> bool:
            doubt = math.hypot(objective.noise_floor(candidate), objective.noise_floor(half))
            if not objective.may_be_near_margin(candidate):  # it may only be the best of many that all do nothing
                doubt *= SURELY
            is_fairer = objective.gap(half) > max(objective.gap(candidate) + doubt, objective.board.margin / 2)
            return is_fairer or objective.price(half) > objective.price(candidate)

        return len(candidate) == 1 or all(map(beats, filter(objective.is_playable, [candidate[:1], candidate[1:]])))
