"""The condition parser."""

import re
from contextlib import suppress

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from strategies import NAMES, conditions

from saladlab import InputError
from saladlab.games.point_salad.cards.deck import PRINTED_VEGETABLES
from saladlab.games.point_salad.cards.parser import WORDS, parse_condition

TOKENS = [*WORDS, *PRINTED_VEGETABLES, "onions", "0", "1", "3", "-2", "2.0", "2.5", "100", "two", "-", "x"]


@settings(max_examples=300)
@given(conditions(NAMES))
def test_notation_round_trips(condition):
    assert parse_condition(str(condition), NAMES) == condition


@settings(max_examples=1500)
@given(st.text() | st.lists(st.sampled_from(TOKENS), max_size=7).map(" ".join))
def test_any_text_gives_a_condition_that_round_trips_or_a_clear_error(text):
    with suppress(InputError):
        condition = parse_condition(text, PRINTED_VEGETABLES)
        assert parse_condition(str(condition), PRINTED_VEGETABLES) == condition


@pytest.mark.parametrize(
    ("typed", "meant"),
    [
        ("+3 per Tomato", "3/tomato"),
        ("  3 / TOMATOES ,  −2 / onion ", "3/tomato, -2/onion"),
        ("2.0 points for each carrot; –1 pt per onion", "2/carrot, -1/onion"),
        ("+2/carrot +1/pepper -2/cabbage", "2/carrot, 1/pepper, -2/cabbage"),
        ("2 per carrot, minus 1 per onion", "2/carrot, -1/onion"),
        ("5 pts per pair of onions", "onion + onion = 5"),
        ("3 onions = 8", "onion + onion + onion = 8"),
        ("8 points per 3 onions", "onion + onion + onion = 8"),
        ("2x carrot + onion = 6", "carrot + carrot + onion = 6"),
        ("8 per set of carrot, onion and tomato", "carrot + onion + tomato = 8"),
        ("Lettuce & Onion: 5 pts", "lettuce + onion = 5"),
        ("12 points per complete set", "complete set = 12"),
        ("10 points if most tomatoes", "most tomato = 10"),
        ("10 points if you have the most tomatoes.", "most tomato = 10"),
        ("Player with the most total vegetables: 10", "most total = 10"),
        ("least onions = 7", "fewest onion = 7"),
        ("carrots: odd = 3, even = 7", "carrot: even = 7, odd = 3"),
        ("7 if even carrots, 3 if odd", "carrot: even = 7, odd = 3"),
        ("5 per missing vegetable type", "5/missing type"),
        ("5 / VEGETABLE TYPE >=3", "5/type with 3+"),
        ("3 per type with 2 or more", "3/type with 2+"),
        ("Flat 10 points", "flat = 10"),
    ],
)
def test_plain_words(typed, meant):
    assert str(parse_condition(typed, PRINTED_VEGETABLES)) == meant


@pytest.mark.parametrize(
    ("typed", "cause"),
    [
        ("1 per onion + tomato", "ambiguous"),
        ("onion = 5", "once or for each"),
        ("most onions - 10", "minus sign or not"),
        ("most tomatoe = 10", "Did you mean 'tomato'?"),
        ("2.5/carrot", "not a whole number"),
        ("100/carrot", "limit of ±99"),
        ("1/carrot, 2/carrot", "scored twice"),
        ("most onion", "cannot read"),
        ("", "empty"),
    ],
)
def test_what_is_unclear_is_refused_by_name(typed, cause):
    with pytest.raises(InputError, match=re.escape(cause)):
        parse_condition(typed, PRINTED_VEGETABLES)
