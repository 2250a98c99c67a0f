"""What a workbook can hold that a person sees and a plain read does not, and the other way round."""

import os

import openpyxl
import pytest
from support import DATA, write
from workbooks import Raw, ods, xlsb, xlsx

import saladlab
from saladlab.games import get_game

GREEK = [
    ["id", "kind", "count", "tomato", "caper"],
    ["a", "vegetable", "3", "1", "2"],
    ["b", "vegetable", "2", "4", "1"],
]
POINT = [["id", "vegetable", "condition", "count"], ["a", "pea", "2/pea", "3"], ["b", "pea", "most pea = 10", "2"]]
DECKS = {"greek-salad": GREEK, "point-salad": POINT}
ODS_CELL = '<table:table-cell table:formula="of:=1/0" {}>{}</table:table-cell>'
FAULTS = {
    "xlsx error": (xlsx, Raw('<c t="e"><f>1/0</f><v>#DIV/0!</v></c>'), "shows the error #DIV/0!"),
    "xlsx spill": (xlsx, Raw('<c t="e"><v>#SPILL!</v></c>'), "shows the error #SPILL!"),
    "xlsx formula": (xlsx, Raw("<c><f>1+1</f></c>"), "holds a formula without its result"),
    "xlsx empty value": (xlsx, Raw("<c><f>1+1</f><v/></c>"), "holds a formula without its result"),
    "xlsx stale zero": (
        lambda rows: xlsx(rows, settings='<calcPr fullCalcOnLoad="1"/>'),
        Raw("<c><f>1+1</f><v>0</v></c>"),
        "holds a formula without its result",
    ),
    "ods error": (
        ods,
        Raw(ODS_CELL.format('office:value-type="string" office:string-value="" calcext:value-type="error"', "")),
        "shows the error",
    ),
    "ods zero": (
        ods,
        Raw(ODS_CELL.format('office:value-type="float" office:value="0"', "<text:p>Err:502</text:p>")),
        "shows the error Err:502",
    ),
    "ods formula": (ods, Raw(ODS_CELL.format("", "")), "holds a formula without its result"),
    "xlsb error": (xlsb, b"\x17", "shows the error #REF!"),
    "exported": (lambda rows: write("deck.csv", "\n".join(map(",".join, rows))), "#BEZUG!", "shows the error #BEZUG!"),
}


def read(game, path):
    return get_game(game).read_deck(path)


def with_cell(rows, row, column, value):
    changed = [list(each) for each in rows]
    changed[row][column] = value
    return changed


def book_of(rows):
    book = openpyxl.Workbook()
    for row in rows:
        book.active.append(row)
    return book


def saved(book):
    book.save("deck.xlsx")
    return "deck.xlsx"


def test_error_cells_are_refused_by_cell(cli):
    message = cli.refusal("deck check greek-salad --deck", DATA / "decks" / "error-cells.xlsx")
    assert "row 2, column 'tomato': cell D2 shows the error #REF!" in message
    assert "row 3, column 'count': cell C3 shows the error #DIV/0!" in message


@pytest.mark.parametrize("game", DECKS)
@pytest.mark.parametrize("fault", FAULTS)
def test_a_faulty_cell_is_refused_in_any_column_that_is_read_and_named_in_the_header(game, fault):
    save, cell, cause = FAULTS[fault]
    rows = DECKS[game]
    last = len(rows[0]) - 1
    for column in range(last + 1):
        with pytest.raises(saladlab.InputError, match=f"cell {'ABCDE'[column]}3 {cause}"):
            read(game, save(with_cell(rows, 2, column, cell)))
    try:
        said = read(game, save(with_cell(rows, 0, last, cell))).remarks[0]
    except saladlab.InputError as error:
        said = str(error)
    assert f"cell {'ABCDE'[last]}1 {cause}" in said


@pytest.mark.parametrize("game", DECKS)
@pytest.mark.parametrize("fault", FAULTS)
def test_a_faulty_cell_does_no_harm_in_the_notes_or_the_total(game, fault):
    save, cell, _ = FAULTS[fault]
    header, *cards = DECKS[game]
    blank = [""] * len(header)
    rows = [[*header, "notes"], *([*card, cell] for card in cards), [*blank, cell], ["Total", *blank[2:], cell, ""]]
    deck = read(game, save(rows))
    assert deck.rows() == DECKS[game]
    assert deck.remarks == ("Columns not read: 'notes'.",)


def test_a_formula_with_its_result_is_read_even_if_that_is_empty():
    rows = with_cell(GREEK, 1, 3, Raw("<c><f>3-2</f><v>1</v></c>"))
    rows = with_cell(rows, 2, 4, Raw('<c t="str"><f>""</f><v></v></c>'))
    assert read("greek-salad", xlsx(rows)).rows() == with_cell(GREEK, 2, 4, "")


