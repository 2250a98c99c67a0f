"""Decks as people save them."""

import csv
import io
import zipfile
from pathlib import Path

import openpyxl
import pandas as pd
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from strategies import greek_decks, point_decks
from support import BOTH_GAMES, DATA, write

import saladlab
from saladlab.games import get_game
from saladlab.sheets.writer import to_csv

TYPED = DATA / "as-typed"
CLEAN = {
    "point-salad": 'id,vegetable,condition,count\né1,gemüse,"3/pea, -2/gemüse",2\né2,pea,most pea = 10,3\n',
    "greek-salad": "id,kind,count,feta,käse\né1,vegetable,2,3,1\né2,vegetable,1,,2\nsalt,salt,4,,\n",
}


def rows_of(text):
    return list(csv.reader(io.StringIO(text)))


def joined(rows, delimiter=",", end="\n"):
    output = io.StringIO()
    csv.writer(output, delimiter=delimiter, lineterminator=end).writerows(rows)
    return output.getvalue()


def read(game, path):
    return to_csv(saladlab.open_source(game, deck=path).deck.rows())


@pytest.mark.parametrize("name", ["expected.csv", "plain-words.tsv", "semicolons-title-capitals.csv"])
def test_samples_export_alike(cli, name):
    exported = cli("deck export point-salad --deck", TYPED / name).stdout.removeprefix("\ufeff")
    without_own_words = [row[:3] for row in csv.reader(exported.splitlines())]
    assert without_own_words == list(csv.reader((TYPED / "expected.csv").read_text().splitlines()))


@pytest.mark.parametrize(
    ("name", "place", "cause"),
    [
        ("bad-each-or-per-pair.csv", "row 3, column 'condition'", "ambiguous"),
        ("bad-misspelt-vegetable.csv", "row 4, column 'condition'", "Did you mean 'tomato'?"),
        ("bad-repeated-id.csv", "row 7, column 'id'", "repeated from row 3"),
    ],
)
def test_bad_samples_are_refused_with_row_and_cause(cli, name, place, cause):
    message = cli.refusal("deck check point-salad --deck", TYPED / name)
    assert place in message
    assert cause in message


@pytest.mark.parametrize("game", BOTH_GAMES)
@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16", "utf-16-be", "cp1252"])
def test_any_encoding_delimiter_and_line_end(game, encoding):
    for delimiter in ",;\t":
        for end in ("\n", "\r\n", "\r"):
            path = write("deck.csv", joined(rows_of(CLEAN[game]), delimiter, end), encoding)
            if read(game, path) != CLEAN[game]:  # a few letters are too little to tell code pages apart
                assert encoding == "cp1252"
                assert "save it as UTF-8" in get_game(game).read_deck(path).remarks[0]


UNTIDY = {
    "title": lambda rows: [["My deck; draft 3, final"], [], *rows],
    "blank rows": lambda rows: [line for row in rows for line in (row, [""] * len(row), [])],
    "total row": lambda rows: [*rows, ["Total:", "", "5", "5"]],
    "scientific": lambda rows: [[f"{cell}.00E+00" if cell.isdigit() else cell for cell in row] for row in rows],
    "reordered": lambda rows: [row[::-1] for row in rows],
    "extra column": lambda rows: [[*row, "Notes" if row is rows[0] else "check this"] for row in rows],
    "margin": lambda rows: [["", *row, ""] for row in rows],
    "capitals": lambda rows: [[row[0], *(cell.upper() for cell in row[1:])] for row in rows],
    "spaces": lambda rows: [[f" {cell}\u00a0" for cell in row] for row in rows],
    "decimals": lambda rows: [[f"{cell}.0" if cell.isdigit() else cell for cell in row] for row in rows],
}


@pytest.mark.parametrize("game", BOTH_GAMES)
@pytest.mark.parametrize("change", UNTIDY)
def test_untidy_sheets(game, change):
    assert read(game, write("deck.csv", joined(UNTIDY[change](rows_of(CLEAN[game]))))) == CLEAN[game]


@pytest.mark.parametrize("game", BOTH_GAMES)
@pytest.mark.parametrize("name", ["deck.xlsx", "deck.ods"])
def test_workbooks(game, name):
    with pd.ExcelWriter(name) as book:
        pd.DataFrame({"To do": ["print it"]}).to_excel(book, sheet_name="Notes")
        pd.read_csv(io.StringIO(CLEAN[game])).to_excel(book, sheet_name="Cards", index=False, startrow=2, startcol=1)
    assert read(game, name) == CLEAN[game]


def test_a_workbook_with_two_decks_must_be_told_which():
    with pd.ExcelWriter("deck.xlsx") as book:
        for name, text in (("Old", CLEAN["point-salad"].replace("10", "9")), ("New", CLEAN["point-salad"])):
            pd.read_csv(io.StringIO(text)).to_excel(book, sheet_name=name, index=False)
    with pytest.raises(saladlab.InputError, match="sheets Old and New each hold a table"):
        read("point-salad", "deck.xlsx")
    assert read("point-salad", "deck.xlsx#new") == CLEAN["point-salad"]


