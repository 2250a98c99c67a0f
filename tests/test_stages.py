"""Playing until settled, held to planted truths on drawn tallies."""

from collections import Counter
from functools import partial
from types import SimpleNamespace

import numpy as np
import pytest
from planting import tilted

from saladlab.analysis.measures.wins import fairness_of, games_to_grade
from saladlab.analysis.seats.measure import unsettled_seats
from saladlab.analysis.stages import in_stages, play_until_settled
from saladlab.runs.jobs import Job
from saladlab.runs.progress import listener, planned
from saladlab.runs.tally import add_tallies
from saladlab.stats.conclusions import DIFFERS, HOLDS, UNSETTLED, seat_conclusion
from saladlab.stats.fairness import grade_on
from saladlab.stats.intervals import UNKNOWN, Estimate

MARGIN = 0.02
TRIALS = 1000


def planted_job(players, edge, first=None, cost=1):
    match = SimpleNamespace(microseconds=cost, shares=tilted(players, edge))
    return in_stages(Job((match,), (), 0), first or games_to_grade(players, MARGIN))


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
    return play_until_settled(drawing(seed), jobs, lambda: unsettled_seats([jobs], MARGIN), budget)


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
    assert clear.done == clear.stages[0] and fairness_of(clear).grade == "uneven"
    assert fair.done in fair.stages[1:] and fairness_of(fair).grade == "even"


def is_wrong(fair, edge):
    """In its verdict or its grade. A gap of just the margin counts against both sides."""
    right = {"fair": edge < MARGIN, "even": edge < MARGIN, "nearly-even": edge < 2 * MARGIN}
    right |= {"unfair": edge > MARGIN, "uneven": edge > MARGIN}
    return not (right.get(fair.verdict, True) and right.get(fair.grade, True))


@pytest.mark.parametrize("players", [2, 4, 6])
@pytest.mark.parametrize("edge", [0, 0.01, 0.02, 0.03, 0.04, 0.06, 0.12])
@pytest.mark.slow
def test_ranges_and_grades_hold_wherever_play_stops(players, edge):
    counts, grades = Counter(), Counter()
    for seed in range(TRIALS):
        job = planted_job(players, edge)
        settle([job], seed)
        fair = fairness_of(job)
        truths = zip(fair.shares, job.match.shares, strict=True)
        counts.update(covered=all(share.low <= truth <= share.high for share, truth in truths), games=job.done)
        counts.update(wrong=is_wrong(fair, edge), undecided=fair.verdict == "undecided")
        grades[fair.grade] += 1
    print(f"\n{players} players, edge {edge}:", {key: count / TRIALS for key, count in (counts | grades).items()})
    assert counts["covered"] >= 0.95 * TRIALS
    assert counts["wrong"] <= 0.05 * TRIALS
    assert not grades["unknown"]
    assert edge or grades["even"] >= 0.9 * TRIALS


def test_the_same_stopping_with_single_look_ranges_would_not_cover(monkeypatch):
    monkeypatch.setattr(Job, "looks", 1)
    jobs = [planted_job(2, MARGIN) for _ in range(TRIALS)]
    for seed, job in enumerate(jobs):
        settle([job], seed)
    wrong = sum(is_wrong(fairness_of(job), MARGIN) for job in jobs)
    print(f"\nwrong with single-look ranges: {wrong / TRIALS}")
    assert wrong > 0.05 * TRIALS


@pytest.mark.parametrize(
    ("players", "edges", "right"),
    [
        (2, (0.12, 0.16), HOLDS),
        (2, (0.12, 0), DIFFERS),
        (2, (0.12, -0.12), DIFFERS),
        (2, (0.12, 0.02), DIFFERS),
        (2, (0.02, 0.02), HOLDS),
        (2, (0, 0), HOLDS),
        (6, (0.08, 0.05), HOLDS),
        (6, (0.08, 0), DIFFERS),
    ],
)
@pytest.mark.slow
def test_conclusions_are_reached_and_right(players, edges, right):
    found, games = Counter(), 0
    for seed in range(TRIALS):
        jobs = [planted_job(players, edge) for edge in edges]
        by_bot = [[job] for job in jobs]
        play_until_settled(drawing(seed), jobs, partial(unsettled_seats, by_bot, MARGIN), np.inf)
        found[seat_conclusion([fairness_of(job) for job in jobs])] += 1
        games += jobs[1].done
    print(f"\n{players} players, edges {edges}: {dict(found)}, {games / TRIALS} games of the second bot")
    assert found[right] >= 0.95 * TRIALS
    assert found[UNSETTLED] <= 0.01 * TRIALS


def test_a_short_budget_goes_to_what_comes_first_and_is_never_passed():
    first, second = planted_job(2, 0, first=100), planted_job(2, 0, first=100, cost=2)
    assert settle([first, second], budget=500) == 100
    assert (first.done, second.done) == (200, 100)


def test_a_job_without_stages_or_one_that_failed_is_not_played_on():
    fixed, failing = planted_job(2, 0, first=100), planted_job(2, 0, first=100)
    fixed.stages = ()
    play_until_settled(lambda _: drawing(1)([fixed]), [fixed, failing], lambda: [fixed, failing], np.inf)
    assert (fixed.games, fixed.looks, failing.games, failing.looks) == (100, 1, 100, 4)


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
