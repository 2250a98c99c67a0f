"""What `fix` looks for: the remedies of each kind that leave the seats at least nearly even, at the least price."""

import math
from collections import Counter
from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from typing import NamedTuple

from saladlab.analysis.metrics import price_of_change
from saladlab.analysis.search.objective import RuleObjective
from saladlab.analysis.search.rule_changes import PRESENT_RULES, Candidate
from saladlab.analysis.search.scoreboard import MOST_UNFINISHED
from saladlab.stats.fairness import EVEN, NEARLY, NEARLY_EVEN, UNEVEN
from saladlab.stats.worst_case import likely_gap

STEP_SECONDS = 2.5  # nominal, on one core, for one step of the search at one player count
PLACES_FOR_A_KIND = 2  # in a ranking, before any kind gets more


class RankKey(NamedTuple):
    """How a candidate ranks. Keys compare field by field, and the least is the best."""

    is_far: bool  # its gap is wider than the target, even allowing for noise
    misses_target: bool  # its gap is wider than the target, as measured
    penalty: float  # the price, with the gap counted in
    price: float


def kind_of(candidate: Candidate) -> str:
    """The kind of a remedy, which for a pair is its first change's."""
    return candidate[0].kind


def target_gap(present_gap: float, margin: float) -> float:
    """The widest gap that a remedy may leave: nearly even, and a margin better than today unless it is even."""
    return min(max(present_gap - margin, margin), NEARLY * margin)


@dataclass(frozen=True)
class CheapestRemedy(RuleObjective):
    target: float  # the widest gap that a remedy may leave

    def gap(self, candidate: Candidate) -> float:
        """The likely seat gap, with the line-up that leaves the largest."""
        return likely_gap(self.result(candidate).by_bot)

    def noise_floor(self, candidate: Candidate) -> float:
        """The gap that chance alone would give a fair game, in as many games as this candidate has played."""
        return self.result(candidate).by_bot[0].noise_floor

    def price(self, candidate: Candidate) -> float:
        """What the table pays: things to remember, plus what the metrics charge for side effects."""
        before, after = self.result(PRESENT_RULES).tally, self.result(candidate).tally
        return sum(change.memory for change in candidate) + price_of_change(self.board.scenario.game, before, after)

    def is_playable(self, candidate: Candidate) -> bool:
        """Whether it could be played, and leaves hardly more games unfinished than the present rules."""
        most_unfinished = self.result(PRESENT_RULES).unfinished + MOST_UNFINISHED
        return super().is_playable(candidate) and self.result(candidate).unfinished <= most_unfinished

    def seems_to_work(self, candidate: Candidate) -> bool:
        """Whether its likely gap is within the target, and no line-up has shown its seats to be uneven."""
        return self.gap(candidate) <= self.target and self.result(candidate).grade != UNEVEN

    def is_shown_to_work(self, candidate: Candidate) -> bool:
        """Whether it seems to work, and every line-up has shown its seats to be even or nearly even."""
        return self.seems_to_work(candidate) and self.result(candidate).grade in (EVEN, NEARLY_EVEN)

    def rank_key(self, candidate: Candidate) -> RankKey:
        return self.rank_key_of(self.gap(candidate), self.price(candidate), self.noise_floor(candidate))

    def rank_key_of(self, gap: float, price: float, noise_floor: float) -> RankKey:
        return RankKey(gap - noise_floor > self.target, gap > self.target, self.penalty(gap, price), price)

    def penalty(self, gap: float, price: float) -> float:
        """The price, plus the square of the gap as a fraction of the target."""
        return price + (gap / self.target) ** 2

    def play(self, candidates: Sequence[Candidate], games: int) -> list[Candidate]:
        return self.play_within(STEP_SECONDS, self.board.quick_line_ups(self.players), candidates, games)

    def ranked(self, candidates: Sequence[Candidate]) -> list[Candidate]:
        """The kinds in turn. The surely fairest comes at least second whatever its price, in case the cheap fail."""
        order = kinds_in_turn({candidate: self.rank_key(candidate) for candidate in candidates})
        fairest = sorted(order, key=lambda candidate: self.gap(candidate) + self.noise_floor(candidate))
        return list(dict.fromkeys([*order[:1], *fairest[:1], *order]))


def kinds_in_turn(keys: Mapping[Candidate, RankKey]) -> list[Candidate]:
    """The best few of every kind before the next few of any, and last those that are far from the target.

    A pair is left out if its price alone is more than the penalty of a single change of its kind that is on target.
    """
    penalty_to_beat: dict[str, float] = {}
    seen: Counter[str] = Counter()
    order = {}
    for candidate in sorted(keys, key=keys.__getitem__):
        key, kind = keys[candidate], kind_of(candidate)
        if len(candidate) == 1 and not key.misses_target:
            penalty_to_beat.setdefault(kind, key.penalty)
        if len(candidate) == 1 or key.price < penalty_to_beat.get(kind, math.inf):
            order[candidate] = (key.is_far, seen[kind] // PLACES_FOR_A_KIND, key)
            seen[kind] += 1
    return sorted(order, key=order.__getitem__)
