"""Cards of several clauses and further forms: scoring, positions, lint, explanations and edits."""

import json
import re
from collections import Counter
from dataclasses import replace

import pytest
from hypothesis import Phase, given, settings
from hypothesis import strategies as st
from scoring_referee import condition_score
from strategies import NAMES, conditions
from support import ROOT, dealt, match_of, write

import saladlab
from saladlab import InputError
from saladlab.engine.jit import entry_point
from saladlab.engine.options import describe
from saladlab.games import get_game
from saladlab.games.point_salad.cards.conditions import FAMILIES, FAMILY_OF_FORM, NEIGHBOURS, Clause, Condition
from saladlab.games.point_salad.cards.lookup import NO_ID, card_by_id_or_text
from saladlab.games.point_salad.cards.parser import parse_condition
from saladlab.games.point_salad.cards.shapes import PRINTED_VEGETABLES
from saladlab.games.point_salad.io.condition_scorer import ConditionScorer, Holdings
from saladlab.games.point_salad.io.examples import worked_example
from saladlab.games.point_salad.rules.forms import Counted, Form
from saladlab.games.point_salad.rules.scoring import card_score

GAME = get_game("point-salad")
PRINTED = GAME.read_deck()
COMPILED_SCORE = entry_point(card_score)
EXPANSION = ROOT / "scenarios" / "expansion.csv"
FURTHER = ROOT / "scenarios" / "further-cards.csv"


def read(text):
    return parse_condition(text, PRINTED_VEGETABLES)


@settings(max_examples=150, phases=[Phase.generate])
@given(st.data())
@pytest.mark.slow
def test_scoring_agrees_with_the_referee_compiled_or_not(data):
    kinds = NAMES[: data.draw(st.integers(1, len(NAMES)))]
    cards = data.draw(st.lists(conditions(kinds), min_size=1, max_size=3))
    ties = data.draw(st.sampled_from(describe(GAME.rules)["majority_ties"].choices))
    rules = GAME.rules(majority_ties=ties, zero_is_even=data.draw(st.booleans()))
    random = data.draw(st.randoms(use_true_random=True))
    players = random.randint(2, 8)
    tally = ConditionScorer(rules, replace(PRINTED, kinds=kinds), players, cards)
    for most in (1, 2, 5, 31):
        vegetables = [{kind: random.randint(0, most) for kind in kinds} for _ in range(players)]
        hands = [random.choices(FAMILIES, k=random.randint(1, most)) for _ in range(players)]
        table = list(map(Holdings, vegetables, map(len, hands), map(Counter, hands)))
        state = tally.state(table)
        for seat in range(players):
            expected = [condition_score(card, seat, vegetables, hands, rules) for card in cards]
            assert tally.points(table, seat) == expected
            assert [COMPILED_SCORE(state, tally.setup, seat, card) for card in range(len(cards))] == expected


def test_a_position_takes_texts_that_no_card_has():
    scores = {
        "carrot: 1, 3, 6": 6, "2/onion of next": 6, "1 per tomato of previous": 2, "1/point card": 10,
        "exactly 4 carrot = 9": 9, "more onion than carrot = 7": 0, "second most onion = 8": 8,
        "any 2 of a kind = 3": 6, "3/carrot max 10; no tomato = -4": 6, "cabbage-03": 10,
    }  # fmt: skip
    players = [
        {"vegetables": {"carrot": 4, "onion": 1}, "cards": list(scores)},
        {"vegetables": {"onion": 3}, "cards": ["1/point card of previous"]},
        {"vegetables": {"tomato": 2}, "cards": []},
    ]
    answer = saladlab.score(write("position.jsonl", json.dumps({"players": players})))
    assert [row["points"] for row in answer.rows["card_scores"]] == [*scores.values(), 10]


def test_a_card_is_found_by_id_or_by_text():
    def find(typed):
        return card_by_id_or_text(typed, PRINTED.cards, PRINTED.kinds)

    assert find("Carrot 03").id == find("10 points if most cabbages").id == "carrot-03"
    assert (find("no onions: 8").id, find("no onions: 8").text) == (NO_ID, "no onion = 8")
    for typed, cause in [("carot-03", "Did you mean 'carrot-03'"), ("carot 03", "'carrot-03'"), ("2/union", "'onion'")]:
        with pytest.raises(InputError, match=cause):
            find(typed)


@pytest.mark.parametrize(
    ("text", "family", "pattern", "with_four"),
    [
        ("carrot: 1, 3, 6", "ladder", "A: 1, 3, 6", "carrot: 4, 3, 6"),
        ("at least 5 onion or carrot = 12", "threshold", "at least 5 A or B = 12", "at least 5 onion or carrot = 4"),
        ("2/onion of next max 9", "per-vegetable", "2/A of next max 9", "4/onion of next max 9"),
        ("3/tomato if no onion", "per-vegetable", "3/A if no B", "4/tomato if no onion"),
        ("as many onion as types = 8", "compare", "as many A as types = 8", "as many onion as types = 4"),
        ("any 3 of a kind = 6", "set", "any 3 of a kind = 6", "any 3 of a kind = 4"),
        ("second most types = 8", "most", "second most types = 8", "second most types = 4"),
        ("no onion = 8; 1/carrot, 2/onion", "mixed", "no A = 8; 1/B, 2/A", "no onion = 4; 1/carrot, 2/onion"),
    ],
)
def test_family_pattern_and_points(text, family, pattern, with_four):
    condition = read(text)
    assert (condition.family, condition.pattern, str(condition.with_points(4))) == (family, pattern, with_four)


