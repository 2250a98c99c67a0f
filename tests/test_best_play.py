"""A card's value is the best of playing it freely, ignoring it and playing for it."""

import pytest

import saladlab
from saladlab.analysis.cards.measure import group_effects, valuing_jobs
from saladlab.analysis.study.question import Study
from saladlab.runs.lab import Lab

CARD = "tomato-01"
TRAP = "at most 1 point cards = 12"  # the greedy bot defends it by taking no other card
PRIZE = "at least 9 point cards = 40"  # no single move earns anything towards it


def settings(text, **others):
    return {"players": 3, "games": 3000, "bots": "greedy", "cards": {CARD: text} if text else {}} | others


def free_value(text):
    jobs = valuing_jobs(saladlab.open_source("point-salad", **settings(text)))
    with Lab({}) as lab:
        lab.run(jobs)
    return group_effects(jobs, [[CARD]])[0].estimate(0)


def row_of(answer):
    return answer.cards.set_index("card").loc[CARD]


@pytest.mark.parametrize(
    ("text", "way", "words"), [(TRAP, "ignored", "best ignored"), (PRIZE, "played-for", "best played for")]
)
def test_a_misplayed_card_is_valued_by_the_better_plan(text, way, words):
    answer = saladlab.cards("point-salad", **settings(text))
    assert row_of(answer).played == way
    assert row_of(answer).value > free_value(text).value + 2
    assert set(answer.cards[answer.cards.card != CARD].played) == {"freely"}
    assert any(words in finding and text in finding for finding in answer.findings)


@pytest.mark.parametrize("text", ["", "flat = 5"])
def test_other_cards_keep_their_values_in_free_play(text):
    answer = saladlab.cards("point-salad", **settings(text))
    assert set(answer.cards.played) == {"freely"}
    assert row_of(answer).own_value == pytest.approx(free_value(text).value)


def test_a_second_bot_is_offered_the_same_plan():
    answer = saladlab.cards("point-salad", **settings(PRIZE, bots="planner", preset="printed"), check_with="greedy")
    assert row_of(answer).check_value > 5
    assert row_of(answer).conclusion == "holds"


def test_a_report_values_cards_in_the_same_way():
    with Lab({}) as lab:
        (answer,) = Study([saladlab.open_source("point-salad", **settings(PRIZE))], 0.02, [], ["cards"]).answers(
            lab, None
        )
    assert row_of(answer).played == "played-for"


@pytest.mark.slow
def test_how_often_each_way_is_chosen():
    planted = {"tomato-01": TRAP, "tomato-02": PRIZE, "tomato-03": "flat = 5"}
    for seed in range(1, 9):
        answer = saladlab.cards("point-salad", **settings("", cards=planted, games=6000, seed=seed))
        assert list(answer.cards.set_index("card").played[list(planted)]) == ["ignored", "played-for", "freely"]
