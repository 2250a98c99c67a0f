"""What `fix --goal` looks for: the cheapest changes that bring every metric inside its goal."""

import math
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field, replace
from itertools import product
from typing import NamedTuple

import numpy as np

from saladlab.analysis.entries import grouped
from saladlab.analysis.fix.goals import MetricGoal
from saladlab.analysis.fix.objective import CheapestRemedy, RankKey
from saladlab.analysis.metrics import UNFINISHED, Metric, price_of, price_of_change
from saladlab.analysis.search.confirmation import games_asked
from saladlab.analysis.search.objective import RuleObjective
from saladlab.analysis.search.results import CandidateResult
from saladlab.analysis.search.rule_changes import PRESENT_RULES, Candidate
from saladlab.analysis.stages import LOOKS
from saladlab.runs.jobs import Job
from saladlab.stats.intervals import Estimate, critical_z
from saladlab.stats.worst_case import seat_edges

MOST_CONFIRMED = 6  # remedies at one player count, each a chance of a false "met" for which the ranges allow
MISS_UNIT = 5  # a miss is counted in so many of the metric's smallest changes that matter
MISS_PRICE = 30  # of one such unit, in things to remember
CLEARLY_NEARER = 0.1  # units
MOST_NEAREST = 3  # that play fresh games where none is on target
LIKELY = 0.75  # of a 95% range: the part that the search allows for


@dataclass(frozen=True)
class GoalReading:
    """One goal with one candidate."""

    goal: MetricGoal
    today: Estimate
    after: Estimate
    excess: Estimate
    fails_for: dict[str, float]  # the excess of each other line-up that surely misses it, if the first does not

    @property
    def is_met(self) -> bool:
        return self.excess.high <= 0 and not self.fails_for

    @property
    def seems_met(self) -> bool:
        return self.excess.value <= 0 and not self.fails_for


def estimate_of(metric: Metric, result: CandidateResult, line_up: int = 0, claims: int = 1) -> Estimate:
    """With a range that holds at every stage, for so many claims."""
    if not metric.is_of_seats:
        job = result.jobs[line_up]
        return metric.estimate(job.tally, claims * job.looks)
    seats = result.by_bot[line_up] if claims == 1 else replace(result.by_bot[line_up], tables=claims)
    return seats.shares[metric.seat - 1] if metric.seat else seats.gap


