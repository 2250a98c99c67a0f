"""A table's own plays beside the simulation."""

import pytest
from scipy import stats
from support import write

import saladlab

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
