"""Sweeps and the tuner."""

from dataclasses import replace
from pathlib import Path

import numpy as np
import pytest
from planting import tilted
from support import PowerCut

import saladlab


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
    monkeypatch.setattr("saladlab.analysis.sweep.grid.WORTH_ANNOUNCING_SECONDS", 0)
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
@pytest.mark.slow
def test_finished_work_is_kept_through_an_interruption(cli, monkeypatch, line):
    line += " -p 3 -n 500 -j 1"
    power = PowerCut(monkeypatch)
    expected, whole = cli.json(line, "--out", "whole"), len(power.chunks)
    power.limit = whole + 5
    cli(line, "--out", "broken", code=1)
    power.limit = np.inf
    assert cli.json(line, "--out", "broken") == expected
    assert len(power.chunks) == 2 * whole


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


def bonus_edge(match):
    """12 pp, less 1.5 for each point that the second seat gets more than the first."""
    first, second = match.rules.seat_values("seat_bonus", 2)
    return tilted(2, 0.12 - 0.015 * (second - first))


@pytest.mark.parametrize(("margin", "smallest"), [(1, "0,8"), (2.5, "0,7"), (5.2, "0,5"), (8.5, "0,3")])
def test_the_fix_is_the_smallest_that_is_fair_at_the_margin_with_the_fairest_beside_it(plant, margin, smallest):
    plant(bonus_edge)
    answer = saladlab.tune("point-salad", "seat_bonus", players=2, margin=margin, games=100_000)
    assert (answer.best.value[0], answer.best.verdict[0], answer.fairest.value[0]) == (smallest, "fair", "0,8")
    assert ("The fairest found is seat_bonus=0,8" in answer.findings[1]) == (smallest != "0,8")
    assert f"{smallest[-1]} bonus points" in answer.plots()[0].finding


def test_a_game_that_is_fair_at_the_margin_gets_no_fix(plant):
    plant(bonus_edge)
    answer = saladlab.tune("point-salad", "seat_bonus", players=2, margin=14)
    assert (answer.best.changed[0], answer.best.value[0]) == (False, "0,0")
    assert answer.findings[0] == "No change is needed with 2 players."
    assert answer.others[0].match(2).rules == answer.scenario.match(2).rules


@pytest.mark.parametrize("vary", [["turn_order", "take_fewer", "piles"], ["turn_order=snake", "take_fewer=true"]])
def test_a_second_rule_is_not_added_where_one_is_enough_and_only_changes_are_listed(plant, vary):
    gaps = {("snake", False): 0.012, ("snake", True): 0}
    plant(lambda match: tilted(2, gaps.get((match.rules.turn_order, match.rules.take_fewer), 0.1)))
    answer = saladlab.tune("point-salad", vary, players=2, games=100_000)
    assert answer.best[["rule", "value"]].values.tolist() == [["turn_order", "snake"]]
    assert answer.fairest.rule.tolist() == ["turn_order", "take_fewer"]
    assert answer.others[0].rule_values(2) == {"turn_order": "snake"}


@pytest.mark.parametrize(
    ("vary", "why"), [("hand_size=20..22", "leaves none to start the salad"), ("max_turns=1..3", "games unfinished")]
)
def test_when_no_candidate_is_playable_the_answer_says_why(vary, why):
    answer = saladlab.tune("greek-salad", vary, players=4, games=500)
    assert answer.findings[0] == "No candidate was playable with 4 players."
    assert why in answer.findings[1]
    assert why in answer.best.problem[0]


@pytest.mark.slow
def test_one_more_card_for_the_first_of_two_is_enough_in_greek_salad():
    assert saladlab.tune("greek-salad", "hand_size", players=2).best.value[0] == "7,6"


def test_a_fix_is_checked_with_a_second_bot(plant, cli):
    def shares(match):
        helped = match.rules.max_turns == 990 and match.bots[0].name != "random"
        return [0.5, 0.5] if helped else [0.6, 0.4]

    plant(shares)
    for bot, mark, conclusion, gap in (("greedy", "holds", "holds", 0), ("random", "depends on play", "differs", 0.1)):
        (best,) = cli.json("tune greek-salad --vary max_turns=990,991 -p 2 -n 100k --check-with", bot)["best"]
        assert (best["value"], best["check"], best["conclusion"], best["grade"]) == ("990", mark, conclusion, "even")
        assert (best["check_gap_before"], best["check_gap"]) == pytest.approx((0.1, gap), abs=0.01)
