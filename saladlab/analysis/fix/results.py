"""A menu of remedies, as typed results."""

import math
from collections.abc import Mapping
from dataclasses import dataclass, field

from saladlab.analysis.entries import NO_COLUMN, Entry
from saladlab.analysis.fix.goals import Bound
from saladlab.analysis.metrics import MetricInfo
from saladlab.analysis.search.results import SeatBeforeAfter
from saladlab.analysis.search.rule_changes import Candidate
from saladlab.analysis.search.summary import Recommendation, SeatAdvice
from saladlab.scenario.model import Scenario
from saladlab.stats.intervals import Estimate


@dataclass(frozen=True, kw_only=True)
class Burden(Entry):
    """What a remedy asks of the table."""

    length_ratio: float
    shared_wins: float
    score_change: float  # in the game's own standing, for one player
    memory: int  # things to remember


@dataclass(frozen=True)
class SideEffect:
    """A metric of play, or one that was asked for, today and with a remedy."""

    metric: MetricInfo
    before: float
    after: float


@dataclass(frozen=True, kw_only=True)
class GoalFigure(Entry):
    """One goal with one set of rules."""

    range_prefixes = {"after": ""}

    players: int
    option: str
    metric: str
    goal: str  # as typed
    before: float
    after: Estimate
    unit: str
    met: bool
    fails_for: str  # the other line-ups that surely miss it
    info: MetricInfo = field(metadata=NO_COLUMN)
    bounds: tuple[Bound | None, Bound | None] = field(metadata=NO_COLUMN)
    wanted: tuple[float, float] = field(metadata=NO_COLUMN)  # in the metric's unit
    is_asked: bool = field(metadata=NO_COLUMN)
    seems_met: bool = field(metadata=NO_COLUMN)

    @property
    def today(self) -> Estimate:
        return Estimate(self.before, math.nan, math.nan)


@dataclass(frozen=True, kw_only=True)
class TradeOffPoint(Entry):
    """One set of rules, by the goal that is in the way and the goal that pays for it."""

    range_prefixes = {"value": ""}

    players: int
    rules: str
    words: str
    metric: str
    value: Estimate
    other_metric: str
    other: Estimate
    candidate: Candidate = field(metadata=NO_COLUMN)
    blocked: GoalFigure = field(metadata=NO_COLUMN)
    rival: GoalFigure = field(metadata=NO_COLUMN)


@dataclass(frozen=True)
class TradeOff:
    players: int
    points: list[TradeOffPoint]  # first the present rules
    nearest: TradeOffPoint  # to meeting every goal

    @property
    def other_way(self) -> TradeOffPoint | None:
        """Of those that meet the goal in the way and miss the other, the one that misses it least."""

        def overshoot(point: TradeOffPoint) -> float:
            low, high = point.rival.wanted
            return max(low - point.other.value, point.other.value - high)

        reaching = [point for point in self.points if point.blocked.seems_met and overshoot(point) > 0]
        return min(reaching, key=overshoot, default=None)


@dataclass(frozen=True, kw_only=True)
class BotGap(Entry):
    players: int
    option: str
    rules: str
    bot: str
    gap: Estimate
    verdict: str
    grade: str
    noise_floor: float
    games: int


@dataclass(frozen=True, kw_only=True)
class PresentRules(Entry):
    """The game as it is, with one player count."""

    players: int
    gap: Estimate
    verdict: str
    grade: str
    conclusion: str | None = None  # whether the line-ups agree, if there are several
    worst_bot: str
    mean_turns: float
    shared_wins: float
    unfinished: float
    metrics: Mapping[str, float]  # of play, and any that were asked for
    searched: bool
    candidates: int
    search_games: int
    problem: str  # why no candidate could compete, if none could
    by_bot: list[BotGap] = field(metadata=NO_COLUMN)


@dataclass(frozen=True, kw_only=True)
class Offer(Entry):
    """One line of a menu. Where there is nothing to offer, one line has no rules."""

    players: int
    rank: int
    option: str  # a letter, the same at every player count, though the remedy's numbers may differ
    remedy: str  # its kind
    rules: str
    words: str
    gap: Estimate
    verdict: str
    grade: str
    conclusion: str | None = None  # whether the line-ups agree, if there are several
    worst_bot: str
    noise_floor: float
    burden: Burden
    price: float  # the burden as one figure
    unfinished: float
    every_count: bool  # it seems to work at every count that needs a remedy
    promising: bool  # fair, or undecided and more likely fair than not
    metrics: Mapping[str, float]  # of play, and any that were asked for
    goals_met: bool | None = None  # whether all are shown to be, if there are any
    goals: list[GoalFigure] = field(metadata=NO_COLUMN)
    side_effects: list[SideEffect] = field(metadata=NO_COLUMN)
    seems_to_work: bool = field(metadata=NO_COLUMN)  # likely to meet the goals, or else to even the seats
    candidate: Candidate = field(metadata=NO_COLUMN)
    by_bot: list[BotGap] = field(metadata=NO_COLUMN)
    seats: list[SeatBeforeAfter] = field(metadata=NO_COLUMN)

    @property
    def name(self) -> str:
        return f"{self.option} - {self.remedy}"


@dataclass(frozen=True)
class Menu:
    scenario: Scenario  # with a variant for each remedy
    present: list[PresentRules]
    offers: list[Offer]  # by player count, then rank
    margin: float
    fresh_seed: int
    trade_offs: list[TradeOff]  # for the player counts at which goals are out of reach

    @property
    def has_goals(self) -> bool:
        return bool(self.offers[0].goals)

    @property
    def bots(self) -> list[str]:
        """The line-ups' names, first the one that searched."""
        return [each.bot for each in self.present[0].by_bot]

    @property
    def options(self) -> list[str]:
        """The remedies' letters, as the column `option` has them."""
        return sorted({offer.option for offer in self.offers if offer.rules}, key=lambda letter: (len(letter), letter))

    @property
    def remedies(self) -> list[list[Offer]]:
        """Each remedy's offers, from A on."""
        return [[offer for offer in self.offers if offer.option == letter] for letter in self.options]

    @property
    def first_choices(self) -> list[Offer]:
        return [offer for offer in self.offers if offer.rank == 1]

    @property
    def advice(self) -> SeatAdvice:
        searched = {present.players for present in self.present if present.searched}
        recommendations = [
            Recommendation(
                players=offer.players,
                candidate=offer.candidate,
                works=offer.seems_to_work or offer.players not in searched,
                grade=offer.grade,
                gap=offer.gap,
                seats=offer.seats,
            )
            for offer in self.first_choices
        ]
        return SeatAdvice(self.scenario, recommendations)

    @property
    def first_choice_seats(self) -> list[SeatBeforeAfter]:
        return [seat for offer in self.first_choices for seat in offer.seats]
