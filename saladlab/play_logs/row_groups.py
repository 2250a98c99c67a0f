"""Which rows of a sheet belong to one play."""

from collections.abc import Hashable, Iterable, Mapping, Sequence

from saladlab.play_logs.play_columns import PlayColumns, result_rows
from saladlab.play_logs.values import cached, lowered, read_seat
from saladlab.sheets.reader import Row, Sheet
from saladlab.words import whole_number

OCCASION_COLUMNS = ("date", "session", "match", "game", "game-id", "game-name", "bgg-id")
NAMELESS = ("", "guest", "anonymous", "anonymous player", "unknown", "?")  # may stand twice in one play
Group = list[Row]


def group_rows(columns: PlayColumns) -> tuple[list[Group], list[Row]]:
    """The rows of each play, and those that belong to none."""
    sheet = columns.sheet
    rows = result_rows(sheet)
    occasions = _occasions(sheet, rows, columns.label_column)
    if columns.label_column:
        groups, strays = _by_label(sheet, rows, columns.label_column)
        # Play numbers may start again on each evening.
        return [part for group in groups for part in _split_if_plausible(group, occasions)], strays
    blocks = {row.number: row.number - index for index, row in enumerate(rows)}  # changes at each empty row
    groups = [part for group in _grouped(rows, occasions) for part in _split_if_plausible(group, blocks)]
    return [part for group in groups for part in _split_at_repeats(sheet, group)], []


def _claims(sheet: Sheet, row: Row) -> set[str | int]:
    """What no other row of the play can have: its seat, or else its player's name."""
    name = lowered(sheet.cell(row, "player"))
    if seat := read_seat(sheet.cell(row, "seat")):
        return {seat}
    return set() if name in NAMELESS else {name}


def has_repeats(sheet: Sheet, rows: Sequence[Row]) -> bool:
    return len(_split_at_repeats(sheet, rows)) > 1


def _split_at_repeats(sheet: Sheet, rows: Sequence[Row]) -> list[Group]:
    groups: list[Group] = []
    taken: set[str | int] = set()
    for row in rows:
        claims = _claims(sheet, row)
        if not groups or claims & taken:
            groups.append([])
            taken.clear()
        groups[-1].append(row)
        taken |= claims
    return groups


@cached
def _label_key(text: str) -> str:
    number = whole_number(text)
    return lowered(text) if number is None else str(number)


def _by_label(sheet: Sheet, rows: Sequence[Row], column: str) -> tuple[list[Group], list[Row]]:
    """A row without a label goes with the one above, as under a merged cell, unless it repeats a seat or a name."""
    groups: dict[str, Group] = {}
    taken: dict[str, set[str | int]] = {}
    strays = []
    label = ""
    for row in rows:
        claims = _claims(sheet, row)
        continues = bool(label and claims) and not claims & taken[label]
        label = _label_key(sheet.cell(row, column)) or (label if continues else "")
        if label:
            groups.setdefault(label, []).append(row)
            taken.setdefault(label, set()).update(claims)
        else:
            strays.append(row)
    return list(groups.values()), strays


def _occasions(sheet: Sheet, rows: Sequence[Row], label_column: str) -> dict[int, Hashable]:
    """By row number: its date, session and game. An empty cell repeats the one above."""
    latest = {column: "" for column in OCCASION_COLUMNS if column in sheet.columns and column != label_column}
    occasions: dict[int, Hashable] = {}
    for row in rows:
        latest = {column: _label_key(sheet.cell(row, column)) or above for column, above in latest.items()}
        occasions[row.number] = tuple(latest.values())
    return occasions


def _grouped(rows: Iterable[Row], keys: Mapping[int, Hashable]) -> list[Group]:
    groups: dict[Hashable, Group] = {}
    for row in rows:
        groups.setdefault(keys[row.number], []).append(row)
    return list(groups.values())


def _split_if_plausible(rows: Group, keys: Mapping[int, Hashable]) -> list[Group]:
    """Not where that would leave a player alone, as a time stamp on each row would."""
    parts = _grouped(rows, keys)
    return parts if all(len(part) > 1 for part in parts) else [rows]
