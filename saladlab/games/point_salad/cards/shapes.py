"""Decks whose conditions are not all in one column: split over several, or in a grid by vegetable."""

import re
from collections.abc import Sequence
from dataclasses import replace

from saladlab.errors import InputError
from saladlab.games.copies import heading_words, is_set_aside
from saladlab.games.deck_sheets import check_errors, some
from saladlab.games.decks import COUNT_HEADINGS, ID_HEADINGS, MAX_ROWS, singular
from saladlab.games.point_salad.cards.conditions import Condition
from saladlab.games.point_salad.cards.parser import parse_condition
from saladlab.limits import MAX_KINDS
from saladlab.sheets.cells import is_error
from saladlab.sheets.reader import Grid, Layout, Row, Sheet, sheet_below
from saladlab.words import plain

PRINTED_VEGETABLES = ("cabbage", "carrot", "lettuce", "onion", "pepper", "tomato")
CONDITION_HEADINGS = ("scoring-condition", "scoring", "point-card", "criteria", "rule", "text", "back", "points")
LAYOUT = Layout(
    {
        "id": ID_HEADINGS,
        "vegetable": ("veggie", "veg", "vegetable-type", "kind", "type", "suit", "ingredient", "front"),
        "condition": (*CONDITION_HEADINGS, "condition-1", "condition-a", "first-condition", "1st-condition"),
        "count": COUNT_HEADINGS,
    },
    required=[["vegetable"], ["condition"]],
)
SAMPLE = 6  # cells that show what a column holds
MOST_SAMPLED_COLUMNS = 40
GRID_HEADER_ROWS = 10
MOST_GRID_LETTERS = 100_000  # far more than any deck, as each try at a header reads them all
_CONDITION = "(scoring condition|condition|cond|scoring|criteria|criterion|rule)"
_FURTHER = "([2-9]|[b-f]|ii|iii|two|three|2nd|3rd|4th|second|third|fourth|extra|additional|cont|continued)"
_CONTINUATION = re.compile(rf"{_CONDITION} ?(line |part )?(1|{_FURTHER})|{_FURTHER} {_CONDITION}")
_ASIDE = re.compile(r"\b(note|comment|remark|idea|todo|old|was|before|previous|original|former|draft|example|v\d)s?\b")
_NOTATION = re.compile(r"\d ?/ ?[^\W\d]|= ?\d")
_SCORING_WORDS = re.compile(r"total|type|set|flat|veg|point|/|=")


def _parsed(text: str, kinds: Sequence[str]) -> Condition | None:
    """Texts that cannot be conditions are kept from the grammar, which is slow to load."""
    words = plain(text)
    if not re.search(r"\d", words) or not (_SCORING_WORDS.search(words) or any(kind[:-1] in words for kind in kinds)):
        return None
    try:
        return parse_condition(text, kinds)
    except InputError:
        return None


def _holds_conditions(cells: Sequence[str], kinds: Sequence[str]) -> bool:
    sample = [cell for cell in cells if not _is_blank(cell) and not is_error(cell)][:SAMPLE]
    return 2 * sum(_parsed(cell, kinds) is not None for cell in sample) >= max(len(sample), 1)


def _is_blank(cell: str) -> bool:
    return plain(cell) in ("", "-", "n/a", "none")


def _is_aside(heading: str) -> bool:
    return is_set_aside(heading) or bool(_ASIDE.search(heading_words(heading)))


def continuation_columns(sheet: Sheet) -> list[int]:
    """Those headed 'condition 2' and the like, which are now counted as read."""
    if sheet.is_literal:
        return []
    columns = [
        index
        for index in sheet.unread_columns()
        if not is_set_aside(sheet.header[index]) and _CONTINUATION.fullmatch(heading_words(sheet.header[index]))
    ]
    sheet.also_read.update(columns)
    check_errors(sheet, columns)
    sheet.remarks += [f"Column {sheet.column_name(index)} is read as part of the condition." for index in columns]
    return columns


def whole_text(sheet: Sheet, row: Row, continuations: Sequence[int], kinds: Sequence[str]) -> str:
    """Parts that each make sense alone are separate clauses. Others run on, as 'even = 7' and 'odd = 3' do."""
    further = [row.at(index) for index in continuations if not _is_blank(row.at(index))]
    parts = [part for part in (sheet.cell(row, "condition"), *further) if part]
    are_clauses = len(parts) > 1 and all(_parsed(part, kinds) for part in parts)
    return ("; " if are_clauses else ", ").join(parts)


def read_wordings(sheet: Sheet, conditions: Sequence[Condition], kinds: Sequence[str]) -> list[str]:
    """Each row's cell in the column `wording`, which an export has. One that no longer says the same is left out."""
    index = next((index for index in sheet.unread_columns() if plain(sheet.header[index]) == "wording"), None)
    if index is None:
        return [""] * len(conditions)
    sheet.also_read.add(index)
    rows = list(zip(sheet.rows, conditions, strict=True))
    stale = dict.fromkeys(row.number for row, own in rows if row.at(index) and not _says(row.at(index), own, kinds))
    if stale:
        sheet.remarks.append(
            f"The condition is played, and not the wording, in rows where they differ: {some(list(stale))}."
        )
    return ["" if row.number in stale else row.at(index) for row in sheet.rows]


