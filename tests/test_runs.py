"""Run folders: what is in them, and what survives a fault."""

import errno
import json
import shutil
import subprocess
from pathlib import Path

import duckdb
import fastparquet
import filelock
import pandas as pd
import polars
import psutil
import pyarrow.parquet as pq
import pytest
from support import (
    BOTH_GAMES,
    DATA,
    assert_same_tables,
    edit_manifest,
    files_in,
    press_ctrl_c,
    start,
    stored_columns,
    wait_until,
    write,
)

import saladlab
from saladlab.engine.game import TABLES
from saladlab.runs import chunks, writer

SMALL = "simulate greek-salad -p 2,3 -n 250 --out run"
LONG = "simulate point-salad -p 2,3 -n 60000 -j 1 --out run"
LATE_BOT = """
class Late:
    games = 0

    def __init__(self):
        Late.games += 1

    def choose(self, view, moves, rng):
        return moves[0] if Late.games < 5 else 1 / 0
"""


@pytest.fixture
def small_chunks(monkeypatch):
    monkeypatch.setattr(chunks, "MOST_GAMES", 100)


def unbroken():
    return saladlab.simulate("greek-salad", players="2,3", games=250)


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
        pd.testing.assert_frame_equal(pd.read_parquet(folder / name), stored_columns(run, name), check_dtype=False)
    assert pq.read_metadata(next(folder.glob("turns/*"))).row_group(0).column(0).compression == "ZSTD"
    assert f"Run folder: {folder}-2" in cli(f"simulate {game} -p 2 -n 1").stdout


@pytest.mark.parametrize("game", BOTH_GAMES)
def test_other_readers_open_a_run(game, small_chunks):
    def cells(frame):
        return frame.astype(object).where(frame.notna(), None).to_numpy().tolist()

    run = saladlab.simulate(game, players="2,3", games=101, bots="random", out="run")
    for name in TABLES:
        expected, parts = cells(stored_columns(run, name)), f"run/{name}/*.parquet"
        assert list(map(list, duckdb.read_parquet(sorted(map(str, Path().glob(parts)))).fetchall())) == expected
        assert list(map(list, polars.read_parquet(parts).rows())) == expected
        assert cells(fastparquet.ParquetFile(f"run/{name}").to_pandas()) == expected
        group = pq.read_metadata(next(Path().glob(parts))).row_group(0)
        encodings = {encoding for column in range(group.num_columns) for encoding in group.column(column).encodings}
        assert encodings <= {"PLAIN", "RLE", "RLE_DICTIONARY"}  # all that older readers know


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


@pytest.mark.slow
def test_a_run_without_turns_still_answers_every_question(cli):
    cli(SMALL + " --no-turns")
    assert not Path("run/turns").exists()
    with pytest.raises(saladlab.InputError, match="--no-turns"):
        _ = saladlab.load("run").turns
    assert cli.json("drama run") == cli.json("drama greek-salad -p 2,3 -n 250")
    assert cli.json("report run --check-with none")["seats"] == cli.json("seats run")["seats"]


@pytest.mark.slow
def test_a_stored_run_is_read_not_played_again(cli, monkeypatch):
    cli(SMALL)
    monkeypatch.setattr("saladlab.runs.tasks.play_chunk", None)
    assert cli.json("report run --check-with none")["verdicts"][0]["games"] == 250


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


@pytest.mark.parametrize("text", ['{"name": "app"}', '{"format_version": 2, "header": {}}', "[]", "", "// theirs"])
def test_a_strangers_manifest_is_no_run(cli, text):
    write("app/manifest.json", text)
    for line in ("simulate greek-salad -n 5 --out app", "seats app"):
        message = cli.refusal(line)
        assert "not a run folder" in message
        assert "--force" not in message
    assert files_in() == {Path("app/manifest.json"): text.encode()}


def test_a_file_system_without_locks_is_named(cli, monkeypatch):
    def acquire(*_):
        raise NotImplementedError

    monkeypatch.setattr(filelock.FileLock, "acquire", acquire)
    assert "cannot lock files" in cli.refusal(SMALL)
    assert not Path("run").exists()


def test_a_bots_late_error_keeps_the_finished_games(cli, monkeypatch):
    monkeypatch.setattr(chunks, "MOST_GAMES", 2)
    write("late.py", LATE_BOT)
    message = cli.refusal("simulate greek-salad -p 2 -n 8 -j 1 --bots late.py:Late,random --out late")
    assert "game 5," in message
    assert "4 games finished so far are kept in late" in message
    assert saladlab.load("late", partial=True).games.game.tolist() == [1, 2, 3, 4]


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


