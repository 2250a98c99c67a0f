"""What a search over rule changes is looking for."""

import math
from collections.abc import Sequence
from dataclasses import dataclass

from saladlab.analysis.budget import Demand
from saladlab.analysis.search.results import LineUp
from saladlab.analysis.search.rule_changes import AdjustableRule, Candidate
from saladlab.analysis.search.scoreboard import Scoreboard
from saladlab.stats.handicaps import Numbers, fit_handicaps

SURELY = 4  # two gaps that differ by so many times their noise do differ


@dataclass(frozen=True)
class RuleObjective:
    """The base of each `racing.Objective` whose candidates are rule changes, played on one scoreboard."""

    board: Scoreboard
    counts: tuple[int, ...]  # the player counts that a candidate must serve

    def is_playable(self, candidate: Candidate) -> bool:
        return all(self.board.has_played(candidate, players) for players in self.counts)

    def play_within(
        self, seconds: float, line_ups: Sequence[LineUp], candidates: Sequence[Candidate], games: int
    ) -> list[Candidate]:
        """Play at most so many games of each, in so many seconds at each count, and return the playable ones.

        Where the time runs short, a candidate with longer games gets fewer of them.
        """
        for players in self.counts:
            lengths = {candidate: self.board.expected_length(candidate, players) for candidate in candidates}
            demands = {each: Demand(length, math.sqrt(length), games) for each, length in lengths.items()}
            self.board.play(players, demands, line_ups, seconds)
        return list(filter(self.is_playable, candidates))

    def fit_by_seat(
        self, rule: AdjustableRule, tried: Sequence[Candidate], allowed: range, level: int | None
    ) -> list[Numbers]:
        """The numbers for a rule by seat that should even the seats, from candidates that differ only in that rule."""
        (players,) = self.counts
        wins = {rule.value(each, players): self.board.result(each, players).by_bot[0].wins for each in tried}
        return fit_handicaps(wins, allowed, level)
