"""Default answers can be read aloud, and keep the rest for those who ask."""

from dataclasses import replace
from pathlib import Path

import pytest
from plain_language import assert_plain, assert_well_made, faults_in
from support import AWKWARD, ROOT

import saladlab
from saladlab.analysis.wording import speech
from saladlab.analysis.wording.summary import Point, Priority, Summary, joined
from saladlab.analysis.wording.table_rules import played_lines, rules_read_out
from saladlab.cli import running
from saladlab.report.display import summaries

SCENARIOS = ROOT / "scenarios"
# A line for each command that has a summary, in alphabetical order. SCENARIOS stands for that folder.
COMMANDS = [
    "cards greek-salad -p 2,4 -n 2000",
    "cards point-salad -p 2,6 -n 3000",
    "deck check point-salad --deck SCENARIOS/fruit-bowl.csv --explain",
    "fix greek-salad -p 2,3 -n 2000 --only equal_turns,hand_size --check-with none",
    "tune greek-salad --cards -p 2 -n 2000 --edits 1",
    "tune greek-salad --vary hand_size=5..7 -p 2 -n 2000",
]


@pytest.mark.parametrize("line", COMMANDS)
def test_a_default_answer_keeps_the_rules(cli, monkeypatch, line):
    answers, real = [], running.print_answer
    monkeypatch.setattr(running, "print_answer", lambda answer, *how: (answers.append(answer), real(answer, *how)))
    monkeypatch.setattr("saladlab.report.page.page_pictures", lambda *_: ([], {}))
    printed = cli("", *(word.replace("SCENARIOS", str(SCENARIOS)) for word in line.split())).stdout
    (answer,) = answers
    parts = answer.parts or [answer]
    assert all(part.has_summary for part in parts)
    assert printed.startswith(answer.scenario.game.title)
    assert_plain(printed)
    for summary in summaries(parts):
        assert_well_made(summary, is_report=bool(answer.parts))
    for plot in (plot for part in parts for plot in part.plots() if not plot.folded_under):
        assert_plain(plot.finding)


@pytest.mark.parametrize(
    "text",
    [
        "word " * 31,
        "Seats win 1, 2, 3, 4 and 5 games.",
        "The gap is 2 pp.",
        "It is too close to call.",
        "The best card is “2/A”.",
    ],
)
def test_the_check_finds_each_kind_of_fault(text):
    assert len(faults_in(text)) == 1


def test_the_check_passes_over_quotations_commands_and_paths():
    assert (
        faults_in("It is “1 2 3 4 5 pattern”. It wins 1,000.5 games.\nTry: saladlab x 1 2 3 4 5\nPage: pp/a.html") == []
    )


def test_figures_are_said_as_at_the_table():
    shares = [[0.62, 0.657], 0.01, 0.001, 0, 0.999]
    said = ["62 to 66 games", "1 game", "under 1 game", "0 games", "over 99 games"]
    assert list(map(speech.in_100, shares)) == [f"{games} in 100" for games in said]
    assert (speech.table_sizes([5, 6]), speech.seat_name(4, 4)) == ("five or six players", "the last player")
    assert speech.played_by(["planner", "expert, casual"]) == "Played by casual, careful and expert bots."
    assert speech.played_by(["mine.py:Mine"]) == "Played by bots: mine.py:Mine."
    assert speech.sure_within([0.004, 0.012, float("nan")]) == "Win rates are right to within 2 games in 100."


def test_the_game_and_its_rules_are_spelled_out():
    base = saladlab.open_source("point-salad")
    assert played_lines(base, [2, 3, 4], []) == [
        "Point Salad with 2 to 4 players, without the printed rules' flip and tie-break."
    ]
    assert played_lines(base.changed(preset="printed", rules="take=3"), [2], ["planner"]) == [
        "Point Salad with 2 players, by the printed rules. Played by careful bots.",
        "House rule: “when you take from the market, take 3 vegetables”.",
    ]
    only_two = replace(base, rules_by_players={2: {"seat_bonus": (0, 2)}})
    assert rules_read_out(base, only_two) == ["“give the last player 2 bonus points” with two players"]
    race = base.changed(rule_files=SCENARIOS / "carrot_race_rule.py", rules="goal=7")
    assert rules_read_out(base, race)[0].startswith("“once someone has 7 carrots, the lap")
    assert "stand-in deck" in played_lines(saladlab.open_source("greek-salad"), [2], [])[0]


def test_a_broken_rule_leads_and_then_changed_cards():
    usual = Summary(points=[Point("Usual."), Point("Aside.", priority=Priority.ASIDE)], next_step="Rest.")
    cards = Summary(points=[Point("Cards.", priority=Priority.CHANGED_CARDS)])
    broken = Summary(points=[Point("Broken.", priority=Priority.BROKEN_RULE)], next_step="Mend it.")
    whole = joined([usual, cards, broken])
    assert ([point.claim for point in whole.points], whole.next_step) == (["Broken.", "Cards.", "Usual."], "Mend it.")


def test_a_title_and_a_note_stay_text(cli):
    printed = cli("length greek-salad -p 2 -n 50 --brief --out out --title", AWKWARD[0], "--note", AWKWARD[3]).stdout
    assert printed.startswith(f"{AWKWARD[0]}\n[red]x[/red] \ufffd[31m\n")
    for name in ("index.html", "brief.html", "summary.md"):
        text = Path("out", name).read_text(encoding="utf-8")
        assert ("&lt;script&gt;alert(1)" in text, "\ufffd" in text, "<script>alert" in text) == (True, True, False)
    assert "room for 150" in cli.refusal("length greek-salad --out other --title", "x" * 151)
    assert not Path("other").exists()
