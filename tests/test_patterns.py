"""Cards that are alike but for their kinds."""

from dataclasses import replace

import pytest
from support import BOTH_GAMES

from saladlab.games import get_game
from saladlab.games.patterns import pattern_numbers, patterns, patterns_by_card

PRINTED = get_game("point-salad").read_deck()


def deck_of(*texts):
    cards = [PRINTED.rewritten(card, text) for card, text in zip(PRINTED.cards, texts, strict=False)]
    return replace(PRINTED, cards=tuple(cards))


@pytest.mark.parametrize(
    ("one", "other"),
    [
        ("2/carrot, 1/onion, -2/pepper", "-2/tomato, 2/onion, 1/carrot"),
        ("carrot + onion + carrot = 8", "pepper + tomato + tomato = 8"),
        ("2/onion; no tomato = 4", "no carrot = 4; 2/pepper"),
        ("at least 5 onion or carrot = 9; 1/onion", "at least 5 tomato or pepper = 9; 1/pepper"),
        ("more onion than pepper = 6", "more pepper than onion = 6"),
    ],
)
def test_twins_share_a_pattern_in_whatever_order_they_are_written(one, other):
    assert len(patterns(deck_of(one, other))) == 1
    assert patterns(deck_of(one, other))[0].name == patterns(deck_of(other, one))[0].name


@pytest.mark.parametrize(
    ("one", "other"),
    [
        ("carrot + onion + pepper = 8", "carrot + carrot + carrot = 8"),
        ("most carrot = 10", "most carrot = 9"),
        ("most carrot = 10", "most total = 10"),
        ("2/onion; no tomato = 4", "2/onion; no onion = 4"),
        ("2/onion", "2/onion of next"),
        ("3/tomato max 9", "3/tomato"),
        ("carrot: even = 7, odd = 3", "carrot: even = 3, odd = 7"),
        ("more onion than pepper = 6; 1/onion", "more onion than pepper = 6; 1/pepper"),
    ],
)
def test_cards_that_play_differently_have_their_own_patterns(one, other):
    assert len({pattern.name for pattern in patterns(deck_of(one, other))}) == 2


def test_greek_salad_has_eight_patterns_of_six_rotations_and_three_specials():
    found = patterns(get_game("greek-salad").read_deck())
    assert [len(pattern.ids) for pattern in found] == [6] * 8 + [1] * 3
    assert (found[1].name, found[1].family, found[1].ids[-1]) == ("5 A, 3 B, 2 C", "vegetable", "b6")
    assert [pattern.name for pattern in found[8:]] == ["salt", "bowl", "chef"]


@pytest.mark.parametrize("game", BOTH_GAMES)
def test_codes_and_ids_lead_to_the_same_pattern(game):
    deck = get_game(game).read_deck()
    found, by_card = patterns(deck), patterns_by_card(deck)
    assert [found[number] for number in pattern_numbers(deck)] == [by_card[card] for card in deck.ids]
    assert all(by_card[card.id].family == card.family for card in deck.catalogue)
