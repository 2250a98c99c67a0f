"""What the tuner found, as typed results."""

from dataclasses import dataclass, field

from saladlab.analysis.entries import Entry
from saladlab.analysis.measures.robustness import Check
from saladlab.analysis.search.results import SeatBeforeAfter
from saladlab.analysis.search.rule_changes import Candidate
from saladlab.analysis.search.scoreboard import MOST_UNFINISHED
from saladlab.analysis.search.summary import Recommendation, SeatAdvice
from saladlab.scenario.model import Scenario
from saladlab.stats.fairness import NEARLY_EVEN
from saladlab.stats.intervals import Estimate


@dataclass(frozen=True, kw_only=True)
class FixEffect(Entry):
    """What a fix does in fresh games."""

    gap: Estimate
    verdict: str
    grade: str
    gap_before: Estimate
    median: float
    median_before: float
    unfinished: float
    reached: bool
    games: int
    candidates: int
    search_games: int
    changed: bool
    words: str
    problem: str  # why no candidate could compete, if none could
    check_gap_before: Estimate | None = None
    check_gap: Estimate | None = None
    check: str | None = None
    conclusion: str | None = None


@dataclass(frozen=True, kw_only=True)
class TunedRule(Entry):
    players: int
    rule: str
    value: str
    effect: FixEffect


@dataclass(frozen=True)
class CheckedFix:
    """A fix as a second bot plays it."""

    gap_before: Estimate
    gap: Estimate
    check: Check


@dataclass(frozen=True)
class Fix:
    players: int
    candidate: Candidate
    settings: dict[str, str]  # the rules that change; if none does, the first that was searched
    effect: FixEffect
    seats: list[SeatBeforeAfter]
    opinions: list[CheckedFix] = field(default_factory=list)


@dataclass(frozen=True)
class Tuning:
    tuned: Scenario
    fixes: list[Fix]  # the smallest, by player count
    fairest: list[Fix]
    window: range | None
    margin: float
    fresh_seed: int
    check_bots: list[str]

    @property
    def seats(self) -> list[SeatBeforeAfter]:
        return [seat for fix in self.fixes for seat in fix.seats]

    @property
    def advice(self) -> SeatAdvice:
        also = f"games of {self.window[0]} to {self.window[-1]} turns" if self.window else ""
        return SeatAdvice(self.tuned, list(map(self._recommendation, self.fixes)), also)

    def _recommendation(self, fix: Fix) -> Recommendation:
        effect = fix.effect
        is_in_window = not self.window or self.window[0] <= effect.median <= self.window[-1]
        looks_even = effect.grade == NEARLY_EVEN or effect.gap.value <= self.margin
        return Recommendation(
            players=fix.players,
            candidate=fix.candidate,
            works=effect.reached or (looks_even and is_in_window and effect.unfinished <= MOST_UNFINISHED),
            grade=effect.grade,
            gap=effect.gap,
            seats=fix.seats,
        )

    @property
    def checks(self) -> list[Check]:
        return [opinion.check for fix in self.fixes for opinion in fix.opinions]
