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
from saladlab.analysis.search.rule_changes import PRESENT_RULES, AdjustableRule, Candidate, spread
from saladlab.stats.worst_case import seat_edges

FINALISTS = 6
LIKELY_PAIRS = 40
REFINEMENTS = 2  # of a rule's setting, each from all the games before it
SEARCH_STEPS = 9  # about as many as take their whole time


@dataclass(frozen=True)
class RemedySearch:
    """The search for remedies at one player count."""

    objective: CheapestRemedy
    rules: Sequence[AdjustableRule]
    final_games: int

    def shortlist(self) -> list[Candidate]:
        """The finalists that may be on target, best first. Failing those, the fairest if it surely helps."""
        objective = self.objective
        finalists = self._refitted(self._finalists())
        near = [each for each in finalists if not objective.rank_key(each).is_far]
        surely_less = objective.gap(PRESENT_RULES) - SURELY * objective.noise_floor(PRESENT_RULES)
        helpful = [each for each in finalists if objective.gap(each) < surely_less]
        return sorted(near, key=objective.rank_key) or sorted(helpful, key=objective.gap)[:1]

    def _finalists(self) -> list[Candidate]:
        objective = self.objective
        few, some, many, _ = sample_sizes(self.final_games)
        self._screen([PRESENT_RULES], many)
        first = [(change,) for rule in self.rules for change in rule.first_changes(objective.players)]
        singles = self._screen(first, many)
        for _ in range(REFINEMENTS):
            finer = self._screen([single for rule in self.rules for single in self._finer(rule)], some)
            singles = objective.board.distinct([*singles, *finer], objective.players)
        pairs = self._screen(self._likely_pairs(singles, few), few)
        finalists = race(objective, [*singles, *pairs], FINALISTS, self.final_games, self._halves_on_target)
        return list(filter(self._needs_each_change, finalists))

    def _screen(self, candidates: Sequence[Candidate], games: int) -> list[Candidate]:
        """Play the candidates with the scenario's line-up alone, and return those that can be played."""
        board = self.objective.board
        distinct = board.distinct(candidates, self.objective.players)
        return self.objective.play_within(STEP_SECONDS, board.line_ups[:1], distinct, games)

    def _finer(self, rule: AdjustableRule) -> list[Candidate]:
        """More settings of a rule that has too many to try them all: fitted by seat, or around the best so far."""
        objective, players = self.objective, self.objective.players
        alone = [each for each in objective.board.candidates(players) if len(each) == 1]
        tried = [each for each in alone if each[0].rule == rule.rule.name and objective.is_playable(each)]
        values: Sequence[object] = []
        if rule.is_by_seat:
            fitted = objective.fit_by_seat(rule, tried, rule.rule.search, rule.level(PRESENT_RULES, players))
            values = [numbers for numbers in fitted if len(set(numbers)) > 1]
        elif tried and rule.is_wide:
            best = rule.value(min(tried, key=objective.gap), players)
            numbers = [rule.value(single, players) for single in tried]
            below = max((number for number in numbers if number < best), default=best)
            above = min((number for number in numbers if number > best), default=best)
            values = spread(below, above)
        return [candidate for value in values if (candidate := rule.set_to(value, players))]

    def _refitted(self, finalists: list[Candidate]) -> list[Candidate]:
        """The finalists, with numbers by seat that are fitted to suit the slow line-ups as well as the quick."""
        objective, board = self.objective, self.objective.board
        slow = [bots for bots in board.line_ups if bots not in board.quick_line_ups(objective.players)]
        by_seat = {rule.rule.name: rule for rule in self.rules if rule.is_by_seat}
        fittable: list[Candidate] = [each for each in finalists if len(each) == 1 and each[0].rule in by_seat]
        fitted = sorted(fittable, key=objective.rank_key)
        for _ in range(REFINEMENTS):
            if fitted:
                objective.play_within(STEP_SECONDS, slow, fitted[:1], self.final_games)
                fitted = objective.play(self._finer(by_seat[fitted[0][0].rule]), self.final_games // 3)
                finalists = board.distinct(filter(objective.is_playable, [*finalists, *fitted]), objective.players)
        return finalists

    def _likely_pairs(self, singles: Sequence[Candidate], games: int) -> list[Candidate]:
        """The pairs with the best forecasts. Effects may not add up, so each two rules' best pair is also played."""
        keys = dict(self._forecasts(singles))
        by_rules = grouped(keys, lambda pair: frozenset(change.rule for change in pair))
        for pair in self._screen([min(pairs, key=keys.__getitem__) for pairs in by_rules.values()], games):
            keys[pair] = min(keys[pair], self.objective.rank_key(pair))
        keys |= {single: self.objective.rank_key(single) for single in singles}
        return [candidate for candidate in kinds_in_turn(keys) if len(candidate) > 1][:LIKELY_PAIRS]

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
        return seat_edges(self.objective.result(candidate).by_bot[0])

    def _halves_on_target(self, survivors: Sequence[Candidate]) -> list[Candidate]:
        """The changes that seem to work by themselves, which stay in the race as long as a pair that has them."""
        halves = filter(self.objective.is_playable, [(change,) for candidate in survivors for change in candidate])
        return list(filter(self.objective.seems_to_work, halves))

    def _needs_each_change(self, candidate: Candidate) -> bool:
        """Whether it is a single change, or a pair that is clearly fairer, or cheaper, than either half."""
        objective = self.objective

        def beats(half: Candidate) -> bool:
            doubt = math.hypot(objective.noise_floor(candidate), objective.noise_floor(half))
            if objective.rank_key(candidate).is_far:  # it may only be the best of many that all do nothing
                doubt *= SURELY
            is_fairer = objective.gap(half) > max(objective.gap(candidate) + doubt, objective.board.margin)
            return is_fairer or objective.price(half) > objective.price(candidate)

        return len(candidate) == 1 or all(map(beats, filter(objective.is_playable, [candidate[:1], candidate[1:]])))
