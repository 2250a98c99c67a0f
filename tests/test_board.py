"""`run.deck`, `run.position` and `run.board`, held to the states that the engine was in as it played."""

import re
import shutil
from collections import Counter
from dataclasses import replace
from pathlib import Path

import duckdb
import pandas as pd
import pytest
from hypothesis import Phase, assume, given, settings
from hypothesis import strategies as st
from strategies import greek_decks, point_decks, rule_sets
from support import BOTH_GAMES, DATA, ROOT, edit_manifest, played, write

import saladlab
from saladlab import InputError, Position
from saladlab.bots.runner import MatchRunner
from saladlab.games.greek_salad.io.view import hand_indices
from saladlab.rule_files import program
from saladlab.runs import board

DECKS = {"point-salad": point_decks(), "greek-salad": greek_decks()}
RELEASED = [
    *(f"{release}/{game}" for release in ("format-1", "second-release") for game in BOTH_GAMES),
    *("format-1-dealt", "format-1-rounds", "second-release/expansion"),
]
EVERY_KIND_OF_RULE = """
def allowed(game, move):
    return not move.card or game.turn % 3 > 0{unless}

def extra_points(game, player):
    return 20 * (player.seat == game.round)

def game_over(game):
    return game.round == 3 and game.lap == 2
"""


def positions_in_play(match, game):
    """Before each turn, as the bots play the game."""
    runner, positions = MatchRunner(match, tables=()), []
    runner.begin(game)
    while runner.playing:
        if not runner.state.mid_turn:
            positions.append(Position(match, runner.states))
        runner.play(runner.bot_move())
    return positions


def cards_of(position):
    """(zone, seat, slot, card), with 0 for no seat or slot. Point Salad's state only counts a seat's vegetables."""
    state, seats = position.state, range(position.config.players)
    setup = position.config.setup[0]
    if position.config.game.name == "greek-salad":
        cards = [("top", 0, 0, state.top)]
        cards += [("hand", seat + 1, 0, card) for seat in seats for card in hand_indices(state, seat)]
    else:
        cards = [("market", 0, slot + 1, card) for slot, card in enumerate(state.market) if state.filled >> slot & 1]
        piles = enumerate(zip(state.pile_top, state.pile_end, strict=True), 1)
        cards += [("offer", 0, pile, state.stock[top]) for pile, (top, end) in piles if top < end]
        cards += [("point_cards", s + 1, 0, card) for s in seats for card in state.hand[s, : state.hand_size[s]]]
    ids = position.config.deck.ids
    return Counter((*place, ids[setup.label[card]]) for *place, card in cards)


def rows_by_turn(frame):
    rows = {}
    for row in frame.fillna({"seat": 0, "slot": 0}).itertuples(index=False):
        rows.setdefault(row.turn, Counter())[row.zone, row.seat, row.slot, row.card] += 1
    return rows


def assert_board_shows(frame, positions):
    shown = rows_by_turn(frame)
    assert list(shown) == [position.turn for position in positions]
    for position in positions:
        vegetables = Counter({row: count for row, count in shown[position.turn].items() if row[0] == "vegetables"})
        assert shown[position.turn] - vegetables == cards_of(position)
        if position.config.game.name == "point-salad":
            assert_vegetables_counted(vegetables, position)
            if position.state.round_turn:  # no card comes from nowhere
                before = Counter(row[3] for row in shown[position.turn - 1].elements())
                assert Counter(row[3] for row in vegetables.elements()) <= before


def assert_vegetables_counted(vegetables, position):
    config, state = position.config, position.state
    kind_of, setup = {card.id: card.vegetable for card in config.deck.cards}, config.setup[0]
    kinds = [config.deck.kinds[label] for label in setup.kind_label[: setup.kinds]]
    for seat in range(config.players):
        listed = Counter(kind_of[row[3]] for row in vegetables.elements() if row[1] == seat + 1)
        counted = Counter(dict(zip(kinds, state.vegetables[seat].tolist(), strict=False)))
        assert listed.total() == counted.total() + state.dealt_wilds[seat]
        assert set(listed - counted) <= config.game.wild_kinds(config)


