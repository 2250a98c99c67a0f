"""Scenario files, flags, and the errors for mistyped ones."""

import re
from pathlib import Path

import pytest
from support import BOTH_GAMES, ROOT, files_in, write

import saladlab
from saladlab.engine.options import describe
from saladlab.games import get_game

FULL = """\
name = "Thursday"
game = "point-salad"
preset = "printed"
players = "2,4"
games = 500
bots = "greedy"
seed = 7
deck = "cards/deck.csv"

[rules]
take_fewer = true
tie_break = "shared"

[rules.players.4]
seat_bonus = [0, 1, 2, 3]

[cards]
pea-01 = "flat = 3"

[variants.snake]
turn_order = "snake"
"""


@pytest.fixture
def full():
    write("elsewhere/cards/deck.csv", "vegetable,condition,count\npea,2/pea,30\n")
    return write("elsewhere/full.toml", FULL)


def test_every_key_of_a_scenario(full):
    scenario = saladlab.open_source(full)
    assert (scenario.name, scenario.players, scenario.games, scenario.seed) == ("Thursday", (2, 4), 500, 7)
    assert (scenario.describe_bots(), scenario.deck.cards[0].text) == ("greedy", "flat = 3")
    shared = {"flip": "once", "take_fewer": True, "tie_break": "shared"}
    assert scenario.match(2).rules.changes() == shared
    assert scenario.match(4).rules.changes() == shared | {"seat_bonus": (0, 1, 2, 3)}
    assert scenario.variants["snake"].match(2).rules.changes() == shared | {"turn_order": "snake"}


def test_flags_override_the_scenario_which_overrides_the_preset(full):
    scenario = saladlab.open_source(full, rules=["take_fewer=no", "seat_bonus=none"], preset="base", players=4)
    assert scenario.match(4).rules.changes() == {"tie_break": "shared"}


@pytest.mark.parametrize(
    "retype",
    [
        lambda text: f"```toml\n{text}```\n",
        lambda text: "\ufeff" + text.replace("\n", "\r\n"),
        lambda text: text.replace("take_fewer = true", "Take-Fewer = YES").replace("[rules]", "[Rules]"),
        lambda text: text.replace('"point-salad"', "“Point Salad”").replace('"shared"', "Shared"),
        lambda text: text.replace("[0, 1, 2, 3]", '"0, 1, 2.0, +3"').replace("500", "0.5k"),
        lambda text: text.replace("cards/deck", "cards\\deck").replace('"cards\\deck.csv"', "'cards\\deck.csv'"),
    ],
)
def test_a_scenario_as_people_type_it(full, retype):
    typed = write("elsewhere/typed.toml", retype(FULL))
    assert saladlab.open_source(typed).identity == saladlab.open_source(full).identity


@pytest.mark.parametrize("padding", [" " * 400_000 + "b", "\n" * 400_000, " =„" * 100_000], ids=len)
def test_long_padding_is_read_in_one_pass(padding):
    """Backtracking over these would take hours."""
    path = write("padded.toml", f"game = point-salad  \nname = a{padding}\nseed = 3  # three\n")
    assert saladlab.open_source(path).seed == 3


def test_two_variants_of_one_name_are_refused():
    path = write("twins.toml", 'game = "point-salad"\n[variants.a]\ntake = 1\n[variants."a "]\ntake = 3\n')
    with pytest.raises(saladlab.InputError, match="two variants are called 'a'"):
        saladlab.open_source(path)


@pytest.mark.parametrize(
    ("lines", "cause"),
    [
        ("sead = 3", "Did you mean 'seed'?"),
        ("[rules]\nflipp = 'once'", "Did you mean 'flip'?"),
        ("[variants.x]\nturn_order = 'snek'", "[variants.x]: turn_order"),
        ("[rules.players.9]\ntake = 1", "limit is 2 to 8"),
        ("[rules]\ntake = 1\nTAKE = 2", "given twice"),
        ("rules = 3", "must be a table"),
        ("[rules", "line 2"),
    ],
)
def test_a_faulty_scenario_is_refused_with_its_place(cli, lines, cause):
    write("bad.toml", f'game = "point-salad"\n{lines}\n')
    message = cli.refusal("seats bad.toml")
    assert message.startswith("Error: bad.toml")
    assert cause in message


