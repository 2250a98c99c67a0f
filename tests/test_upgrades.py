"""Stored games outlive the code that played them, and are never mixed with the games of other code."""

import hashlib
import json
import shutil
import weakref
from dataclasses import replace
from pathlib import Path

import pandas as pd
import pyarrow as pa
import pyarrow.parquet as pq
import pytest
from support import DATA, assert_same_tables, edit_manifest, files_in, refit_planner, stored_columns, write

import saladlab
from saladlab.engine.game import TABLES
from saladlab.games import get_game
from saladlab.runs import chunks
from saladlab.runs.lab import Job, Lab
from saladlab.runs.manifest import Checksum, Manifest

GREEK = "simulate greek-salad -p 2,3 --bots planner --out run"
MINE = "simulate greek-salad -p 2 --bots mine.py:Mine,random --out run"
BOT = "import random\nclass Mine:\n    def choose(self, view, moves, rng):\n        return {}\n"
AFRESH = "come from fresh ones alone, played by today's bots"


def as_first_released(**changes):
    edit_manifest(without=["fingerprints", "seal"], **changes)


def released_run(folder):
    """The scenario that plays the released run's games, with nothing but the folder to tie them together."""
    shutil.copytree(DATA / folder, "run")
    return replace(saladlab.open_source("run"), run=None)


def test_a_changed_bot_cannot_extend_a_run(cli, monkeypatch):
    cli(f"{GREEK} -n 20")
    before = files_in()
    refit_planner(monkeypatch)
    for line in (f"{GREEK} -n 40", "simulate run -n 40 --out run"):
        assert "bot planner has changed since the run in run" in cli.refusal(line)
    assert files_in() == before


def test_changed_rules_cannot_extend_a_run(cli, monkeypatch):
    cli(f"{GREEK} -n 20")
    game = get_game("greek-salad")
    monkeypatch.setattr(type(game), "revision", game.revision + 1)
    assert "the code of the rules has changed" in cli.refusal(f"{GREEK} -n 40")
    assert cli.json("seats run")["verdicts"][0]["games"] == 20


def test_an_unchanged_bot_resumes_whatever_the_version(cli):
    cli(f"{GREEK} -n 20")
    edit_manifest(package_version="0.0.1")
    assert "Continuing from the 40 games" in cli(f"{GREEK} -n 40").stderr
    assert_same_tables(saladlab.load("run"), saladlab.simulate("greek-salad", players="2,3", games=40))


def test_a_run_with_empty_cells_resumes(cli):
    write("mine.toml", 'game = "greek-salad"\nplayers = "2,3"\nbots = "random"\n[rules.players.3]\nrounds = 2\n')
    assert saladlab.simulate("mine.toml", games=3, out="run").seats.round_win_2.isna().any()
    assert "Continuing" in cli("simulate mine.toml -n 4 --out run").stderr


def test_a_comment_does_not_change_a_python_bot_but_its_code_does(cli):
    write("mine.py", BOT.format("moves[0]"))
    cli(f"{MINE} -n 2")
    write("mine.py", BOT.format("moves[0]  # the first"))
    assert "Continuing" in cli(f"{MINE} -n 3").stderr
    write("mine.py", BOT.format("moves[-1]"))
    assert "bot mine.py:Mine has changed" in cli.refusal(f"{MINE} -n 4")


def test_a_change_that_no_fingerprint_shows_is_found_by_playing(cli):
    write("mine.py", BOT.format("moves[int(open('place.txt').read())]"))
    write("place.txt", "0")
    cli(f"{MINE} -n 3")
    write("place.txt", "-1")
    assert "bot mine.py:Mine or random (or a file that it uses) has changed" in cli.refusal(f"{MINE} -n 6")
    for line in ("seats run -n 6", "compare run --rule step=2"):
        assert cli(line).output.count(AFRESH) == 1
    assert saladlab.load("run").sizes == {2: 3}


def test_a_bot_with_dice_of_its_own_still_resumes(cli):
    write("mine.py", BOT.format("DICE.choice(moves)") + "DICE = random.Random(1)\n")
    cli(f"{MINE} -n 3")
    assert "Continuing" in cli(f"{MINE} -n 4").stderr


@pytest.mark.parametrize("folder", ["format-1/greek-salad", "format-1-dealt"])
def test_a_released_run_is_extended(folder):
    scenario = released_run(folder)
    kept = files_in("run/turns")
    run = saladlab.simulate(scenario, games=8, out="run")
    fresh = saladlab.simulate(scenario, games=8)
    assert kept.items() < files_in("run/turns").items()
    assert set(Manifest.read(Path("run")).fingerprints) == {2, 3}
    for name in TABLES:
        stored = pd.read_parquet(Path("run") / name)
        pd.testing.assert_frame_equal(stored, stored_columns(run, name), check_dtype=False, check_categorical=False)
        assert stored.astype(str).equals(pd.DataFrame(fresh.table(name)[list(stored)]).astype(str))


