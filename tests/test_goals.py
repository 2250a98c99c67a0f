"""`fix --goal`, held to planted truths."""

from dataclasses import replace
from pathlib import Path

import numpy as np
import pytest
from plain_language import assert_plain, assert_well_made
from planting import EDGE_RULE, tilted
from support import PowerCut, write

import saladlab


def unfair(match):
    return tilted(match.players, 0.1)


def lengths(by_take):
    return lambda match: {"length": (by_take.get(match.rules.take, 30), 4)}


def search(goals, game="point-salad", **settings):
    answer = saladlab.fix(game, goals=goals, **{"players": 2} | settings)
    assert_plain(repr(answer))
    assert_well_made(answer.in_short())
    for plot in answer.plots():
        assert_plain(plot.finding)
    return answer


def by_seed(seeds, goals, only):
    scenario = saladlab.open_source("point-salad", players=2)
    return [saladlab.fix(replace(scenario, seed=seed), goals=goals, only=only) for seed in range(seeds)]


def test_a_shorter_game_that_is_no_less_fair_is_a_success_though_it_is_unfair(plant):
    plant(unfair, means=lengths({3: 23, 1: 15}))
    answer = search("length=..0.8x", only="take,piles")
    assert answer.fixes[["rules", "verdict", "goals_met"]].values.tolist() == [["take=3", "unfair", True]]
    goals = answer.goals.set_index("metric")
    assert (goals.index.tolist(), goals.met.all()) == (["length", "gap", "unfinished"], True)
    assert goals.low.length < goals.after.length == pytest.approx(23, abs=0.1)
    assert goals.before.length == pytest.approx(30, abs=0.1)
    claim, length, _ = answer.in_short().points[0].sentences
    assert claim == "This meets your goal: “When you take from the market, take 3 vegetables”."
    assert length == "It makes games 23% shorter, at 23 turns."
    assert "--goal length=..0.8x" in answer.command.replace('"', "")


def test_seats_must_get_no_worse_unless_they_are_named(plant):
    plant(lambda match: tilted(2, 0.16 if match.rules.take == 3 else 0.1), means=lengths({3: 23}))
    assert search(["length=..0.8x", "gap=..20%"], only="take").fixes.goals_met[0]
    answer = search("length=..0.8x", only="take")
    assert not answer.fixes.goals_met.any()
    claim, *evidence = answer.in_short().points[0].sentences
    assert all(words in claim for words in ("at odds", "game length", "balance of the seats"))
    assert "take 3 vegetables" in " ".join(evidence)
    assert answer.trade_offs.rules.tolist() == ["", "take=3"]
    assert [plot.name for plot in answer.plots()] == ["trade-off"]


def test_the_goal_that_nothing_reaches_is_named_and_its_nearest_value_can_be_asked_for(plant):
    def means(match):
        return lengths({3: 26})(match) | {"comebacks": (0.4 if match.rules.piles == 4 else 0.3, 0.45)}

    plant(unfair, means=means)
    summary = search(["comebacks=35%..", "length=..20"], only="take,piles").in_short()
    assert summary.points[0].claim == "Nothing that was tried is enough: the goal for game length is in the way."
    assert "--goal length=..27" in summary.next_step
    assert set(search(["comebacks=35%..", "length=..27"], only="take,piles").fixes.rules[0].split()) == {
        "take=3",
        "piles=4",
    }


def test_three_rules_that_each_serve_one_goal_are_found_together(plant):
    def means(match):
        rules = match.rules
        return {"length": (20 if rules.draw_count == 2 else 30, 9), "skill": (1.5 if rules.step == 2 else 1.2, 2)}

    plant(lambda match: tilted(2, 0 if match.rules.equal_turns else 0.1), means=means)
    only = "draw_count,step,equal_turns,salt_chain,chef_lasts"
    answer = search({"length": "..25", "skill": "1.1x..", "gap": "..4%"}, "greek-salad", only=only)
    assert set(answer.fixes.rules[0].split()) == {"draw_count=2", "step=2", "equal_turns=true"}
    assert answer.fixes.goals_met[0]


def test_a_remedy_that_surely_fails_other_bots_does_not_meet_the_goal(plant):
    def means(match):
        helped = match.rules.take == 3 and match.bots[0].name != "expert"
        return {"length": (20 if helped else 30, 4)}

    plant(unfair, means=means)
    answer = search("length=..25", only="take")
    assert answer.goals[["met", "fails_for"]].values.tolist()[0] == [False, "expert"]
    assert "is missed among expert players" in answer.in_short().points[0].claim


def test_goals_that_the_game_meets_start_no_search(plant):
    played = plant(unfair, means=lengths({}))
    answer = search(["length=20..1x", "seat_1_share=55%.."])
    assert answer.fixes[["rules", "goals_met"]].values.tolist() == [["", True]]
    assert answer.in_short().points[0].claim == "The game as it is meets your goals."
    assert not any(match.rules.changes() for match, _ in played)


def test_each_player_count_has_its_own_outcome(plant):
    def means(match):
        is_short = match.players == 2 or (match.players, match.rules.take) == (3, 3)
        return {"length": (20 if is_short else 30, 4)}

    plant(unfair, means=means)
    answer = search("length=..25", players="2-4", only="take")
    assert answer.fixes[["rules", "goals_met"]].values.tolist() == [["", True], ["take=3", True], ["", False]]
    summary = answer.in_short()
    assert summary.points[0].claim.startswith("This meets your goal with three players")
    assert ["four players" in summary.background[0].claim, "two players" in summary.background[1].claim] == [True] * 2