def _says(text: str, condition: Condition, kinds: Sequence[str]) -> bool:
    try:
        return parse_condition(text, kinds) == condition
    except InputError:
        return False


def warn_of_conditions(sheet: Sheet, conditions: Sequence[Condition], kinds: Sequence[str]) -> None:
    """Point out a column of further conditions, but not one that only says the same in other words."""
    for index in () if sheet.is_literal else sheet.unread_columns()[:MOST_SAMPLED_COLUMNS]:
        if _is_aside(sheet.header[index]) or not _holds_conditions(sheet.filled_cells(index), kinds):
            continue
        filled = [(row, own) for row, own in zip(sheet.rows, conditions, strict=True) if not _is_blank(row.at(index))]
        differing = [row for row, own in filled[:SAMPLE] if _parsed(row.at(index), kinds) not in (None, own)]
        if 2 * len(differing) >= len(filled[:SAMPLE]):
            sheet.remarks.append(
                f"Column {sheet.column_name(index)} holds conditions that are not played. To add them to the cards, "
                "head it 'condition 2'. To have it ignored, start its heading with #."
            )


def grid_sheet(grid: Grid, name: str) -> Sheet | None:
    """A row for each card, from a grid of conditions with a column or a row for each vegetable."""
    if sum(len(cell) for row in grid for cell in row) > MOST_GRID_LETTERS:
        return None
    starts = [index for index, row in enumerate(grid[:MAX_ROWS]) if 1 < sum(map(bool, row)) <= MOST_SAMPLED_COLUMNS]
    for start in starts[:GRID_HEADER_ROWS]:
        if start != starts[0] and any(map(_NOTATION.search, grid[start])):
            break  # the conditions have begun
        try:
            sheet = sheet_below(grid, start, name, LAYOUT)
        except InputError:
            continue
        _name_the_side(sheet)
        if columns := _grid_columns(sheet):
            return _one_card_a_row(sheet, columns)
    return None


def _name_the_side(sheet: Sheet) -> None:
    """Names under a blank corner are the vegetables, unless the headings are."""
    side, *others = sheet.unread_columns() or [0]
    if "vegetable" in sheet.columns or sheet.header[side] or not others:
        return
    scored = plain(" ".join(sheet.filled_cells(others[0])))
    is_named = not any(re.search(r"[\d/]", cell) for cell in sheet.filled_cells(side))
    if is_named and not any(_is_scored(sheet.header[index], scored) for index in others):
        sheet.columns["vegetable"] = side


def _is_scored(heading: str, conditions: str) -> bool:
    """Whether it is a name that the conditions use."""
    name = singular(heading, PRINTED_VEGETABLES)
    return name[:1].isalpha() and bool(re.search(rf"\b{re.escape(name)}(e?s)?\b", conditions))


def _grid_columns(sheet: Sheet) -> list[int]:
    columns = [index for index in sheet.unread_columns() if sheet.header[index] and not _is_aside(sheet.header[index])]
    if "vegetable" in sheet.columns:
        names = sheet.filled_cells(sheet.columns["vegetable"])
    else:
        names = [sheet.header[index] for index in columns]
    kinds = list(dict.fromkeys(singular(name, PRINTED_VEGETABLES) for name in names))
    if len(kinds) > 2 * MAX_KINDS:
        return []
    found = [index for index in columns if _holds_conditions(sheet.filled_cells(index), kinds)]
    if len(found) < 2:
        return []
    if "vegetable" in sheet.columns:
        return [index for index in columns if index in found or re.search(r"\d$", sheet.header[index])]
    # A vegetable whose cards are all mistyped is still a vegetable.
    scored = plain(" ".join(cell for index in found for cell in sheet.filled_cells(index)))
    named = [index for index in columns if _is_scored(sheet.header[index], scored)]
    return sorted({*found, *named})


def _one_card_a_row(sheet: Sheet, columns: Sequence[int]) -> Sheet:
    """Each row keeps its cells, with its card's vegetable and condition added at the end."""
    sheet.also_read.update(columns)
    sheet.columns.pop("id", None)  # one for each row is not one for each card
    check_errors(sheet, columns)
    width, rows = len(sheet.header), []
    for index in columns:
        for row in sheet.rows:
            if not _is_blank(row.at(index)):
                vegetable = sheet.cell(row, "vegetable") if "vegetable" in sheet.columns else sheet.header[index]
                cells = [*map(row.at, range(width)), vegetable, row.at(index)]
                rows.append(Row(row.number, cells, origin=index))
    rows.sort(key=lambda row: plain(row.at(width)))
    sheet.also_read.update(sheet.columns.values())
    return replace(sheet, rows=rows, columns=sheet.columns | {"vegetable": width, "condition": width + 1})
