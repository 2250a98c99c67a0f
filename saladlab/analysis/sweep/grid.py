"""A sweep's grid of settings: its cells, how many games each gets, and how long that will take."""

import math
import time
from collections.abc import Sequence
from contextlib import suppress
from dataclasses import dataclass
from itertools import product
from typing import Any

from saladlab.analysis.budget import affordable
from saladlab.analysis.measures.lengths import LENGTH
from saladlab.analysis.measures.wins import WINS
from saladlab.analysis.search.axes import Axis, applied, too_many_cells
from saladlab.bots.match import Match
from saladlab.errors import InputError
from saladlab.limits import MAX_SWEEP_CELLS
from saladlab.runs.chunks import chunk_size
from saladlab.runs.lab import Job, Lab
from saladlab.runs.progress import duration, listener
from saladlab.scenario.model import Scenario
from saladlab.words import counted

BATCH = 64  # cells whose records are in memory at once
FEWEST_USEFUL_GAMES = 1000
WORTH_ANNOUNCING_SECONDS = 3
MOST_PROBES = 8


@dataclass(frozen=True)
class GridCell:
    """One combination of the varied settings, at one player count."""

    values: tuple[Any, ...]  # one for each axis
    players: int


def grid_cells(scenario: Scenario, axes: Sequence[Axis]) -> list[GridCell]:
    for axis in axes:
        if axis.rule and axis.rule.form == "by-seat" and not axis.rule.default and axis.is_range:
            raise InputError(
                f"{axis.name} needs a number for each seat: --vary {axis.name}=0,0/0,2/0,4. Or let `tune` search."
            )
    lists = [axis for axis in axes if axis.name == "bots" or (axis.rule and axis.rule.form == "by-seat")]
    lengths = sorted({len(value) for axis in lists for value in axis.values if isinstance(value, tuple)} - {0, 1})
    counts = scenario.fixed_players or (scenario.changed(players=lengths) if lengths else scenario).player_counts
    size = math.prod(len(axis.values) for axis in axes) * len(counts)
    if size > MAX_SWEEP_CELLS:
        raise too_many_cells(size)
    return [GridCell(values, players) for players in counts for values in product(*(axis.values for axis in axes))]


def playable_sample(scenario: Scenario, axes: Sequence[Axis], cells: Sequence[GridCell]) -> list[Match]:
    """Playable cells from across the grid, to size the work by."""

    def match(cell: GridCell) -> Match:
        return applied(scenario, axes, cell.values).match(cell.players)

    sample = []
    for stride in (math.ceil(len(cells) / BATCH), 1):
        for cell in cells[::stride]:
            with suppress(InputError):
                sample.append(match(cell))
            if len(sample) == BATCH:
                break
        if sample:
            return sample
    return [match(cells[0])]  # raises with the first cell's reason


def default_games(sample: list[Match], cells: int) -> int:
    """What the whole grid can afford for each cell, but enough to be of use."""
    whole_grid = sample * math.ceil(cells / len(sample))
    fewest = min(affordable(sample[:1]), FEWEST_USEFUL_GAMES)
    return max(affordable(whole_grid), fewest)


def announce_time(
    lab: Lab, scenario: Scenario, axes: Sequence[Axis], sample: list[Match], cells: int, default: int, matches: int
) -> None:
    """`matches` is how many play each deal of a cell."""
    games = scenario.games or default
    if scenario.precision:
        games = math.ceil((1.1 / (scenario.precision / 100)) ** 2)
    matches_per_cell = matches + any(axis.cards for axis in axes)
    seconds_per_game = sum(match.microseconds for match in sample) / len(sample) / 1e6
    nominal_seconds = games * matches_per_cell * cells * seconds_per_game
    if nominal_seconds >= WORTH_ANNOUNCING_SECONDS:
        needed = duration(nominal_seconds * _slowness(lab, sample, games))
        listener.get().note(f"{counted(cells, 'cell')} of {games:,} games should take about {needed}.")


def _slowness(lab: Lab, sample: list[Match], games: int) -> float:
    """The time that a few games really take, over their nominal cost."""
    probed = sample[:: math.ceil(len(sample) / MOST_PROBES)]
    lab.run([Job((match,), (WINS,), 1) for match in probed], remember=False)  # loads the engine, off the clock
    jobs = []
    for match in probed:
        chunk = min(chunk_size([match], ()), games)
        jobs.append(Job((match,), (WINS, LENGTH), max(chunk // MOST_PROBES, 1)))
    began = time.perf_counter()
    lab.run(jobs, remember=False)
    return (time.perf_counter() - began) / sum(job.games * job.match.microseconds / 1e6 for job in jobs)
