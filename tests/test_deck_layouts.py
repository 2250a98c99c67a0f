"""Decks laid out in other ways: each is read as meant, or the column is named."""

import re

import pytest
from support import DATA, write

import saladlab
from saladlab.games import get_game
from saladlab.sheets.files import decode

SAMPLES = {"point-salad": ("count-heading.csv", 33), "greek-salad": ("count-heading-greek.csv", 40)}
GRID = (DATA / "decks" / "grid-deck.csv").read_text()
SPLIT = (DATA / "decks" / "split-condition.csv").read_text()
JOINED = ["3/beet, -2/kale", "3/kale, -2/leek", "2/leek"]


def read(game, text, encoding="utf-8"):
    return get_game(game).read_deck(write("deck.csv", text, encoding))


def said_of(game, text):
    """The warnings, or the refusal."""
    try:
        return " ".join(read(game, text).remarks)
    except saladlab.InputError as error:
        return str(error)


def size(deck):
    return sum(card.count for card in deck.cards)


def headed(game, heading):
    return (DATA / "decks" / SAMPLES[game][0]).read_text().replace("Duplication", heading)


@pytest.mark.parametrize("game", SAMPLES)
def test_copies_are_read_under_their_usual_names_in_many_languages(game):
    headings = (
        "Duplication;# of cards;#Copies;No. of Copies;Qty in deck;CardCount;num_cards;Cards per deck;Frequency;"
        "Anzahl;Stück;Quantité;Nombre d'exemplaires;Cantidad;Quantità;Aantal;Ilość;Количество;Ποσότητα;枚数;수량"
    )
    for heading in headings.split(";"):
        deck = read(game, headed(game, heading))
        assert size(deck) == SAMPLES[game][1], heading
        assert deck.remarks == (f"Column '{heading}' is read as the number of copies.",)


@pytest.mark.parametrize("game", SAMPLES)
@pytest.mark.parametrize("heading", ["Wie oft", "Amount", "Number", "N", "#", "No.", "Cards", "Copies per set", ""])
def test_a_column_that_could_be_copies_is_pointed_out(game, heading):
    said = said_of(game, headed(game, heading))
    assert "copies" in said
    assert f"column {repr(heading) if heading else 'A'}" in said
    ignored = read(game, headed(game, f"#not {heading}"))
    assert {card.count for card in ignored.cards} == {1}
    assert ignored.remarks == (f"Columns not read: '{f'#not {heading}'.strip()}'.",)


def test_greek_copies_are_told_from_an_ingredient_by_the_specials_or_by_standing_apart():
    with pytest.raises(saladlab.InputError, match="column 'Wie oft'.*number of copies"):
        read("greek-salad", "kind,apple,pear,Wie oft\nvegetable,1,,2\nvegetable,2,1,\nsalt,,,4")
    rows = "".join(f"{2 + index % 2},vegetable,{1 + index % 3},{index % 2}\n" for index in range(6))
    assert "'Wie oft' may hold" in read("greek-salad", "Wie oft,kind,apple,pear\n" + rows).remarks[0]
    deck = read("greek-salad", "kind,feta,caper\n" + "vegetable,1,2\nvegetable,2,\n" * 3)
    assert deck.kinds == ("feta", "caper")
    assert deck.remarks[0].startswith("Read 'caper' as ingredients too.")


@pytest.mark.parametrize(
    ("heading", "cells"),
    [
        ("No.", "1 2 3 4 5 6"),
        ("", "0 1 2 3 4 5"),
        ("Nummer", "14 3 9 27 5 11"),
        ("Version", "1 2 2 1 3 1"),
        ("Cost", "2 2 1 3 1 1"),
        ("Printed", "2019 2019 2020 2019 2021 2021"),
        ("Balance", "1 -1 0 2 1 1"),
        ("Mean", "1.5 2.25 3.1 1.5 2 2.5"),
        ("Checked", "1 1 1 1 1 1"),
        ("Artist", "a b c d e f"),
    ],
)
def test_a_column_of_ones_own_is_ignored_and_named(heading, cells):
    deck = read("point-salad", f"vegetable,condition,{heading}\n" + "".join(f"pea,2/pea,{x}\n" for x in cells.split()))
    assert size(deck) == 6
    assert deck.remarks == (f"Columns not read: {repr(heading) if heading else 'C'}.",)


