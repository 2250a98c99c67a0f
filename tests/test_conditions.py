"""The condition parser."""

import re
from contextlib import suppress
from random import Random

import pytest
from hypothesis import Phase, assume, given, settings
from hypothesis import strategies as st
from strategies import NAMES, conditions
from support import DATA, ROOT

from saladlab import InputError
from saladlab.games.point_salad.cards.grammar.chart import rule_tree
from saladlab.games.point_salad.cards.grammar.meaning import RULES
from saladlab.games.point_salad.cards.grammar.reader import MAX_WORDS, read_words
from saladlab.games.point_salad.cards.grammar.scanner import scan
from saladlab.games.point_salad.cards.grammar.vocabulary import OBJECTIONS, SILENT, WORDS
from saladlab.games.point_salad.cards.parser import parse_condition
from saladlab.games.point_salad.cards.shapes import PRINTED_VEGETABLES

TOKENS = [*WORDS, *PRINTED_VEGETABLES, "onions", "0", "1", "3", "-2", "2.0", "2.5", "100", "two", "-", "x"]

KINDS = ("beet", "carrot", "kale", "leek", "onion", "tomato")
LINES = (DATA / "card-texts.txt").read_text(encoding="utf-8").splitlines()
TEXTS = dict(line.split(" ==> ") for line in LINES if line and not line.startswith("#"))
READ = {typed: meant for typed, meant in TEXTS.items() if not meant.startswith("! ")}
REFUSED = {typed: cause.removeprefix("! ") for typed, cause in TEXTS.items() if typed not in READ}


def outcome(text, kinds=KINDS):
    try:
        return str(parse_condition(text, kinds))
    except InputError as error:
        return f"! {error}"


@settings(max_examples=150)
@given(conditions(NAMES))
def test_notation_round_trips(condition):
    assert parse_condition(str(condition), NAMES) == condition


@settings(max_examples=100, phases=[Phase.generate])  # shrinking would take minutes
@given(conditions(NAMES))
def test_the_grammar_reads_the_notation_as_the_quick_reader_does(condition):
    assume(len(scan(str(condition), NAMES)) <= MAX_WORDS)
    assert read_words(str(condition), NAMES) == condition


@settings(max_examples=500)
@given(st.text() | st.lists(st.sampled_from(TOKENS), max_size=7).map(" ".join))
@pytest.mark.slow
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


def test_listed_texts_have_their_meaning():
    assert {typed: outcome(typed) for typed in READ} == READ


def test_listed_texts_are_refused_with_their_cause():
    outcomes = {typed: outcome(typed) for typed in REFUSED}
    assert {typed: said for typed, said in outcomes.items() if said[0] != "!" or REFUSED[typed] not in said} == {}


def test_every_reading_that_a_refusal_offers_can_be_typed():
    offered = [text for typed in REFUSED for text in re.findall(r"(?:Write|\), |\) or) ?'(.+?)' \(", outcome(typed))]
    assert len(offered) > 40
    assert [outcome(text) for text in offered] == offered


def test_the_decks_page_gives_the_readings_of_its_refused_texts():
    page = (ROOT / "docs" / "decks.md").read_text(encoding="utf-8").partition("### Plain words")[2]
    rows = re.findall(r"^\| `(.+?)` \| `(.+?)` \| `(.+?)` \|", page, re.MULTILINE)
    assert len(rows) == 5
    assert [typed for typed, *readings in rows if not all(f"'{each}' (" in outcome(typed) for each in readings)] == []


def test_a_set_of_all_kinds_counts_the_decks_own():
    assert outcome("11 pts per set of all 3 veggies", KINDS[:3]) == "complete set = 11"


def test_slips_in_real_texts_give_a_condition_that_round_trips_or_a_clear_error():
    random, texts, read = Random(1), [text.split() for text in TEXTS], 0
    for _ in range(1500):
        words, other = list(random.choice(texts)), random.choice(texts)
        place = random.randrange(len(words) + 1)
        words[place : place + random.randrange(2)] = random.choice([[], [random.choice(other)], other])
        with suppress(InputError):
            condition = parse_condition(" ".join(words), KINDS)
            read += 1
            assert outcome(str(condition)) == str(condition)
    assert read > 100


@pytest.mark.parametrize("piece", ["beet + ", "(", "1, ", "2 per beet ", "most beet - 1 ", "- ", ":beet", "<img a "])
@pytest.mark.parametrize("repeats", [pytest.param(28, marks=pytest.mark.slow), 1000])
def test_a_long_text_is_refused(piece, repeats):
    assert outcome((piece * repeats)[:1000]).startswith("! ")


@pytest.mark.parametrize("name", ["next", "cap", "max", "no", "or", "than", "a", "x", "two", "left", "salt & pepper"])
def test_a_vegetable_may_be_named_like_a_scoring_word(name):
    kinds = (name, "pea")
    for notation in ("2/N, -1/pea", "N + N + pea = 5", "most N = 5", "N: even = 7, odd = 3", "5/type with 3+"):
        assert outcome(notation.replace("N", name), kinds) == notation.replace("N", name)
    assert outcome(f"2 points per {name}", kinds) == f"2/{name}"
    assert outcome(f"5 per pair of {name}", kinds) == f"{name} + {name} = 5"


def test_a_short_text_with_a_long_notation_reads_back():
    kinds = ["b" * 60]
    notation = outcome(f"24 {kinds[0]} = 5", kinds)
    assert len(notation) > 1000
    assert outcome(notation, kinds) == notation


def test_the_grammar_and_its_meanings_name_the_same_rules_and_words():
    branches, aliases, names = [rule_tree()], set(), set()
    for branch in branches:
        branches += branch.following.values()
        aliases |= {(name, alias) for name, alias in branch.finished}
        names |= {name.strip('"') for name in branch.following if name.startswith('"')}
    assert {alias for name, alias in aliases if alias != name} <= set(RULES) <= {alias for _, alias in aliases}
    assert names == {*WORDS.values(), "kind", "number", "-", "dash"} - {SILENT, *OBJECTIONS}
