"""Which rows belong to one play, in a sheet with a row for each player."""

from collections.abc import Hashable, Mapping, Sequence

from saladlab.play_logs.columns import Columns
from saladlab.play_logs.values import label_key, lowered, read_seat
from saladlab.sheets.reader import Row

NAMELESS = ("", "guest", "anonymous", "anonymous player", "unknown", "?")  # may stand twice in one play
Group = list[Row]


def filled(rows: Sequence[Row], indices: Sequence[int]) -> list[str]:
    return [cell for index in indices for row in rows if (cell := row.at(index))]


def first_filled(rows: Sequence[Row], indices: Sequence[int]) -> str:
    return next(iter(filled(rows, indices)), "")


def group_rows(rows: Sequence[Row], columns: Columns) -> tuple[list[Group], list[Row]]:
    """The rows of each play, and those that belong to none."""
    keys = occasions(rows, [*columns["play"][1:], *columns["date"], *columns["game"]])
    if columns["play"]:
        groups, strays = _by_label(rows, columns)
        # Play numbers may start again on each evening.
        return [part for group in groups for part in _split_if_plausible(group, keys)], strays
    blocks = {row.number: row.number - index for index, row in enumerate(rows)}  # changes at each empty row
    groups = [part for group in grouped(rows, keys) for part in _split_if_plausible(group, blocks)]
    return [part for group in groups for part in split_at_repeats(group, columns)], []


def _claims(row: Row, columns: Columns) -> set[str | int]:
    """What no other row of the play can have: its seat, or else its player's name."""
    name = lowered(first_filled([row], columns["player"]))
    if seat := read_seat(first_filled([row], columns["seat"])):
        return {seat}
    if seat == 0 and not name:
        return {0}
    return set() if name in NAMELESS else {name}


def split_at_repeats(rows: Sequence[Row], columns: Columns) -> list[Group]:
    groups: list[Group] = []
    taken: set[str | int] = set()
    for row in rows:
        claims = _claims(row, columns)
        if not groups or claims & taken:
            groups.append([])
            taken.clear()
        groups[-1].append(row)
        taken |= claims
    return groups


def _by_label(rows: Sequence[Row], columns: Columns) -> tuple[list[Group], list[Row]]:
    """A row without a label goes with the one above, as under a merged cell, unless it repeats a seat or a name."""
    groups: dict[str, Group] = {"": []}
    taken: dict[str, set[str | int]] = {}
    label = ""
    for row in rows:
        claims = _claims(row, columns)
        continues = bool(label and claims) and not claims & taken[label]
        label = label_key(row.at(columns["play"][0])) or (label if continues else "")
        groups.setdefault(label, []).append(row)
        taken.setdefault(label, set()).update(claims)
    strays = groups.pop("")
    return list(groups.values()), strays


def occasions(rows: Sequence[Row], indices: Sequence[int]) -> dict[int, Hashable]:
    """By row number: its cells in these columns. An empty cell repeats the one above."""
    latest = dict.fromkeys(indices, "")
    keys: dict[int, Hashable] = {}
    for row in rows:
        latest = {index: label_key(row.at(index)) or above for index, above in latest.items()}
        keys[row.number] = tuple(latest.values())
    return keys


def grouped(rows: Sequence[Row], keys: Mapping[int, Hashable]) -> list[Group]:
    groups: dict[Hashable, Group] = {}
    for row in rows:
        groups.setdefault(keys[row.number], []).append(row)
    return list(groups.values())


def _split_if_plausible(rows: Group, keys: Mapping[int, Hashable]) -> list[Group]:
    """Not where that would leave a player alone, as a time stamp on each row would."""
    parts = grouped(rows, keys)
    return parts if all(len(part) > 1 for part in parts) else [rows]
