"""A real Dask scheduler and workers, started here on loopback."""

import json
import os
import socket
import subprocess
import sys
from contextlib import contextmanager
from pathlib import Path

import pytest
from distributed import Client
from support import assert_same_tables, start, wait_until, write

import saladlab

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
def address(tmp_path):
    with dask(tmp_path / "scheduler", "scheduler", "--port", "0", "--scheduler-file", "info.json") as scheduler:
        info = tmp_path / "scheduler" / "info.json"
        wait_until(lambda: info.exists() and info.read_text().endswith("}"), scheduler)
        yield json.loads(info.read_text())["address"]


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


def test_a_lost_worker_loses_nothing(address):
    local = saladlab.simulate("point-salad", players=4, games=80_000)
    with worker(address) as doomed, worker(address, 2):
        process = start(f"simulate point-salad -p 4 -n 80000 --out run --cluster {address}")
        wait_until(lambda: len(list(Path("run").glob("turns/*.parquet"))) >= 2, process)
        doomed.kill()
        assert process.wait() == 0, process.communicate()
    assert_same_tables(saladlab.load("run"), local)


def test_a_worker_with_another_version_is_named(cli, address):
    write("old/saladlab/__init__.py", "")
    write("old/saladlab/errors.py", "InputError = ValueError")
    write("old/saladlab/version.py", '__version__ = "0.0.1"')
    with worker(address, PYTHONPATH=str(Path("old").resolve())):
        assert "has saladlab 0.0.1" in cli.refusal("simulate greek-salad --cluster", address)
    assert not Path("runs").exists()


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
