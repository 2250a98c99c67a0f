"""Run folders: what is in them, and what survives a fault."""

import errno
import json
import shutil
import signal
from pathlib import Path

import pandas as pd
import pyarrow.parquet as pq
import pytest
from support import BOTH_GAMES, DATA, assert_same_tables, files_in, start, wait_until, write

import saladlab
from saladlab.engine.game import TABLES
from saladlab.runs import chunks, writer

SMALL = "simulate greek-salad -p 2,3 -n 250 --out run"
LONG = "simulate point-salad -p 2,3 -n 60000 -j 1 --out run"


@pytest.fixture
def small_chunks(monkeypatch):
    monkeypatch.setattr(chunks, "MOST_GAMES", 100)


def unbroken():
    return saladlab.simulate("greek-salad", players="2,3", games=250)


def edit_manifest(**changes):
    path = Path("run/manifest.json")
    path.write_text(json.dumps(json.loads(path.read_text()) | changes))


@pytest.mark.parametrize("game", BOTH_GAMES)
def test_pandas_opens_a_run_without_saladlab(cli, game, small_chunks):
    output = cli(f"simulate {game} -p 2,3 -n 250").stdout
    folder = Path("runs") / game
    assert f"Run folder: {folder}" in output
    assert "seed 1" in output
    assert ("stand-in" in output) == (game == "greek-salad")
    run = saladlab.load(folder)
    assert_same_tables(run, saladlab.simulate(game, players="2,3", games=250))
    for name in TABLES:
        pd.testing.assert_frame_equal(pd.read_parquet(folder / name), run.table(name), check_dtype=False)
    assert pq.read_metadata(next(folder.glob("turns/*"))).row_group(0).column(0).compression == "ZSTD"
    assert f"Run folder: {folder}-2" in cli(f"simulate {game} -p 2 -n 1").stdout


def test_a_run_carries_its_own_deck_and_rules(cli):
    deck = write("deck.csv", "vegetable,condition,count\npea,2/pea,20\npea,most pea = 5,20\n")
    scenario = write("mine.toml", 'game = "point-salad"\ndeck = "deck.csv"\n[rules.players.3]\ntake = 1\n')
    expected = saladlab.open_source(scenario, players="2,3", seed=4, bots="greedy").matches()
    cli("simulate mine.toml -p 2,3 -n 5 --seed 4 --bots greedy --out run")
    deck.unlink()
    assert saladlab.open_source("run").matches() == expected


def test_load_selects_columns_players_and_parts(cli, small_chunks):
    cli(SMALL)
    expected = unbroken().turns.query("players == 3")[["game", "action"]].reset_index(drop=True)
    narrow = saladlab.load("run", columns=["game", "action"], players=3)
    pd.testing.assert_frame_equal(narrow.turns, expected)
    parts = list(narrow.parts("turns"))
    assert [part.game.nunique() for part in parts] == [100, 100, 50]
    with pytest.raises(saladlab.InputError, match="Did you mean 'action'"):
        saladlab.load("run", columns=["acton"])


def test_a_run_without_turns_still_answers_every_question(cli):
    cli(SMALL + " --no-turns")
    assert not Path("run/turns").exists()
    with pytest.raises(saladlab.InputError, match="--no-turns"):
        _ = saladlab.load("run").turns
    assert cli.json("drama run") == cli.json("drama greek-salad -p 2,3 -n 250")
    assert cli.json("report run")["seats"] == cli.json("seats run")["seats"]


def test_a_stored_run_is_read_not_played_again(cli, monkeypatch):
    cli(SMALL)
    monkeypatch.setattr("saladlab.runs.tasks.play_chunk", None)
    assert cli.json("report run")["verdicts"][0]["games"] == 250


def test_a_larger_n_extends_a_run(cli, small_chunks):
    cli("simulate greek-salad -p 2,3 -n 130 --out run")
    kept = files_in("run/turns")
    assert "Continuing from the 260 games" in cli(SMALL).stderr
    assert kept.items() < files_in("run/turns").items()
    assert_same_tables(saladlab.load("run"), unbroken())


@pytest.mark.parametrize("words", ["--seed 2", "--rule step=2", "--bots greedy", "-n 10", "--no-turns"])
def test_different_results_are_overwritten_only_by_force(cli, words):
    cli(SMALL)
    write("run/notes.txt", "mine")
    before = files_in()
    assert "--force" in cli.refusal(f"{SMALL} {words}")
    assert files_in() == before
    cli(f"{SMALL} {words} --force")
    assert len(pd.read_parquet("run/games")) == sum(saladlab.load("run").sizes.values())
    assert Path("run/notes.txt").read_text() == "mine"


