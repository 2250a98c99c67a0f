"""What a search over rule changes is looking for."""

import math
from collections.abc import Sequence
from dataclasses import dataclass

import numpy as np

from saladlab.analysis.budget import Demand
from saladlab.analysis.search.results import CandidateResult, LineUp
from saladlab.analysis.search.rule_changes import AdjustableRule, Candidate
from saladlab.analysis.search.scoreboard import Scoreboard
from saladlab.stats.handicaps import Numbers, fit_handicaps

SURELY = 4  # two gaps that differ by so many times their noise do differ


@dataclass(frozen=True)
class RuleObjective:
    """The base of each `racing.Objective` whose candidates are rule changes, played at one player count."""

    board: Scoreboard
    players: int

    def result(self, candidate: Candidate) -> CandidateResult:
        return self.board.result(candidate, self.players)

    def is_playable(self, candidate: Candidate) -> bool:
        return self.board.has_played(candidate, self.players)

    def play_within(
        self, seconds: float, line_ups: Sequence[LineUp], candidates: Sequence[Candidate], games: int
    ) -> list[Candidate]:
        """Play at most so many games of each candidate in so many seconds, and return the playable ones.

        Where the time runs short, a candidate with longer games gets fewer of them.
        """
        lengths = {candidate: self.board.expected_length(candidate, self.players) for candidate in candidates}
        demands = {each: Demand(length, math.sqrt(length), games) for each, length in lengths.items()}
        self.board.play(self.players, demands, line_ups, seconds)
        return list(filter(self.is_playable, candidates))

    def fit_by_seat(
        self, rule: AdjustableRule, tried: Sequence[Candidate], allowed: range, level: int | None
    ) -> list[Numbers]:
        """A rule's numbers by seat that should suit every line-up, from candidates that differ only in that rule."""
        by_bot: dict[str, dict[Numbers, np.ndarray]] = {}
        for candidate in tried:
            result = self.result(candidate)
            for bot, seats in zip(result.bots, result.by_bot, strict=True):
                by_bot.setdefault(bot, {})[rule.value(candidate, self.players)] = seats.wins
        first, *others = by_bot.values() or [{}]
        return fit_handicaps(first, allowed, level, others)
