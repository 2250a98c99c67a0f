"""What `train` found: how the trained expert did at each player count."""

from dataclasses import dataclass, field

from saladlab.analysis.entries import NO_COLUMN, Entry
from saladlab.stats.intervals import Estimate

BETTER, WORSE, UNDECIDED = "better", "worse", "undecided"


@dataclass(frozen=True, kw_only=True)
class CheckResult(Entry):
    range_prefixes = {"win_share": ""}

    players: int
    positions: int  # that this player count's network has learned from
    games: int
    win_share: Estimate
    even: float
    unfinished: float
    verdict: str
    has_enough_deals: bool = field(default=True, metadata=NO_COLUMN)


@dataclass(frozen=True)
class Training:
    bot: str  # as --bots takes it
    checks: list[CheckResult]
    games_for_enough_deals: int | None = None

    def judged(self, verdict: str) -> list[CheckResult]:
        return [each for each in self.checks if each.verdict == verdict]
