"""Handicaps, held to planted sizes and to equal players."""

import zlib
from dataclasses import replace
from pathlib import Path

import numpy as np
import pytest
from plain_language import assert_plain, assert_well_made
from support import write

import saladlab
from saladlab.analysis.budget import fresh_seed
from saladlab.runs.lab import Lab
from saladlab.runs.tally import add_tallies
from saladlab.scenario.model import Scenario
from saladlab.stats.intervals import cross_products

TWIN = "planner:error=0"  # plays as the planner does, under another name
WORTH = {"seat_bonus": 1, "starting_cards": 5, "starting_vegetables": 3, "hand_size": -4}  # in points
POINT = 0.12  # in log odds
FIRST_SEAT = 5  # points


@pytest.fixture
def plant(monkeypatch):
    """Replaces play by draws in which each bot is so many points behind. Gives a list of the seeds played."""

    def planted(behind):
        seeds = []

        def chances(match):
            points = np.array([-behind(bot) for bot in match.bots], float)
            points[0] += FIRST_SEAT
            for name in WORTH.keys() & type(match.rules).model_fields.keys():
                points += WORTH[name] * np.array(match.rules.seat_values(name, match.players))
            return np.exp(POINT * points) / np.exp(POINT * points).sum()

        def run(_lab, jobs):
            for job in jobs:
                deals, settings = job.games - job.done, repr([job.match.rules.changes(), job.match.bots])
                draws = np.random.default_rng([job.match.seed, zlib.crc32(settings.encode()), job.done])
                wins = np.hstack([draws.multinomial(1, chances(match), deals) for match in job.matches])
                job.tally = add_tallies(job.tally, {"games": np.array(deals), "lineup_wins": cross_products(wins)})
                seeds.append(job.match.seed)

        monkeypatch.setattr(Lab, "run", run)
        return seeds

    return planted


def by_name(**points):
    return lambda bot: points.get(bot.name, 0)


def bonuses(answer):
    (typed,) = [row["rules"] for row in answer.rows["handicaps"] if row["rules"].startswith("seat_bonus")]
    return [int(number) for number in typed.partition("=")[2].split(",")]


def assert_reads_well(answer):
    assert_plain(repr(answer).rpartition("Tables:")[0])
    assert_well_made(answer.in_short())


@pytest.mark.parametrize("size", [4, 13, 70])
def test_a_planted_size_is_found_and_its_range_holds_the_truth(plant, size):
    plant(by_name(casual=size))
    for seed in range(3):
        answer = saladlab.handicap("point-salad", bots="planner,casual", seed=seed)
        assert bonuses(answer) == [0, size]
        best = answer.rows["handicaps"][0]
        assert (best["low"] < 0.5 < best["high"], best["grade"]) == (True, "even")
    assert_reads_well(answer)


def test_equal_players_get_no_handicap(plant):
    plant(by_name())
    for games in (None, 200):
        answers = [saladlab.handicap("point-salad", bots="planner,casual", games=games, seed=n) for n in range(20)]
        assert {row["rules"] for answer in answers for row in answer.rows["handicaps"]} == {""}
        assert_reads_well(answers[0])


def test_each_of_three_players_gets_their_own_in_whatever_order_they_are_listed(plant):
    plant(by_name(casual=6, greedy=17))
    answer = saladlab.handicap("point-salad", bots="casual,greedy,planner")
    assert bonuses(answer) == pytest.approx([6, 17, 0], abs=1)
    assert answer.shares.name.tolist() == ["the middle player", "the weakest player", "the strongest player"]
    assert answer.shares.win_share.tolist() == pytest.approx([1 / 3] * 3, abs=0.03)
    assert len(saladlab.charts.handicap_chart(answer).axes[0].patches) == 3 * len(answer.plots()[0].labels)
    assert_reads_well(answer)


def test_where_more_hurts_the_weak_get_less_or_the_strong_more(plant):
    plant(by_name(casual=8))
    answer = saladlab.handicap("greek-salad", bots="planner,casual", players=3)
    assert dict(zip(answer.handicaps.rules, answer.handicaps.words, strict=True)) == {
        "hand_size=6,6,4": "Deal the weaker player 4 cards and each of the stronger players 6.",
        "hand_size=8,8,6": "Deal the weaker player 6 cards and each of the stronger players 8.",
    }


def test_players_with_the_same_number_are_everyone_else(plant):
    plant(by_name(casual=8, greedy=8))
    words = saladlab.handicap("greek-salad", bots="planner,casual,greedy").handicaps.words
    assert "Deal the strongest player 8 cards and everyone else 6." in words.tolist()


def test_games_that_nobody_wins_are_refused(cli):
    assert "nobody wins" in cli.refusal("handicap greek-salad --rule max_turns=2 --record 8-2 -n 100")


def test_the_steps_lie_on_either_side_and_are_played_on_fresh_deals(plant):
    seeds = plant(by_name(casual=13))
    answer = saladlab.handicap("point-salad", bots="planner,casual", seed=3)
    assert set(seeds) == {3, fresh_seed(3)}
    assert seeds[-2:] == [fresh_seed(3)] * 2
    assert answer.steps[["step", "rules"]].values.tolist() == [["down", "seat_bonus=0,10"], ["up", "seat_bonus=0,16"]]
    assert answer.steps.win_share.tolist() == pytest.approx([0.42, 0.58], abs=0.02)