@pytest.mark.parametrize("stop", [press_ctrl_c, subprocess.Popen.kill])
@pytest.mark.slow
def test_an_interrupted_run_is_resumed_and_a_second_writer_is_refused(cli, stop):
    process = start(LONG)
    wait_until(lambda: len(list(Path("run").glob("turns/*.parquet"))) >= 3, process)
    paused = psutil.Process(process.pid)
    paused.suspend()
    refusal = cli.refusal(LONG)
    paused.resume()
    stop(process)
    assert "Traceback" not in process.communicate()[1]
    assert process.returncode == 130 or stop is not press_ctrl_c
    assert "another saladlab is writing" in refusal
    assert "incomplete" in cli.refusal("seats run")
    cli(LONG)
    assert_same_tables(saladlab.load("run"), saladlab.simulate("point-salad", players="2,3", games=60_000))


def test_ctrl_c_stops_a_search_that_would_take_days():
    saladlab.simulate("point-salad", players=2, games=1, bots="ismcts:1")
    process = start("simulate point-salad -p 6 -n 1000 --bots ismcts:1000000 --out run")
    wait_until(Path("run/.lock").exists, process)
    press_ctrl_c(process)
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
    message = cli.refusal("seats run")
    assert cause in message
    assert not (repairable and "--force" in message)
    cli(SMALL if repairable else SMALL + " --force")
    assert_same_tables(saladlab.load("run"), unbroken())


def test_a_run_is_mended_from_its_own_settings(cli, small_chunks):
    cli(SMALL)
    part = Path("run/turns/p2-000000000101.parquet")
    part.write_bytes(part.read_bytes()[:100])
    assert "same simulate command again with --out run" in cli.refusal("seats run")
    cli("simulate run --out run")
    assert_same_tables(saladlab.load("run"), unbroken())


def edit_bots(fields):
    fields["bots"] = ["greedy"]


def edit_card_ids(fields):
    fields["deck"]["rows"][1][0] = "renamed"


def edit_counts(fields):
    fields["games"]["2"] += 1
    fields["parts"][0]["games"] += 1


def edit_seed(fields):
    fields["seed"] = 2


def edit_rules(fields):
    fields["rules"]["2"]["step"] = 2


@pytest.mark.parametrize("edit", [edit_bots, edit_card_ids, edit_counts, edit_seed, edit_rules])
def test_an_edited_manifest_is_named(cli, edit):
    cli(SMALL)
    shutil.copytree(DATA / "format-1" / "greek-salad", "released")
    for path in Path().glob("*/manifest.json"):
        fields = json.loads(path.read_text())
        edit(fields)
        path.write_text(json.dumps(fields))
    with pytest.raises(saladlab.InputError, match="was changed"):
        saladlab.load("run")
    assert "was changed" in cli.refusal(SMALL)
    # A released run has no seal, so only its tables can contradict it: a wrong seed or rule is a warning.
    assert "was changed" in cli("cards released", code=0 if edit in (edit_seed, edit_rules) else 2).stderr


def test_a_manifest_may_be_reformatted_or_renamed(cli):
    cli(SMALL)
    path = Path("run/manifest.json")
    path.write_text(json.dumps(json.loads(path.read_text()) | {"name": "Mine"}, indent=2, sort_keys=True))
    assert saladlab.load("run").scenario.name == "Mine"


@pytest.mark.parametrize(
    ("game", "turns", "column", "total"), [("point-salad", 168, "score", 481), ("greek-salad", 118, "cards_left", 14)]
)
def test_format_1_still_opens_whole(cli, game, turns, column, total):
    shutil.copytree(DATA / "format-1" / game, "run")
    run = saladlab.load("run")
    assert (run.manifest.format_version, run.sizes) == (1, {2: 3, 3: 3})
    assert (len(run.turns), run.games.turns.sum(), run.seats[column].sum()) == (turns, turns, total)
    assert set(run.cards.card) <= set(run.scenario.deck.ids)
    assert len(cli.json("replay run -p 3 --game 2")["story"]) == run.games.turns[4]


@pytest.mark.slow
@pytest.mark.parametrize("game", BOTH_GAMES)
def test_format_1_still_gives_a_report(cli, game):
    shutil.copytree(DATA / "format-1" / game, "run")
    assert cli.json("report run")["verdicts"][0]["games"] == 3
