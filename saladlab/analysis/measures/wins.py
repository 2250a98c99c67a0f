"""The measure that every question starts from: who won, by seat."""

from collections.abc import Sequence

import numpy as np

from saladlab.analysis.budget import USUAL_GAMES, affordable, new_job
from saladlab.runs.chunks import Chunk, Measure
from saladlab.runs.lab import Job, Lab
from saladlab.runs.tally import Tally
from saladlab.scenario.model import Scenario
from saladlab.stats.fairness import DEFAULT_MARGIN, Fairness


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
    return fairness_of(job, margin).is_settled(job.most_games / job.done)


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
