"""Second opinions: how often a mark is wrong, and the checks that a report makes."""

import json
import re
from collections import Counter
from dataclasses import replace
from pathlib import Path

import numpy as np
import pytest
from support import refit_planner, write

import saladlab
from saladlab.analysis.drama import favourites
from saladlab.analysis.measures.robustness import DEPENDS, UNCLEAR, judge, second_opinions, usual_bots
from saladlab.analysis.seats.question import answer_seats
from saladlab.analysis.seats.second_opinions import check_seats
from saladlab.analysis.study import second_opinions as checks
from saladlab.bots.seating import Seating
from saladlab.report.display import shown_tables
from saladlab.runs.lab import Job
from saladlab.stats.conclusions import DIFFERS, HOLDS, UNSETTLED, side_conclusion
from saladlab.stats.fairness import Fairness
from saladlab.stats.intervals import UNKNOWN, normal

TRIALS = 400
FOUR_SEATS = np.array([0.35, 0.28, 0.22, 0.15])


@pytest.fixture(autouse=True)
def without_pictures(monkeypatch):
    """Drawing is most of a small report's time, and is tested with the other charts."""
    monkeypatch.setattr("saladlab.report.page.page_pictures", lambda *_: ([], {}))


def seat_marks(shift, games):
    rng = np.random.default_rng(1)

    def played(shares, count):
        wins = rng.multinomial(count, shares)
        return Fairness(wins, wins, count)

    shifted = FOUR_SEATS + [shift, 0, 0, -shift]
    return Counter(check_seats(played(FOUR_SEATS, 30_000), played(shifted, games), "b", 1).check for _ in range(TRIALS))


@pytest.mark.parametrize("games", [100, 1000, 30_000])
@pytest.mark.parametrize(("shift", "wrong"), [(0, DEPENDS), (0.0199, DEPENDS), (0.0201, HOLDS), (0.05, HOLDS)])
def test_a_mark_on_seats_is_seldom_wrong_even_at_the_margin(shift, wrong, games):
    assert seat_marks(shift, games)[wrong] <= 0.03 * TRIALS


@pytest.mark.parametrize(("shift", "games", "mark"), [(0, 30_000, HOLDS), (0.05, 30_000, DEPENDS), (0, 100, UNCLEAR)])
def test_a_mark_on_seats_is_reached_when_the_games_allow(shift, games, mark):
    assert seat_marks(shift, games)[mark] >= 0.95 * TRIALS


@pytest.mark.parametrize("error", [0.3, 3])
@pytest.mark.parametrize("shift", [0, 1.49])
def test_among_many_cards_that_agree_luck_seldom_makes_one_depend_on_play(shift, error):
    rng, cards = np.random.default_rng(2), 20

    def mark():
        first, second = normal(rng.normal(4, 0.2), 0.2**2), normal(rng.normal(4 + shift, error), error**2)
        return judge(first, second, 1.5, cards)[0]

    assert sum(DEPENDS in [mark() for _ in range(cards)] for _ in range(TRIALS)) <= 0.08 * TRIALS


def test_the_same_sign_is_not_enough_and_an_unknown_figure_settles_nothing():
    assert judge(normal(6, 0.01), normal(2, 0.01), 1.5, 1) == (DEPENDS, True)
    assert judge(normal(6, 0.01), normal(5, 0.01), 1.5, 1) == (HOLDS, False)
    assert judge(normal(6, 0.01), normal(4.5, 0.01), 1.5, 1) == (UNCLEAR, True)
    assert judge(normal(6, 0.01), UNKNOWN, 1.5, 1) == (UNCLEAR, False)


def planted(bot, share, games=100_000):
    """Two-player games of which seat 1 won this share."""
    scenario = saladlab.open_source("greek-salad", bots=bot, players=2)
    tally = {name: np.array(games) for name in ("games", "finished")}
    tally |= {name: np.array(0) for name in ("shared", "tie_broken")}
    tally |= {name: games * np.ones((2, 2)) for name in ("seat_turns", "seat_standing")}
    tally["wins"] = games * np.array([[share, 1 - share]] * 2)
    return scenario, [Job((scenario.match(2),), (), games, tally=tally)]


