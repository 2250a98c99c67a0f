"""One by-seat rule for every player count: `0,3,...`."""

import json
import tomllib
from dataclasses import replace

import pytest
from support import write

import saladlab
from saladlab.scenario.file import write_scenario


def numbers(scenario, name):
    return [match.rules.seat_values(name, match.players) for match in scenario.matches()]


@pytest.mark.parametrize("typed", ["0,3,...", "0,3,…", "0, 3...", "[0; 3; ...]", [0, 3, ...], (0, 3, "...")])
def test_every_spelling_goes_on_by_the_last_step(typed):
    scenario = saladlab.open_source("point-salad", rules={"seat_bonus": typed})
    assert numbers(scenario, "seat_bonus") == [(0, 3, 6, 9, 12, 15)[:players] for players in range(2, 7)]
    assert scenario.flags == ("--rule", "seat_bonus=0,3,...")
    assert scenario.describe_rules() == "seat_bonus=0,3,..."


@pytest.mark.parametrize(
    ("game", "rule", "two", "five"),
    [
        ("point-salad", "seat_bonus=0,4,6,...", (0, 4), (0, 4, 6, 8, 10)),
        ("point-salad", "seat_bonus=3,...", (3, 3), (3, 3, 3, 3, 3)),
        ("point-salad", "starting_cards=0,1,1,...", (0, 1), (0, 1, 1, 1, 1)),
        ("point-salad", "starting_vegetables=2,...", (2, 2), (2, 2, 2, 2, 2)),
        ("greek-salad", "hand_size=8,7,...", (8, 7), (8, 7, 6, 5, 4)),
    ],
)
def test_every_by_seat_rule_takes_dots(game, rule, two, five):
    assert numbers(saladlab.open_source(game, rules=rule, players="2,5"), rule.split("=")[0]) == [two, five]


@pytest.mark.parametrize(
    ("line", "told"),
    [
        ("point-salad --rule starting_cards=0,1,...", "4 players: starting_cards=0,1,... gives seat 4 the number 3"),
        ("greek-salad --rule hand_size=5,3,... -p 4", "To stop at 1, write 5,3,1,1,..."),
        ("point-salad --rule seat_bonus=...", "whole numbers come before the dots"),
        ("point-salad --rule seat_bonus=0,...,9", "seat_bonus cannot be '...'"),
        ("point-salad --rule seat_bonus=0,100,...", "cannot be '100'"),
        ("point-salad --rule take=1,2,...", "take cannot be"),
    ],
)
def test_what_cannot_go_on_is_refused(cli, line, told):
    assert told in cli.refusal(f"seats {line}")


@pytest.mark.parametrize("typed", ['"0,2,..."', "0,2,...", "[0, 2, ...]", '[0, 2, "…"]'])
def test_a_scenario_takes_dots_and_one_count_can_differ(typed):
    write("mine.toml", f"game = 'point-salad'\n[rules]\nseat_bonus = {typed}\n[rules.players.2]\nseat_bonus = [0, 5]")
    assert numbers(saladlab.open_source("mine.toml", players="2-4"), "seat_bonus") == [(0, 5), (0, 2, 4), (0, 2, 4, 6)]


def test_the_rule_is_shown_and_exported_as_typed(cli):
    listed = saladlab.rules("point-salad", rules="seat_bonus=0,3,...").rules.set_index("rule")
    assert listed.value["seat_bonus"] == "0,3,..."
    assert 'seat_bonus = "0,3,..."' in cli("rules point-salad --rule seat_bonus=0,3,... --toml").stdout


def test_a_run_stores_the_numbers_for_each_count():
    saladlab.simulate("greek-salad", rules="hand_size=7,6,...", players="2,3", games=5, out="run")
    assert numbers(saladlab.open_source("run"), "hand_size") == [(7, 6), (7, 6, 5)]
    assert "..." not in json.dumps(saladlab.load("run").manifest.rules)


def test_an_end_position_gets_its_own_count_of_numbers():
    nothing = {"cards": [], "vegetables": {}}
    write("ends.jsonl", "\n".join(json.dumps({"players": [nothing] * players}) for players in (2, 3)))
    assert saladlab.score("ends.jsonl", rules="seat_bonus=0,3,...").scores.score.tolist() == [0, 3, 0, 3, 6]


@pytest.mark.parametrize("vary", ["hand_size=6,6,.../7,6,...", {"hand_size": [[6, ...], [7, 6, ...]]}])
def test_a_sweep_plays_each_at_every_count(vary):
    def gaps(vary, players):
        answer = saladlab.sweep("greek-salad", vary=vary, players=players, games=60)
        return [row["gap"] for row in answer.rows["sweep"]]

    assert gaps(vary, "2,3") == gaps("hand_size=6/7,6", 2) + gaps("hand_size=6/7,6,5", 3)


def test_commas_before_dots_are_between_seats_in_a_sweep(cli):
    cells = cli.json("sweep greek-salad --vary hand_size=7,6,... -p 3 -n 20")["sweep"]
    assert [cell["hand_size"] for cell in cells] == ["7,6,..."]


@pytest.mark.parametrize(
    ("by_players", "line"),
    [
        ({2: (0, 3), 3: (0, 3, 6), 4: (0, 3, 6, 9)}, "0,3,..."),
        ({2: (0, 2), 3: (0, 2, 2), 4: (0, 2, 2, 2)}, "0,2,2,..."),
        ({2: (0, 4), 3: (0, 3, 6), 4: (0, 3, 6, 9)}, None),
        ({3: (0, 3, 6), 4: (0, 3, 6, 9)}, None),
    ],
)
def test_a_written_scenario_has_one_line_where_the_numbers_allow(by_players, line):
    base = saladlab.open_source("point-salad", players="2-4")
    changed = replace(base, rules_by_players={players: {"seat_bonus": value} for players, value in by_players.items()})
    for written in (changed, replace(base, variants={"A": changed})):
        text = write_scenario(written, None)
        fields = tomllib.loads(text)
        rules = fields.get("variants", {}).get("A", fields)["rules"]
        assert (rules.get("seat_bonus"), "players" in rules) == (line, line is None)
        write("menu.toml", text)
        opened = saladlab.open_source("menu.toml")
        assert opened.variants.get("A", opened).matches() == changed.matches()
