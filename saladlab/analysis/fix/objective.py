"""What `fix` looks for: the remedies of each kind that make the seats fair for every bot, at the least price."""

import math
from collections import Counter
from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from typing import NamedTuple

from saladlab.analysis.metrics import price_of_change
from saladlab.analysis.search.objective import RuleObjective
from saladlab.analysis.search.results import CandidateResult
from saladlab.analysis.search.rule_changes import PRESENT_RULES, Candidate
from saladlab.analysis.search.scoreboard import MOST_UNFINISHED
from saladlab.stats.worst_case import likely_gap

STEP_SECONDS = 10  # nominal, on one core, for one step of the search at one player count
SQUARED_GAP_WEIGHT = 2  # a penalty is the price plus this times the square of the gap, in margins
CLOSE = 1.5  # margins: a gap up to this is a near miss, and still worth offering
SHORT_MENU = 3  # lines: so many remedies that are not close stay in, in case none is


class RankKey(NamedTuple):
    """How a candidate ranks. Keys compare field by field, and the least is the best."""

    is_far: bool  # surely more than `CLOSE` margins from fair
    misses_margin: bool
    penalty: float  # the price, with the gap counted in
    worst_penalty: float  # the same, if noise has flattered the gap
    price: float


def kind_of(candidate: Candidate) -> str:
    """A pair of changes is of its first one's kind."""
    return candidate[0].kind


@dataclass(frozen=True)
class CheapestRemedy(RuleObjective):
    def gap(self, candidate: Candidate) -> float:
        """The seat gap, with the bots and the player count that leave the largest."""
        return max(likely_gap(result.by_bot) for result in self._results(candidate))

    def may_be_within_margin(self, candidate: Candidate) -> bool:
        """Whether the gap, less its noise floor, is within the margin."""
        return self.is_playable(candidate) and not self.rank_key(candidate).misses_margin

    def price(self, candidate: Candidate) -> float:
        """The price: things to remember, plus what the metrics charge for its side effects, averaged over counts."""
        pairs = zip(self._results(PRESENT_RULES), self._results(candidate), strict=True)
        prices = [price_of_change(self.board.scenario.game, before.tally, after.tally) for before, after in pairs]
        return sum(change.memory for change in candidate) + sum(prices) / len(prices)

    def may_be_near_margin(self, candidate: Candidate) -> bool:
        """Whether the gap, less its noise floor, is within `CLOSE` margins."""
        return self.is_playable(candidate) and not self.rank_key(candidate).is_far

    def is_playable(self, candidate: Candidate) -> bool:
        """Whether it could be played, and leaves hardly more games unfinished than the present rules."""
        return super().is_playable(candidate) and all(
            after.unfinished <= before.unfinished + MOST_UNFINISHED
            for before, after in zip(self._results(PRESENT_RULES), self._results(candidate), strict=True)
        )

    def noise_floor(self, candidate: Candidate) -> float:
        """The gap that chance alone would give a fair game, in as many games as this candidate has played."""
        return max(result.by_bot[0].noise_floor for result in self._results(candidate))

    def rank_key(self, candidate: Candidate) -> RankKey:
        return self.rank_key_of(self.gap(candidate), self.price(candidate), self.noise_floor(candidate))

    def rank_key_of(self, gap: float, price: float, noise_floor: float = 0) -> RankKey:
        """The key for this gap and price. The gap gets the benefit of the doubt, as noise may have added to it."""
        margin, least_gap = self.board.margin, gap - noise_floor
        penalty, worst_penalty = (
            price + SQUARED_GAP_WEIGHT * (each / margin) ** 2
            for each in (max(gap - noise_floor / 2, 0), gap + noise_floor)
        )
        return RankKey(least_gap > CLOSE * margin, least_gap > margin, penalty, worst_penalty, price)

    def play(self, candidates: Sequence[Candidate], games: int) -> list[Candidate]:
        return self.play_within(STEP_SECONDS, self.board.quick_line_ups(self.counts[0]), candidates, games)

    def ranked(self, candidates: Sequence[Candidate]) -> list[Candidate]:
        return kinds_in_turn({candidate: self.rank_key(candidate) for candidate in candidates})

    def _results(self, candidate: Candidate) -> list[CandidateResult]:
        return [self.board.result(candidate, players) for players in self.counts]


def kinds_in_turn(keys: Mapping[Candidate, RankKey]) -> list[Candidate]:
    """The best of every kind before the second best of any, and then a few that are far from fair.

    A pair is left out if its price alone is more than the penalty of a single change of its kind.
    """
    penalty_to_beat: dict[str, float] = {}
    for candidate, key in keys.items():
        if len(candidate) == 1:
            penalty_to_beat[kind_of(candidate)] = min(
                key.worst_penalty, penalty_to_beat.get(kind_of(candidate), math.inf)
            )
    seen: Counter[tuple[bool, str]] = Counter()
    order = {}
    for candidate in sorted(keys, key=keys.__getitem__):
        key, kind = keys[candidate], kind_of(candidate)
        if len(candidate) == 1 or key.price < penalty_to_beat.get(kind, math.inf):
            order[candidate] = (key.is_far, seen[key.is_far, kind], key)
            seen[key.is_far, kind] += 1
    close = sum(not keys[candidate].is_far for candidate in order)
    return sorted(order, key=order.__getitem__)[: close + SHORT_MENU]