def test_a_handicap_adds_to_the_seats_own_numbers(plant):
    plant(by_name(casual=13))
    answer = saladlab.handicap("point-salad", bots="planner,casual", rules="seat_bonus=0,5,...")
    assert bonuses(answer) == [0, 18]
    assert answer.handicaps.words[0] == "Give the weaker player 13 bonus points more than usual for their seat."


def test_what_cannot_be_evened_is_said(plant, monkeypatch):
    plant(by_name(casual=120))
    answer = saladlab.handicap("point-salad", bots="planner,casual")
    assert (bonuses(answer), answer.steps.step.tolist()) == ([0, 99], ["down"])
    assert answer.in_short().points[0].claim.startswith("The nearest to an even game")
    assert_reads_well(answer)

    monkeypatch.setitem(WORTH, "hand_size", -20)
    plant(by_name(casual=4))
    answer = saladlab.handicap("greek-salad", bots="planner,casual")
    assert answer.in_short().points[0].claim == "No handicap that was tried makes the game more even."
    assert_reads_well(answer)


@pytest.mark.parametrize(("record", "shares"), [("80-20", [0.8, 0.2]), ([10, 60, 30], [0.1, 0.6, 0.3])])
def test_stand_ins_win_as_the_record_says(plant, record, shares):
    plant(lambda bot: 40 * (1 if bot.kind == "random" else bot.error))
    answer = saladlab.handicap("point-salad", record=record)
    assert answer.shares.before.tolist() == pytest.approx(shares, abs=0.03)
    assert "by luck" not in answer.in_short().certainty
    assert_reads_well(answer)


def test_a_short_record_is_doubted_and_one_that_no_bots_match_is_said(plant):
    plant(lambda bot: 5 * (1 if bot.kind == "random" else bot.error))
    answer = saladlab.handicap("greek-salad", record="8-2")
    summary = answer.in_short()
    assert summary.certainty.startswith("Ten games tell little: in the long run, whoever is behind might win 6 to 51")
    assert "by luck" in summary.certainty
    assert summary.warnings[0].startswith("No bots are as far apart")
    assert answer.handicaps.bots[0] == "expert,random"
    assert "--record 8-2" in answer.command


@pytest.mark.parametrize(
    ("game", "rule", "burden", "right"),
    [("point-salad", "seat_bonus", -9, "seat_bonus=0,9"), ("greek-salad", "hand_size", 2, "hand_size=6,4")],
)
def test_a_burden_on_one_of_two_equal_players_is_undone_in_real_games(monkeypatch, game, rule, burden, right):
    real = Scenario.match

    def burdened(scenario, players):
        match = real(scenario, players)
        numbers = np.add(match.rules.seat_values(rule, players), [burden * (bot.name == TWIN) for bot in match.bots])
        return replace(match, rules=match.rules.model_copy(update={rule: tuple(numbers.tolist())}))

    monkeypatch.setattr(Scenario, "match", burdened)
    rows = saladlab.handicap(game, bots=f"planner,{TWIN}", games=3000).handicaps.set_index("rules")
    assert rows.win_share[right] == pytest.approx(0.5)


def test_the_rules_column_gives_the_same_share_when_played_by_hand():
    best = saladlab.handicap("greek-salad", bots="planner,random", games=4000).rows["handicaps"][0]
    strong, weak = best["rules"].partition("=")[2].split(",")
    second = saladlab.seats("greek-salad", bots="planner,random", rules=best["rules"], games=4000)
    first = saladlab.seats("greek-salad", bots="random,planner", rules=f"hand_size={weak},{strong}", games=4000)
    assert best["low"] < (first.seats.win_share[0] + second.seats.win_share[1]) / 2 < best["high"]


def test_a_scenarios_larger_tables_get_a_page_and_a_brief(cli):
    write("family.toml", "game = 'greek-salad'\nplayers = '2-4'")
    rows = cli.json("handicap family.toml --bots planner,planner,random -n 600 --brief --out out")["handicaps"]
    assert {row["bots"] for row in rows} == {"planner,planner,random", "planner,planner,planner,random"}
    assert "With three players" in Path("out/brief.html").read_text(encoding="utf-8")


@pytest.mark.parametrize(
    ("options", "told"),
    [
        ("", "as in --record 8-2"),
        ("--record 8", "as in 8-2 or 6-3-1"),
        ("--record 8--2", "as in 8-2 or 6-3-1"),
        ("--record 0-0", "has no games"),
        ("--record 8-2 -p 3", "is of 2 players"),
        ("--record 8-2 --bots planner,casual", "not both"),
        ("--bots planner,casual,random -p 2", "3 players are listed"),
        ("--bots planner,casual --rule seat_bonus=0,1,2 -p 2", "lists 3 of 2 seats"),
    ],
)
def test_bad_input_is_refused(cli, options, told):
    assert told in cli.refusal(f"handicap point-salad {options}")
