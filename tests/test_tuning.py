"""Sweeps and the tuner."""

from dataclasses import replace
from pathlib import Path

import numpy as np
import pytest

import saladlab
from saladlab.runs import tasks
from saladlab.runs.lab import Lab


def test_each_cell_is_the_same_deals_under_its_own_rules():
    vary = ["hand_size=4..5", "draw=forced,free", "players=2,3", "bots=random,planner"]
    rows = saladlab.sweep("greek-salad", vary, games=300).sweep
    assert len(rows) == 16
    for cell in rows.itertuples():
        rules = {"hand_size": cell.hand_size, "draw": cell.draw}
        games = saladlab.simulate("greek-salad", rules=rules, players=cell.players, bots=cell.bots, games=300).games
        assert (cell.mean, cell.first_seat) == pytest.approx((games.turns.mean(), (games.winner == 1).mean()))


def test_by_seat_values_are_separated_by_slashes():
    rows = saladlab.sweep("point-salad", "seat_bonus=0,0/0,4/0,20", games=2000).sweep
    assert (rows.seat_bonus.tolist(), set(rows.players)) == (["0,0", "0,4", "0,20"], {2})
    assert rows.first_seat.is_monotonic_decreasing


def test_a_varied_card_has_its_value_measured():
    edit = {"onion-01": "flat = 1"}
    rows = saladlab.sweep("point-salad", "card.onion-01.points=10,30", cards=edit, players=3, games=8000).sweep
    assert rows.card_value[1] - rows.card_value[0] == pytest.approx(20, abs=1.5)


def test_an_impossible_cell_is_reported_without_losing_the_rest(cli):
    rows = cli.json("sweep greek-salad --vary hand_size=9..10 -p 5,6 -n 50 --out out")["sweep"]
    assert [row["verdict"] == "impossible" for row in rows] == [False, False, False, True]
    assert "leaves none to start the salad" in rows[3]["problem"]


def test_a_long_sweep_estimates_its_time(cli, monkeypatch):
    monkeypatch.setattr("saladlab.analysis.tuning.grid.WORTH_ANNOUNCING_SECONDS", 0)
    assert "4 cells of 900 games should take about" in cli("sweep greek-salad --vary step=0..3 -p 2 -n 900").stderr


@pytest.mark.parametrize(
    ("line", "cause"),
    [
        ("sweep greek-salad --vary max_turns=1..5000", "limit is 10,000"),
        ("sweep greek-salad --vary hand_size=8..4", "runs backwards"),
        ("sweep greek-salad --vary handsize=4..8", "Did you mean 'hand_size'?"),
        ("sweep greek-salad --vary card.a1.points=1..3", "has no points"),
        ("sweep point-salad --vary seat_bonus=0..3", "a number for each seat"),
        ("tune point-salad", "say which rule"),
        ("tune point-salad --vary take --length long", "window of turns"),
    ],
)
def test_bad_searches_are_refused(cli, line, cause):
    assert cause in cli.refusal(line)
    assert not list(Path().iterdir())


@pytest.mark.parametrize("line", ["sweep greek-salad --vary hand_size=3..9", "tune greek-salad --vary hand_size"])
def test_finished_work_is_kept_through_an_interruption(cli, monkeypatch, line):
    line += " -p 3 -n 500 -j 1"
    real, played, limit = tasks.play_chunk, [], np.inf

    def counting(*arguments):
        if len(played) >= limit:
            raise OSError("the power went")
        played.append(arguments)
        return real(*arguments)

    monkeypatch.setattr(tasks, "play_chunk", counting)
    expected, whole = cli.json(line, "--out", "whole"), len(played)
    limit = whole + 5
    cli(line, "--out", "broken", code=1)
    limit = np.inf
    assert cli.json(line, "--out", "broken") == expected
    assert len(played) == 2 * whole


@pytest.mark.slow
def test_the_tuned_bonus_is_fair_and_its_scenario_runs(cli):
    best = cli.json("tune point-salad --vary seat_bonus -p 2,3 -n 30k --out out")["best"]
    assert all(row["gap"] < 0.015 < 0.05 < row["gap_before"] for row in best)
    assert [row["value"].split(",")[0] for row in best] == ["0", "0"]
    again = cli.json("seats out/tuned.toml -n 30k --seed 99")
    assert all(row["gap"] < 0.02 for row in again["verdicts"])
    assert (
        cli.json("seats point-salad -n 30k --seed 99 --rule", f"seat_bonus={best[0]['value']}")["seats"]
        == again["seats"][:2]
    )


def test_a_length_window_is_met_or_said_to_be_out_of_reach():
    settings = {"players": 2, "games": 4000}
    assert 30 <= saladlab.tune("greek-salad", "hand_size=3..20", length="30..40", **settings).best["median"][0] <= 40
    hopeless = saladlab.tune("greek-salad", "hand_size", length="300..400", **settings)
    assert not hopeless.best.reached[0]
    assert "nothing found in range reaches the goal" in hopeless.findings[1]


@pytest.fixture
def plant(monkeypatch):
    """Replace play by seeded draws from known win shares, given as a function of the match."""

    def install(shares):
        def run(_lab, jobs):
            for job in jobs:
                rng = np.random.default_rng([job.match.seed, job.match.rules.max_turns, job.done])
                wins = rng.multinomial(job.games - job.done, shares(job.match)) + job.tally.get(
                    "wins", np.zeros((2, 1))
                )
                games = np.array(job.games)
                job.tally = {"games": games, "finished": games, "wins": wins, "outcomes": np.array([games, 0, 0, 0])}
                job.tally["turns_histogram"] = np.array([[20, games]])

        monkeypatch.setattr(Lab, "run", run)

    return install


@pytest.mark.slow
def test_the_reported_gap_is_free_of_the_winners_curse(plant):
    """Fifty candidates all have a 3 pp gap, so the best-looking one is only the luckiest."""
    plant(lambda match: [0.7, 0.3] if match.rules.max_turns == 1000 else [0.53, 0.47])
    scenario = saladlab.open_source("greek-salad", players=2, games=2500)
    rows = [saladlab.tune(replace(scenario, seed=seed), "max_turns=1..50").rows["best"][0] for seed in range(60)]
    assert np.mean([row["gap"] for row in rows]) == pytest.approx(0.03, abs=0.003)
    assert np.mean([row["gap_low"] <= 0.03 <= row["gap_high"] for row in rows]) > 0.88
    assert all(row["search_games"] < 0.2 * 50 * 2500 for row in rows)


def test_among_equally_good_fixes_the_smallest_change_wins(plant):
    plant(lambda match: [0.5, 0.5] if match.rules.max_turns <= 990 else [0.6, 0.4])
    best = saladlab.tune("greek-salad", "max_turns=970..999", players=2, games=10**7).best
    assert (best.value[0], best.reached[0]) == ("990", True)


def test_a_fix_is_checked_with_a_second_bot(plant, cli):
    def shares(match):
        helped = match.rules.max_turns == 990 and match.bots[0].name != "random"
        return [0.5, 0.5] if helped else [0.6, 0.4]

    plant(shares)
    for bot, mark, gap in (("greedy", "holds", 0), ("random", "depends on play", 0.1)):
        (best,) = cli.json("tune greek-salad --vary max_turns=990,991 -p 2 -n 100k --check-with", bot)["best"]
        assert (best["value"], best["check"]) == ("990", mark)
        assert (best["check_gap_before"], best["check_gap"]) == pytest.approx((0.1, gap), abs=0.01)
