"""The check after training: one trained expert against shipped ones, in every seat of each deal."""

import math
from collections.abc import Sequence
from time import monotonic

from saladlab.analysis.measures.rotations import FEWEST_DEALS, lineup_wins, rotated_matches, rotation_job, win_share
from saladlab.analysis.train.results import BETTER, UNDECIDED, WORSE, CheckResult
from saladlab.bots.bot import Bot
from saladlab.runs.lab import Job, Lab
from saladlab.scenario.model import Scenario
from saladlab.stats.intervals import Estimate

MOST_GAMES = 200_000  # for each player count, when the clock decides
GROWTH = 4
LEAST_GROWTH = 1.05
CAUTION = 0.8  # the share of the time left that a batch is planned to fill


def play_check(lab: Lab, scenario: Scenario, trained: Bot, shipped: Bot, seconds: float) -> list[Job]:
    """As many games as the scenario asks for, or else as fit the time."""
    jobs = []
    for players in scenario.player_counts:
        matches = rotated_matches(scenario, [trained, *[shipped] * (players - 1)], players)
        jobs.append(rotation_job(scenario, matches, MOST_GAMES))
    if scenario.games or scenario.precision:
        lab.run(jobs)
    else:
        _run_for(lab, jobs, seconds)
    return jobs


def _run_for(lab: Lab, jobs: Sequence[Job], seconds: float) -> None:
    """Play growing batches until the time is up. Stopping never depends on the results, so the intervals hold."""
    end = monotonic() + seconds
    played, games = 0, min(len(job.matches) for job in jobs)
    while games > LEAST_GROWTH * played:
        began = monotonic()
        for job in jobs:
            job.games = math.ceil(games / len(job.matches))
        lab.run(jobs)
        now = monotonic()
        affordable = int(CAUTION * (end - now) * (games - played) / max(now - began, 1e-3))
        played, games = games, min(games + affordable, GROWTH * games, MOST_GAMES)


def check_result(job: Job, trained: Bot, positions: int, comparisons: int) -> CheckResult:
    wins, even = lineup_wins(job.tally), 1 / job.match.players
    share = win_share(job.matches, wins, trained.name, comparisons)
    finished = float(wins.values.sum()) / len(job.matches)
    has_enough_deals = round(finished * job.done) >= FEWEST_DEALS
    return CheckResult(
        players=job.match.players,
        positions=positions,
        games=job.done * len(job.matches),
        win_share=share,
        even=even,
        unfinished=round(abs(1 - finished), 6),
        verdict=_verdict(share, even) if has_enough_deals else UNDECIDED,
        has_enough_deals=has_enough_deals,
    )


def _verdict(share: Estimate, even: float) -> str:
    if share.low > even:
        return BETTER
    return WORSE if share.high < even else UNDECIDED