@pytest.mark.parametrize(("share", "mark"), [(0.62, HOLDS), (0.64, UNCLEAR), (0.66, DEPENDS)])
def test_a_conclusion_holds_at_another_size_and_the_span_is_told(share, mark):
    answer = answer_seats(*planted("planner", 0.62), 0.02, [planted("casual", 0.58), planted("expert", share)])
    assert answer.seat_checks.check.tolist() == [DEPENDS, mark]
    assert answer.seat_checks.conclusion.tolist() == [HOLDS, HOLDS]
    assert answer.first_player.bot.tolist() == ["casual", "planner", "expert"]
    assert answer.first_player.advantage.tolist() == pytest.approx([0.08, 0.12, share - 0.5])
    (row,) = answer.rows["seat_conclusions"]
    assert (row["conclusion"], row["grade"], row["smallest"], row["largest"]) == (HOLDS, "uneven", 0.58, share)
    assert answer.highlights == [
        "Going first is an advantage at every skill level. "
        f"With two players, the first player wins 58 to {100 * share:.0f} games in 100."
    ]


@pytest.mark.parametrize(
    ("first", "second", "games", "conclusion", "words"),
    [
        (0.62, 0.5, 100_000, DIFFERS, "uneven for careful players and even for expert players"),
        (0.62, 0.38, 100_000, DIFFERS, "skill changes which seat is ahead"),
        (0.62, 0.52, 100_000, DIFFERS, "uneven for careful players and nearly even for expert players"),
        (0.62, 0.55, 200, UNSETTLED, "at least among careful players"),
        (0.52, 0.5, 100_000, HOLDS, "The seats are nearly even at every skill level"),
        (0.5, 0.51, 100_000, HOLDS, "The seats are even at every skill level"),
        (0.53, 0.533, 100_000, HOLDS, "Going first is a small advantage"),
        (0.4, 0.42, 100_000, HOLDS, "Going second is an advantage"),
    ],
)
def test_each_conclusion_on_seats_has_its_words(first, second, games, conclusion, words):
    answer = answer_seats(*planted("planner", first), 0.02, [planted("expert", second, games)])
    assert answer.verdicts.conclusion[0] == answer.seat_conclusions.conclusion[0] == conclusion
    assert words in answer.findings[0]


@pytest.mark.parametrize("sign", [1, -1])
@pytest.mark.parametrize(
    ("value", "error", "conclusion"), [(2, 0.5, HOLDS), (2, 2, UNSETTLED), (0, 0.2, DIFFERS), (-3, 1, DIFFERS)]
)
def test_a_cards_conclusion_is_on_its_side_of_the_average(sign, value, error, conclusion):
    assert side_conclusion(6 * sign, normal(value * sign, error**2), 1.5) == conclusion
    assert side_conclusion(6 * sign, UNKNOWN, 1.5) == UNSETTLED


def test_an_undecided_verdict_is_no_claim_but_both_sizes_are_shown():
    answer = answer_seats(*planted("planner", 0.52, 1000), 0.02, [planted("greedy", 0.9)])
    assert answer.verdicts.check[0] == ""
    assert answer.findings[0].endswith("the first player wins 52 to 90 games in 100.")
    (table,) = [table for table in shown_tables(answer) if table.layout.name == "seats"]
    assert [cell.text for cell in table.rows[0][2:6]] == ["52.0%", "48.9 to 55.1", "90.0%", "89.8 to 90.2"]


@pytest.mark.parametrize(
    ("line", "table", "main"),
    [
        ("seats", "seat_checks", "verdicts"),
        ("cards", "pool_checks", "overall"),
        ("compare --rule step=2", "change_checks", "differences"),
        ("tune --vary step=1,2", "fix_checks", "best"),
    ],
)
def test_check_with_takes_several_bots_or_a_bot_for_each_seat_or_none(cli, line, table, main):
    line += " greek-salad -p 3 -n 1500"
    both = cli.json(f"{line} --check-with Greedy --check-with casual --check-with greedy")
    one = cli.json(line, "--check-with", "greedy")
    by_seat = cli.json(line, "--check-with", "greedy,casual,greedy")
    assert {row["bot"] for row in by_seat[table]} == {"greedy, casual, greedy"}
    assert {row["bot"] for row in both[table]} == {"greedy", "casual"}
    assert [row for row in both[table] if row["bot"] == "greedy"] == one[table]
    assert both[main] == one[main]
    assert cli.json(line, "--check-with", "None") == cli.json(line)
    assert "Did you mean 'casual'?" in cli.refusal(line, "--check-with", "greedy,casul")