def test_goals_are_judged_on_deals_that_the_search_never_saw(plant):
    plant(unfair, means=lambda match: {"length": (20 if match.rules.take == 3 and match.seed == 1 else 30, 4)})
    assert not search("length=..25", only="take").fixes.goals_met.any()


@pytest.mark.slow
def test_a_rule_files_number_is_searched_for_a_goal(plant):
    plant(unfair, means=lambda match: {"margin": (match.rules.edge, 5)})
    answer = search("margin=22.5..23.5", rule_files=write("edge.py", EDGE_RULE), only="edge", check_with="none")
    assert answer.fixes[["rules", "goals_met"]].values.tolist() == [["edge=23", True]]


def test_a_scenario_holds_goals_and_a_flag_replaces_the_one_for_its_metric(plant, cli):
    plant(unfair, means=lengths({3: 23, 1: 15}))
    for goals in ('goals = ["length=..0.8x", "gap=..15%"]', '[goals]\nlength = "..0.8x"\ngap = ..15%'):
        file = write("goals.toml", f'game = "point-salad"\nplayers = 2\n{goals}\n')
        assert cli.json(f"fix {file} --only take")["fixes"][0]["rules"] == "take=3"
    found = cli.json(f"fix {file} --only take --goal length=..16")
    assert [row["goal"] for row in found["goals"]] == ["..16", "..15%", "..1x"]
    assert found["fixes"][0]["rules"] == "take=1"


@pytest.mark.parametrize(
    ("goal", "cause"),
    [
        ("lenght=..28", "Did you mean 'length'?"),
        ("idle=..10%", "unknown metric 'idle'"),
        ("seat_3_share=..30%", "unknown metric"),
        ("length", "needs a value"),
        ("length=28", "length=..HIGH"),
        ("length=..", "as a range"),
        ("length=30..20", "runs backwards"),
        ("length=..short", "cannot read the bound"),
        ("length=..80%", "write 0.8x"),
        ("gap=..4", "Write 4%"),
        ("gap=..400%", "between 0% and 100%"),
        ("length=..28 --goal length=20..", "two goals"),
    ],
)
def test_bad_goals_are_refused_and_leave_nothing(cli, goal, cause):
    assert cause in cli.refusal(f"fix point-salad -p 2 --out out --goal {goal}")
    assert not list(Path().iterdir())


def planted_near_the_limit(plant, best_length, gap_rise):
    """Each of take's other values gives this length, against a goal of 24, and widens the gap so much."""
    plant(
        lambda match: tilted(2, 0.1 + gap_rise * (match.rules.take != 2)),
        means=lambda match: {"length": (30 if match.rules.take == 2 else best_length, 9)},
    )
    return by_seed(40, "length=..0.8x", "take,piles,take_fewer")


@pytest.mark.slow
def test_a_reachable_goal_is_met_on_nearly_every_seed(plant):
    firsts = [answer.rows["fixes"][0] for answer in planted_near_the_limit(plant, 23.5, 0)]
    found = sum(row["goals_met"] and row["rules"].startswith("take=") and row["memory"] == 1 for row in firsts)
    print(f"met by the one planted rule on {found} of {len(firsts)} seeds")
    assert found >= 38


@pytest.mark.slow
@pytest.mark.parametrize(("length", "gap_rise"), [(24.005, 0), (20, 0.0102)])
def test_a_goal_just_out_of_reach_is_seldom_said_to_be_met(plant, length, gap_rise):
    answers = planted_near_the_limit(plant, length, gap_rise)
    wrong = sum(answer.fixes.goals_met.any() for answer in answers)
    print(f"wrongly met on {wrong} of {len(answers)} seeds")
    assert wrong <= 2


@pytest.mark.slow
def test_a_goal_well_out_of_reach_is_named_on_every_seed(plant):
    claims = {answer.in_short().points[0].claim for answer in planted_near_the_limit(plant, 27, 0)}
    assert claims == {"Nothing that was tried is enough: the goal for game length is in the way."}


@pytest.mark.slow
def test_real_games_meet_a_goal_and_the_command_resumes(cli, monkeypatch):
    line = "fix greek-salad -p 3 --goal idle=..0.8x --goal gap=..30% --only play_after_draw,salt_chain -n 4k -j 1"
    line += " --check-with none"
    power = PowerCut(monkeypatch)
    expected, whole = cli.json(line), len(power.chunks)
    power.limit = whole + 5
    cli(line, "--out", "out", code=1)
    power.limit = np.inf
    assert cli.json(line, "--out", "out", "--brief") == expected
    assert len(power.chunks) == 2 * whole
    assert (expected["fixes"][0]["rules"], expected["fixes"][0]["goals_met"]) == ("play_after_draw=true", True)
    turns = saladlab.simulate("greek-salad", players=3, rules="play_after_draw=true", games=4000, seed=77).turns
    assert turns.action.isin(["draw", "mix", "pass"]).mean() == pytest.approx(expected["goals"][0]["after"], abs=0.01)
    assert Path("out/charts/goal-idle.png").exists()
