"""Helpers that several test files share."""

import csv
import json
import math
import os
import signal
import subprocess
import sys
import time
from dataclasses import replace
from pathlib import Path

import pandas as pd

import saladlab
from saladlab.bots.evaluator import FittedEvaluator
from saladlab.bots.runner import MatchRunner
from saladlab.engine.game import TABLES
from saladlab.games import GAMES, get_game
from saladlab.runs import tasks
from saladlab.runs.derived import derived_columns

ROOT = Path(__file__).parents[1]
DATA = ROOT / "tests" / "data"
BOTH_GAMES = list(GAMES)
COMMAND = [sys.executable, "-m", "saladlab"]
WINDOWS = sys.platform == "win32"
CTRL_C_IN_CONSOLE = """
import ctypes, sys
system = ctypes.windll.kernel32
system.FreeConsole()
assert system.AttachConsole(int(sys.argv[1]))
system.SetConsoleCtrlHandler(None, True)
assert system.GenerateConsoleCtrlEvent(0, 0)
"""
AWKWARD = [
    "<script>alert(1)</script>",
    "=HYPERLINK(1)",
    r"$\frac{1$ and $2",
    "[red]x[/red] \x1b[31m",
    "*a* | ![b](c)",
    "白菜とトマトのサラダ",
    "a very long name indeed " * 8 + "end",
]


def match_of(game, players, bots="random", deck=None, **rules):
    scenario = saladlab.open_source(game, bots=bots, rules=rules)
    return replace(scenario, deck=deck or scenario.deck).match(players)


def dealt(match, game=1):
    table = MatchRunner(match)
    table.begin(game)
    return table


def played(game, players, games=200, bots="random", **rules):
    return saladlab.simulate(game, players=players, games=games, bots=bots, rules=rules)


def refit_planner(monkeypatch):
    """As an upgrade might: the planner gets other weights, and plays other games."""
    fitted = FittedEvaluator.weights

    def refitted(*arguments):
        return {feature: -weight for feature, weight in fitted(*arguments).items()}

    monkeypatch.setattr(FittedEvaluator, "weights", refitted)


class PowerCut:
    """Counts the chunks that are played, and fails any past `limit`."""

    def __init__(self, monkeypatch):
        self.chunks, self.limit, self.real = [], math.inf, tasks.play_chunk
        monkeypatch.setattr(tasks, "play_chunk", self.play_chunk)

    def play_chunk(self, *arguments):
        if len(self.chunks) >= self.limit:
            raise OSError("the power went")
        self.chunks.append(arguments)
        return self.real(*arguments)


def assert_same_tables(one, other, tables=TABLES):
    for name in tables:
        left, right = one.table(name), other.table(name)
        if not left.equals(right):  # pandas explains a difference well, but is slow on categoricals
            pd.testing.assert_frame_equal(left, right, check_exact=True)


def stored_columns(run, name):
    """A table without the columns that are added on loading."""
    derived = [column.name for column in derived_columns(get_game(run.manifest.game)) if column.table == name]
    return run.table(name).drop(columns=derived)


def write(name, text, encoding="utf-8"):
    path = Path(name)
    path.parent.mkdir(parents=True, exist_ok=True)
    path.write_bytes(text.encode(encoding))
    return path


def write_awkward_scenario(named=False):
    with Path("deck.csv").open("w", encoding="utf-8", newline="") as file:
        rows = [[name, name, "лук", f"{points}/лук", 10] for points, name in enumerate(AWKWARD, -2)]
        headings = ["id", "name", "vegetable", "condition", "count"]
        csv.writer(file).writerows([headings, *rows] if named else [row[:1] + row[2:] for row in [headings, *rows]])
    variants = "".join(f"[variants.'{name}']\ntake = 1\n" for name in AWKWARD if "\x1b" not in name)
    return write("odd.toml", f"name = '<b>Odd</b> $x$'\ngame = 'point-salad'\ndeck = 'deck.csv'\n{variants}")


def files_in(folder="."):
    return {path: path.read_bytes() for path in Path(folder).rglob("*") if path.is_file()}


def edit_manifest(without=(), **changes):
    path = Path("run/manifest.json")
    fields = json.loads(path.read_text()) | changes
    path.write_text(json.dumps({name: value for name, value in fields.items() if name not in without}))


def run(*command, cwd=None, **variables):
    """A program that must succeed, with these environment variables added."""
    words, environment = list(map(str, command)), os.environ | variables
    result = subprocess.run(words, cwd=cwd, env=environment, capture_output=True, text=True, check=False)
    assert result.returncode == 0, result.stdout + result.stderr
    return result


def start(line, **options):
    """The command in a process of its own."""
    pipes = {"stdout": subprocess.PIPE, "stderr": subprocess.PIPE, "text": True}
    own_console = subprocess.CREATE_NO_WINDOW if WINDOWS else 0
    return subprocess.Popen([*COMMAND, *line.split()], creationflags=own_console, **pipes, **options)


def press_ctrl_c(process):
    """To a process from `start`. Windows sends it to a whole console, and only from within."""
    if WINDOWS:
        run(sys.executable, "-c", CTRL_C_IN_CONSOLE, process.pid)
    else:
        process.send_signal(signal.SIGINT)


def wait_until(condition, process=None):
    give_up = time.monotonic() + 600
    while not condition():
        assert process is None or process.poll() is None, process.communicate()
        assert time.monotonic() < give_up
        time.sleep(0.01)