@pytest.mark.parametrize(
    ("text", "shifted"),
    [
        ("carrot: 1, 3, 98", "carrot: 3, 5, 99"),
        ("3/carrot, -1/onion max 9", "5/carrot, -1/onion max 15"),
        ("complete set = 5 max 5; 2/onion", "complete set = 7 max 7; 2/onion"),
        ("carrot: even = 7, odd = 3", "carrot: even = 9, odd = 3"),
    ],
)
def test_the_tuners_edit_keeps_a_cards_shape(text, shifted):
    card = PRINTED.rewritten(PRINTED.cards[0], text)
    assert (card.shifted(2).text, card.shifted(0)) == (shifted, card)


def test_a_form_without_a_notation_is_an_error():
    assert set(FAMILY_OF_FORM) == set(Form)
    with pytest.raises(NotImplementedError):
        str(Condition((Clause(max(Form) + 1, (5,)),)))


@pytest.mark.parametrize(
    ("text", "warning"),
    [
        ("at least 18 tomato = 5", "never score: it needs 18 tomato and a game never has more than 17"),
        ("at least 18 onion = 5", ""),
        ("exactly 7 types = 5", "never score: it needs 7 types"),
        ("any 19 of a kind = 5", "never has more than 18 of a vegetable"),
        ("more onion than onion or carrot = 5", "'onion' is never more than 'onion or carrot'"),
        ("more onion than onion of next = 5", ""),
        ("no point cards = 5", "it is a point card itself"),
        ("no point cards of next = 5", ""),
        ("types: 0, 0, 0, 0, 0, 0, 9", "it needs 7 types"),
        ("at most 6 types = 5", "always scores"),
        ("2/carrot; at least 30 onion = 5", "has a clause, 'at least 30 onion = 5', that can never score"),
        ("2/carrot; -1/onion max 3", "'max' does not limit"),
        ("2/carrot; no onion = -3", ""),
        ("2/carrot if at least 30 onion", "its 'if' never holds: it needs 30 onion"),
        ("2/carrot if at most 6 types", "an 'if' that always holds"),
        ("at most 6 types = 5 if no onion", ""),
        ("2/ladder card", "never has more than 0"),
        ("no threshold cards = 5", "it is a threshold card itself"),
        ("no pair cards = 5", ""),
        ("more onion than largest type = 5", "'onion' is never more than 'largest type'"),
        ("more pair cards than triple cards = 5", ""),
        ("more pair cards than total = 5", ""),
        ("at least 19 largest type = 5", "never has more than 18"),
        ("at least 12 types of neighbours = 5", ""),
    ],
)
def test_lint(text, warning):
    warnings = GAME.deck_warnings(
        PRINTED.with_cards([PRINTED.rewritten(PRINTED.card("tomato-01"), text)]), GAME.rules()
    )
    assert [warning in each for each in warnings] == ([True] if warning else [])


def test_the_expansion_and_the_further_cards_use_every_form_and_count_and_are_clean():
    deck = saladlab.open_source("point-salad", deck=EXPANSION, add_cards=FURTHER).match(2).deck
    clauses = [clause for card in deck.cards for clause in card.condition.clauses]
    counts = [count for clause in clauses for count in clause.counts]
    assert {clause.form for clause in clauses} == set(Form)
    assert {count.of for count in counts} == set(Counted)
    assert {count.seat for count in counts} == {-1, 0, 1, NEIGHBOURS}
    assert any(clause.guard for clause in clauses)
    assert sum(card.condition in {each.condition for each in PRINTED.cards} for card in deck.cards) == 54
    assert not GAME.deck_warnings(deck, GAME.rules())


def test_every_card_is_explained_with_an_example_that_scores(cli):
    rows = json.loads(cli("deck check point-salad --explain --json --deck", EXPANSION).stdout)["meanings"]
    assert len(rows) == 108
    assert not [row for row in rows if row["example"].endswith(" 0 points.")]
    meanings = {row["text"]: row["meaning"] for row in rows}
    assert meanings["3/tomato max 9"] == "3 points for each tomato card you have, up to 9 points in all."


def test_a_worked_example_adds_up():
    example = worked_example(read("2/carrot; -1/onion of next max 5"), PRINTED, GAME.rules())
    shape = r"You have (\d+) carrot; the next player has (\d+) onion: (\d+) - (\d+) = (-?\d+) points?\."
    carrots, onions, gained, lost, total = map(int, re.fullmatch(shape, example).groups())
    assert (gained, lost, total) == (2 * carrots, onions, 2 * carrots - onions)


def test_a_view_shows_composed_cards():
    view = dealt(match_of("point-salad", 4, deck=GAME.read_deck(EXPANSION), starting_cards=2)).view()
    held = [(player, card) for player in view.players for card in player.cards]
    assert any(card.family in ("threshold", "ladder", "compare", "mixed") for _, card in held)
    assert all(card.text in str(player) for player, card in held)


def test_a_sweep_moves_the_first_number_of_a_composed_card():
    cards = {"tomato-01": "carrot: 1, 3, 6; 2/onion max 6"}
    answer = saladlab.sweep("point-salad", {"card.tomato-01.points": "1,60"}, cards=cards, players=2, games=400)
    weak, strong = (row["card_value"] for row in answer.rows["sweep"])
    assert strong > weak + 5
