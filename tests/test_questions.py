"""What any question gets from its one declaration, and what any answer can do."""

import re
import runpy
import sys
from dataclasses import replace
from pathlib import Path

import pytest
from plain_language import assert_plain
from support import DATA, ROOT, run, write

import saladlab
from saladlab.cli import main
from saladlab.cli.questions import question_command

FEW = {"players": 2, "games": 50}
WITHOUT_GAMES = {
    "rules": lambda: saladlab.rules("point-salad"),
    "deck": lambda: saladlab.check_deck("greek-salad"),
    "card_scores": lambda: saladlab.score(ROOT / "scenarios" / "example-position.jsonl"),
    "story": lambda: saladlab.replay("greek-salad", players=2),
    "results": lambda: saladlab.check_records(DATA / "recorded-games.jsonl", only=1),
}


def test_the_documented_module_is_a_whole_question(cli, monkeypatch):
    section = (ROOT / "docs" / "architecture.md").read_text(encoding="utf-8").partition("## Add a question")[2]
    module = write("tempo.py", re.search(r"```python\n(.*?)```", section, re.DOTALL)[1])
    monkeypatch.setitem(vars(saladlab), "tempo", runpy.run_path(str(module))["tempo"])
    monkeypatch.setitem(main.commands, "tempo", question_command("tempo", "Who gets more turns?"))
    turns = saladlab.simulate("greek-salad", **FEW).seats.groupby("seat").turns.mean()
    finding = f"The first player gets {100 * (turns[1] - turns[2]):.0f} turns more in 100 games"

    answer = saladlab.tempo("greek-salad", **FEW)
    assert answer.edges.extra_turns[0] == pytest.approx(turns[1] - turns[2])
    assert answer.findings == [f"2 players: {turns[1] - turns[2]:.2f} more turns a game."]
    assert [(name, chart.finding) for name, chart in saladlab.charts.charts_for(answer)] == [("tempo", finding)]
    assert cli.json("tempo greek-salad -p 2 -n 50") == answer.rows

    assert_plain(cli("tempo greek-salad -p 2 -n 50").stdout)
    assert "Extra turns" not in cli("tempo greek-salad -p 2 -n 50").stdout
    printed = cli("tempo greek-salad -p 2 -n 50 --out out --details").stdout
    page = Path("out/index.html").read_text(encoding="utf-8")
    for text in (printed, page):
        assert all(words in text for words in (finding, "First seat against last", "Extra turns", "stand-in"))
    assert "<h1>Greek Salad: Who gets more turns?</h1>" in page
    assert "saladlab tempo greek-salad -p 2 -n 50 --seed 1" in page
    assert finding in Path("out/charts/tempo.svg").read_text(encoding="utf-8")
    assert Path("out/tables/edges.csv").read_text(encoding="utf-8").startswith("players,extra_turns,extra_turns_low")


@pytest.mark.parametrize("table", WITHOUT_GAMES)
def test_an_answer_without_simulated_games_can_be_saved(table):
    answer = WITHOUT_GAMES[table]()
    page = saladlab.save(answer, "out").read_text(encoding="utf-8")
    assert f"{answer.title}</h1>" in page
    assert f'id="{answer.question}-{table}"' in page
    assert Path(f"out/tables/{table}.csv").exists()


def test_an_answer_put_together_by_hand_can_be_saved():
    answer = saladlab.Answer("mine", saladlab.open_source("point-salad"), {"tastes": [{"liked": "leeks"}]}, ["Yum."])
    assert "<td>leeks</td>" in saladlab.save(answer, "out").read_text(encoding="utf-8")


def test_an_answer_lists_its_tables_and_keeps_its_typed_numbers():
    answer = saladlab.seats("greek-salad", **FEW)
    assert {"seats", "verdicts", "findings"} <= set(dir(answer))
    assert answer.numbers.verdicts[0].gap.high == answer.verdicts.gap_high[0]


def test_answers_compare_by_their_content():
    unknown = {"rules": "max_turns=2", **FEW}  # no game finishes, so shares are NaN
    answer = saladlab.seats("greek-salad", **unknown)
    assert answer.seats.win_share.isna().all()
    assert answer == saladlab.seats("greek-salad", **unknown)
    assert answer != saladlab.seats("greek-salad", **FEW)
    assert answer != replace(answer, rows={"seats": answer.rows["seats"]})
    assert answer != "seats"


def test_asking_for_a_table_by_name_does_not_import_pandas():
    code = "import saladlab, sys; a = saladlab.rules('point-salad'); print('rules' in a, 'x' in a, a.get('x'))"
    code += "; print('pandas' in sys.modules)"
    assert run(sys.executable, "-c", code).stdout.split() == ["True", "False", "None", "False"]


@pytest.mark.parametrize(
    ("vary", "column", "values"),
    [
        ({"players": [2, 4]}, "players", [2, 4]),
        ({"players": (3,)}, "players", [3]),
        ({"players": range(2, 7, 2)}, "players", [2, 4, 6]),
        ({"players": 2, "bots": ["random", "greedy"]}, "bots", ["random", "greedy"]),
        ({"bots": [["random", "greedy"]]}, "bots", ["random,greedy"]),
        ({"players": 2, "step": [1, 2]}, "step", [1, 2]),
    ],
)
def test_any_axis_takes_a_list(vary, column, values):
    assert saladlab.sweep("greek-salad", vary, games=10).sweep[column].tolist() == values


def test_a_chart_of_the_wrong_answer_is_refused():
    with pytest.raises(saladlab.InputError, match="not drawn from a `rules` answer"):
        saladlab.charts.seats_chart(saladlab.rules("point-salad"))


def test_one_turn_each_is_a_lap_even_in_a_game_of_several_rounds(cli):
    for question in ("length", "drama"):
        cli(f"{question} point-salad -p 2 -n 50 --rule rounds=3 --out {question}")
        page, chart = (Path(question, name).read_text("utf-8") for name in ("index.html", f"charts/{question}.svg"))
        words = re.sub(
            r"<(style|script)\b.*?</\1>|<[^>]*>|rounds=3|play 3 rounds", " ", page + chart, flags=re.DOTALL
        ).lower()
        assert re.search(r"\blaps?\b", words)
        assert not re.search(r"\brounds?\b", words)
