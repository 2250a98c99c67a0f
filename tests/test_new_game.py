"""A third game needs no patch: installed as a package of its own, every command works for it or names what it lacks."""

import json
import os
import shutil
import sys
from dataclasses import dataclass
from pathlib import Path

import numpy as np
import pytest
from support import COMMAND, ROOT, run, write

import saladlab
from saladlab import games, plugin
from saladlab.cli import main
from saladlab.engine.game import check_game

STATE = plugin.record(**plugin.STATE_FIELDS, sticks="i8")
PIP = [sys.executable, "-m", "pip", "--quiet", "install", "--no-deps", "--no-build-isolation", "--no-index"]


def deal(state, setup):
    state.sticks = 7


def legal_moves(state, setup, moves):
    moves[0], moves[1] = 1, 2
    return min(state.sticks, 2)


def make_move(state, setup, move):
    state.sticks -= move


def pass_turn(state, setup):
    if state.sticks:
        state.seat = plugin.seat_after(setup, state.seat)
    else:
        plugin.end_game(state, 1 << state.seat)


def standing(state, setup, seat):
    return state.winners >> seat & 1


plugin.implement(STATE, deal, legal_moves, make_move, pass_turn, standing)


@dataclass
class Heap(plugin.MoverView):
    sticks: int


class Nim(plugin.BaseGame):
    """The least that a game can be. Take one or two of seven sticks; the last wins. Seat 1 can force a win."""

    name = "nim"
    title = "Nim"
    records = plugin.Records(STATE)

    def build_setup(self, config):
        return plugin.new_setup(config, plugin.record(**plugin.SETUP_FIELDS), most_turns=7)

    def view(self, config, state):
        return Heap(int(state.sticks))

    def describe_move(self, config, state, move):
        return f"take {move}"


NIM = Nim()
ADVICE, VALUES = "has no expert to give advice", "has no measure of a card's value"
NO_DECK = "has no deck of cards"
REFUSALS = ("has no", "unknown")  # how the texts below begin where the command must exit with 2
# A command line, and what it prints for Market Day and for Nim.
COMMANDS = [
    ("simulate GAME -p 2 -n 50 --out run", "Run folder", "Run folder"),
    ("report GAME -p 2 -n 200 --brief", "Brief:", f"Card values are left out: Nim {VALUES}"),
    ("play GAME --save game.jsonl", "Saved", "Saved"),
    ("play GAME --review", ADVICE, ADVICE),
    ("review GAME -p 2", ADVICE, ADVICE),
    ("seats GAME -n 200 --check-with ismcts:5", "4 players", "6 players"),
    ("seats GAME --rule-file rule.py", "has no support for rule files", "has no support for rule files"),
    ("length GAME -p 2 -n 200", "12 turns", "turns"),
    ("cards GAME -p 2 -n 3000", "for 4", VALUES),
    ("drama GAME -p 2 -n 200", f"left out: Market Day {ADVICE}", f"left out: Nim {ADVICE}"),
    ("compare GAME other.toml -p 2 -n 200", "other", "other"),
    ("sweep GAME --vary players=2,3 -n 200", "3", "3"),
    ("tune GAME -p 2 -n 500 --vary seat_bonus", "Page:", "unknown rule 'seat_bonus'"),
    ("tune GAME -p 2 -n 2000 --cards --edits 1", "Page:", "has no card edits"),
    ("fix GAME -p 2 -n 500", "seat", "has no house rule"),
    ("handicap GAME --bots ismcts:20,random -n 200", "the weaker player", "has no rule that goes by seat"),
    ("handicap GAME --record 8-2 -n 200", "Ten games tell little", "has no rule that goes by seat"),
    ("tournament GAME -p 2 -n 40", "greedy", "the search bot (100 tries a move)"),
    ("skill GAME -p 2 -n 40", "greedy", "the search bot (100 tries a move)"),
    ("strategy GAME", "has no experiments for a guide", "has no experiments for a guide"),
    ("exploit GAME", "has no plans for its bots", "has no plans for its bots"),
    ("playtests plays.csv --against GAME -n 200", "12 plays", "12 plays"),
    ("advise GAME --template", ADVICE, ADVICE),
    ("advise other.toml", ADVICE, ADVICE),
    ("train GAME --out model.npz", "has no expert to train", "has no expert to train"),
    ("rules GAME", "3 house rules", "0 house rules"),
    ("rules GAME --toml", 'players = "2-4"\nbots = "greedy"', 'players = "2-6"\nbots = "random"'),
    ("deck check GAME", "40 cards", NO_DECK),
    ("deck check GAME --explain", "has no card texts to explain", NO_DECK),
    ("deck print GAME", "has no pictures of its cards", NO_DECK),
    ("deck export GAME", "leek-4,leek,4,2", NO_DECK),
    ("replay GAME -p 2 --out game", "Turn 12, seat 2: take card", "Turn 4, seat 2: take"),
    ("replay record.jsonl", "has no reader of games recorded", "has no reader of games recorded"),
    ("score record.jsonl", "has no scores for end positions", "has no scores for end positions"),
]


