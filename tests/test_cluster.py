"""A real Dask scheduler and workers, started here on loopback."""

import asyncio
import json
import os
import random
import socket
import subprocess
import sys
import threading
from contextlib import ExitStack, contextmanager
from pathlib import Path

import distributed
import pytest
from distributed import Client, Future
from support import assert_same_tables, files_in, refit_planner, start, wait_until, write

import saladlab
from saladlab.runs import chunks, remote
from saladlab.runs.progress import Listener, listener

pytestmark = pytest.mark.slow  # every test starts a scheduler and workers

LOOPBACK = ["--host", "127.0.0.1", "--no-dashboard", "--dashboard-address", "127.0.0.1:0"]


@contextmanager
def dask(folder, *words, **variables):
    """In a folder of its own, so that nothing can lean on a shared disk."""
    folder.mkdir(exist_ok=True)
    command = [sys.executable, "-m", "dask", *words, *LOOPBACK]
    with subprocess.Popen(command, cwd=folder, env=os.environ | variables, stderr=subprocess.DEVNULL) as process:
        try:
            yield process
        finally:
            process.kill()


@pytest.fixture
def scheduler(tmp_path):
    with dask(tmp_path / "scheduler", "scheduler", "--port", "0", "--scheduler-file", "info.json") as process:
        yield process


@pytest.fixture
def address(tmp_path, scheduler):
    info = tmp_path / "scheduler" / "info.json"
    wait_until(lambda: info.exists() and info.read_text().endswith("}"), scheduler)
    return json.loads(info.read_text())["address"]


@contextmanager
def after_first_games(action):
    """Do something once, as soon as the first chunk of games is in."""
    actions = [action]

    class Watcher(Listener):
        def done(self, games, work):
            if actions:
                actions.pop()()

    token = listener.set(Watcher())
    try:
        yield
    finally:
        listener.reset(token)


@contextmanager
def worker(address, number=1, **variables):
    with dask(Path(f"worker-{number}"), "worker", address, "--nthreads", "1", "--no-nanny", **variables) as process:
        with Client(address, set_as_default=False) as client:
            client.wait_for_workers(number, timeout=120)
        yield process


def test_a_cluster_gives_the_same_tables_and_answers(cli, address):
    write("mine.py", "class Dice:\n    def choose(self, view, moves, rng):\n        return rng.choice(moves)\n")
    write("deck.csv", "vegetable,condition,count\npea,2/pea,20\npea,most pea = 5,20\n")
    with worker(address):
        settings = {"games": 20, "deck": "deck.csv", "bots": "mine.py:Dice,planner"}
        remote = saladlab.simulate("point-salad", cluster=address, **settings)
        assert_same_tables(remote, saladlab.simulate("point-salad", **settings))
        questions = ["report", "seats", "length", "cards", "drama", "compare --rule step=2", "tournament"]
        for line in [*questions, "skill --bots random,greedy", "sweep --vary step=1,2", "tune --vary hand_size"]:
            line += " greek-salad -p 2 -n 200"
            assert cli.json(line, "--cluster", address) == cli.json(line)
        write("mine.py", "class Dice:\n    def choose(self, view, moves, rng):\n        return None\n")
        assert "turn 1: illegal move" in cli.refusal("seats greek-salad --bots mine.py:Dice --cluster", address)


def test_a_rule_file_goes_to_the_workers(cli, address):
    write("rule.py", "LAST = 9\ndef game_over(game):\n    return game.turn // LAST == 1\n")
    line = "length greek-salad -p 2 -n 50 --bots random --rule-file rule.py --rule"
    with worker(address):
        assert cli.json(line, "last=5", "--cluster", address) == cli.json(line, "last=5") != cli.json(line, "last=9")
        assert "rule.py, line 3: division by zero" in cli.refusal(line, "last=0", "--cluster", address)


def test_a_model_goes_to_the_workers(cli, address):
    line = "train greek-salad -p 2 -n 50 --out mine.npz --minutes 0.02"
    with worker(address):
        assert cli.json(line, "--cluster", address) == cli.json(line)


def test_a_lost_worker_loses_nothing(address):
    local = saladlab.simulate("point-salad", players=4, games=80_000)
    with worker(address) as doomed, worker(address, 2):
        process = start(f"simulate point-salad -p 4 -n 80000 --out run --cluster {address}")
        wait_until(lambda: len(list(Path("run").glob("turns/*.parquet"))) >= 2, process)
        doomed.kill()
        assert process.wait() == 0, process.communicate()
    assert_same_tables(saladlab.load("run"), local)


def test_workers_killed_at_random_moments_change_no_part(address, monkeypatch, kills=3):
    monkeypatch.setattr(chunks, "MOST_GAMES", 100)
    settings = {"players": 2, "games": 4000, "bots": "random"}
    saladlab.simulate("greek-salad", out="run", **settings)
    expected = files_in("run")
    delays = random.Random(1)
    with worker(address):
        for _ in range(kills):
            with worker(address, 2) as doomed:
                timer = threading.Timer(delays.uniform(0, 0.2), doomed.kill)
                with after_first_games(timer.start):
                    saladlab.simulate("greek-salad", out="run", force=True, cluster=address, **settings)
                timer.join()
            assert files_in("run") == expected