def test_a_released_run_of_a_python_bot_is_extended(cli):
    digest = hashlib.sha256(write("mine.py", BOT.format("moves[0]")).read_bytes()).hexdigest()[:16]
    cli(f"{MINE} -n 2")
    script = {"path": str(Path("mine.py").resolve()), "class_name": "Mine", "digest": digest}
    as_first_released(scripts={"mine.py:Mine": script})
    assert "Continuing from the 2 games" in cli(f"{MINE} -n 3").stderr


def test_a_released_run_is_not_extended_by_a_changed_bot(cli, monkeypatch):
    released_run("format-1/greek-salad")
    before = files_in("run/games"), Path("run/manifest.json").read_bytes()
    refit_planner(monkeypatch)
    for line in ("simulate run -n 8 --out run", "simulate run --out run"):
        assert "bot planner:error=0.1 has changed" in cli.refusal(line)
    assert AFRESH in cli("seats run -n 8").output
    assert (files_in("run/games"), Path("run/manifest.json").read_bytes()) == before
    assert "bot planner:error=0.1 has changed. These results are from the stored games" in cli("seats run").stderr


@pytest.mark.parametrize(
    "folder", ["format-1-printed/with-turns", "format-1-printed/without-turns", "second-release/point-salad"]
)
@pytest.mark.parametrize(
    "line",
    [
        "seats run",
        "seats run -n 5",
        "length run",
        "cards run",
        "drama run",
        "compare run -n 3 --rule take=1",
        "sweep run -n 3 --vary take=1,2",
        "simulate run -n 5 --out more",
        pytest.param("report run --check-with none", marks=pytest.mark.slow),
    ],
)
def test_one_line_says_whose_games_answer_for_a_released_run_of_a_changed_bot(cli, folder, line):
    shutil.copytree(DATA / folder, "run")
    before = files_in("run")
    output = cli(f"{line} -p 2").output
    (said,) = [line for line in output.splitlines() if "has changed" in line or "today's bots" in line]
    needs_no_more = line in ("seats run", "length run") or (line == "drama run" and "without" not in folder)
    assert ("These results are from the stored games" in said) == needs_no_more
    assert "manifest" not in output
    assert "left out" not in output
    assert files_in("run") == before


def test_a_released_game_without_its_turns_is_called_fresh_where_it_ends_otherwise(cli):
    shutil.copytree(DATA / "format-1-printed", "runs")
    for game, is_fresh in [(1, True), (2, False)]:
        stored, again = (cli(f"replay runs/{name}-turns --game {game}").stdout for name in ("with", "without"))
        assert ("this is a fresh game" in again) == (again != stored) == is_fresh


def test_a_run_without_turns_is_extended_from_its_own_settings(cli):
    cli(f"{GREEK} -n 3 --no-turns")
    assert "afresh" not in cli("simulate run -n 5 --out run").output
    assert saladlab.load("run").sizes == {2: 5, 3: 5}


def test_a_sweep_says_that_it_played_afresh_only_if_it_read_no_cell(cli):
    cli(f"{GREEK} -n 3")
    assert ["afresh" in cli(f"sweep run --vary step={steps}").output for steps in ("1,2", "2,3")] == [False, True]


def test_the_audit_keeps_no_finished_job():
    job = Job((saladlab.open_source("greek-salad", bots="random").match(2),), (), 1)
    with Lab({}) as lab:
        lab.run([job])
        job = weakref.ref(job)
        assert job() is None


def test_rules_and_columns_added_since_a_run_do_not_stop_it(cli):
    cli(f"{GREEK} -n 20")
    fields = json.loads(Path("run/manifest.json").read_text())
    for rules in fields["rules"].values():
        del rules["salt_penalty"]
        rules["hand_size"] = 6
    for part in fields["parts"]:
        path = Path(f"run/games/p{part['players']}-{part['first']:012}.parquet")
        older = pq.read_table(path).drop_columns(["reshuffles"])
        place = older.column_names.index("turns")
        pq.write_table(older.set_column(place, "turns", older["turns"].cast(pa.int64())), path)
        part["files"]["games"] = Checksum.of(path.read_bytes()).model_dump()
    as_first_released(rules=fields["rules"], parts=fields["parts"])
    assert "Continuing" in cli("simulate greek-salad -p 2-4 --bots planner -n 30 --out run").stderr
    assert len({pq.read_schema(path) for path in Path("run/games").iterdir()}) == 1
    games = pd.read_parquet("run/games")
    assert (len(games), "reshuffles" in games) == (90, False)


def without_judgement(answer):
    """The expert names the likeliest winner afresh, so that figure may move with an upgrade."""
    for row in answer.get("drama", []):
        for column in ("likeliest_wins", "likeliest_wins_low", "likeliest_wins_high"):
            assert 0 <= row.pop(column) <= 1
    return answer