@dataclass(frozen=True)
class CheapestForGoals(CheapestRemedy):
    goals: Sequence[MetricGoal]
    claims: int = 1
    _readings: dict[object, list[GoalReading]] = field(default_factory=dict, init=False, compare=False)

    step_seconds = 12.0
    race_games = 90_000
    first_stage = 25_000
    most_changes = 3
    most_confirmed = MOST_CONFIRMED

    def play_present(self, final_games: int) -> None:
        self.play([PRESENT_RULES], final_games)

    def readings(self, candidate: Candidate) -> list[GoalReading]:
        before, after = self.result(PRESENT_RULES), self.result(candidate)
        key = (candidate, *(job.done for job in (*before.jobs, *after.jobs)))
        if key not in self._readings:
            self._readings[key] = [self._reading(goal, before, after) for goal in self.goals]
        return self._readings[key]

    def _reading(self, goal: MetricGoal, before: CandidateResult, after: CandidateResult) -> GoalReading:
        def judged(bot: str) -> tuple[Estimate, Estimate, Estimate]:
            old, new = (estimate_of(goal.metric, each, each.bots.index(bot), self.claims) for each in (before, after))
            return old, new, goal.excess_today(old) if before.jobs[0] is after.jobs[0] else goal.excess(old, new)

        today, value, excess = judged(after.bots[0])
        is_checked = excess.value <= 0 and not goal.metric.seatings
        others = [bot for bot in after.bots[1:] if is_checked and bot in before.bots]
        excesses = {bot: judged(bot)[2] for bot in others}
        return GoalReading(goal, today, value, excess, {bot: own.value for bot, own in excesses.items() if own.low > 0})

    def in_units(self, reading: GoalReading, excess: float) -> float:
        """An excess on a scale that all metrics share, or 0 for one that is inside the goal."""
        unit = MISS_UNIT * reading.goal.metric.least_change(reading.today.value) or 1
        return math.inf if math.isnan(excess / unit) else max(excess, 0) / unit

    def misses(self, candidate: Candidate) -> list[float]:
        """For each goal, how far it is from where fresh games could show it to be met."""
        final_games = games_asked(self.board.scenario) or self.first_stage * 2 ** (LOOKS - 1)
        narrowing = math.sqrt(self.result(candidate).jobs[0].done / final_games)
        room = min(narrowing * critical_z(MOST_CONFIRMED * LOOKS) / critical_z(), 1)
        return self._misses(candidate, room)

    def _misses(self, candidate: Candidate, part_of_range: float) -> list[float]:
        return [
            self.in_units(each, max([each.excess.stretched(part_of_range).high, *each.fails_for.values()]))
            for each in self.readings(candidate)
        ]

    def miss(self, candidate: Candidate) -> float:
        return sum(self.misses(candidate))

    def worst_likely_miss(self, candidate: Candidate) -> float:
        return sum(self._misses(candidate, LIKELY))

    def price(self, candidate: Candidate) -> float:
        return self._other_price(candidate) + self._goal_price([each.after.value for each in self.readings(candidate)])

    def _other_price(self, candidate: Candidate) -> float:
        """For what there is to remember, and for the metrics that have no goal."""
        named = {goal.metric.key for goal in self.goals}
        before = {key: value for key, value in self.result(PRESENT_RULES).tally.items() if key not in named}
        side_effects = price_of_change(self.board.scenario.game, before, self.result(candidate).tally)
        return sum(change.memory for change in candidate) + side_effects

    def _goal_price(self, values: Sequence[float]) -> float:
        """The change that a goal calls for is free, and only what goes further is charged."""
        price = 0.0
        for reading, value in zip(self.readings(PRESENT_RULES), values, strict=True):
            low, high = reading.goal.wanted(reading.today.value)
            if low <= value <= high:
                price += price_of(reading.goal.metric, min(max(reading.today.value, low), high), value)
        return price

    def is_playable(self, candidate: Candidate) -> bool:
        may_stall = any(goal.is_asked and goal.metric is UNFINISHED for goal in self.goals)
        return RuleObjective.is_playable(self, candidate) if may_stall else super().is_playable(candidate)

    def seems_to_work(self, candidate: Candidate) -> bool:
        return all(each.seems_met for each in self.readings(candidate))

    def is_shown_to_work(self, candidate: Candidate) -> bool:
        return all(each.is_met for each in self.readings(candidate))

    def rank_key(self, candidate: Candidate) -> RankKey:
        readings, miss, price = self.readings(candidate), self.miss(candidate), self.price(candidate)
        is_far = any(each.fails_for or not each.excess.stretched(LIKELY).low <= 0 for each in readings)
        return RankKey(is_far, miss > 0, price + MISS_PRICE * miss, price)

    def menu_penalty(self, candidate: Candidate) -> float:
        return self.price(candidate)

    def best_setting(self, candidates: Sequence[Candidate]) -> Candidate:
        return min(candidates, key=lambda candidate: (self.miss(candidate), self.price(candidate)))

    def nearest(self, finalists: Sequence[Candidate]) -> list[Candidate]:
        """Of all that were tried, since the race drops what is near but dear. Each change must bring it nearer."""
        tried = filter(self.is_playable, self.board.candidates(self.players))
        misses = {each: self.worst_likely_miss(each) + CLEARLY_NEARER / 2 * len(each) for each in tried}
        helpful = [each for each in misses if misses[each] + CLEARLY_NEARER < self.miss(PRESENT_RULES)]
        return sorted(helpful, key=misses.__getitem__)[:MOST_NEAREST]

    def may_suffice(self, candidate: Candidate, part: Candidate) -> bool:
        if not self.board.has_played(part, self.players):
            return True
        return self.is_playable(part) and not (self.rank_key(part).is_far and self.is_nearer(candidate, part))

    def is_nearer(self, candidate: Candidate, part: Candidate) -> bool:
        if self.rank_key(candidate).is_far:  # it may only be the luckiest of many that all do nothing
            return self.miss(part) > self.miss(candidate) + CLEARLY_NEARER
        return self.miss(part) > self.miss(candidate)

    def forecasts(
        self, bases: Sequence[Candidate], singles: Sequence[Candidate]
    ) -> Iterator[tuple[Candidate, RankKey]]:
        """Each base with one more change, if seats' edges add up and the other metrics' ratios multiply."""
        effects = {each: self._effect(each) for each in (PRESENT_RULES, *bases, *singles)}
        order = {single[0]: place for place, single in enumerate(sorted(singles, key=self.miss))}
        today, seen = self.readings(PRESENT_RULES), set()
        for base, single in product(bases, singles if bases is singles else self._without_inert(singles)):
            joined = tuple(sorted(base + single, key=order.__getitem__))
            if joined not in seen and all(change.rule != single[0].rule for change in base):
                seen.add(joined)
                yield joined, self._forecast(today, effects[PRESENT_RULES], effects[base], effects[single])

    def _without_inert(self, singles: Sequence[Candidate]) -> list[Candidate]:
        """Changes to different rules that gave the very same games do nothing alone, whatever luck those deals had."""

        def outcome(single: Candidate) -> tuple[float, ...]:
            result = self.result(single)
            return result.mean_turns, *result.by_bot[0].wins

        groups = grouped(singles, outcome).values()
        return [single for alike in groups if len({each[0].rule for each in alike}) == 1 for single in alike]

    def _effect(self, candidate: Candidate) -> "ForecastTerms":
        values = [each.after.value for each in self.readings(candidate)]
        return ForecastTerms(values, seat_edges(self.result(candidate).by_bot[0]), self._other_price(candidate))

    def _forecast(
        self, today: Sequence[GoalReading], present: "ForecastTerms", one: "ForecastTerms", other: "ForecastTerms"
    ) -> RankKey:
        edges, values, miss = one.edges + other.edges - present.edges, [], 0.0
        for reading, old, first, second in zip(today, present.values, one.values, other.values, strict=True):
            if reading.goal.metric.is_of_seats and not reading.goal.metric.seat:
                values.append(float(np.abs(edges).max()))
            else:
                values.append(first * second / old if min(old, first, second) > 0 else first + second - old)
            low, high = reading.goal.wanted(old)
            miss += self.in_units(reading, max(low - values[-1], values[-1] - high))
        price = one.price + other.price + self._goal_price(values)
        return RankKey(miss > 2 * CLEARLY_NEARER, miss > 0, price + MISS_PRICE * miss, price)

    def unsettled(self, candidate: Candidate) -> list[Job]:
        """The searching line-up's job, while a goal is in doubt and all may yet be met."""
        readings = self.readings(candidate)
        is_lost = any(each.fails_for or not each.excess.stretched(0.5).low <= 0 for each in readings)
        return [] if is_lost or self.is_shown_to_work(candidate) else [self.result(candidate).jobs[0]]


class ForecastTerms(NamedTuple):
    """What a forecast needs to know of a candidate."""

    values: Sequence[float]  # by goal
    edges: np.ndarray  # by seat
    price: float  # apart from the goals' metrics
