import subprocess
import sys
from pathlib import Path

import pytest
from numba.core import event
from support import match_of, run, write

from saladlab.runs import precompile
from saladlab.runs.precompile import Precompiler

UNGUARDED_SCRIPT = """
import saladlab
from saladlab.runs import precompile

precompile.usable_cores = lambda: 2
with open("starts", "a") as starts:
    starts.write("once")
print(saladlab.seats("greek-salad", players=2, games=5, bots="greedy").findings)
"""


@pytest.fixture
def commands(monkeypatch):
    """The work given to each worker, which only sleeps, on a machine of three cores."""
    given, start = [], subprocess.Popen

    def sleeper(command, **options):
        given.append(command[command.index(precompile.WORKER) + 1 :])
        return start([sys.executable, "-c", "import time; time.sleep(600)"], **options)

    monkeypatch.setattr(precompile, "usable_cores", lambda: 3)
    monkeypatch.setattr(subprocess, "Popen", sleeper)
    return given


def begin_compiling(precompiler):
    precompiler.expect(match_of("point-salad", 2, bots) for bots in ("planner", "casual", "greedy,ismcts:5"))
    with event.trigger_event("numba:compile"):
        pass


@pytest.mark.parametrize(
    ("jobs", "shares"),
    [
        (1, []),
        (2, [["ismcts", "greedy", "random"]]),
        (None, [["ismcts", "random"], ["greedy"]]),
        (50, [["ismcts", "random"], ["greedy"]]),
    ],
)
def test_spare_cores_share_what_is_needed_later_and_each_piece_goes_out_once(commands, jobs, shares):
    with Precompiler(jobs) as precompiler:
        begin_compiling(precompiler)
        begin_compiling(precompiler)
    assert [names[1::2] for names in commands] == shares


def test_nothing_starts_unless_this_process_compiles(commands):
    with Precompiler(None) as precompiler:
        precompiler.expect([match_of("point-salad", 2, "planner")])
    assert not commands


def test_nothing_starts_without_a_cache_to_fill(commands, monkeypatch):
    monkeypatch.setattr(precompile, "cache_folder", lambda: None)
    with Precompiler(None) as precompiler:
        begin_compiling(precompiler)
    assert not commands


def test_an_interruption_leaves_no_worker(commands):
    precompiler = Precompiler(None)

    def interrupted():
        with precompiler:
            begin_compiling(precompiler)
            raise KeyboardInterrupt

    with pytest.raises(KeyboardInterrupt):
        interrupted()
    assert [worker.poll() is not None for worker in precompiler.workers] == [True, True]


def test_a_python_that_cannot_be_started_only_costs_time(monkeypatch):
    monkeypatch.setattr(precompile, "usable_cores", lambda: 2)
    monkeypatch.setattr(sys, "executable", "no-such-python")
    with Precompiler(None) as precompiler:
        begin_compiling(precompiler)
    assert not precompiler.workers


@pytest.mark.slow
def test_a_worker_files_its_code_where_a_command_looks_for_it():
    run(sys.executable, "-m", precompile.WORKER, "greek-salad", "greedy", "greek-salad", "random", SALADLAB_CACHE="c")
    entries = sorted(Path("c").rglob("*.nbc"))
    assert [path.name.split("-")[0] for path in entries] == ["play_games", "rate_greedily", "think"]
    run(sys.executable, write("script.py", UNGUARDED_SCRIPT), SALADLAB_CACHE="c")
    assert sorted(Path("c").rglob("*.nbc")) == entries


@pytest.mark.slow
def test_a_script_without_a_main_guard_runs_once_on_a_first_run():
    assert "players" in run(sys.executable, write("script.py", UNGUARDED_SCRIPT), SALADLAB_CACHE="c").stdout
    assert Path("starts").read_text() == "once"
