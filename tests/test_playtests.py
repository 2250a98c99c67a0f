"""A table's own plays beside the simulation."""

from pathlib import Path

import pytest
from scipy import stats
from support import BOTH_GAMES, write

import saladlab
from saladlab.stats.exact import exact_share

CLEAN = "play,seat,score\n1,1,40\n1,2,31\n2,1,22\n2,2,35\n3,1,50\n3,2,-4\n"


def against(text, game="point-salad"):
    return saladlab.playtests(write("plays.csv", text), game, games=20_000)


def plays(first_seat_wins, total):
    rows = (f"{play},{seat},{(play < first_seat_wins) == (seat == 1)}" for play in range(total) for seat in (1, 2))
    return "\n".join(["play,seat,winner", *rows])


@pytest.mark.parametrize(
    "text",
    [
        CLEAN,
        "Thursday club\n\nScore;Notes;Game;Seat\n31;;1;2nd\n40;close;1;1st\n22,0;;2;1\n35 pts;;2;2\n−4;;3;2\n50;;3;1\n",
        "play,seat,score\n1,1,40\n,2,31\n2,1,22\n,2,35\n3,1,50\n,2,-4\n",
        "play,seat,winner\na,1,x\na,2,\nb,1,\nb,2,X\nc,1,Yes\nc,2,no\n",
        "play,seat,winner\n1,1,1\n1,2,0\n2,1,0\n2,2,1\n3,1,1\n3,2,0\n",
        "play,seat,winner\n1,1,1\n1,2,1\n2,1,2\n2,2,2\n3,1,1\n3,2,1\n",
        "play,seat,player,winner\n1,1,A,A\n1,2,B,A\n2,1,B,A\n2,2,A,A\n3,1,B,b\n3,2,A,b\n",
    ],
)
def test_plays_as_people_log_them(text):
    answer = against(text)
    assert answer.playtests.wins.tolist() == [2, 1]
    assert answer.skipped.empty


def test_scores_are_compared_play_by_play():
    answer = against(CLEAN)
    assert answer.playtests.score.tolist() == pytest.approx([112 / 3, 62 / 3])
    expected = stats.ttest_1samp([35.5, 28.5, 23], answer.scores.simulated_mean[0])
    assert answer.scores.p_value[0] == pytest.approx(expected.pvalue, abs=0.005)


def test_a_small_difference_could_be_chance_and_a_large_one_could_not():
    close = against(plays(24, 48)).playtests.iloc[0]
    assert close.p_value == stats.binomtest(24, 48, close.simulated).pvalue
    assert (close.verdict, close.more_plays > 48) == ("could be chance", True)
    assert against(plays(10, 48)).playtests.verdict[0] == "differs"


@pytest.mark.parametrize("wins", [0, 29, 48])
def test_a_share_has_the_exact_interval(wins):
    expected = stats.binomtest(wins, 48).proportion_ci(1 - 0.05 / 3)
    assert exact_share(wins, 48, comparisons=3) == pytest.approx((wins / 48, *expected))


def test_in_greek_salad_the_winner_has_no_cards_left():
    answer = against("play,seat,cards left\n1,1,0\n1,2,3\n2,1,2\n2,2,1\n", "greek-salad")
    assert answer.playtests.wins.tolist() == [1, 0]
    assert answer.skipped.row.tolist() == [4, 5]


def test_skipped_rows_are_listed_with_the_reason(cli):
    write("plays.csv", CLEAN + "4,1,lots\n4,2,3\n5,1,3\n5,1,4\n6,1,9\n")
    tables = cli.json("playtests plays.csv --against point-salad -n 500")
    assert tables["playtests"][0]["plays"] == 3
    reasons = {row["row"]: row["reason"] for row in tables["skipped"]}
    assert list(reasons) == [8, 9, 10, 11, 12]
    assert "'lots' in row 8" in reasons[9]
    assert "once each" in reasons[10]


def test_changed_plays_do_not_overwrite_an_earlier_page(cli):
    line = "playtests plays.csv --against point-salad -n 500 --out out"
    write("plays.csv", CLEAN)
    cli(line)
    write("plays.csv", CLEAN.replace("40", "4"))
    assert "different results" in cli.refusal(line)


def test_a_file_with_no_usable_play_is_refused(cli):
    write("plays.csv", "play,seat,score\n1,1,4\n")
    assert "no usable play" in cli.refusal("playtests plays.csv --against point-salad")