@pytest.mark.parametrize("verb", ["simulate", "report", "seats"])
def test_a_folder_of_other_files_is_left_alone(cli, verb):
    write("mine/index.html", "precious")
    assert "other files" in cli.refusal(f"{verb} greek-salad -n 5 --out mine")
    assert files_in() == {Path("mine/index.html"): b"precious"}


@pytest.mark.parametrize("writes", [0, 1, 3, 6, 13, 25])
def test_a_full_disk_is_resumed(cli, monkeypatch, small_chunks, writes):
    real, allowed = writer.write_atomically, iter(range(writes))

    def filling(*arguments, **options):
        if next(allowed, None) is None:
            raise OSError(errno.ENOSPC, "No space left on device")
        real(*arguments, **options)

    with monkeypatch.context() as patch:
        patch.setattr(writer, "write_atomically", filling)
        patch.setattr(writer, "SECONDS_BETWEEN_MANIFESTS", 0)
        assert "No space left" in cli(SMALL, code=1).stderr
    with pytest.raises(saladlab.InputError, match="incomplete|not a run folder"):
        saladlab.load("run")
    cli(SMALL)
    assert_same_tables(saladlab.load("run"), unbroken())
    assert len(pd.read_parquet("run/games")) == 500


@pytest.mark.parametrize("how", [signal.SIGINT, signal.SIGKILL])
def test_an_interrupted_run_is_resumed_and_a_second_writer_is_refused(cli, how):
    process = start(LONG)
    wait_until(lambda: len(list(Path("run").glob("turns/*.parquet"))) >= 3, process)
    process.send_signal(signal.SIGSTOP)
    refusal = cli.refusal(LONG)
    process.send_signal(how)
    process.send_signal(signal.SIGCONT)
    assert "Traceback" not in process.communicate()[1]
    assert process.returncode == (130 if how == signal.SIGINT else -how)
    assert "another saladlab is writing" in refusal
    assert "incomplete" in cli.refusal("seats run")
    cli(LONG)
    assert_same_tables(saladlab.load("run"), saladlab.simulate("point-salad", players="2,3", games=60_000))


def test_ctrl_c_stops_a_search_that_would_take_days():
    saladlab.simulate("point-salad", players=2, games=1, bots="ismcts:1")
    process = start("simulate point-salad -p 6 -n 1000 --bots ismcts:1000000 --out run")
    wait_until(Path("run/.lock").exists, process)
    process.send_signal(signal.SIGINT)
    assert process.wait(timeout=120) == 130


def flip_a_byte():
    path = next(Path("run").glob("seats/*"))
    data = bytearray(path.read_bytes())
    data[100] ^= 1
    path.write_bytes(data)


@pytest.mark.parametrize(
    ("spoil", "cause", "repairable"),
    [
        (flip_a_byte, "has changed since it was written", True),
        (lambda: next(Path("run").glob("turns/*")).unlink(), "missing or has the wrong size", True),
        (lambda: write("run/manifest.json", '{"format_ver'), "damaged", False),
        (lambda: edit_manifest(games={"2": 999, "3": 250}), "do not add up", False),
        (lambda: edit_manifest(format_version=2), "newer than this saladlab reads", False),
    ],
)
def test_a_damaged_or_newer_run_is_named_never_read(cli, spoil, cause, repairable):
    cli(SMALL)
    spoil()
    assert cause in cli.refusal("seats run")
    cli(SMALL if repairable else SMALL + " --force")
    assert_same_tables(saladlab.load("run"), unbroken())


@pytest.mark.parametrize(
    ("game", "turns", "column", "total"), [("point-salad", 168, "score", 481), ("greek-salad", 118, "cards_left", 14)]
)
def test_format_1_still_opens_whole(cli, game, turns, column, total):
    shutil.copytree(DATA / "format-1" / game, "run")
    run = saladlab.load("run")
    assert (run.manifest.format_version, run.sizes) == (1, {2: 3, 3: 3})
    assert (len(run.turns), run.games.turns.sum(), run.seats[column].sum()) == (turns, turns, total)
    assert set(run.cards.card) <= set(run.scenario.deck.ids)
    assert cli.json("report run")["verdicts"][0]["games"] == 3
    assert len(cli.json("replay run -p 3 --game 2")["story"]) == run.games.turns[4]
