"""Positions as values, and any bot's opinion of them."""

import copy
import pickle

import pytest
from support import BOTH_GAMES, assert_same_tables, dealt, match_of, write

import saladlab
from saladlab import InputError
from saladlab.bots.python_bots import Script
from saladlab.games import get_game

pytestmark = pytest.mark.parametrize("game", BOTH_GAMES)


class Last:
    def choose(self, view, moves, rng):
        return moves[-1]


class Picky:
    """Leaves the planner to choose from every other move."""

    def choose(self, view, moves, rng):
        move = view.position.choose("planner", among=moves[::2])
        assert move in moves[::2]
        return move


def with_a_choice(game):
    return next(position for n in range(1, 99) if len((position := saladlab.deal(game, n)).moves()) > 3)


def test_advancing_leaves_a_position_as_it_was(game):
    start = with_a_choice(game)
    twin, following = start.copy(), start.after(start.moves()[0])
    assert start == twin == copy.deepcopy(start) == pickle.loads(pickle.dumps(start)) != following
    assert len({start, twin, following}) == 2
    assert (start.turn, start.seat, following.turn, following.seat) == (1, 1, 2, 2)


def test_a_position_follows_the_numbered_game(game):
    table, position = dealt(match_of(game, 3, "planner"), 5), saladlab.deal(game, 5, players=3)
    while table.playing:
        assert position.view() == table.view()
        assert position.winners == ()
        move = table.bot_move()
        table.play(move)
        position = position.after(position.describe(move))
    assert position.over
    assert position.moves() == []
    assert position.winners == tuple(table.logged()["games"]["winner"])
    with pytest.raises(InputError, match="the game is over"):
        position.choose("planner")


@pytest.mark.parametrize(
    "bot", ["random", "greedy", "planner:deny=1", "expert", "ismcts:200", "ismcts:50:with=greedy", Last]
)
def test_every_bot_values_every_move_whatever_is_hidden(game, bot):
    position = with_a_choice(game)
    while position.turn < 5 or len(position.moves()) < 3:
        position = position.after(position.choose("planner"))
    values = position.values(bot)
    assert list(values) == list(dict.fromkeys(position.moves()))
    assert values == position.redealt(3).values(bot)
    assert (len(set(values.values())) > 1) == (bot != "random")
    if str(bot).startswith("ismcts"):
        assert all(0 <= value <= 1 for value in values.values())
    elif bot != "expert":  # which tries only the likelier moves when it plays
        assert values[position.choose(bot)] == max(values.values())


def test_a_shortlist_is_kept_to(game):
    position = with_a_choice(game)
    values = position.values("planner")
    worst = sorted(values, key=values.get)[:2]
    assert position.values("planner", among=worst) == {move: values[move] for move in worst}
    assert position.choose("planner", among=worst) in worst
    with pytest.raises(InputError, match="not legal"):
        position.choose("planner", among=["resign"])


def test_a_bot_given_as_a_class_leans_on_the_planner(game):
    run = saladlab.simulate(game, bots=[Picky, "random"], games=5, out="run")
    assert run.seats.bot[0] == "Picky"
    assert_same_tables(saladlab.load("run"), saladlab.simulate(game, bots=[Picky, "random"], games=5))
    with pytest.raises(InputError, match="give the class Picky itself"):
        saladlab.simulate(game, bots=[Picky(), "random"])


def test_a_python_bot_is_shown_no_hidden_card(game):
    position = with_a_choice(game)
    assert position.view().position != position
    assert position.view().position.view() == position.view()


def test_the_fingerprint_follows_weights_and_code_but_not_words(game, monkeypatch):
    before = match_of(game, 2, "planner,greedy").fingerprint
    planner = get_game(game).evaluators["planner"]
    changed = write("weights.json", planner.weights_file.read_text(encoding="utf-8").replace("2.", "3."))
    monkeypatch.setattr(type(planner), "weights_file", changed.resolve())
    after = match_of(game, 2, "planner,greedy").fingerprint
    assert [name for name in before if before[name] != after[name]] == ["bot planner"]

    def digest(body):
        return Script.read(write("a.py", f"class A:\n  def choose(self, view, moves, rng):\n{body}"), "A").digest

    plain = digest("    move = moves[0]\n    return move")
    assert plain == digest("    'The first.'\n    first = moves[ 0 ]  # always\n\n    return first\n")
    assert plain != digest("    move = moves[-1]\n    return move")
    assert Script.of_class(Last).digest != Script.of_class(type("Last", (Picky,), {})).digest
