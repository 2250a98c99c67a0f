"""The race for the size of one kind of handicap, and the steps on either side of it."""

import math
from collections.abc import Sequence
from dataclasses import dataclass

import numpy as np

from saladlab.analysis.budget import Demand, games_within
from saladlab.analysis.handicap.kinds import HandicapKind
from saladlab.analysis.handicap.measure import Balance, RotatingScoreboard
from saladlab.analysis.search.racing import race, sample_sizes
from saladlab.analysis.search.rule_changes import PRESENT_RULES, Candidate
from saladlab.analysis.search.scoreboard import MOST_UNFINISHED
from saladlab.stats.handicaps import fit_handicaps

RACE_GAMES = 6000  # for a finalist of a two-player table; more players need more, since their shares are smaller
RACE_MICROSECONDS = 8e6  # for one kind
REFITS = 3
FIRST_PROBE = 1 / 8  # of the range in which the rule is searched
LOPSIDED = 0.1  # of an even share: with less, a player wins too seldom to show what a handicap is worth
STEP = 0.4  # in log odds: from 50 wins in 100 to 40 or 60


@dataclass(frozen=True)
class EvenGame:
    """A `racing.Objective`: the handicap of one kind that leaves the furthest player nearest to an even share."""

    board: RotatingScoreboard
    kind: HandicapKind

    def play(self, candidates: Sequence[Candidate], games: int) -> list[Candidate]:
        board = self.board
        board.play(board.players, dict.fromkeys([PRESENT_RULES, *candidates], Demand(1, most=games)), board.line_ups)
        return [each for each in dict.fromkeys(candidates) if each and self._is_playable(each)]

    def ranked(self, candidates: Sequence[Candidate]) -> list[Candidate]:
        return sorted(candidates, key=lambda each: (self._balance(each).gap, sum(self.kind.sizes(each))))

    def best(self) -> Candidate:
        """No handicap only if none of this kind can be played."""
        final_deals = self._final_deals()
        few = sample_sizes(final_deals)[1]
        self._bracket(few)
        for _ in range(REFITS):
            self.play(self._fitted(), few)
        return next(iter(race(self, self._tried(), 1, final_deals, self._newcomers)), PRESENT_RULES)

    def steps(self, best: Candidate) -> tuple[Candidate, Candidate]:
        """A smaller handicap and a larger, each far enough off to be felt. At the rule's limit the larger is `best`."""
        sizes = np.array(self.kind.sizes(best))
        worth = max(self._lag(PRESENT_RULES) - self._lag(best), STEP)
        part = max(int(sizes.max() * STEP / worth), 1) / sizes.max()
        down, up = (self.kind.candidate(np.rint(sizes * (1 + sign * part)).tolist()) for sign in (-1, 1))
        return down, up if max(self.kind.sizes(up)) > sizes.max() else best

    def _balance(self, candidate: Candidate) -> Balance:
        return Balance.of(self.board.job_of(candidate))

    def _wins(self, candidate: Candidate) -> np.ndarray:
        """Of one player of each level."""
        balance = self._balance(candidate)
        return np.nan_to_num([balance.shares[name].value * balance.games for name in self.kind.company.levels])

    def _lag(self, candidate: Candidate) -> float:
        """How far the weakest is behind the strongest, in log odds."""
        weakest, *_, strongest = np.log(self._wins(candidate) + 0.5)
        return strongest - weakest

    def _is_playable(self, candidate: Candidate) -> bool:
        if not self.board.has_played(candidate, self.board.players):
            return False
        usual = self._balance(PRESENT_RULES).unfinished
        return self._balance(candidate).unfinished <= min(2 * usual + MOST_UNFINISHED, (1 + usual) / 2)

    def _tried(self) -> list[Candidate]:
        played = self.board.candidates(self.board.players)
        own = [each for each in played if each and each == self.kind.candidate(self.kind.sizes(each))]
        return list(filter(self._is_playable, own))

    def _final_deals(self) -> int:
        job = self.board.job_of(PRESENT_RULES)
        most = math.ceil(RACE_GAMES * (self.board.players - 1) / len(job.matches))
        full_samples = 3 * len(self.kind.company.levels) + 4  # about what a race plays in all
        demand = Demand(job.microseconds * full_samples, most=min(self.board.scenario.games or most, most))
        return games_within(RACE_MICROSECONDS, demand)

    def _bracket(self, deals: int) -> None:
        """Find whether the weak or the strong must get the handicap, and double it until the weakest catches up."""
        self.play([], deals)
        strengths = np.log(self._wins(PRESENT_RULES) + 0.5)
        behind = ((strengths[-1] - strengths) / max(strengths[-1] - strengths[0], 1e-9)).clip(0, 1)
        behind[0] = 1
        size = max(round(FIRST_PROBE * len(self.kind.rule.rule.search)), 1)
        shapes = {self.kind.candidate(np.rint(size * shape).tolist()): shape for shape in (behind, 1 - behind)}
        probes = self.play(list(shapes), deals)
        if not probes:
            return
        is_clear = min(self._wins(probe)[0] for probe in probes) > 0  # one who never wins is given the extras
        probe = min(probes, key=self._lag) if is_clear else probes[0]
        shape = shapes[probe]
        while self._is_playable(probe) and self._lag(probe) > 0 and size < self.kind.largest:
            size *= 2
            probe = self.kind.candidate(np.rint(min(size, self.kind.largest) * shape).tolist())
            self.play([probe], deals)

    def _fitted(self) -> list[Candidate]:
        wins = {self.kind.sizes(each): self._wins(each) for each in (PRESENT_RULES, *self._tried())}
        telling = {sizes: own for sizes, own in wins.items() if own.min() > LOPSIDED * own.mean()}
        proposals = fit_handicaps(telling if len(telling) > 1 else wins, range(self.kind.largest + 1), None)
        return [self.kind.candidate(sizes) for sizes in proposals]

    def _newcomers(self, survivors: Sequence[Candidate]) -> list[Candidate]:
        """The fitted sizes, and the leader's with one level's a step up or down."""
        if not survivors:
            return []
        steps = np.eye(len(self.kind.company.levels), dtype=int)
        moved = (self.kind.sizes(survivors[0]) + np.vstack([steps, -steps])).tolist()
        return [*self._fitted(), *map(self.kind.candidate, moved)]