@pytest.fixture(scope="module")
def site(tmp_path_factory):
    """A folder with the example as pip installs it, and entry points for Nim and for three faulty plug-ins."""
    folder = tmp_path_factory.mktemp("site")
    run(*PIP, "--target", folder, ROOT / "examples" / "market-day")
    entries = ["nim = test_new_game:NIM", "absent = no_such_module:GAME", "misnamed = test_new_game:NIM"]
    entries.append("greek-salad = no_such_module:GAME")
    write(folder / "others-1.dist-info/METADATA", "Name: others\nVersion: 1\n")
    write(folder / "others-1.dist-info/entry_points.txt", "\n".join(["[saladlab.games]", *entries]))
    return folder


@pytest.fixture
def installed(site, monkeypatch):
    monkeypatch.syspath_prepend(site)
    games.installed_games.cache_clear()
    yield
    games.installed_games.cache_clear()


def test_the_table_has_every_command():
    assert {line.split()[0] for line, *_ in COMMANDS} == set(main.commands)


@pytest.mark.slow
@pytest.mark.parametrize("game", ["market-day", "nim"])
@pytest.mark.parametrize(("line", "for_example", "for_nim"), COMMANDS, ids=[line for line, *_ in COMMANDS])
def test_every_command_works_or_names_the_missing_part(installed, cli, game, line, for_example, for_nim):
    write("other.toml", f"game = '{game}'\nbots = 'ismcts:5'")
    write("record.jsonl", json.dumps({"game": game, "players": 2}))
    write("rule.py", (ROOT / "scenarios" / "mercy_rule.py").read_text())
    scores = [f"{play},{seat},{20 + play * seat % 7}" for play in range(12) for seat in (1, 2)]
    write("plays.csv", "\n".join(["play,seat,score", *scores]))
    expected = for_nim if game == "nim" else for_example
    result = cli(line.replace("GAME", game), code=2 if expected.startswith(REFUSALS) else 0, typed="h\n" + "1\n" * 6)
    assert " ".join(expected.split()) in " ".join(result.output.split())


@pytest.mark.slow
@pytest.mark.parametrize("game", ["market-day", "nim"])
def test_stored_runs_saved_games_and_scenarios_open_again(installed, cli, game):
    stored = saladlab.simulate(game, players=2, games=30, out="run")
    assert saladlab.load("run").turns.groupby("game").size().tolist() == stored.games.turns.tolist()
    scores = [row["score"] for row in cli.json("replay run --game 7")["results"]]
    assert scores == stored.seats.query("game == 7").standing.tolist()
    assert ADVICE in cli(f"play {game} --save game.jsonl", typed="h\n" + "1\n" * 6).stdout
    assert "Turn 4, seat 2" in cli("replay game.jsonl").stdout
    write("mine.toml", cli(f"rules {game} --toml").stdout)
    assert saladlab.open_source("mine.toml").matches() == saladlab.open_source(game).matches()
    position = saladlab.deal(game, players=2)
    assert position.after(position.choose("ismcts:5")).turn == 2