def test_counts_may_have_a_times_sign_and_two_columns_of_them_are_asked_about():
    assert size(read("point-salad", "vegetable,condition,Anzahl\npea,2/pea,x3\npea,1/pea,2×")) == 5
    deck = read("point-salad", "vegetable,condition,Anzahl,Dupes\npea,2/pea,3,1")
    assert (size(deck), "does column 'Anzahl' or 'Dupes' hold" in deck.remarks[0]) == (1, True)
    deck = read("point-salad", "vegetable,condition,count,Anzahl\npea,2/pea,3,7")
    assert (size(deck), deck.remarks) == (3, ("Columns not read: 'Anzahl'.",))


def test_every_command_names_the_columns_that_it_ignored(cli):
    write("deck.csv", "vegetable,condition,count,Artist\npea,2/pea,30,me")
    for line in ("deck check point-salad", "deck export point-salad", "length point-salad -p 2 -n 2 --bots random"):
        assert "Columns not read: 'Artist'." in cli(f"{line} --deck deck.csv").output


@pytest.mark.parametrize(
    "headings",
    ["condition,condition 2", "Condition 1,Condition 2", "Scoring,2nd scoring", "condition,condition.1", "rule,Rule B"],
)
def test_a_condition_may_run_on_in_further_columns(headings):
    deck = read("point-salad", SPLIT.replace("condition,condition 2", headings))
    assert [card.text for card in deck.cards] == JOINED


def test_parts_of_a_condition_are_separate_clauses_or_run_on():
    deck = read("point-salad", "vegetable,condition,condition 2\npea,most pea = 9,-1/pea\npea,pea: even = 7,odd = 3")
    assert [card.text for card in deck.cards] == ["most pea = 9; -1/pea", "pea: even = 7, odd = 3"]


@pytest.mark.parametrize(
    ("heading", "cell", "fault"),
    [
        ("condition 2", "#NAME?", "cell C2 shows the error #NAME"),
        ("Rule B", "too good", "row 2"),
        ("pieces", "300", "0 to 250"),
        ("#REF!", "x", "cell C1"),
    ],
)
def test_a_fault_outside_the_usual_columns_is_a_warning(heading, cell, fault):
    deck = read("point-salad", f"vegetable,condition,{heading}\npea,2/pea,{cell}")
    assert [(card.count, card.text) for card in deck.cards] == [(1, "2/pea")]
    assert (fault in deck.remarks[0], heading in deck.remarks[-1]) == (True, True)


@pytest.mark.parametrize("heading", ["wave", "weight", "round", "box", "proposed", "alt", "description"])
@pytest.mark.parametrize(("file", "cards"), [("deck-wave.csv", 4), ("deck-proposed.csv", 2)])
def test_a_doubtful_column_is_not_read_and_is_named(file, cards, heading):
    deck = read("point-salad", re.sub("wave|proposed", heading, (DATA / "decks" / file).read_text()))
    assert (size(deck), deck.cards[0].text) == (cards, "2/onion")
    assert f"'{heading}'" in deck.remarks[0]
    assert "heading with #" in deck.remarks[0]


def test_a_full_stop_makes_no_new_vegetable():
    assert read("point-salad", "vegetable,condition,count\nleek.,2/leek,4\nleek,most leek = 9,2").kinds == ("leek",)


def test_the_fence_that_was_copied_with_an_example_is_no_card():
    assert size(read("point-salad", "```csv\nvegetable,condition\nleek,2/beet\nbeet,2/leek\n```\n")) == 2


def test_copies_under_a_hash_and_a_theme_s_own_noun():
    assert size(get_game("point-salad").read_deck(DATA / "decks" / "hash-copies.csv")) == 12
    assert "write 'vegetable' in place of 'herb'" in said_of("point-salad", (DATA / "decks/theme-noun.csv").read_text())


@pytest.mark.parametrize("heading", ["Penalty", "Bedingung 2", "text", ""])
def test_conditions_under_another_heading_are_pointed_out(heading):
    deck = read("point-salad", SPLIT.replace("condition 2", heading))
    assert deck.cards[0].text == "3/beet"
    assert deck.remarks[0].startswith(
        f"Column {repr(heading) if heading else 'C'} holds conditions that are not played"
    )


def test_an_old_condition_or_the_same_one_again_is_no_second_condition():
    assert read("point-salad", SPLIT.replace("condition 2", "Old text")).cards[0].text == "3/beet"
    deck = read("point-salad", "vegetable,condition,text\npea,2/pea,2 / PEA\npea,most pea = 9,Most Pea=9")
    assert deck.remarks == ("Columns not read: 'text'.",)