def test_a_run_of_a_changed_bot_is_analysed_but_never_mixed(cli, monkeypatch):
    cli(f"{GREEK} -n 30")
    questions = ["seats run", "length run", "drama run", "cards run", "seats run -n 10"]
    answers = [without_judgement(cli.json(line)) for line in questions]
    refit_planner(monkeypatch)
    assert [without_judgement(cli.json(line)) for line in questions] == answers
    for question, options in [
        ("seats", "-p 2,3 -n 60"),
        ("seats", "-p 2,3 --precision 5"),
        ("seats", "-p 2-4 -n 30"),
        ("compare", "-p 2 -n 30 --rule step=2"),
        ("sweep", "-p 2 -n 30 --vary step=1,2"),
    ]:
        result, today = cli(f"{question} run {options} --json"), cli.json(f"{question} greek-salad {options}")
        assert json.loads(result.stdout) == today
        assert result.stderr.count("bot planner has changed") == result.stderr.count(AFRESH) == 1
    afresh = cli.json("seats run -n 30 --bots planner")
    assert afresh == cli.json("seats greek-salad -p 2,3 -n 30 --bots planner") != answers[0]


def test_a_changed_bot_costs_a_run_no_part_of_its_report(cli, monkeypatch):
    cli("simulate point-salad -p 2 -n 20 --bots planner --no-turns --out run")
    stored = cli.json("seats run")["seats"]
    refit_planner(monkeypatch)
    result = cli("report run --check-with none --json")
    report, today = json.loads(result.stdout), cli.json("report point-salad -p 2 -n 20 --check-with none")
    assert report["seats"] == stored != today["seats"]
    assert [card["value"] for card in report["cards"]] == [card["value"] for card in today["cards"]]
    assert report["drama"] == today["drama"]
    assert "left out" not in result.stderr
    assert result.stderr.count(AFRESH) == cli("cards run").output.count(AFRESH) == 1


def test_a_game_stored_without_its_turns_is_replayed_afresh_by_a_changed_bot(cli, monkeypatch):
    cli(f"{GREEK} -n 3 --no-turns")
    assert "fresh game" not in cli("replay run -p 2").output
    refit_planner(monkeypatch)
    assert "this is a fresh game on the same deal" in cli("replay run -p 2").output


def test_a_run_of_a_bot_class_plays_on_while_the_class_is_at_hand():
    class First:
        def choose(self, view, moves, rng):
            return moves[0]

    run = saladlab.simulate("greek-salad", players=2, games=2, bots=[First, "random"], out="run")
    assert saladlab.seats(run, games=3).games == {2: 3}
    with pytest.raises(saladlab.InputError, match="First was a Python class"):
        saladlab.seats("run", games=3)
    assert saladlab.simulate("run", games=3, bots=[First, "random"], out="run").sizes == {2: 3}


@pytest.mark.parametrize("bot", ["wizard", "expert:model=gone.npz", "mine.py:Mine"])
def test_a_run_whose_bot_is_gone_is_analysed_and_replayed(cli, bot):
    write("mine.py", BOT.format("moves[0]"))
    playing = saladlab.open_source("greek-salad", bots=bot if ".py" in bot else "random")
    saladlab.simulate(replace(playing, bots=(replace(playing.bots[0], name=bot),)), players=2, games=3, out="run")
    Path("mine.py").unlink()
    run = saladlab.load("run")
    assert set(run.seats.bot) == {bot}
    assert cli.json("seats run")["verdicts"][0]["games"] == 3
    assert len(cli.json("replay run --game 2")["story"]) == run.games.turns[1]
    assert bot.partition(":")[0] in cli.refusal("seats run -n 4")


def test_runs_from_before_and_after_a_change_are_compared_as_stored(cli, monkeypatch):
    cli("simulate greek-salad -p 2 -n 50 --bots planner --out before")
    refit_planner(monkeypatch)
    cli("simulate greek-salad -p 2 -n 50 --bots planner --out after")
    differences = saladlab.compare("before", "after").differences
    change = saladlab.load("after").games.turns.mean() - saladlab.load("before").games.turns.mean()
    assert change != 0
    assert differences.query("metric == 'length'").difference.item() == pytest.approx(change)


def test_kept_work_is_not_recalled_for_a_changed_bot(monkeypatch):
    def total_turns():
        match = saladlab.open_source("greek-salad", bots="planner").match(2)
        job = Job((match,), (chunks.Measure(lambda chunk: {"turns": chunk.tables["games"]["turns"].sum()}),), 50)
        with Lab({}, "work") as lab:
            lab.run([job])
        return job.tally["turns"]

    before = total_turns()
    with monkeypatch.context() as patch:
        patch.setattr("saladlab.runs.tasks.play_chunk", None)
        assert total_turns() == before
    refit_planner(monkeypatch)
    assert total_turns() != before


def test_results_of_a_changed_bot_are_different_results(monkeypatch):
    before = saladlab.open_source("greek-salad", bots="planner").identity
    assert saladlab.open_source("greek-salad", bots="planner").identity == before
    refit_planner(monkeypatch)
    assert saladlab.open_source("greek-salad", bots="planner").identity != before