@pytest.mark.slow
def test_the_examples_cards_are_worth_their_points(installed):
    values = saladlab.cards("market-day", players=2, games=20_000).overall.set_index("card").value
    assert values["leek-4"] - values["leek-1"] == pytest.approx(3, abs=0.4)


def test_the_search_needs_only_the_rules(installed):
    def first_seat_wins(bots):
        return np.mean(saladlab.simulate("nim", games=200, bots=bots).games.winner == 1)

    assert 0.3 < first_seat_wins("random,random") < 0.7
    assert first_seat_wins("ismcts:500,random") == 1


def test_a_run_has_positions_without_a_board_or_cards(installed):
    stored = saladlab.simulate("nim", players=2, games=3, bots="random", out="run")
    assert stored.position(3, 2).view().sticks == 7 - stored.turns.query("game == 3").move_code.iloc[0]
    assert stored.deck.empty
    with pytest.raises(saladlab.InputError, match="Nim has no list of the cards on its table"):
        stored.board()


def test_a_faulty_plugin_is_refused_and_harms_no_other_game(installed, cli):
    assert "absent (no_such_module:GAME) cannot be loaded. ModuleNotFoundError" in cli.refusal("rules absent")
    assert "its name is 'nim'" in cli.refusal("rules misnamed")
    assert "Did you mean 'market-day'?" in cli.refusal("rules market-dya")
    assert "Greek Salad has" in cli("rules greek-salad").stdout
    assert "Market Day is for 2-4 players" in cli.refusal("seats market-day -p 5")


@pytest.mark.parametrize("claim", [{"features": {plugin.Feature.ADVICE}}, {"coach": object()}])
def test_features_and_their_parts_must_agree(claim):
    with pytest.raises(TypeError, match="list Feature.ADVICE in `features` and supply `coach`"):
        check_game(type("Variant", (Nim,), claim)(), "nim")


@pytest.mark.parametrize("name", games.GAMES)
def test_the_built_in_games_pass_a_plugins_checks(name):
    assert check_game(games.get_game(name), name).name == name


def test_a_missing_or_misspelt_hook_is_named():
    def resample_hiden(state, setup):
        pass

    with pytest.raises(TypeError, match="must implement make_move, pass_turn, standing"):
        plugin.implement(plugin.record(other="i8"), deal, legal_moves)
    with pytest.raises(TypeError, match="unknown hook 'resample_hiden'. Did you mean 'resample_hidden'"):
        plugin.implement(plugin.record(other="i8"), deal, legal_moves, make_move, pass_turn, standing, resample_hiden)


def test_two_games_cannot_share_a_state_record():
    def log_end(state, setup, log):
        pass

    with pytest.raises(TypeError, match="same fields"):
        plugin.implement(STATE, deal, legal_moves, make_move, pass_turn, standing, log_end)


def test_the_example_imports_only_the_public_module():
    lines = [line for path in (ROOT / "examples").rglob("*.py") for line in path.read_text().splitlines()]
    imports = {line.split(" import ")[0] for line in lines if line.startswith(("from saladlab.", "import saladlab"))}
    assert imports == {"from saladlab.plugin"}


@pytest.mark.slow
def test_editing_a_helper_module_is_not_hidden_by_the_cache(site):
    def mean_score():
        variables = {"PYTHONPATH": os.pathsep.join([str(Path("site").resolve()), str(ROOT)]), "SALADLAB_CACHE": "cache"}
        result = run(*COMMAND, "seats", "market-day", "-p", 2, "-n", 100, "--bots", "random", "--json", **variables)
        return json.loads(result.stdout)["seats"][0]["standing"], "Compiling" in result.stderr

    shutil.copytree(site, "site")
    before, _ = mean_score()
    assert mean_score() == (before, False)
    helper = Path("site/market_day/scoring.py")
    write(helper, helper.read_text().replace("PAIR_BONUS = 3", "PAIR_BONUS = 103"))
    assert mean_score()[0] >= before + 200  # seven cards of four vegetables hold at least two pairs