def on_its_side(text):
    rows = [line.replace(", ", ";").replace('"', "").split(",") for line in text.splitlines()]
    return "\n".join(",".join(row) for row in zip(*rows, strict=True))


@pytest.mark.parametrize(
    "text",
    [
        GRID,
        GRID.replace(",", ";").replace("; ", ", ").replace('"', ""),
        "Draft 3,by me\n\n" + GRID.replace("id,leek,beet,kale", ",Leek,BEET,Kale"),
        "\n".join(line.partition(",")[2] for line in GRID.splitlines()),
        on_its_side(GRID).replace("id,", "vegetable,"),
        on_its_side(GRID).replace("id,1,2,3,4", ",Card 1,Card 2,Card 3,Card 4"),
    ],
    ids=["sample", "semicolons", "title", "no ids", "a row each", "blank corner"],
)
def test_a_grid_has_a_card_in_each_cell(text):
    deck = read("point-salad", text)
    assert size(deck) == 12
    assert [(card.id, card.text) for card in deck.cards[3:5]] == [("beet-04", JOINED[1]), ("kale-01", "2/leek")]


def test_a_grid_may_have_counts_notes_and_gaps_and_is_refused_by_cell():
    text = "qty,leek,beet,notes\n2,2/beet,2/leek,fine\n3,most beet = 10,,\n"
    deck = read("point-salad", text)
    assert [(card.vegetable, card.count) for card in deck.cards] == [("beet", 2), ("leek", 2), ("leek", 3)]
    assert deck.remarks == ("Columns not read: 'notes'.",)
    with pytest.raises(saladlab.InputError, match="row 2, column 'kale'.*leak"):
        read("point-salad", GRID.replace("2/leek\n", "2/leak\n"))
    with pytest.raises(saladlab.InputError, match="cell D2 shows the error #REF!"):
        read("point-salad", GRID.replace("2/leek\n", "#REF!\n"))


@pytest.mark.parametrize(("encoding", "title"), [("mac-roman", "Mac Roman"), ("cp1252", "Windows-1252")])
def test_mac_roman_is_told_from_windows(encoding, title):
    deck = read("point-salad", "vegetable,condition\rMöhre,2/Kürbis\rKürbis,most Möhre = 10", encoding)
    assert deck.kinds == ("kürbis", "möhre")
    assert deck.remarks == (f"The deck is read as {title}. If an accent is wrong, save it as UTF-8.",)


@pytest.mark.parametrize("encoding", ["mac-roman", "cp1252"])
def test_a_guessed_code_page_changes_nothing_but_accents_and_is_always_stated(encoding):
    names = "jalapeño piña brócoli maíz épinard céleri pâtisson Möhre Kürbis Käse plátano açaí limão rødbede kål"
    for name in names.split():
        for game, text in [("point-salad", "vegetable,condition\r{0},2/{0}"), ("greek-salad", "kind,{0}\nvegetable,2")]:
            deck = read(game, text.format(name), encoding)
            assert [(card.count, card.pattern) for card in deck.cards] == [
                (1, read(game, text.format(name)).cards[0].pattern)
            ]
            assert "save it as UTF-8" in deck.remarks[0]
    assert read("greek-salad", "kind,kale\nvegetable,2", encoding).remarks == ()


@pytest.mark.parametrize("text", ["sweet–pepper", "the chef’s “best”…", "–2/onion", "2 – 3 • 5 €", "l’oignon qu’il a"])
def test_windows_punctuation_stays_as_it_is(text):
    assert decode(text.encode("cp1252"), "notes.csv").text == text


def test_a_name_in_another_code_page_is_refused():
    with pytest.raises(saladlab.InputError, match="garbled. Save the file again as UTF-8"):
        read("greek-salad", "kind,морковь\nvegetable,2", "cp1251")


def test_a_stored_deck_keeps_whatever_it_was_read_as():
    rows = [["id", "kind", "count", "duplication"], ["#N/A", "vegetable", "1", "2"]]
    assert get_game("greek-salad").deck_from_rows(rows, "stored").rows() == rows


@pytest.mark.parametrize(
    "line",
    [
        'players = "2@x"',
        "players = 2@-@x",
        'deck = "a@b"',
        '[rules]\nseat_bonus = "1@2@x"',
        '[cards]\nonion-01 = "2/@x"',
    ],
)
def test_a_padded_value_is_refused_in_one_pass(line):
    """Backtracking over these would take hours."""
    path = write("padded.toml", "game = point-salad\n" + line.replace("@", " " * 200_000))
    with pytest.raises(saladlab.InputError):
        saladlab.open_source(path).matches()