def test_many_bad_rows_are_counted_by_reason_and_listed_in_the_table(cli):
    write("plays.csv", CLEAN + "".join(f"{play},1,lots\n{play},2,3\n" for play in range(4, 604)))
    line = "playtests plays.csv --against point-salad -n 100"
    assert "with 600 more left out" in cli(line).stdout
    printed = cli(f"{line} --details").stdout
    assert "Left out 600 plays: unreadable score (600)." in printed
    assert printed.count("lots") == 1
    assert len(cli.json(line)["skipped"]) == 1200


def test_the_game_can_be_named_and_the_command_repeats_it(cli):
    write("plays.csv", "Game,Ada,Bo\nVeg Draft,34,29\nAzul,70,80\n")
    assert cli.json("playtests plays.csv --against point-salad -n 100 --game", "Azul")["scores"][0]["mean"] == 75
    assert '--game "Veg Draft"' in saladlab.playtests("plays.csv", "point-salad", game="Veg Draft", games=100).command


def test_plays_with_only_a_starter_count_for_the_first_seat():
    text = "play,player,seat,score\n1,A,1,9\n1,B,2,5\n1,C,3,4\n2,A,,9\n2,B,1,5\n2,C,,4\n3,A,,1\n3,B,,2\n3,C,,3\n"
    answer = saladlab.playtests(write("plays.csv", text), "point-salad", games=100)
    assert answer.playtests[["plays", "wins", "score"]].values.tolist() == [[2, 1, 7], [1, 0, 5], [1, 0, 4]]
    assert answer.findings[1] == "Used 3 plays: 1 with every seat, 1 with only the starter and 3 with scores."


@pytest.mark.parametrize("game", BOTH_GAMES)
def test_minutes_a_turn_are_the_median_duration_over_the_simulated_turns(game):
    rows = "".join(f"{minutes},0,3\n" for minutes in (10, 11, 12, 12, 14, 15, 900, 0))
    answer = saladlab.playtests(write("plays.csv", "Minutes,Ada,Bo\n" + rows), game, games=200)
    turns = saladlab.length(game, players=2, games=200).length["mean"][0]
    pace = answer.pace.iloc[0]
    assert (pace.plays, pace.minutes_per_turn) == (7, pytest.approx(12 / turns))
    assert pace.minutes_per_turn_low < pace.minutes_per_turn < pace.minutes_per_turn_high


@pytest.mark.slow
def test_names_from_a_log_stay_text(cli):
    names = ["<img src=x>", "=1+1\x1b[31m"]
    write("plays.csv", f"Play,{names[0]},{names[1]}\n1,34,29\n2,30,31\n@SUM(A1),3,[bold]\n")
    printed = cli("playtests plays.csv --against point-salad -n 100 --out out --details").stdout
    assert (names[0] in printed, "[bold]" in printed, "\x1b" in printed) == (True, True, False)
    page = Path("out/index.html").read_text(encoding="utf-8")
    assert (names[0] in page, "&lt;img src=x&gt;" in page) == (False, True)
    assert ",'@SUM(A1)," in Path("out/tables/skipped.csv").read_text(encoding="utf-8")


def test_a_casual_table_is_said_to_resemble_the_casual_bot():
    seats = saladlab.simulate("point-salad", players=2, games=30, bots="casual", seed=5).table("seats")
    seats[["game", "seat", "score"]].to_csv("plays.csv", index=False)
    answer = saladlab.playtests("plays.csv", "point-salad", games=200)
    assert answer.resemblance.verdict.tolist() == ["resembles", "ruled out", "ruled out"]
    assert "resemble the casual bot's" in answer.findings[-1]
    assert against(CLEAN).resemblance.empty


def test_the_brief_shows_the_scores_when_only_they_differ():
    rows = "".join(f"{90 + play},{91 + play % 3}\n" for play in range(6))
    answer = saladlab.playtests(write("plays.csv", "Seat 1,Seat 2\n" + rows), "point-salad", games=200)
    brief = answer.in_short()
    assert brief.points[0].claim == "Your table is unlike the simulation in its score."
    assert brief.points[0].support[0].startswith("With two players, you end with 92 points each")
    assert [chart.name for chart in brief.charts] == ["playtest-scores"]
