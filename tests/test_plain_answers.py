"""Default answers can be read aloud, and keep the rest for those who ask."""

import io
import re
from dataclasses import replace
from pathlib import Path

import pytest
from plain_language import assert_plain, assert_well_made, faults_in
from rich.console import Console
from support import AWKWARD, ROOT, write

import saladlab
from saladlab.analysis.wording import speech
from saladlab.analysis.wording.summary import Point, Priority, Summary, joined
from saladlab.analysis.wording.table_rules import game_in_words, played_lines, rules_read_out
from saladlab.bots.registry import evaluators
from saladlab.cli import main, running
from saladlab.games import GAMES, get_game
from saladlab.report import terminal
from saladlab.report.display import ShownCell, ShownTable, summaries

SCENARIOS = ROOT / "scenarios"
# A line for each command that has a summary, in alphabetical order. SCENARIOS stands for that folder.
COMMANDS = [
    "advise SCENARIOS/../tests/data/misadvised.toml --effort 0.05",
    "cards greek-salad -p 2,4 -n 2000",
    "cards point-salad -p 2,6 -n 3000",
    "compare greek-salad --rule max_turns=2 -p 2 -n 100",
    "compare greek-salad --rule step=2 -n 300 --check-with casual",
    "compare point-salad:printed --rule seat_bonus=0,3 -n 2000",
    "compare SCENARIOS/fairer-starts.toml -n 300",
    "compare SCENARIOS/stalling-rules.toml -n 100",
    "deck check point-salad --deck SCENARIOS/fruit-bowl.csv --explain",
    "deck print point-salad --card tomato-01=2/onion --rule take=3",
    "deck print greek-salad",
    "drama greek-salad --rule max_turns=2 -p 2 -n 20",
    "drama greek-salad -p 2,4 -n 100",
    "exploit greek-salad -p 2,4 --effort 0.01",
    "fix greek-salad -p 2 -n 2000 --goal idle=..0.8x --only play_after_draw,draw_count --check-with none",
    "fix greek-salad -p 2,3 -n 2000 --only equal_turns,hand_size --check-with none",
    "handicap greek-salad --bots planner,random -p 2,4 -n 2000",
    "handicap point-salad --record 6-3-1 -n 600",
    "length greek-salad --rule max_turns=2 -p 2 -n 20",
    "length greek-salad -n 200 --seconds-per-turn 8",
    "playtests SCENARIOS/example-plays.csv --against point-salad -n 200",
    "replay greek-salad -p 2",
    "replay SCENARIOS/../tests/data/recorded-games.jsonl",
    "report greek-salad -p 2,4 -n 200 --check-with casual --sections seats,length,scores,drama",
    "report SCENARIOS/fairer-starts.toml -n 100 --check-with none --sections compare,seats,length",
    "review greek-salad -p 2 --effort 0.1",
    "rules point-salad",
    "score SCENARIOS/example-position.jsonl",
    "seats greek-salad --rule max_turns=2 -p 2 -n 20",
    "seats greek-salad -p 2-8 -n 2000 --check-with casual --check-with random",
    "simulate greek-salad -p 2,3 -n 20",
    "skill greek-salad --bots random,casual,planner -p 2,6 -n 2000",
    "skill greek-salad --bots random,planner --rule max_turns=2 -p 2 -n 20",
    "strategy greek-salad -p 2 -n 3000",
    "sweep greek-salad --vary hand_size=4..7 -p 2,3 -n 500",
    "sweep greek-salad --vary step=0,1 --vary draw --metric idle -p 2 -n 200",
    "tournament greek-salad --bots casual,planner,random -p 2,3 -n 2000",
    "tournament greek-salad --bots planner,random --rule max_turns=2 -p 2 -n 20",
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
    if answer.transcript:  # a game or a position is shown first, and is not prose
        printed = printed[printed.index(f"\n{answer.scenario.game.title}") + 1 :]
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


def test_added_cards_are_named_at_the_top_and_counted_in_a_comparison():
    taverna = SCENARIOS / "taverna.csv"
    scenario = saladlab.open_source("greek-salad", add_cards=taverna)
    assert game_in_words(scenario) == "Greek Salad, using a stand-in deck with the cards of “taverna.csv”"
    answer = saladlab.compare("greek-salad", add_cards=taverna, players=2, games=200, check_with="none")
    assert answer.in_short().tested == ["That game is held against the same game with six cards added."]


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
    assert rules_read_out(base, race)[0].startswith("“once someone has 7 carrots, play out the lap")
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


def said(answer):
    return " ".join(sentence for point in answer.in_short().points for sentence in point.sentences)


@pytest.mark.parametrize(
    ("rules", "claim", "command"),
    [
        ("hand_size=3,9", "Going first is a big advantage.", "fix"),
        ("hand_size=9,3", "Going second is a big advantage.", "fix"),
        ("hand_size=5,5,5,14", "Going last is a big handicap.", "fix"),
        (["hand_size=6,6", "rounds=2"], "The seats are even.", ""),
    ],
)
def test_the_seats_answer_names_what_was_planted(rules, claim, command):
    answer = saladlab.seats("greek-salad", rules=rules, games=8000)
    summary = answer.in_short()
    assert summary.points[0].claim == claim
    assert summary.next_command.partition(" greek-salad")[0].removeprefix("saladlab ") == command
    shares = answer.seats.win_share
    spoken_of = {"first": shares[0], "second": shares[1], "last": shares.iloc[-1], "seats": shares}[claim.split()[1]]
    assert f"wins {speech.in_100(spoken_of)}" in said(answer)


def test_details_add_every_finding_and_table_and_write_nothing(cli):
    line = "seats greek-salad -p 2 -n 200"
    short, full = cli(line).stdout, cli(f"{line} --details").stdout
    answer = saladlab.seats("greek-salad", players=2, games=200)
    assert full.startswith(short)
    for text in (*answer.findings, answer.basis, "95% range"):
        assert (text in short, text in full) == (False, True)
    assert not Path("reports").exists()
    folded, unfolded = (saladlab.save(answer, f"out{how}", details=how).read_text("utf-8") for how in (False, True))
    assert ("<details open" in folded, "<details>" in unfolded) == (False, False)


def test_a_preset_in_the_source_is_the_baseline(cli):
    answer = saladlab.compare("point-salad:printed", rules="take=3", players=2, games=20)
    assert [each.rule_values()["flip"] for each in (answer.scenario, *answer.others)] == ["once", "once"]
    assert repr(answer).splitlines()[:2] == [
        "Point Salad with 2 players, by the printed rules. Played by careful bots.",
        "That game is held against the same game with this rule: “when you take from the market, take 3 vegetables”.",
    ]
    assert answer.command.startswith("saladlab compare point-salad:printed ")
    assert saladlab.compare("point-salad", "point-salad:printed", players=2, games=20).others[0].preset == "printed"
    assert "Did you mean 'printed'" in cli.refusal("seats point-salad:printd")
    assert 'preset = "printed"' in cli("advise point-salad:printed --template").stdout


def test_a_report_of_two_sources_gives_one_count_of_games(cli, monkeypatch):
    monkeypatch.setattr("saladlab.report.page.page_pictures", lambda *_: ([], {}))
    monkeypatch.setattr("saladlab.report.brief.brief_pictures", lambda *_: [])
    write("a.toml", "game = 'greek-salad'\nplayers = 2\n")
    write("b.toml", "game = 'greek-salad'\n[rules]\nstep = 2\n")
    printed = cli("report a.toml b.toml --check-with none --sections compare,seats,length --brief --out out").stdout
    brief = Path("out/brief.html").read_text(encoding="utf-8")
    in_terminal, on_brief = (re.findall(r"[\d,]{5,} games", text) for text in (printed, brief))
    assert (len(in_terminal), on_brief) == (1, in_terminal)


@pytest.mark.parametrize("width", [60, 80, 120])
def test_a_table_breaks_no_word(width):
    headings = ["Move", "Win chance", "95% range", "Behind the best", "Finding", "Reason"]
    row = ["take cabbage and tomato from 1b and 2a", "8%", "10.5 to 12.5", "1", "indistinguishable", "so " * 40 + "on"]
    numeric = [False, True, True, True, False, False]
    console = Console(file=io.StringIO(), width=width)
    console.print(terminal._table(ShownTable(None, headings, numeric, [list(map(ShownCell, row))]), width))
    table, _, hidden = console.file.getvalue().partition("Widen the window to see:")
    assert set(table.replace("─", "").split()) <= set(" ".join(headings + row).split())
    assert ("Reason" in table, bool(hidden)) == (True, width < 120)


def test_help_groups_every_command_by_task_and_lists_every_bot(cli):
    shown = cli("--help").stdout.partition("See how a game plays:")[2]
    assert sorted(re.findall(r"^  (\w+)  ", shown, re.MULTILINE)) == sorted(main.commands)
    assert "More:" not in shown
    listed = re.search(r"or a list: (.*?) or FILE", " ".join(cli("seats --help").stdout.split()))[1]
    assert all(
        [name.removesuffix(":N") for name in listed.split(", ")] == list(evaluators(get_game(game))) for game in GAMES
    )


def test_legal_moves_counts_the_takes_and_each_card_that_could_be_flipped():
    turns = saladlab.simulate("point-salad:printed", players=2, games=30, bots="random").turns
    opening = turns[turns.turn == 1]
    assert set(opening.action) == {"point", "vegetables"}
    assert opening.legal_moves.tolist() == (3 + 15 + (opening.action == "point")).tolist()