@pytest.mark.parametrize("path", sorted((ROOT / "scenarios").glob("*.toml")), ids=lambda path: path.name)
def test_every_shipped_scenario_plays(path):
    scenario = saladlab.open_source(path, games=3)
    for each in (scenario, *scenario.variants.values()):
        assert saladlab.simulate(each).sizes == dict.fromkeys(scenario.player_counts, 3)


@pytest.mark.parametrize("game", BOTH_GAMES)
def test_the_printed_template_is_the_default_game_with_every_rule_switched_on(cli, game):
    template = cli(f"rules {game} --toml").stdout
    rules = describe(get_game(game).rules)
    edited, count = re.subn(rf"^# ({'|'.join(rules)}) =", r"\1 =", template, flags=re.MULTILINE)
    assert count == len(rules)
    assert saladlab.open_source(write("mine.toml", edited)).matches() == saladlab.open_source(game).matches()
    assert [row["rule"] for row in cli.json(f"rules {game}")["rules"]] == list(rules)


@pytest.mark.parametrize("typed", ["1000000", "1000k", "1M", "1e6", "1,000,000", "1_000_000", 1e6])
def test_numbers_of_games(typed):
    assert saladlab.open_source("point-salad", games=typed).games == 10**6


@pytest.mark.parametrize(
    ("settings", "counts"),
    [
        ({}, (2, 3, 4, 5, 6)),
        ({"players": "2,4-5"}, (2, 4, 5)),
        ({"bots": "planner,greedy,greedy"}, (3,)),
        ({"rules": "Hand-Size=7,6,6,6"}, (4,)),
    ],
)
def test_player_counts(settings, counts):
    assert saladlab.open_source("Greek_Salad", **settings).player_counts == counts


@pytest.mark.parametrize("verb", ["simulate", "report", "seats --out new/folder"])
@pytest.mark.parametrize(
    ("words", "cause"),
    [
        ("piont-salad", "Did you mean 'point-salad'?"),
        ("point-salad --rule tiebrake=shared", "Did you mean 'tie_break'?"),
        ("point-salad --rule flip=onse", "Did you mean 'once'?"),
        ("point-salad --rule piles=6", "2 to 5"),
        ("point-salad --rule flip", "needs a value"),
        ("point-salad --preset print", "Did you mean 'printed'?"),
        ("point-salad --bots planer", "Did you mean 'planner'?"),
        ("point-salad --bots ismcts:0", "iterations"),
        ("point-salad --bots planner:error=2", "from 0 to 1"),
        ("point-salad --bots greedy,random -p 3", "one for each seat"),
        ("point-salad --card onion-99=flat=1", "unknown card"),
        ("point-salad -p 9", "limit is 2 to 8"),
        ("point-salad -p four", "cannot read the player count"),
        ("point-salad -n 0", "whole number"),
        ("point-salad -n 20.000", "ambiguous"),
        ("point-salad -n 5 --precision 1", "not both"),
        ("point-salad --seed -1", "seed"),
        ("point-salad -j 0", "jobs"),
        ("greek-salad --rule hand_size=11", "6 players: hand_size deals 66"),
        ("greek-salad --out file/inside", "is a file"),
    ],
)
def test_bad_input_exits_2_with_the_cause_and_writes_nothing(cli, verb, words, cause):
    write("file", "mine")
    assert cause in cli.refusal(f"{verb} {words}")
    assert list(Path().iterdir()) == [Path("file")]
    assert files_in() == {Path("file"): b"mine"}


def test_a_game_name_wins_over_a_folder_called_the_same(cli):
    cli("simulate greek-salad -p 2 -n 5 --out point-salad")
    assert saladlab.open_source("point-salad").game.name == "point-salad"
    assert saladlab.open_source("./point-salad").game.name == "greek-salad"
