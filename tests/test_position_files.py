"""Position files: every real position reads back, and impossible ones are refused with the reason."""

import copy
import json
import random
import tomllib
from collections import Counter
from dataclasses import replace

import pytest
import tomli_w
from hypothesis import Phase, assume, given, settings
from hypothesis import strategies as st
from strategies import greek_decks, point_decks, rule_sets
from support import BOTH_GAMES, ROOT, match_of, write

import saladlab
from saladlab import InputError, Position
from saladlab.scenario.positions import is_position_file, position_fields, position_from_fields

TABLE = {
    "game": "point-salad",
    "to_move": 2,
    "market": [["carrot", "onion"], ["tomato", "lettuce"], ["pepper", "pepper"]],
    "piles": [{"top": "2/carrot", "size": 5}, {"top": "most onion = 10", "size": 6}, {"top": "lettuce-13", "size": 6}],
    "players": [
        {"vegetables": {"carrot": 3, "onion": 1}, "cards": ["3/carrot, -2/onion", "fewest pepper = 7"]},
        {"vegetables": {"cabbage": 3, "tomato": 3}, "cards": ["cabbage + carrot + tomato = 8"]},
    ],
}
HAND = {
    "game": "greek-salad",
    "to_move": 1,
    "hand": ["3 tomato, 2 cucumber, 1 olive", "b4", "salt", "chef"],
    "hand_sizes": [4, 2, 5],
    "top": "a2",
    "direction": "more",
    "order": "",
    "salted": False,
}
DECKS = {"point-salad": point_decks(), "greek-salad": greek_decks()}
# What decides the rest of a round, besides what the view shows.
FIELDS = {
    "point-salad": ("seat", "round_turn", "lap_turn", "mid_turn", "unnamed", "supply", "box_used", "first_seat"),
    "greek-salad": ("seat", "round_turn", "lap_turn", "mid_turn", "passes", "salad_size", "special_size", "first_seat"),
}
LONGEST_GAME = 120  # moves


def edited(fields, changes):
    """A change's key is a path with dots, and None removes what is there."""
    fields = copy.deepcopy(fields)
    for path, value in changes.items():
        *steps, last = (int(step) if step.isdigit() else step for step in path.split("."))
        table = fields
        for step in steps:
            table = table[step]
        if value is None:
            del table[last]
        else:
            table[last] = value
    return fields


def read(fields, changes=None, **given):
    return saladlab.read_position(write("position.toml", tomli_w.dumps(edited(fields, changes or {}))), **given)[1]


def as_seen(position):
    """The view, less the order of cards and what a position file leaves out about earlier rounds."""
    view = position.view()
    if hasattr(view, "hand"):
        return replace(view, turn=0, round_wins=(), hand=Counter(view.hand), played=Counter(view.played))
    players = [
        (each.vegetables, Counter(each.cards), each.score, each.unnamed, each.round_scores) for each in view.players
    ]
    return replace(view, turn=0, players=players, seen=Counter(view.seen))


def assert_reads_back(position, seed):
    fields = json.loads(json.dumps(position_fields(position)))
    twin = position_from_fields(position.config, fields, seed)
    assert as_seen(twin) == as_seen(position)
    assert Counter(map(str, twin.moves())).keys() == {
        str(move).replace("no more", "nothing") for move in position.moves()
    }
    for name in FIELDS[position.config.game.name]:
        assert twin.states[name].tolist() == position.states[name].tolist(), name
    assert not [remark for remark in twin.remarks if "By " in remark]
    return twin


def check_a_game(match, seed, share):
    chance = random.Random(seed)
    position = Position.dealt(match, seed)
    for _ in range(LONGEST_GAME):
        if position.over:
            break
        if chance.random() < share:
            twin = assert_reads_back(position, seed)
            twin.after(chance.choice(twin.codes()))
        position = position.after(chance.choice(position.codes()))


@pytest.mark.parametrize(
    ("game", "players", "rules"),
    [
        ("point-salad", 2, {}),
        ("point-salad", 3, {"flip": "any", "wild": "onion", "starting_vegetables": 2, "turn_order": "snake"}),
        ("point-salad", 2, {"rounds": 4, "cards_per_vegetable": 5, "empty_pile": "bottom", "equal_turns": True}),
        ("greek-salad", 2, {}),
        ("greek-salad", 4, {"play_after_draw": True, "chef_lasts": "one-round", "equal_turns": True, "rounds": 2}),
    ],
)
def test_real_positions_read_back(game, players, rules):
    check_a_game(match_of(game, players, **rules), seed=3, share=0.5)


@pytest.mark.parametrize("game", BOTH_GAMES)
@pytest.mark.slow
@settings(max_examples=60, phases=[Phase.generate])
@given(st.data())
def test_real_positions_read_back_under_any_rules_and_deck(game, data):
    players = data.draw(st.integers(2, 8))
    deck = data.draw(st.none() | DECKS[game])
    try:
        match = match_of(game, players, deck=deck, **data.draw(rule_sets(game, players, deck)))
    except InputError:
        assume(False)
    check_a_game(match, data.draw(st.integers(0, 1000)), share=0.15)