def test_cards_without_ids_are_numbered_as_in_the_built_in_deck():
    rows = get_game("point-salad").read_deck().rows()
    assert read("point-salad", write("deck.csv", joined(row[1:] for row in rows))) == to_csv(rows)


def test_every_problem_is_listed_at_once(cli):
    write("deck.csv", "vegetable,condition,count\nonion,2/union,1\nonion,flat = 1,many\n,flat = 1,1\nonion,2/onion,-1")
    message = cli.refusal("deck check point-salad deck.csv")
    for place in ("2, column 'condition'", "3, column 'count'", "4, column 'vegetable'", "5, column 'count'"):
        assert f"row {place}" in message


def test_a_misspelt_vegetable_is_not_taken_for_a_new_kind():
    text = to_csv(get_game("point-salad").read_deck().rows()).replace("onion-05,onion", "onion-05,onoin")
    with pytest.raises(saladlab.InputError, match="row 60.*Did you mean 'onion'"):
        read("point-salad", write("deck.csv", text))


def test_cards_that_can_never_score_or_be_played_get_a_warning():
    point = saladlab.check_deck("point-salad", cards={"onion-01": "-1/carrot", "onion-02": "5/type with 19+"})
    assert [text.split()[0] for text in point.warnings.warning] == ["onion-01", "onion-02"]
    greek = saladlab.check_deck("greek-salad", cards={"a1": "1 feta"}, rules="bowl=0")
    assert "a1 [1 feta] can never be played" in greek.warnings.warning[0]
    assert all(saladlab.check_deck(game).warnings.empty for game in BOTH_GAMES)


def test_only_the_invented_cards_count_as_a_stand_in(cli):
    write("copy.csv", cli("deck export greek-salad").stdout)
    assert saladlab.open_source("greek-salad", deck="copy.csv").deck.stand_in
    assert not saladlab.open_source("greek-salad", deck=write("own.csv", CLEAN["greek-salad"])).deck.stand_in


def test_card_edits_split_at_the_first_equals_sign(cli):
    assert "onion-01,onion,flat = 20\n" in cli("deck export point-salad --card", "Onion-01=flat = 20").stdout
    assert "a1,vegetable,1,,,2,,,9\n" in cli("deck export greek-salad --card", "a1=9 feta, 2 olives").stdout


def test_exports_keep_text_from_running_as_a_formula_and_read_back_the_same(cli):
    write("deck.csv", "id,vegetable,condition\n=1+1,pea,-2/pea\n@sum,pea,2/pea\n'+x,pea,2/pea\n")
    exported = cli("deck export point-salad deck.csv").stdout
    assert not any(cell.startswith(tuple("=+-@")) for row in rows_of(exported) for cell in row)
    assert saladlab.open_source("point-salad", deck=write("again.csv", exported)).deck.ids == ("=1+1", "@sum", "+x")
    assert cli("deck export point-salad again.csv").stdout == exported


@settings(max_examples=40)
@given(st.tuples(st.just("point-salad"), point_decks()) | st.tuples(st.just("greek-salad"), greek_decks()))
def test_any_exported_deck_reads_back_the_same(pair):
    game, deck = pair
    again = get_game(game).read_deck(write("deck.csv", to_csv(deck.rows())))
    assert again.cards == deck.cards


def sprawling_workbook():
    book = openpyxl.Workbook()
    book.active["A1"] = book.active["XFD1000000"] = "x"
    book.save("deck.csv")


def swelling_workbook():
    with zipfile.ZipFile("deck.csv", "w", zipfile.ZIP_DEFLATED) as archive:
        archive.writestr("xl/sharedStrings.xml", bytes(51 * 2**20))


@pytest.mark.parametrize(
    ("content", "cause"),
    [
        ("vegetable,condition,count\npea,1/pea,200\npea,2/pea,51", "limit of 250 cards"),
        ("vegetable,condition\n" + "".join(f"{letter * 5},flat = 1\n" for letter in "bcdefghij"), "the limit is 8"),
        (lambda: write("deck.csv", "x" * (5 * 2**20 + 1)), "limit of 5 MB"),
        (swelling_workbook, "limit of 50 MB"),
        (sprawling_workbook, "limit of 2,000,000 cells"),
        ("PK\x03\x04 cut short", "not a readable .xlsx"),
        ('vegetable,condition\npea,"1/pea\npea,2/pea', "unclosed quotation mark"),
        ("vegetable,condition\npea,1/pea, 2/pea", "more cells than the header"),
        ("vegetable,conditon\npea,1/pea", "Is 'conditon' meant to be 'condition'?"),
        ("", "empty"),
        (lambda: Path("deck.csv").mkdir(), "cannot be read"),
        (lambda: write("decks.csv", ""), "Did you mean 'decks.csv'?"),
    ],
)
def test_limits_and_broken_files(cli, content, cause):
    content() if callable(content) else write("deck.csv", content)
    assert cause in cli.refusal("simulate point-salad --deck deck.csv")
    assert not Path("runs").exists()