@pytest.mark.parametrize(("game", "batches"), [("point-salad", 2), ("greek-salad", 1)])
@pytest.mark.parametrize("games", [7, 30_000, 10**7, None])
def test_a_reports_checks_keep_to_their_budget_and_to_its_size(game, batches, games):
    scenario = saladlab.open_source(game)
    opinions = [checks.opinion_of(each, True, True) for each in second_opinions(scenario, usual_bots(scenario))]
    checking = checks.plan_checks(opinions, dict.fromkeys(range(2, 7), games) if games else {}, 0.02)
    jobs = [job for opinion in opinions for job in opinion.jobs]
    assert len(jobs) == 2 * 5 * batches
    assert all(0 < job.games <= job.most_games <= (games or 10**5) for job in jobs)
    growth = max((games or 0) / checks.USUAL_GAMES, 1)
    assert checking.most_work / growth <= checks.SEATS_MICROSECONDS + checks.CARDS_MICROSECONDS + 1


@pytest.mark.slow
def test_a_default_report_settles_its_seats_and_named_cards_within_a_total_that_never_grows(totals):
    report = saladlab.write_report("greek-salad", players="2,4", sections="seats,cards")
    seats, cards = report.answers
    assert set(seats.seat_conclusions.conclusion) == {HOLDS}
    assert (seats.first_player.high - seats.first_player.low).max() <= 0.05
    assert seats.first_player.set_index(["bot", "players"]).games["expert"].is_monotonic_decreasing
    named = [*cards.numbers.checks.best, *cards.numbers.checks.worst]
    assert named and all(len(each.sizes) == 3 and each.conclusion != UNSETTLED for each in named)
    assert totals[1] == pytest.approx(max(totals))


@pytest.mark.parametrize(
    ("bots", "ladder"),
    [
        ("planner", ["casual", "planner", "expert"]),
        ("expert", ["casual", "planner", "expert"]),
        ("expert,greedy", ["casual", "planner", "expert", "expert, greedy"]),
    ],
)
def test_a_report_shows_the_whole_ladder_whatever_its_own_bots(bots, ladder):
    report = saladlab.write_report("greek-salad", bots=bots, players=2, games=40)
    rows = report.answers[0].first_player
    assert (rows.bot.tolist(), set(rows.games)) == (ladder, {40})
    expert = saladlab.seats("greek-salad", bots="expert", players=2, games=40)
    assert rows.set_index("bot").win_share["expert"] == expert.seats.win_share[0]
    assert [plot.name for plot in report.answers[0].plots()] == ["seats", "first-player"]


def test_a_report_without_checks_seats_no_other_bot_and_is_another_result(cli, monkeypatch):
    seated, seat = set(), Seating.__init__

    def watching(self, config, bots, stop):
        seated.update(bot.name for bot in bots)
        seat(self, config, bots, stop)

    monkeypatch.setattr(Seating, "__init__", watching)
    monkeypatch.setattr(favourites, "MOST_GAMES", 0)  # the expert judges these games at halfway, though it plays none
    assert "first_player" not in cli.json("report greek-salad -p 2 -n 20 --check-with none --out out")
    assert seated == {"planner"}
    assert "--check-with none" in re.search("<pre>(.+)</pre>", Path("out/index.html").read_text(encoding="utf-8"))[1]
    assert "different results" in cli.refusal("report greek-salad -p 2 -n 20 --out out")


def test_a_run_of_a_changed_bot_is_still_checked_unless_the_rules_changed_too(cli, monkeypatch):
    cli("simulate greek-salad -p 2 -n 20 --out run")
    refit_planner(monkeypatch)
    line = "report run --check-with greedy --json"
    assert [row["bot"] for row in json.loads(cli(line).stdout)["first_player"]] == ["greedy", "planner"]
    monkeypatch.setattr(type(saladlab.load("run").scenario.game), "revision", -1)
    assert "The check with greedy is left out: the code of the rules has changed" in cli(line).stderr


def test_a_run_whose_model_is_gone_is_checked_with_the_bots_at_hand(cli):
    playing = saladlab.open_source("greek-salad", bots="random")
    gone = replace(playing.bots[0], name="expert:model=gone.npz")
    saladlab.simulate(replace(playing, bots=(gone,)), players=2, games=5, out="run")
    assert {row["bot"] for row in cli.json("report run")["seat_checks"]} == {"expert", "casual", "planner"}


def test_a_report_says_that_a_rule_file_without_leave_to_run_kept_the_checks_out(cli):
    write("rule.py", "def game_over(game):\n    return game.turn > 9\n")
    cli("simulate greek-salad -p 2 -n 20 --bots random --rule-file rule.py --out run")
    result = cli("report run --json")
    assert "first_player" not in json.loads(result.stdout)
    assert all(f"The check with {bot} is left out" in result.stderr for bot in ("expert", "casual"))