@pytest.mark.parametrize("game", BOTH_GAMES)
@settings(max_examples=40, phases=[Phase.generate])
@given(st.data())
def test_the_board_and_positions_are_the_engines_under_any_rules(game, data):
    players = data.draw(st.integers(2, 8))
    deck = data.draw(st.none() | DECKS[game])
    try:
        scenario = saladlab.open_source(game, bots="random", rules=data.draw(rule_sets(game, players, deck)))
        scenario = replace(scenario, deck=deck or scenario.deck, seed=data.draw(st.integers(0, 2**63 - 1)))
        match = scenario.match(players)
    except InputError:
        assume(False)
    run = saladlab.simulate(scenario, players=players, games=3, jobs=1)
    positions = positions_in_play(match, 2)
    assert_board_shows(run.board().query("game == 2"), positions)
    position = data.draw(st.sampled_from(positions))
    found = run.position(2, position.turn)
    assert (cards_of(found), found.seat, len(found.codes())) == (
        cards_of(position),
        position.seat,
        len(position.codes()),
    )
    if deck is None:  # of a card's copies, the log does not say which was flipped
        assert found == position


@pytest.mark.parametrize(
    ("game", "rules"),
    [
        ("point-salad", {"flip": "any", "wild": "onion", "starting_vegetables": 2, "rounds": 2}),
        ("point-salad", {"flip": "once", "starting_cards": 1}),
        ("greek-salad", {"play_after_draw": True, "rounds": 2}),
    ],
)
def test_every_position_equals_the_one_played(game, rules):
    run = played(game, 3, games=2, **rules)
    positions = positions_in_play(run.scenario.match(3), 2)
    assert [run.position(2, position.turn) for position in positions] == positions
    assert_board_shows(run.board(2), positions)
    assert saladlab.replay(run, 2).story.turn.max() == len(positions)


@pytest.mark.parametrize("game", BOTH_GAMES)
def test_a_stored_runs_rule_file_is_not_needed(game, monkeypatch):
    unless = " or move.action == 'flip' or game.market_size == 0" if game == "point-salad" else ""
    file = write("rule.py", EVERY_KIND_OF_RULE.format(unless=unless))
    fresh = saladlab.simulate(game, players=3, games=3, bots="random", rules="rounds=4", rule_files=file, out="run")
    positions = positions_in_play(fresh.scenario.match(3), 3)
    last = positions[-1]
    assert (last.state.round_index, last.state.round_turn) == (2, 3)
    run = saladlab.load("run")
    with monkeypatch.context() as patched:
        patched.setattr(program, "_translated", None)
        assert_board_shows(run.board(3), positions)
        stored = run.position(3, last.turn)
        with pytest.raises(InputError, match="rule_files"):
            stored.moves()
    assert str(Position(last.config, stored.states)) == str(last)
    assert fresh.position(3, last.turn) == run.position(3, last.turn, rule_files=file) == last
    assert run.position(3, last.turn, rule_files=file).moves() == last.moves()
    write("rule.py", EVERY_KIND_OF_RULE.format(unless=" or True"))
    with pytest.raises(InputError, match="not the rule files that the run was played with"):
        run.position(3, 1, rule_files=file)


@pytest.mark.parametrize("folder", RELEASED)
def test_a_released_run_has_its_board_with_no_bot_playing(folder, monkeypatch):
    monkeypatch.setattr(MatchRunner, "__init__", None)
    run = saladlab.load(DATA / folder)
    frame, turn = run.board(), ["players", "game", "turn"]
    assert len(frame[turn].drop_duplicates()) == len(run.turns)
    assert set(frame.card) <= set(run.deck.card)
    taken = run.turns.query("card.notna() and drawn == 0" if "drawn" in run.turns else "card.notna()")[[*turn, "card"]]
    assert len(taken.merge(frame[[*turn, "card"]].drop_duplicates())) == len(taken) > 0
    players, game, last = run.turns[turn].iloc[-1]
    assert cards_of(run.position(game, last, players)) <= rows_by_turn(run.board(game, players))[last]


@pytest.mark.parametrize("game", BOTH_GAMES)
def test_a_log_that_does_not_fit_its_seed_is_refused(game):
    shutil.copytree(DATA / "format-1" / game, "run")
    edit_manifest(seed=12345)
    run = saladlab.load("run")
    for read in (run.board, lambda: run.position(1, 10, 2)):
        with pytest.raises(InputError, match="does not reproduce"):
            read()