def test_a_table_is_read_as_typed_with_its_hidden_cards_dealt_by_the_seed():
    position = read(TABLE)
    view = position.view()
    assert (view.seat, view.pile_sizes) == (2, (5, 6, 6))
    assert [card.id for card in view.offers] == ["cabbage-05", "tomato-03", "lettuce-13"]
    assert [player.score for player in view.players] == [14, 0]
    assert position.remarks == ()
    assert read(TABLE) == position != read(TABLE, seed=2)
    while not position.over:
        position = position.after(position.codes()[-1])
    held = Counter()
    for player in position.view().players:
        held += Counter(player.vegetables) + Counter(card.vegetable for card in player.cards)
    assert set(held.values()) == {6}


@pytest.mark.parametrize(
    ("fields", "changes"),
    [
        (TABLE, {"players.1.cards": ["Tomato + carrot + cabbage = 8"], "market.0": ["Carrots", " onion"]}),
        (TABLE, {"players.0.cards.0": "-2/onion, 3/carrot", "piles.0.top": "cabbage-05 [2/carrot]"}),
        (TABLE, {"piles.0": {"Top": "2 points per carrot", "size": "5"}, "to_move": "seat 2"}),
        (TABLE, {"players.0.vegetables": ["carrot", "carrot", "onion", "carrot"]}),
        (HAND, {"hand.0": "1 olive, 3 tomatoes, 2 cucumbers", "hand.2": "Salt", "order": "none", "salted": "no"}),
        (HAND, {"direction": None, "order": None, "salted": None, "to_move": None, "players": 3, "played": ["a2"]}),
    ],
)
def test_other_ways_of_typing_give_the_same_position(fields, changes):
    assert read(fields, changes) == read(fields)


def test_quotes_curled_by_a_phone_are_read():
    text = tomli_w.dumps(TABLE)
    assert saladlab.read_position(write("curly.toml", text.replace('"', "”")))[1] == read(TABLE)


def test_the_back_of_a_card_counts_only_when_its_id_is_given():
    one_more = {"players.1.vegetables": {"cabbage": 4, "tomato": 2}}
    assert "more cabbage than is in play" in read(TABLE, one_more).remarks[0]
    by_id = {"piles.0.top": "cabbage-05", "players.0.cards.0": "cabbage-08", "players.1.cards": ["cabbage-17"]}
    with pytest.raises(InputError, match="too much cabbage: 4 in the market and held, and 3 on the back"):
        read(TABLE, one_more | by_id)


def test_cards_under_the_wrong_seat_get_a_remark():
    moved = {"players.0.vegetables": {"carrot": 3, "onion": 1, "cabbage": 3, "tomato": 3}, "players.1.vegetables": {}}
    assert "7 and 1 turns" in read(TABLE, moved).remarks[0]


def test_forgotten_cards_are_guessed_afresh_and_remembered_ones_never():
    position = read(HAND, {"draw_pile": 33, "played": ["c1"]})
    views = [Position(position.config, position.guesses[place : place + 1]).view() for place in range(20)]
    assert len({view.played for view in views}) == 20
    assert all({"a2", "c1"} <= {card.id for card in view.played} and view.draw_pile == 33 for view in views)


def sized(*sizes):
    return {f"piles.{pile}.size": size for pile, size in enumerate(sizes)}


