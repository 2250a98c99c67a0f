"""Playing a handicap in every seating, with each player's numbers following them, and judging who wins."""

import math
from collections.abc import Mapping
from dataclasses import dataclass, replace

from saladlab.analysis.measures.rotations import lineup_wins, lineups, rotation_job, win_share
from saladlab.analysis.search.confirmation import fresh_scoreboard, games_asked
from saladlab.analysis.search.results import LineUp
from saladlab.analysis.search.rule_changes import PRESENT_RULES, AdjustableRule, Candidate
from saladlab.analysis.search.scoreboard import Scoreboard, Setup
from saladlab.bots.match import Match
from saladlab.runs.lab import Job, Lab
from saladlab.scenario.model import Scenario
from saladlab.stats.fairness import EVEN, grade_on
from saladlab.stats.intervals import Estimate
from saladlab.stats.seatings import balanced_orders

TOLERANCE = 0.1  # of an even share: of two players, 45 to 55 wins in 100 is even


@dataclass
class RotatingScoreboard(Scoreboard):
    """Its one line-up plays each deal in every seating, so its sizes count deals."""

    is_search: bool = False  # then a balanced few of the seatings will do, since each one's rules are slow to build

    @property
    def players(self) -> int:
        return len(self.line_ups[0])

    @property
    def seatings(self) -> list[LineUp]:
        bots = self.line_ups[0]
        every = lineups(bots, self.players)
        few = [tuple(bots[place] for place in order) for order in balanced_orders(self.players)]
        return min(every, few, key=len) if self.is_search else every

    def job(self, setup: Setup) -> Job:
        if setup in self.jobs:
            return self.jobs[setup]
        matches = [self._match(setup.candidate, seating) for seating in self.seatings]
        return rotation_job(self.scenario, matches, default=0)

    def job_of(self, candidate: Candidate) -> Job:
        return self.job(self.setup(candidate, self.players))

    def _match(self, candidate: Candidate, seating: LineUp) -> Match:
        rules = dict(self.scenario.rules_by_players.get(self.players, {}))
        for change in candidate:
            added = dict(zip(self.line_ups[0], change.value, strict=True))
            by_seat = AdjustableRule.named(self.scenario, change.rule).value(PRESENT_RULES, self.players)
            rules[change.rule] = tuple(number + added[bot] for number, bot in zip(by_seat, seating, strict=True))
        return replace(self.scenario, bots=seating, rules_by_players={self.players: rules}).match(self.players)


def scoreboards(lab: Lab, scenario: Scenario, bots: LineUp) -> tuple[RotatingScoreboard, RotatingScoreboard]:
    """One for the search and one for fresh deals. Any games that were asked for are divided among the seatings."""
    asked = games_asked(scenario)
    deals = asked and max(math.ceil(asked / len(lineups(bots, len(bots)))), 2)
    sized = replace(scenario, games=deals, precision=None, run=None)
    search = RotatingScoreboard(lab, sized, [bots], TOLERANCE / len(bots), is_search=True)
    return search, RotatingScoreboard(lab, fresh_scoreboard(search).scenario, [bots], search.margin)


@dataclass(frozen=True)
class Balance:
    """What each player wins over all seatings."""

    shares: Mapping[str, Estimate]  # by bot, for one seat, of the finished games
    players: int
    games: int
    unfinished: float

    @classmethod
    def of(cls, job: Job, claims: int = 1) -> "Balance":
        """The ranges hold together for every player, at every stage, in so many jobs."""
        wins, names = lineup_wins(job.tally), dict.fromkeys(bot.name for bot in job.match.bots)
        comparisons = claims * job.looks * (len(names) if len(names) > 2 else 1)  # one of two shares fixes the other
        shares = {name: win_share(job.matches, wins, name, comparisons) for name in names}
        return cls(shares, job.match.players, job.done * len(job.matches), 1 - wins.values.sum() / len(job.matches))

    @property
    def even(self) -> float:
        return 1 / self.players

    @property
    def gap(self) -> float:
        """How far the furthest player is from an even share."""
        return max(abs(share.value - self.even) for share in self.shares.values())

    @property
    def least_gap(self) -> float:
        return max(max(share.low - self.even, self.even - share.high, 0) for share in self.shares.values())

    @property
    def grade(self) -> str:
        most_gap = max(max(share.high - self.even, self.even - share.low) for share in self.shares.values())
        gap = Estimate(self.gap, self.least_gap, most_gap)
        return EVEN if len(self.shares) == 1 else grade_on(gap, TOLERANCE * self.even)

    @property
    def is_settled(self) -> bool:
        return self.grade == EVEN or self.least_gap > TOLERANCE * self.even
