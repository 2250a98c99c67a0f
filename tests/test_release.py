"""A program written against a release keeps working, and one seed keeps giving the same games."""

import json

import pytest
import surface
from support import BOTH_GAMES, DATA

RELEASE = json.loads((DATA / "format-1" / "surface.json").read_text(encoding="utf-8"))


def test_commands_keep_their_flags_and_arguments():
    today = surface.commands()
    for name, released in RELEASE["commands"].items():
        assert set(released["flags"]) <= set(today[name]["flags"]), name
        assert len(released["arguments"]) <= len(today[name]["arguments"]), name


def test_functions_take_the_calls_that_they_took():
    today = surface.functions()
    for name, released in RELEASE["functions"].items():
        positional = [each[0] for each in released if each[1] == "POSITIONAL_OR_KEYWORD"]
        assert [each[0] for each in today[name] if each[1] == "POSITIONAL_OR_KEYWORD"][: len(positional)] == positional
        assert {each[0] for each in released} <= {each[0] for each in today[name]}, name
        assert {each[0] for each in today[name] if each[2] and not each[1].startswith("VAR")} <= {
            each[0] for each in released if each[2]
        }, name


def test_objects_keep_their_attributes():
    today = surface.attributes()
    for name, released in RELEASE["attributes"].items():
        assert set(released) <= set(today[name]), name


@pytest.mark.parametrize("game", BOTH_GAMES)
def test_tables_keep_their_columns(game):
    today = surface.columns(game)
    for table, released in RELEASE["columns"][game].items():
        assert set(released) <= set(today[table]), table


@pytest.mark.parametrize("game", BOTH_GAMES)
@pytest.mark.slow
def test_reports_keep_their_file_names(game):
    assert set(RELEASE["files"][game]) <= set(surface.report_files(game))


@pytest.mark.parametrize(("game", "bot", "rules", "digest"), RELEASE["games"])
def test_a_seed_gives_the_released_games(game, bot, rules, digest):
    same = surface.digest_of_games(game, bot, rules, RELEASE["columns"][game]) == digest
    corrected = bot.startswith("planner") and "flip=once" in rules  # it flipped good parity cards away
    assert same != corrected