def test_one_worker_with_bots_of_every_kind(cli, address, monkeypatch):
    class Last:
        def choose(self, view, moves, rng):
            return moves[-1]

    class Locked(Last):
        lock = threading.Lock()

    def simulated(bots, **settings):
        return saladlab.simulate("greek-salad", players=2, games=3, bots=bots, **settings)

    fetch, faults = Future.result, [UnboundLocalError("what Dask raises if a worker dies during a fetch")]

    def fail_once(future, timeout):
        if faults:
            raise faults.pop()
        return fetch(future, timeout)

    with worker(address):
        monkeypatch.setattr(Future, "result", fail_once)
        assert_same_tables(simulated([Last, "random"], cluster=address), simulated([Last, "random"]))
        assert not faults
        with pytest.raises(saladlab.InputError, match="bot Locked cannot be sent to a cluster"):
            simulated(Locked, cluster=address)
        refit_planner(monkeypatch)
        with pytest.raises(saladlab.InputError, match="the worker at .* bot planner differs"):
            simulated("planner", cluster=address)

        monkeypatch.setattr(remote, "PYTHON", "3.99")
        monkeypatch.setattr(Client, "run", None)
        monkeypatch.setattr(Client, "submit", None)
        assert "but this is Python 3.99" in cli.refusal("seats greek-salad --cluster", address)


def test_a_late_worker_without_a_bots_import_is_named_and_loses_nothing(address, monkeypatch):
    write("library/salad_tricks.py", "")
    write("mine.py", "import salad_tricks\nclass First:\n    def choose(self, view, moves, rng): return moves[0]\n")
    monkeypatch.syspath_prepend("library")
    monkeypatch.setattr(chunks, "MOST_GAMES", 1)
    equipped_path = os.pathsep.join([str(Path("library").resolve()), os.environ.get("PYTHONPATH", "")])
    with ExitStack() as workers:
        workers.enter_context(worker(address, PYTHONPATH=equipped_path))
        message = r"the worker at tcp://127.0.0.1:\d+: bot mine.py:First: .*salad_tricks"
        with (
            after_first_games(lambda: workers.enter_context(worker(address, 2))),
            pytest.raises(saladlab.InputError, match=message),
        ):
            saladlab.simulate("greek-salad", players=2, games=1000, bots="mine.py:First", out="run", cluster=address)
    assert len(saladlab.load("run", partial=True).games) >= 1


def test_a_lost_scheduler_gives_one_line(scheduler, address):
    with worker(address):
        process = start(f"simulate greek-salad -p 2 -n 100m --bots random --no-turns --out run --cluster {address}")
        wait_until(lambda: any(Path("run").glob("seats/*.parquet")), process)
        scheduler.kill()
        lines = process.communicate()[1].splitlines()
    assert process.returncode == 1
    errors = [line for line in lines if not line.endswith("games")]
    assert len(errors) == 1, lines
    assert errors[0].startswith(f"Error: lost the scheduler at {address}")
    assert len(saladlab.load("run", partial=True).games) > 0


def test_a_worker_with_another_version_is_named(cli, address):
    write("old/saladlab/__init__.py", "")
    write("old/saladlab/errors.py", "InputError = ValueError")
    write("old/saladlab/version.py", '__version__ = "0.0.1"')
    with worker(address, PYTHONPATH=str(Path("old").resolve())):
        assert "has saladlab 0.0.1" in cli.refusal("simulate greek-salad --cluster", address)
    assert not Path("runs").exists()


def test_a_scheduler_of_another_dask_is_named_before_any_client_connects(cli, address, monkeypatch):
    real = distributed.__version__
    monkeypatch.setattr(distributed, "__version__", "2099.1.0")
    monkeypatch.setattr(distributed, "Client", None)
    message = cli.refusal("seats greek-salad --cluster", address)
    assert f"the scheduler at {address}: it has Dask {real}, but this is Dask 2099.1.0" in message


def test_a_worker_of_another_dask_is_named_even_in_a_notebook(address, monkeypatch):
    def versions(client):
        return {"workers": {"w": {"host": {"python": remote.PYTHON}, "packages": {"distributed": "2024.8.0"}}}}

    async def cell():
        saladlab.seats("greek-salad", cluster=address)

    monkeypatch.setattr(Client, "wait_for_workers", lambda *_, **__: None)
    monkeypatch.setattr(Client, "get_versions", versions)
    with pytest.raises(saladlab.InputError, match="the worker at w: it has Dask 2024.8.0"):
        asyncio.run(cell())


def test_a_scheduler_without_workers(cli, address):
    assert "no workers" in cli.refusal("seats greek-salad --cluster", address)


def test_an_unreachable_scheduler(cli):
    with socket.socket() as unused:
        unused.bind(("127.0.0.1", 0))
        address = f"tcp://127.0.0.1:{unused.getsockname()[1]}"
        assert f"cannot reach a Dask scheduler at {address}" in cli.refusal("report greek-salad --cluster", address)
    assert not Path("reports").exists()


def test_a_missing_extra(cli, address, monkeypatch):
    monkeypatch.setitem(sys.modules, "distributed", None)
    assert ".[cluster]" in cli.refusal("seats greek-salad --cluster", address)