@pytest.mark.parametrize("game", DECKS)
@pytest.mark.parametrize("noisy", ["3.0000000000000004", "2.9999999999999996"])
def test_the_noise_of_a_sum_is_dropped(game, noisy):
    rows = DECKS[game]
    column = rows[0].index("count")
    for cell in (Raw(f"<c><f>0.1*30</f><v>{noisy}</v></c>"), noisy):
        assert read(game, xlsx(with_cell(rows, 1, column, cell))).rows() == rows
    with pytest.raises(saladlab.InputError, match="'3.001' is not a whole number"):
        read(game, xlsx(with_cell(rows, 1, column, Raw("<c><v>3.001</v></c>"))))


@pytest.mark.parametrize("game", DECKS)
@pytest.mark.parametrize("state", ["hidden", "veryHidden"])
def test_a_hidden_sheet_is_passed_over_unless_named_or_the_only_deck(game, state):
    rows, old = DECKS[game], with_cell(DECKS[game], 1, 0, "old")
    book = book_of(old)
    book.active.title, book.active.sheet_state = "Old", state
    book.active = shown = book.create_sheet("New")
    shown.append(["Print on Monday"])
    assert read(game, saved(book)).remarks == ("The deck is read from the hidden sheet 'Old'.",)
    for row in rows:
        shown.append(row)
    assert read(game, saved(book)).rows() == rows
    assert read(game, "deck.xlsx#old").rows() == old
    shown["B2"] = "knid"
    with pytest.raises(saladlab.InputError, match="found no header row"):
        read(game, saved(book))


def test_hidden_rows_are_read_and_named():
    book = book_of(POINT)
    book.active.row_dimensions[3].hidden = True
    for path in (saved(book), ods(POINT, {3: 'table:visibility="filter"'}), xlsb(POINT, hidden=[2])):
        deck = read("point-salad", path)
        assert deck.rows() == POINT
        assert deck.remarks[0].startswith("Hidden rows are read too: 3.")


def test_a_merged_cell_belongs_to_every_row_beside_it():
    rows, meant = with_cell(POINT, 2, 3, ""), with_cell(POINT, 2, 3, "3")
    book = book_of([["My deck"], *rows])
    for cells in ("A1:D1", "B3:B4", "D3:D6"):
        book.active.merge_cells(cells)
    spanning = '<table:table-cell office:value-type="float" office:value="3" table:number-rows-spanned="2"/>'
    covered = with_cell(with_cell(POINT, 1, 3, Raw(spanning)), 2, 3, Raw("<table:covered-table-cell/>"))
    for path in (saved(book), ods(covered), xlsb(rows, merges=[(1, 2, 3, 3)])):
        assert read("point-salad", path).rows() == meant


def test_a_header_of_two_rows():
    book = book_of([["id", "kind", "count", "Ingredients"], [None, None, None, "tomato", "caper"], *GREEK[1:]])
    for cells in ("A1:A2", "B1:B2", "C1:C2", "D1:E1"):
        book.active.merge_cells(cells)
    assert read("greek-salad", saved(book)).rows() == GREEK


@pytest.mark.parametrize("number", [1e20, -1e20, 1e15, 3e6, 1e300])
@pytest.mark.parametrize("style", ["[h]:mm:ss", "yyyy-mm-dd"])
def test_an_impossible_date_or_duration_gets_a_clear_error(capfd, number, style):
    book = book_of(GREEK)
    book.active["C2"], book.active["C2"].number_format = number, style
    with pytest.raises(saladlab.InputError, match="impossible date or time|column 'count'"):
        read("greek-salad", saved(book))
    os.write(2, b"heard again")
    assert capfd.readouterr().err == "heard again"


LONG = "x" * 32_000
REPEATED = (
    '<table:table-cell office:value-type="string" table:number-columns-repeated="100">'
    "<text:p>{}</text:p></table:table-cell>"
)


def merged_text():
    book = book_of([[LONG, 1], *([None, 1] for _ in range(2000))])
    book.active.merge_cells("A1:A2000")
    return saved(book)


@pytest.mark.parametrize(
    ("save", "cause"),
    [
        (lambda: xlsx([[Raw('<c t="s"><v>0</v></c>')] * 100] * 1000, [LONG]), "more text than the limit"),
        (lambda: xlsx([[Raw('<c t="s"><v>0</v></c>')] * 10] * 20, [LONG]), "more text than the limit"),
        (lambda: xlsb([[LONG] * 100] * 50), "more text than the limit"),
        (lambda: ods([[Raw(REPEATED.format(LONG))]], {1: 'table:number-rows-repeated="1000"'}), "more text than"),
        (lambda: ods([[Raw(REPEATED.format('<text:s text:c="2000000000"/>'))]]), "more text than the limit"),
        (merged_text, "more text than the limit"),
        (lambda: xlsx([["x"] * 2000, *[["x"]] * 2000]), "limit of 2,000,000 cells"),
        (lambda: xlsx(POINT, doctype='<!DOCTYPE w [<!ENTITY a "b">]>'), "defines XML entities"),
        (lambda: xlsx([[Raw('<c t="s"><v>7</v></c>')]]), "not a readable"),
    ],
)
def test_a_workbook_that_would_swell_or_is_damaged_is_refused_before_it_is_loaded(save, cause):
    with pytest.raises(saladlab.InputError, match=cause):
        read("point-salad", save())
