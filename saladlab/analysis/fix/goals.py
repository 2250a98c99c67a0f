"""A goal is a range for one metric: reading it as typed, and judging an estimate against it."""

import math
import re
from collections.abc import Sequence
from dataclasses import dataclass, replace

import numpy as np

from saladlab.analysis.metric_choice import MetricChoice
from saladlab.analysis.metrics import GAP, UNFINISHED, Metric
from saladlab.errors import InputError, located
from saladlab.scenario.settings import Assignments, read_assignments
from saladlab.stats.intervals import Estimate
from saladlab.stats.paired import difference_of
from saladlab.words import plain, shorten

EXAMPLE = "--goal length=..0.8x"
GUARDED = (GAP, UNFINISHED)  # once there is any goal, these must get no worse unless they are named
_BOUND = re.compile(r"([+-]?(?:[0-9]{1,12}(?:[.,][0-9]{1,12})?|\.[0-9]{1,12})) ?(x|×|%|pp|)")


@dataclass(frozen=True)
class Bound:
    number: float
    is_multiple: bool  # of today's value

    @property
    def is_today(self) -> bool:
        return self.is_multiple and self.number == 1

    def at(self, today: float) -> float:
        return self.number * today if self.is_multiple else self.number


@dataclass(frozen=True)
class MetricGoal:
    metric: Metric
    low: Bound | None
    high: Bound | None
    typed: str  # LOW..HIGH
    is_asked: bool = True

    def wanted(self, today: float) -> tuple[float, float]:
        """The values that meet it. A bound of 1x allows a change that is too small to matter."""
        low, high = -math.inf, math.inf
        if self.low:
            low = self.low.at(today) - self.low.is_today * self.metric.least_change(today)
        if self.high:
            high = self.high.at(today) + self.high.is_today * self.metric.least_change(today)
        return low, high

    def excess(self, today: Estimate, after: Estimate) -> Estimate:
        """How far `after` is outside the goal, or below 0 if it is inside. A multiple brings today's doubt with it."""
        low, high = self.wanted(today.value)
        excesses = [difference_of(after, _limit(self.high, high, today))] if self.high else []
        excesses += [difference_of(_limit(self.low, low, today), after)] if self.low else []
        return _largest(excesses)

    def excess_today(self, today: Estimate) -> Estimate:
        """The same for the present rules, which are known exactly as a multiple of themselves."""
        exact = Estimate(today.value, today.value, today.value)
        ends = [(replace(self, low=None), self.high), (replace(self, high=None), self.low)]
        return _largest([end.excess(exact, exact if bound.is_multiple else today) for end, bound in ends if bound])


def _largest(estimates: Sequence[Estimate]) -> Estimate:
    return Estimate(*np.max(estimates, axis=0).tolist())


def _limit(bound: Bound, value: float, today: Estimate) -> Estimate:
    scale = bound.number if bound.is_multiple else 0
    return Estimate(value, value - scale * (today.value - today.low), value + scale * (today.high - today.value))


def read_goals(in_scenario: Sequence[str], typed: Assignments | None, metrics: MetricChoice) -> list[MetricGoal]:
    """A goal that is typed replaces the scenario's for the same metric. The guards come last."""
    goals = _read(in_scenario, metrics, "goals") | _read(typed, metrics, "--goal")
    guards = [
        MetricGoal(each, None, Bound(1, True), "..1x", is_asked=False) for each in GUARDED if each.name not in goals
    ]
    return [*goals.values(), *guards] if goals else []


def goal_options(goals: Sequence[MetricGoal]) -> list[str]:
    named = [goal for goal in goals if goal.is_asked and not goal.metric.is_users_own]
    return [word for goal in named for word in ("--goal", f"{goal.metric.name}={goal.typed}")]


def _read(typed: Assignments | None, metrics: MetricChoice, place: str) -> dict[str, MetricGoal]:
    goals: dict[str, MetricGoal] = {}
    with located(place):
        for item in typed if isinstance(typed, list | tuple) else [typed]:
            for name, text in read_assignments(item, EXAMPLE).items():
                metric = metrics.named(name)
                if metric.name in goals:
                    raise InputError(f"{metric.name} has two goals. Give both ends in one, as in LOW..HIGH.")
                goals[metric.name] = _goal(metric, plain(str(text)))
    return goals


def _goal(metric: Metric, text: str) -> MetricGoal:
    ends = [end.strip() for end in text.split("..")]
    if len(ends) != 2 or not any(ends) or "..." in text:
        raise InputError(
            f"cannot read '{shorten(text)}' as a range. Write {metric.name}=..HIGH, {metric.name}=LOW.. or both ends."
        )
    low, high = (_bound(metric, end) if end else None for end in ends)
    if low and high and low.is_multiple == high.is_multiple and low.number > high.number:
        raise InputError(f"the range '{text}' runs backwards. Write {ends[1]}..{ends[0]}.")
    return MetricGoal(metric, low, high, "..".join(ends))


def _bound(metric: Metric, text: str) -> Bound:
    match = _BOUND.fullmatch(text)
    if not match:
        raise InputError(f"cannot read the bound '{shorten(text)}'. Write a number, 12% or a multiple such as 0.8x.")
    number, mark = float(match[1].replace(",", ".")), match[2]
    if mark in ("x", "×"):
        if number < 0:
            raise InputError(f"a multiple of today's {metric.name} cannot be negative.")
        return Bound(number, True)
    if mark and not (metric.is_share or metric.is_users_own):
        raise InputError(f"{metric.name} is not a share. For {number:g}% of today's, write {number / 100:g}x.")
    if metric.is_share and not mark and number >= 1:
        raise InputError(f"{metric.name} is a share. Write {number:g}%, or {number:g}x for a multiple of today's.")
    if metric.is_share and not 0 <= number <= 100:
        raise InputError(f"{metric.name} is a share, which lies between 0% and 100%.")
    return Bound(number / 100 if mark else number, False)
