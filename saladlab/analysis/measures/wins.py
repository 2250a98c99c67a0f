"""The measure that every question starts from: who won, by seat."""

import math
from collections.abc import Sequence

import numpy as np

from saladlab.analysis.budget import BUDGET_MICROSECONDS, USUAL_GAMES, Demand, affordable, allocate, new_job, two_digits
from saladlab.analysis.stages import LOOKS
from saladlab.runs.chunks import Chunk, Measure
from saladlab.runs.lab import Job, Lab
from saladlab.runs.tally import Tally
from saladlab.scenario.model import Scenario
from saladlab.stats.fairness import DEFAULT_MARGIN, Fairness, seat_comparisons
from saladlab.stats.intervals import critical_z

KNOWN_TO = 0.025  # how well a first stage knows each seat's share
LARGE_EDGE = 0.125  # a first stage is sized for a seat this far ahead, whose share varies more than an even one
QUICK_PART = 0.25  # of the usual budget, within which a first stage has more games than it needs


def sums_by_seat(values: np.ndarray) -> np.ndarray:
    """Each seat's sum, above its sum of squares."""
    by_seat = np.ascontiguousarray(values.T, float)
    return np.stack([by_seat.sum(axis=1), np.einsum("ij,ij->i", by_seat, by_seat)])


def tally_wins(chunk: Chunk) -> Tally:
    return {"wins": sums_by_seat(chunk.by_seat("win")), "finished": np.array(chunk.finished.sum())}


WINS = Measure(tally_wins)


def fairness(tally: Tally, margin: float = DEFAULT_MARGIN, tables: int = 1, looks: int = 1) -> Fairness:
    return Fairness(tally["wins"][0], tally["wins"][1], int(tally["finished"]), margin, tables, looks)


def fairness_of(job: Job, margin: float = DEFAULT_MARGIN) -> Fairness:
    """With intervals that hold wherever the job has stopped."""
    return fairness(job.tally, margin, looks=job.looks)


def is_graded(job: Job, margin: float) -> bool:
    """Whether the job's remaining stages are unlikely to give its seats a better grade."""
    return fairness_of(job, margin).is_settled(job.growth)


def games_to_grade(players: int, margin: float, tables: int = 1) -> int:
    """A first stage that knows each share to `KNOWN_TO`, and whose last knows it to under half the margin.

    Any gap then gets a grade, since the grades overlap by one margin.
    """
    half_width = KNOWN_TO * min(margin / DEFAULT_MARGIN, 1)
    share = min(1 / players + LARGE_EDGE, 0.5)
    needed = share * (1 - share) * (critical_z(seat_comparisons(players) * tables * LOOKS) / half_width) ** 2
    return math.ceil(needed / 100) * 100


def first_stages(jobs: Sequence[Job], margin: float, tables: int = 1, usual: int = USUAL_GAMES) -> list[int]:
    """Each job's games to grade its seats: up to `usual` where games are quick, and fewer where they are too slow."""
    matches = [match for job in jobs for match in job.matches]
    quick = affordable(matches, usual, QUICK_PART * BUDGET_MICROSECONDS)
    wanted = [max(games_to_grade(job.match.players, margin, tables), quick) for job in jobs]
    demands = [Demand(job.microseconds, job.microseconds * most, most) for job, most in zip(jobs, wanted, strict=True)]
    return allocate(BUDGET_MICROSECONDS, demands, two_digits)


def seat_half_width(tally: Tally) -> float:
    return fairness(tally).half_width


def plan_jobs(scenario: Scenario, measures: Sequence[Measure], usual: int = USUAL_GAMES) -> list[Job]:
    """A job for each player count, with wins measured too."""
    matches = scenario.matches()
    default = affordable(matches, usual)
    return [new_job(scenario, [match], [WINS, *measures], default, seat_half_width) for match in matches]


def play(lab: Lab, scenario: Scenario, measures: Sequence[Measure], usual: int = USUAL_GAMES) -> list[Job]:
    jobs = plan_jobs(scenario, measures, usual)
    lab.run(jobs)
    return jobs


def has_turn_log(scenario: Scenario) -> bool:
    """False for a run stored without one: its games are not played again for a side figure."""
    return not scenario.run or "turns" in scenario.run.manifest.tables


def games_to_settle(players: int, margin: float, played: int) -> int:
    """A round number to suggest when so many games gave no grade: at least enough to halve the ranges."""
    return two_digits(max(games_to_grade(players, margin), 4 * played))
