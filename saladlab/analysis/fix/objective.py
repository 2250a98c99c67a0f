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

ROUND_SECONDS = 10  # nominal, on one core, for one step of the search at one player count
PRICE_OF_THE_MARGIN = 2  # what a gap as wide as the margin counts for, against a remedy's price
CLOSE = 1.5  # margins: a gap up to this is a near miss, and still worth offering
SHORT_MENU = 3  # lines: so many remedies that are not close stay in, in case none is


class Merit(NamedTuple):
    """How a candidate ranks. Merits compare field by field, and the least is the best."""

    is_far: bool  # from fair
    misses_margin: bool
    score: float  # the price, with the gap counted in
    worst_score: float  # the same, if noise has flattered the gap
    price: float


def kind_of(candidate: Candidate) -> str:
    """A pair of changes is of its first one's kind."""
    return candidate[0].kind


@dataclass(frozen=True)
class CheapestRemedy(RuleObjective):
    def loss(self, candidate: Candidate) -> float:
        """The seat gap, with the bots and the player count that leave the largest."""
        return max(likely_gap(result.by_bot) for result in self._results(candidate))

    def is_met(self, candidate: Candidate) -> bool:
        """Whether the gap may well be within the margin."""
        return self.is_playable(candidate) and not self.merit(candidate).misses_margin

    def cost(self, candidate: Candidate) -> float:
        """The price: things to remember, plus what the metrics charge for its side effects, averaged over counts."""
        pairs = zip(self._results(PRESENT_RULES), self._results(candidate), strict=True)
        prices = [price_of_change(self.board.scenario.game, before.tally, after.tally) for before, after in pairs]
        return sum(change.memory for change in candidate) + sum(prices) / len(prices)

    def is_close(self, candidate: Candidate) -> bool:
        return self.is_playable(candidate) and not self.merit(candidate).is_far

    def is_playable(self, candidate: Candidate) -> bool:
        """It must also leave hardly more games unfinished than the present rules do."""
        return super().is_playable(candidate) and all(
            after.unfinished <= before.unfinished + MOST_UNFINISHED
            for before, after in zip(self._results(PRESENT_RULES), self._results(candidate), strict=True)
        )

    def noise_floor(self, candidate: Candidate) -> float:
        """The gap that chance alone would give a fair game, in as many games as this candidate has played."""
        return max(result.by_bot[0].noise_floor for result in self._results(candidate))

    def merit(self, candidate: Candidate) -> Merit:
        return self.merit_of(self.loss(candidate), self.cost(candidate), self.noise_floor(candidate))

    def merit_of(self, gap: float, price: float, noise_floor: float = 0) -> Merit:
        """With the benefit of the doubt, since noise may have added to the gap."""
        margin, least_gap = self.board.margin, gap - noise_floor
        score, worst_score = (
            price + PRICE_OF_THE_MARGIN * (each / margin) ** 2
            for each in (max(gap - noise_floor / 2, 0), gap + noise_floor)
        )
        return Merit(least_gap > CLOSE * margin, least_gap > margin, score, worst_score, price)

    def play(self, candidates: Sequence[Candidate], games: int) -> list[Candidate]:
        return self.play_within(ROUND_SECONDS, self.board.quick_line_ups(self.counts[0]), candidates, games)

    def ranked(self, candidates: Sequence[Candidate]) -> list[Candidate]:
        return kinds_in_turn({candidate: self.merit(candidate) for candidate in candidates})

    def _results(self, candidate: Candidate) -> list[CandidateResult]:
        return [self.board.result(candidate, players) for players in self.counts]


def kinds_in_turn(merits: Mapping[Candidate, Merit]) -> list[Candidate]:
    """The best of every kind before the second best of any, and then a few that are far from fair.

    A pair is left out if its price alone is more than the score of a single change of its kind.
    """
    score_to_beat: dict[str, float] = {}
    for candidate, merit in merits.items():
        if len(candidate) == 1:
            score_to_beat[kind_of(candidate)] = min(merit.worst_score, score_to_beat.get(kind_of(candidate), math.inf))
    seen: Counter[tuple[bool, str]] = Counter()
    order = {}
    for candidate in sorted(merits, key=merits.__getitem__):
        merit, kind = merits[candidate], kind_of(candidate)
        if len(candidate) == 1 or merit.price < score_to_beat.get(kind, math.inf):
            order[candidate] = (merit.is_far, seen[merit.is_far, kind], merit)
            seen[merit.is_far, kind] += 1
    close = sum(not merits[candidate].is_far for candidate in order)
    return sorted(order, key=order.__getitem__)[: close + SHORT_MENU]
