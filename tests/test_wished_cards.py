"""Cards that designers wish for: each is read and plays as the rules say, or is refused with what could do it."""

import csv
import json
import re

import pytest
from scoring_referee import condition_score
from support import DATA, ROOT, write

import saladlab
from saladlab import InputError
from saladlab.games import get_game
from saladlab.games.point_salad.advice.parser import condition_key
from saladlab.games.point_salad.cards.edits import outclasses
from saladlab.games.point_salad.cards.likeness import likeness
from saladlab.games.point_salad.cards.parser import parse_condition
from saladlab.games.point_salad.plans.affinity import card_affinities

KINDS = get_game("point-salad").read_deck().kinds
FURTHER = ROOT / "scenarios" / "further-cards.csv"
HEADER, *LINES = (DATA / "wished-cards.csv").read_text(encoding="utf-8").splitlines()
WISHED = {next(csv.reader([line]))[0]: line for line in LINES}
READ = {
    "x3": "2/pair card",
    "x11": "most tomato = 6; fewest tomato = -6",
    "x12": "most pepper = 6; second most pepper = 3",
    "x13": "1/lettuce of neighbours",
    "x14": "3/smallest type",
    "x15": "2/largest type",
    "x16": "3/tomato if no onion",
    "x18": "as many pepper as onion = 8",
}
REFUSED = {
    **dict.fromkeys(("x1", "x2"), "cannot move cards or change turns. A rule file cannot do it either"),
    **dict.fromkeys(("x4", "x5", "x6"), "A rule file can do it with `player.card_scores`"),
    **dict.fromkeys(("x7", "x8"), "a card shows one vegetable, once. A rule file cannot do it either"),
    "x9": "A rule file can do it only if being first ends the game",
    "x10": "not the order of taking. A rule file cannot do it either",
    "x17": "'carrot of next' (on your left, if play goes clockwise)",
}


def read(text):
    return parse_condition(text, KINDS)


def wished_card(name):
    sheet = write("wish.csv", f"{HEADER}\n{WISHED[name]}\n")
    return saladlab.open_source("point-salad", add_cards=sheet).match(2).deck.card(name)


@pytest.mark.parametrize("name", WISHED)
def test_a_wished_card_is_read_or_refused_with_what_could_do_it(name):
    if name in READ:
        assert wished_card(name).text == READ[name]
    else:
        with pytest.raises(InputError, match=re.escape(REFUSED[name])):
            wished_card(name)


@pytest.mark.parametrize(("players", "of_neighbours"), [(2, 3), (3, 8), (4, 4)])
def test_the_further_forms_score_as_worked_by_hand(players, of_neighbours):
    scores = {
        "2/largest type": 8, "3/smallest type": 0, "2/pair card": 4, "1/per-vegetable card": 8,
        "onion + onion = 5": 5, "carrot + onion = 1 if no tomato": 2, "1/carrot of neighbours": of_neighbours,
        "as many onion as pepper = 8": 8, "as many tomato as lettuce = 8": 0, "3/carrot if no onion": 0,
        "3/carrot max 7 if more carrot than carrot of next": 7, "5/smallest type of next": 5,
    }  # fmt: skip
    table = [
        {"vegetables": {"carrot": 4, "onion": 2, "pepper": 2}, "cards": list(scores)},
        {"vegetables": dict.fromkeys(KINDS, 1) | {"carrot": 3}, "cards": []},
        {"vegetables": {"carrot": 5}, "cards": []},
        {"vegetables": {"carrot": 1}, "cards": []},
    ]
    answer = saladlab.score(write("position.jsonl", json.dumps({"players": table[:players]})))
    assert [row["points"] for row in answer.rows["card_scores"]] == list(scores.values())


@pytest.mark.parametrize("bot", ["greedy", "planner", "expert"])
def test_games_with_the_further_cards_score_as_the_referee_does(bot):
    source = saladlab.open_source("point-salad", preset="printed", add_cards=FURTHER, rules="starting_cards=2")
    config, further = source.match(4), 0
    for game in range(1, 5):
        position = saladlab.deal(source, game, players=4)
        while not position.over:
            position = position.after(position.choose(bot, seed=game))
        players = position.view().players
        vegetables = [player.vegetables for player in players]
        families = [[card.family for card in player.cards] for player in players]
        for seat, player in enumerate(players):
            conditions = [config.deck.card(card.id).condition for card in player.cards]
            expected = [condition_score(each, seat, vegetables, families, config.rules) for each in conditions]
            assert list(player.card_scores) == expected
            further += sum(bool(config.deck.card(card.id).name) for card in player.cards)
        assert not position.state.imagined_cards.any()
    assert further


def test_the_further_cards_are_read_back(cli):
    rows = json.loads(cli("deck check point-salad --explain --json --add-cards", FURTHER).stdout)["meanings"]
    meanings = {row["text"]: row["meaning"] for row in rows}
    assert not [row for row in rows if row["example"].endswith(" 0 points.")]
    assert meanings["3/tomato if no onion"] == (
        "3 points for each tomato card you have, but only if you have no onion cards."
    )
    assert meanings["as many pepper as onion = 8"].endswith("as you have onion cards, and at least one.")
    assert meanings["1/lettuce of neighbours"] == "1 point for each lettuce card your neighbours together have."


def test_patterns_tell_guards_and_families_apart():
    assert likeness(read("3/tomato if no onion")) == likeness(read("3/onion if no carrot"))
    texts = ["3/tomato", "3/tomato if no onion", "3/tomato if no tomato", "3/pair card", "3/triple card"]
    assert len({likeness(read(text)) for text in texts}) == len(texts)


def test_a_card_with_a_guard_outclasses_only_its_like():
    assert outclasses(read("3/tomato if no onion"), read("2/carrot if no pepper"), len(KINDS))
    assert not outclasses(read("3/tomato if no onion"), read("2/carrot"), len(KINDS))
    assert not outclasses(read("3/triple card"), read("2/pair card"), len(KINDS))


def test_a_guarded_card_wants_what_it_pays_for():
    config = saladlab.open_source("point-salad", cards={"cabbage-01": "3/tomato if no onion"}).match(3)
    assert dict(zip(KINDS, card_affinities(config)[0], strict=True)) == dict.fromkeys(KINDS, 0) | {
        "tomato": 1,
        "onion": -1,
    }


@pytest.mark.parametrize(
    "text", ["at least 3 pair cards = 30", "at most 3 largest type = 30", "9/tomato if at least 2 smallest type"]
)
def test_a_plan_plays_for_a_further_card_and_its_run_opens(text):
    bots = "planner:play-for=onion-04,planner"
    run = saladlab.simulate("point-salad", cards={"onion-04": text}, bots=bots, players=2, games=300, out="run")
    assert run.cards.query("card == 'onion-04' and seat == 1").points.max() > 0
    assert saladlab.open_source("run").match(2).deck.card("onion-04").text == text


def test_a_position_file_tells_apart_cards_that_differ_only_in_a_family_or_an_if():
    texts = ["2/pair card", "2/set card", "3/tomato", "3/tomato if no onion", "3/tomato if no carrot"]
    keys = [condition_key(parse_condition(text, ("tomato", "onion", "carrot"))) for text in texts]
    assert [keys.count(key) for key in keys] == [1] * len(texts)
