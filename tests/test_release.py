"""A program written against a release keeps working, and one seed keeps giving the same games."""

import json
import shutil

import pytest
import surface
from support import BOTH_GAMES, DATA, ROOT

import saladlab

SECOND = DATA / "second-release"
RELEASES = {
    folder: json.loads((DATA / folder / "surface.json").read_text(encoding="utf-8"))
    for folder in ("format-1", "second-release")
}


@pytest.fixture(params=RELEASES)
def release(request):
    return RELEASES[request.param]


def test_commands_keep_their_flags_and_arguments(release):
    today = surface.commands()
    for name, released in release["commands"].items():
        assert set(released["flags"]) <= set(today[name]["flags"]), name
        assert len(released["arguments"]) <= len(today[name]["arguments"]), name


def test_functions_take_the_calls_that_they_took(release):
    today = surface.functions()
    for name, released in release["functions"].items():
        positional = [each[0] for each in released if each[1] == "POSITIONAL_OR_KEYWORD"]
        assert [each[0] for each in today[name] if each[1] == "POSITIONAL_OR_KEYWORD"][: len(positional)] == positional
        assert {each[0] for each in released} <= {each[0] for each in today[name]}, name
        assert {each[0] for each in today[name] if each[2] and not each[1].startswith("VAR")} <= {
            each[0] for each in released if each[2]
        }, name


def test_objects_keep_their_attributes(release):
    today = surface.attributes()
    for name, released in release["attributes"].items():
        assert set(released) <= set(today[name]), name


@pytest.mark.parametrize("game", BOTH_GAMES)
def test_tables_keep_their_columns(release, game):
    today = surface.columns(game)
    for table, released in release["columns"][game].items():
        assert set(released) <= set(today[table]), table


@pytest.mark.parametrize("game", BOTH_GAMES)
@pytest.mark.slow
def test_reports_keep_their_file_names(release, game):
    assert set(release["files"][game]) <= set(surface.report_files(game))


@pytest.mark.parametrize(
    ("folder", "game", "bot", "rules", "digest"),
    [(folder, *games) for folder, release in RELEASES.items() for games in release["games"]],
)
def test_a_seed_gives_the_released_games(folder, game, bot, rules, digest):
    same = surface.digest_of_games(game, bot, rules, RELEASES[folder]["columns"][game]) == digest
    # The first planner flipped good parity cards away.
    corrected = folder == "format-1" and bot.startswith("planner") and "flip=once" in rules
    # Point Salad's expert now values only the moves that its policy network picks.
    retrained = (game, bot) == ("point-salad", "expert")
    assert same != (corrected or retrained)


def test_the_version_is_no_releases():
    assert saladlab.__version__ != saladlab.load(SECOND / "point-salad").manifest.package_version


@pytest.mark.parametrize("name", [*BOTH_GAMES, "expansion"])
def test_a_stored_run_opens_whole(cli, name):
    run = saladlab.load(SECOND / name)
    assert len(run.turns) == run.games.turns.sum() == run.seats.turns.sum()
    assert set(run.cards.card) <= set(run.scenario.deck.ids)
    assert {row["games"] for row in cli.json("seats", SECOND / name)["verdicts"]} == {3}
    trusted = ["--rule-file", ROOT / "scenarios" / "mercy_rule.py"] if run.scenario.rule_files else []
    assert len(cli.json("replay -p 3 --game 3", SECOND / name, *trusted)["story"]) == run.games.turns.iloc[-1]


@pytest.mark.parametrize(
    ("game", "ending"), [("point-salad", "Seat 2 wins after 38 turns"), ("greek-salad", "Seat 1 wins after 19 turns")]
)
def test_a_saved_game_replays_to_its_end(cli, game, ending):
    assert ending in cli("replay", SECOND / f"{game}.jsonl").stdout


@pytest.mark.parametrize("game", BOTH_GAMES)
def test_a_model_file_plays_and_beats_the_greedy_bot(game):
    shutil.copy(SECOND / f"{game}.npz", "mine.npz")
    seats = saladlab.simulate(game, players=2, games=200, bots=["greedy", "expert:model=mine.npz"]).seats
    assert seats.query("seat == 2").win.mean() > {"point-salad": 0.8, "greek-salad": 0.45}[game]
