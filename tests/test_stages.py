"""Playing until settled, held to planted truths on drawn tallies."""

from types import SimpleNamespace

import numpy as np
import pytest
from planting import tilted

from saladlab.analysis.measures.wins import fairness_of, is_graded
from saladlab.analysis.stages import in_stages, play_until_settled
from saladlab.runs.jobs import Job
from saladlab.runs.progress import Listener, listener, planned
from saladlab.runs.tally import add_tallies
from saladlab.stats.fairness import grade_on
from saladlab.stats.intervals import UNKNOWN, Estimate

MARGIN = 0.02


def planted_job(players, edge, first=2000, cost=1):
    return in_stages(Job((SimpleNamespace(microseconds=cost, shares=tilted(players, edge)),), (), 0), first)


def drawing(seed):
    generator = np.random.default_rng(seed)

    def run(jobs):
        for job in jobs:
            games = job.games - job.done
            wins = generator.multinomial(games, job.match.shares)
            drawn = {"games": np.array(games), "finished": np.array(games), "wins": np.array([wins, wins], float)}
            job.tally = add_tallies(job.tally, drawn)

    return run


def settle(jobs, seed=1, budget=np.inf):
    return play_until_settled(drawing(seed), jobs, lambda: [job for job in jobs if not is_graded(job, MARGIN)], budget)


@pytest.mark.parametrize(
    ("low", "high", "grade"),
    [(0, 2, "even"), (1, 3, "nearly-even"), (2.5, 4, "nearly-even"), (2.5, 5, "uneven"), (1.9, 4.1, "unknown")],
)
def test_grades(low, high, grade):
    assert grade_on(Estimate((low + high) / 2, low, high), 2) == grade
    assert grade_on(UNKNOWN, 2) == "unknown"


def test_games_go_where_they_can_change_the_grade():
    clear, fair = planted_job(2, 0.12), planted_job(2, 0)
    settle([clear, fair])
    assert clear.done == 2000 and fairness_of(clear).grade == "uneven"
    assert fair.done in fair.stages[1:] and fairness_of(fair).grade == "even"


def test_a_short_budget_goes_to_what_comes_first_and_is_never_passed():
    first, second = planted_job(2, 0, first=100), planted_job(2, 0, first=100, cost=2)
    assert settle([first, second], budget=500) == 100
    assert (first.done, second.done) == (200, 100)


def test_a_job_without_stages_or_one_that_failed_is_not_played_on():
    fixed, failing = planted_job(2, 0, first=100), planted_job(2, 0, first=100)
    fixed.stages = ()
    play_until_settled(lambda _: drawing(1)([fixed]), [fixed, failing], lambda: [fixed, failing], np.inf)
    assert (fixed.games, fixed.looks, failing.games, failing.looks) == (100, 1, 100, 4)


class Totals(Listener):
    def __init__(self):
        self.totals = [0]

    def expect(self, work):
        if work:
            self.totals.append(self.totals[-1] + work)


@pytest.fixture
def totals():
    token = listener.set(Totals())
    yield listener.get().totals
    listener.reset(token)


def test_a_plan_is_announced_once_and_gives_back_what_it_did_not_need(totals):
    with planned(100):
        listener.get().expect(10)
        with planned(50):
            listener.get().expect(20)
    assert totals == [0, 100, 30]


def test_work_beyond_a_plan_still_counts(totals):
    with planned(100):
        listener.get().expect(130)
    assert totals == [0, 100, 130]