def test_parts_and_chosen_games_are_pieces_of_the_whole(monkeypatch):
    run = saladlab.simulate("point-salad", players="2,3", games=12, bots="random", rules="flip=any")
    whole = run.board()
    assert list(whole) == ["players", "game", "turn", "zone", "seat", "slot", "card"]
    assert whole.card.dtype == run.turns.card.dtype == run.deck.card.dtype
    monkeypatch.setattr(board, "PIECE_TURNS", 100)
    parts = list(run.parts("board"))
    assert sum(part.game.nunique() for part in parts) == 24 > len(parts) > 4
    assert pd.concat(parts, ignore_index=True).equals(whole)
    assert run.table("board", ["card", "seat"]).equals(whole[["card", "seat"]])
    for games, numbers in ((7, [7]), ([9, 2, 9], [2, 9]), (range(2, 13, 2), [2, 4, 6, 8, 10, 12]), ("3-4", [3, 4])):
        assert run.board(games, 3).equals(whole.query(f"players == 3 and game in {numbers}").reset_index(drop=True))
    assert run.board([]).dtypes.equals(whole.dtypes)


@pytest.mark.parametrize(
    ("read", "message"),
    [
        (lambda run: run.board(4), "no game 4: games count from 1 to 3"),
        (lambda run: run.board(range(1, 10**15)), "no game 999"),
        (lambda run: run.board(range(3)), "no game 0"),
        (lambda run: run.board(["one"]), "no game one"),
        (lambda run: run.board(players=4), "no games of 4 players"),
        (lambda run: run.position(1, 1), "Choose one"),
        (lambda run: run.position(4, 1, 2), "no game 4"),
        (lambda run: run.position(1, 0, 2), "no turn 0: its turns count from 1 to"),
        (lambda run: run.position(1, 999, 2), "no turn 999"),
        (lambda run: saladlab.simulate(run, games=1, turns=False).board(), "without its turns"),
        (lambda run: saladlab.simulate(run, games=1, turns=False).position(1, 1, 2), "without its turns"),
    ],
)
def test_what_is_not_there_is_refused(read, message):
    with pytest.raises(InputError, match=message):
        read(saladlab.simulate("point-salad", players="2,3", games=3, bots="random"))


def test_the_deck_has_each_cards_faces_and_is_stored_for_duckdb():
    write("deck.csv", "id,name,kind,count,feta,pattern\nbig,Big one,vegetable,30,5,2\nsmall,,vegetable,9,,1\n")
    run = saladlab.simulate("greek-salad", deck="deck.csv", players=2, games=5, bots="random", out="run")
    big = {"card": "big", "name": "Big one", "text": "5 feta, 2 pattern", "count": 30, "family": "vegetable"}
    assert run.deck.iloc[0].to_dict() == big | {"pattern": "5 A, 2 B", "kind": "vegetable", "feta": 5, "pattern_": 2}
    assert run.deck.name.isna().tolist() == [False, True, True, True, True]
    assert pd.read_parquet("run/deck.parquet").equals(run.deck)
    (part,) = Path("run/cards").iterdir()
    query = f"select sum(feta) from '{part}' join 'run/deck.parquet' using (card)"
    assert duckdb.sql(query).fetchall() == [(5 * (run.cards.card == "big").sum(),)]


def test_a_metric_can_read_the_board():
    def market(part):
        return part.board().merge(part.deck).query("turn == 1 and zone == 'market'").groupby("game").vegetable.count()

    answer = saladlab.compare("point-salad", rules="market_rows=3", players=2, games=20, metrics={"market": market})
    assert answer.differences.set_index("metric").difference["market"] == 3


def example(question):
    page = (ROOT / "docs/python.md").read_text(encoding="utf-8")
    names = {}
    exec(re.search(rf"{question}\?\s+```python\n(.*?)```", page, re.DOTALL)[1], names)
    return names


def test_the_docs_say_how_long_a_vegetable_waits():
    names = example("wait in the market")
    run, waits = names["run"], names["waits"]
    opening = run.board().query("turn == 1 and zone == 'market'")[["game", "card"]]
    taken = run.turns.query("action == 'vegetables'").melt(["game", "turn"], ["card", "card_2"], value_name="taken")
    first_six = opening.merge(taken.rename(columns={"taken": "card"})).merge(waits.rename("wait").reset_index())
    assert len(first_six) == 6 * 200
    assert first_six.wait.tolist() == first_six.turn.tolist()


def test_the_docs_say_what_a_stuck_hand_held():
    names = example("a stuck hand hold")
    turn = ["game", "turn"]
    stuck = names["run"].turns.merge(names["stuck"]).set_index(turn)
    assert len(stuck) > 100
    assert names["held"].groupby(turn).size().tolist() == (stuck.hand_size - stuck.drawn).tolist()
