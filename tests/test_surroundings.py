"""The command among odd file names, shells and streams, and in folders that people have edited."""

import json
import os
import shlex
import subprocess
import sys
from pathlib import Path

import pytest
from support import COMMAND, WINDOWS, files_in, run, write

import saladlab
from saladlab.cli.streams import with_wildcards_expanded
from saladlab.errors import InputError
from saladlab.paths import command_line
from saladlab.report.folder import ResultFolder

SEATS = "seats greek-salad -p 2 -n 5 --bots random"
TALKER = """
import sys
print("loading")
class Talker:
    def choose(self, view, moves, rng):
        sys.stdout.write("thinking")
        return moves[0]
"""
DIARIST = """
class Diarist:
    diary = open("diary.txt", "w")
    def choose(self, view, moves, rng):
        self.diary.write("moved")
        return moves[0]
"""


@pytest.mark.parametrize(
    ("line", "name"),
    [(SEATS, "summary.md"), ("tune greek-salad -p 2 -n 50 --bots random --vary hand_size", "tuned.toml")],
)
def test_an_edited_result_survives_the_same_command(cli, line, name):
    cli(f"{line} --out out")
    write(f"out/{name}", "# mine")
    before = files_in()
    assert f"your edits to {name}" in cli.refusal(f"{line} --out out")
    assert files_in() == before
    cli(f"{line} --out out --force")
    assert Path("out", name).read_text(encoding="utf-8") != "# mine"


def test_a_file_made_while_games_are_played_is_not_overwritten():
    answer = saladlab.seats("greek-salad", players=2, games=5, bots="random")
    with ResultFolder("out", "question") as folder, pytest.raises(InputError, match="your edits to summary.md"):
        write("out/summary.md", "mine")
        folder.write([answer], answer.command)
    assert Path("out/summary.md").read_text() == "mine"


def test_a_late_error_keeps_a_studys_finished_work():
    with pytest.raises(InputError), ResultFolder("out", "question") as folder:
        finished = write(folder.work / "finished.npz", "games")
        raise InputError("a bot failed")
    with ResultFolder("out", "question"):
        assert finished.read_text() == "games"


@pytest.mark.parametrize("name", ["~$deck.xlsx", "~nobody-here/deck.csv", "#x", "#", "~#"])
def test_a_missing_file_with_an_odd_name(cli, name):
    assert "no such file" in cli.refusal(f"{SEATS} --deck {name}")
    assert "cannot read the bot file" in cli.refusal(f"{SEATS} --bots {name}.py:Mine")
    assert "no such file" in cli.refusal(f"{SEATS} --rule-file {name}.py")
    assert "Error" in cli.refusal(f"seats {name}")


def test_a_tilde_that_names_no_home_is_a_letter(cli, monkeypatch):
    monkeypatch.setenv("USERPROFILE" if WINDOWS else "HOME", str(Path("home").resolve()))
    for out in ("~results", "~/results"):
        cli(f"simulate greek-salad -p 2 -n 5 --bots random --out {out}")
    assert saladlab.load("~results").sizes == saladlab.load("home/results").sizes == {2: 5}
    cli("seats ~results --out ~page")
    assert Path("~page/index.html").exists()


def test_wildcards_are_expanded_for_windows_and_other_words_stay_as_typed():
    for name in ("b.toml", "a.toml", "1"):
        write(name, "")
    prose = ["~5 minutes", "100%% or $$", "$PATH", "Is it fair?", "[1]", "*.csv"]
    assert with_wildcards_expanded(["*.toml", *prose]) == ["a.toml", "b.toml", *prose]


def test_a_tilde_in_a_word_reaches_the_command():
    run(*COMMAND, "deck", "export", "greek-salad", "--out", "~5 decks.csv")
    assert Path("~5 decks.csv").exists()


@pytest.mark.skipif(WINDOWS, reason="file names there are not bytes")
def test_file_names_that_are_not_utf_8(cli):
    name = os.fsdecode("jalapeño".encode("latin-1"))
    write(f"{name}/{name}.csv", cli("deck export greek-salad").stdout)
    write(f"{name}/{name}.toml", 'game = "greek-salad"\nplayers = 2\ngames = 3\n')
    write(f"{name}/{name}.py", TALKER)
    source = f"{name}/{name}.toml --deck {name}/{name}.csv --bots {name}/{name}.py:Talker"
    cli(f"simulate {source} --out {name}/run")
    assert cli.json(f"seats {name}/run -n 4")["verdicts"][0]["games"] == 4
    cli(f"tune {source} --vary hand_size=3..4 --out {name}/tuned")
    assert "jalape" in Path(name, "tuned/tuned.toml").read_text(encoding="utf-8")


@pytest.mark.parametrize("line", ["seats greek-salad -n 2", "simulate greek-salad -n 2", "replay greek-salad"])
def test_a_bots_prints_stay_out_of_the_json(cli, line):
    write("talker.py", f"{TALKER}\nCOMMAND = {line!r}\n")
    result = cli(f"{line} -p 2 --bots talker.py:Talker --json")
    assert json.loads(result.stdout)
    assert "loading" in result.stderr
    assert "thinking" in result.stderr


@pytest.mark.slow
def test_a_file_that_a_bot_leaves_open_is_written_as_the_command_ends():
    write("diarist.py", DIARIST)
    run(*COMMAND, *SEATS.split(), "--bots", "diarist.py:Diarist")
    assert Path("diary.txt").read_text().startswith("moved")


@pytest.mark.slow
@pytest.mark.skipif(WINDOWS, reason="needs sh")
def test_closed_streams_and_a_notebooks_backend_do_no_harm():
    closed = f"{shlex.join(COMMAND)} {SEATS} --out out <&- >&- 2>&-"
    run("sh", "-c", closed, MPLBACKEND="module://matplotlib_inline.backend_inline")
    assert Path("out/charts").is_dir()


def test_the_printed_command_suits_every_shell():
    answer = saladlab.seats("point-salad", players=2, games=5, bots="random", cards={"onion-01": "flat = 9"})
    assert '--card "onion-01=flat = 9"' in answer.command
    words = ["a b", "it's", "$HOME", 'say "hi"', "back\\slash", "`id`", "a&b", "*", "~", "", "C:\\My decks\\"]
    write("show.py", "import json, sys; print(json.dumps(sys.argv[1:]))")
    line = command_line([sys.executable, "show.py", *words])
    # On Windows the program splits its own command line.
    assert json.loads(subprocess.run(line, shell=not WINDOWS, capture_output=True).stdout) == words
    for_cmd = command_line(["C:\\My decks\\", "~$deck.xlsx", 'a "b"', "a&b"], windows=True)
    assert for_cmd == '"C:\\My decks\\\\" "~$deck.xlsx" "a ""b""" "a&b"'
