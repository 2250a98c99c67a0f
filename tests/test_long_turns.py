"""Turns of many decisions, in stored runs, recorded games and users' bots."""

import json

import pytest
from support import dealt, match_of, write

import saladlab
from saladlab.games.point_salad.rules.state import KEEP

GAME = "point-salad"
WILD = {"flip": "any", "wild": "carrot"}


@pytest.mark.parametrize(
    ("game", "rules", "decisions"),
    [
        (GAME, WILD | {"starting_vegetables": 3, "starting_cards": 2, "rounds": 2}, 4),
        (GAME, {"flip": "any", "starting_cards": 2}, 3),
        (GAME, {"flip": "once", "wild": "carrot"}, 3),
        (GAME, {"wild": "carrot", "take": 3}, 3),
        ("greek-salad", {"rounds": 3, "draw": "until-playable", "play_after_draw": True, "hand_size": 2}, 2),
    ],
)
def test_a_replay_from_the_log_tells_every_decision(game, rules, decisions):
    settings = {"players": 2, "bots": "random", "rules": rules}
    saladlab.simulate(game, games=5, out="run", **settings)
    moves = []
    for number in range(1, 6):
        story = saladlab.replay("run", number).rows["story"]
        assert story == saladlab.replay(game, number, **settings).rows["story"]
        moves += [turn["move"] for turn in story]
    assert max(move.count("; ") + 1 for move in moves) >= decisions


def written_down(rules):
    """A random game, as the people at its table would record it, and its scores."""
    table = dealt(match_of(GAME, 2, **rules), 3)
    ids = [table.match.deck.ids[label] for label in table.match.setup[0].label]
    stock = [ids[card] for card in table.state.stock[:36]]
    turns = []
    while table.playing:
        is_hoarding = table.state.turn < 12 and KEEP in table.legal_moves()  # to have several to flip later
        code = KEEP if is_hoarding else table.bot_move()
        move = table.describe(code)
        if move.action in ("point", "vegetables"):
            market = [ids[table.state.market[2 * column + row - 3]] for column, row in move.slots]
            turns.append({"take": market or [move.card.id], "flip": [], "wild": []})
        elif move.action == "name":
            turns[-1]["wild"] += move.vegetables
        elif move.action == "flip":
            turns[-1]["flip"].append(move.card.id)
        table.play(code)
    record = {"players": 2, "piles": [stock[:12], stock[12:24], stock[24:]], "turns": turns}
    return record, [player.score for player in table.view().players]


def check(record, rules):
    return saladlab.check_records(write("game.jsonl", json.dumps(record)), rules=rules)


def test_a_record_may_name_wild_cards_and_flip_several():
    record, scores = written_down(WILD)
    assert max(len(turn["flip"]) for turn in record["turns"]) > 1
    answer = check(record, WILD)
    assert answer.results.score.tolist() == scores
    assert not answer.notes


@pytest.mark.parametrize(
    ("rules", "names", "cause"),
    [
        (WILD | {"flip": "once"}, None, "the rules have flip = once"),
        (WILD | {"hand_limit": 1}, None, "none, at hand_limit = 1"),
        (WILD | {"starting_vegetables": 1}, None, "no starting cards"),
        (WILD, [], "a wild card has no kind"),
        (WILD, ["onion"] * 9, "no wild card left to name"),
    ],
)
def test_a_record_that_breaks_a_house_rule_is_refused(rules, names, cause):
    record, _ = written_down(WILD)
    for turn in record["turns"]:
        turn["wild"] = turn["wild"] if names is None else names
    with pytest.raises(saladlab.InputError, match=cause):
        check(record, rules)


class NamesOnions:
    def choose(self, view, moves, rng):
        if view.me.unnamed:
            return next(move for move in moves if move.vegetables == ("onion",))
        return rng.choice(moves)


def test_a_python_bot_names_its_wild_cards():
    turns = saladlab.simulate(GAME, players=2, games=3, bots=[NamesOnions], rules=WILD).turns
    assert set(turns.named_1.dropna()) == {"onion"}


def test_legal_moves_counts_a_turns_takes_and_then_the_cards_that_could_be_flipped():
    run = saladlab.simulate("point-salad:printed", players=2, games=20, bots="random")
    opening = run.turns.query("turn == 1")
    assert set(zip(opening.action, opening.legal_moves, strict=True)) == {("vegetables", 18), ("point", 19)}
