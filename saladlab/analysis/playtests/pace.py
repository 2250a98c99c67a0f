"""Real minutes a turn: the table's durations over the bots' turns."""

import math
from collections.abc import Sequence
from dataclasses import dataclass

import numpy as np

from saladlab.analysis.entries import Entry
from saladlab.play_logs.plays import Play
from saladlab.runs.lab import Job
from saladlab.stats.intervals import Distribution, Estimate

FEWEST_FOR_A_RANGE = 6  # with fewer, even the shortest and the longest miss the median over 5% of the time


@dataclass(frozen=True, kw_only=True)
class Pace(Entry):
    players: int
    plays: int
    minutes: float  # the median, which a timer left running does not move
    turns: float  # the simulated mean
    minutes_per_turn: Estimate
    seconds_per_turn: float


def pace(job: Job, plays: Sequence[Play]) -> Pace | None:
    durations = [play.minutes for play in plays if play.minutes]
    if not durations:
        return None
    minutes, low, high = float(np.median(durations)), math.nan, math.nan
    if len(durations) >= FEWEST_FOR_A_RANGE:
        _, low, high = Distribution(*np.unique(durations, return_counts=True)).quantile(0.5)
    turns = float(job.tally["finished_turns"] / job.tally["finished"])
    return Pace(
        players=job.match.players,
        plays=len(durations),
        minutes=minutes,
        turns=turns,
        minutes_per_turn=Estimate(minutes / turns, low / turns, high / turns),
        seconds_per_turn=60 * minutes / turns,
    )