@pytest.mark.parametrize(
    ("fields", "changes", "reason"),
    [
        (
            TABLE,
            {"players.0.vegetables.carrot": 6},
            "too much carrot: 7 in the market and held, but 2 players use only 6",
        ),
        (TABLE, {"piles.0.size": 4}, "35 cards .* 36: 1 too few"),
        (TABLE, {"piles.0.size": 7}, "2 too many"),
        (TABLE, sized(11, 3, 3), "pile 1 has 11 cards, but .* more than 10"),
        (TABLE, sized(5, 9, 8) | {"piles.0": {"size": 0}}, "pile 1 is empty, but half of pile 2"),
        (TABLE, {"market.1.0": "", "piles.0.size": 6}, "column 2 has an empty slot, which pile 2 would have refilled"),
        (TABLE, {"piles.1.top": "2/carrot"}, "'2/carrot' is given too often"),
        (TABLE, {"piles.1.top": "9/carrot"}, "pile 2: no card in the deck reads '9/carrot'"),
        (TABLE, {"piles.1.top": "tomato-33"}, "pile 2: unknown card 'tomato-33'"),
        (TABLE, {"piles.1.top": None}, "pile 2: it has 6 cards, so one is on top"),
        (TABLE, {"piles.1.size": 0}, "pile 2: it has a top card but a size of 0"),
        (TABLE, {"piles.1.size": -6}, "pile 2: size takes a whole number"),
        (TABLE, {"piles.2": None}, "piles has 2 piles, but the rules have 3"),
        (TABLE, {"market.0": ["carrot", "onion", "onion"]}, "column 1: it has 3 slots"),
        (TABLE, {"market.0.0": "carot"}, "unknown vegetable 'carot'. Did you mean 'carrot'"),
        (TABLE, {"rules": {"hand_limit": 1}}, "seat 1 has 2 point cards, but the hand limit is 1"),
        (TABLE, {"rules": {"ban": "most"}}, "'most onion = 10' is not in play"),
        (TABLE, {"rules": {"wild": "onion"}}, "seat 1: onion is wild"),
        (TABLE, {"to_move": 3}, "to_move takes a whole number from 1 to 2"),
        (TABLE, {"turn": 9}, "turn 9 is seat 1's"),
        (TABLE, {"taken": True}, "nothing left to decide"),
        (TABLE, {"seen": ["onion-01", "onion-02", "onion-03"]}, "more cards with onion on the back"),
        (TABLE, {"players.0.round_scores": [5], "players.1.round_scores": [6]}, "with rounds=1 the game is over"),
        (TABLE, {"markt": []}, "unknown key 'markt'. Did you mean 'market'"),
        (TABLE, {"players.1.card": []}, "seat 2: unknown key 'card'"),
        (TABLE, {"players.1.to_move": 2}, "to_move stands under the heading for players"),
        (TABLE, {"players.1": None}, "2 to 8 players, not 1"),
        (TABLE, {"market": None, "piles": None}, "needs market and piles"),
        (TABLE, {"game": None}, "must name its game"),
        (HAND, {"hand_sizes.0": 5}, "hand has 4 cards, but hand_sizes gives 5"),
        (HAND, {"hand_sizes.1": 0}, "seat 2 has no cards, so it has gone out"),
        (HAND, {"hand_sizes.1": 55}, "the deck has only 60"),
        (HAND, {"hand.1": "a2"}, "one 'a2' too many"),
        (HAND, {"played": ["salt"] * 4}, "one 'salt' too many: the deck has only 4"),
        (HAND, {"hand.1": "9 feta"}, "no card in the deck shows '9 feta'. It is a stand-in"),
        (HAND, {"top": "bowl"}, "top is the salad's top card, which is a vegetable"),
        (HAND, {"order": "ban olive", "salted": True}, "salt ends a chef's order"),
        (HAND, {"order": "ban ham"}, "unknown ingredient 'ham'"),
        (HAND, {"order": "olive"}, "order takes"),
        (HAND, {"salted": True, "rules": {"salt": 1}}, "salted needs a played salt"),
        (HAND, {"direction": "fewer", "rules": {"bowl": 0}}, "no bowl in the game"),
        (HAND, {"draw_pile": 49}, "draw_pile takes a whole number from 0 to 48"),
        (HAND, {"drawn": ["salt"]}, "no card in drawn may be played"),
        (HAND, {"players": 4}, "has 3 players, not 4"),
        (HAND, {"market": []}, "unknown key 'market'"),
    ],
)
def test_an_impossible_position_is_refused_with_the_reason(fields, changes, reason):
    with pytest.raises(InputError, match=f"position.toml: .*{reason}"):
        read(fields, changes)


def test_a_finished_game_is_refused():
    position = saladlab.deal("point-salad")
    while not position.over:
        position = position.after(position.codes()[-1])
    with pytest.raises(InputError, match="play is over"):
        position_from_fields(position.config, position_fields(position))


@pytest.mark.parametrize("fields", [TABLE, HAND], ids=BOTH_GAMES)
def test_a_value_of_any_wrong_type_is_refused(fields):
    match = read(fields).config
    own = {key: value for key, value in fields.items() if key != "game"}
    inner = ("market.0", "market.0.0", "piles.0", "piles.0.top", "players.0", "players.0.cards", "players.0.vegetables")
    refused = 0
    for path in (*match.game.coach.form.keys, *(inner if "market" in own else ("hand.0", "hand_sizes.0"))):
        for value in (1.5, 10**30, "?", [[1]], [{"a": 1}], {"a": [1]}):
            with pytest.raises(InputError):
                position_from_fields(match, edited(own, {path: value}))
            refused += 1
    assert refused > 80


@pytest.mark.parametrize(
    "words",
    [
        "point-salad",
        "greek-salad -p 5 --rule hand_size=7,6,6,6,6 --rule rounds=2",
        "point-salad -p 3 --preset printed --rule wild=onion --rule piles=4 --card carrot-01=flat=9",
    ],
)
def test_a_template_is_a_position_under_its_settings(cli, words):
    text = cli(f"advise {words} --template").stdout
    scenario, position = saladlab.read_position(write("position.toml", text))
    assert position.turn > 1
    assert scenario.rule_values().keys() >= tomllib.loads(text)["rules"].keys()
    assert len(scenario.deck.edited) == words.count("--card")
    assert position.config.players == (int(words.split("-p ")[1][0]) if "-p " in words else 2)
    assert is_position_file("position.toml")
    assert not any(map(is_position_file, ["point-salad", "missing.toml", ROOT / "scenarios" / "point-salad.toml"]))
