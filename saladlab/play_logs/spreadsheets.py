"""Finding the table of plays in a sheet, and each way in which it can be read."""

import re
from collections.abc import Callable, Iterator, Mapping, Sequence
from contextlib import suppress
from dataclasses import replace
from functools import partial
from itertools import islice, zip_longest
from pathlib import Path

from saladlab.engine.game import Standing
from saladlab.errors import InputError, located, nearest
from saladlab.play_logs.columns import EXAMPLE, Columns, find_columns
from saladlab.play_logs.doubts import find_doubts, unread_numbers
from saladlab.play_logs.guesses import guess_columns
from saladlab.play_logs.headings import PLAY_ROWS, owner, player_rows, with_numbers_for_ordinals
from saladlab.play_logs.limits import MAX_LOG_BYTES, MAX_LOG_COLUMNS, MAX_LOG_VALUES
from saladlab.play_logs.logged import PlayLog
from saladlab.play_logs.row_groups import filled
from saladlab.play_logs.sheet_plays import SheetReader, result_rows
from saladlab.play_logs.titles import Titles
from saladlab.play_logs.values import DATE, is_blank, lowered, read_minutes, read_score, read_seat, split_names
from saladlab.sheets import reader
from saladlab.sheets.reader import Grid, Layout, Row, Sheet
from saladlab.words import counted, listing, shorten

PLAY_LABELS = ("play", "game", "game-id", "match", "session", "date")
SINGLE = ("seat", "score", "winner", "player")  # two columns with one of these headings are another layout
MOST_HEADINGS = 200  # that are looked at in one row
SAMPLE_ROWS = 1000  # that doubts are raised on
PLAY_HEADING = re.compile(rf"(?:game|play|match|round|g|#)? ?#?[0-9]+|{DATE.pattern}")
UNNUMBERED = "The plays have no numbers, so a new one starts at each new date, empty row or repeated player."
NO_HEADINGS = Layout({}, required=[])


def read_spreadsheet(
    source: str | Path, standing: Standing, titles: Titles, stated: Mapping[str, str]
) -> list[PlayLog]:
    """The likeliest reading first. Of a workbook's sheets, one that is named after the game is read."""
    layout = player_rows(standing.name)
    path, grids = reader.read_grids(source, layout, MAX_LOG_BYTES)
    grids = {name: grid for name, grid in grids.items() if name in titles} or grids
    for grid in grids.values():  # a small file can span a vast table, with one long row above many short ones
        if (width := max(map(len, grid), default=0)) > MAX_LOG_COLUMNS or width * len(grid) > MAX_LOG_VALUES:
            raise InputError(
                f"{path}: {len(grid):,} rows of up to {width:,} columns are more than the limit for a log."
            )
    if not any(cell.strip() for grid in grids.values() for row in grid for cell in row):
        raise InputError(f"{path}: the file is empty.")
    if stated:
        name, sheet, columns = _stated_table(path, grids, layout, stated)
        readings = [PlayLog(SheetReader(sheet, columns).plays())]
    else:
        try:
            name, sheet, layout = _guessed_table(path, grids, layout)
            columns = guess_columns(sheet, layout, titles)
            readings = _readings(sheet, columns, standing, titles)
        except InputError as error:
            raise InputError(f"{error} Mend the headings, or say what the columns hold, as in {EXAMPLE}.") from None
    untimed = [cell for cell in filled(sheet.rows, columns["duration"]) if not (is_blank(cell) or read_minutes(cell))]
    if unread := [cell for cell in untimed if cell.strip("0:., ")]:
        sheet.remarks.append(f"{counted(len(unread), 'duration')} cannot be read, such as '{shorten(unread[0], 20)}'.")
    remarks = [f"Only the sheet '{name}' is read."] * (len(grids) > 1) + sheet.remarks
    return [replace(each, remarks=remarks) for each in readings]


def _readings(sheet: Sheet, columns: Columns, standing: Standing, titles: Titles) -> list[PlayLog]:
    games = dict.fromkeys(filled(sheet.rows, columns["game"]))
    if (
        games
        and columns.has_player_rows
        and columns["seat"]
        and not (titles.are_needed or any(each in titles for each in games))
    ):
        names = shorten(listing(f"'{name}'" for name in games))
        sheet.remarks.append(f"No play is named as this game, so all count: {names}. To pick some, add --game NAME.")
        columns = columns.giving(game=[], date=columns["date"] + columns["game"])
    sample = replace(sheet, rows=result_rows(sheet, columns)[:SAMPLE_ROWS])
    columns, others = find_doubts(sample, columns, standing.sign > 0)
    if columns.has_player_rows and not columns["play"]:
        sheet.remarks.append(UNNUMBERED)
    if columns.places > 1 and not columns["player"] and (unread := unread_numbers(sample, columns)):
        sheet.remarks.append(f"Not read as players: {shorten(listing(map(sheet.column_name, unread)), 200)}.")
    return [
        PlayLog(SheetReader(sheet, each).plays(), columns=each.typed(sheet.header), question=question, will_do=will_do)
        for question, each, will_do in [("", columns, True), *others]
    ]


def _stated_table(
    path: Path, grids: Mapping[str, Grid], layout: Layout, stated: Mapping[str, str]
) -> tuple[str, Sheet, Columns]:
    """The first row with the headings that are named; on a score pad, the first column."""

    def headers(grid: Grid) -> Iterator[tuple[Grid, int]]:
        rows, pad = [(grid, index) for index, _ in _top_rows(grid)], _header_of_pad(grid, layout)
        yield from rows if pad is None else [(_turned(grid, pad), 0), *rows]
        yield from [(_turned(grid, start), 0) for _, start in rows[:1] if "@" not in "".join(stated.values())]

    found = {}
    for name, grid in grids.items():
        for cells, start in headers(grid):
            with suppress(InputError):
                columns = find_columns(stated, reader.heading_texts(cells[start]))
                found[name] = name, reader.sheet_below(cells, start, str(path), NO_HEADINGS), columns
                break
    if not found:
        rows = [cells[start] for grid in grids.values() for cells, start in headers(grid)]
        typed = set(re.split(" ?[+&,] ?", lowered(",".join(stated.values())))) - {"play"}
        closest = max(rows, key=lambda row: len(typed & set(map(lowered, row))), default=[])
        with located(f"{path}: --columns"):
            find_columns(stated, closest)
    return found[reader.only_sheet(path, list(found) or [""])]


def _guessed_table(path: Path, grids: Mapping[str, Grid], layout: Layout) -> tuple[str, Sheet, Layout]:
    """The sheet in the most telling layout."""

    def rows(*required: Sequence[str]) -> Callable[[Grid, Layout], int | None]:
        return partial(_header_of_player_rows, required)

    finders = [rows(PLAY_LABELS, ["seat"], ["score", "winner"]), rows(PLAY_LABELS, *layout.required)]
    for find in [*finders, _header_of_pad, rows(*layout.required), _header_of_play_rows]:
        if starts := {name: start for name, grid in grids.items() if (start := find(grid, layout)) is not None}:
            name = reader.only_sheet(path, list(starts))
            grid, start = (
                (_turned(grids[name], starts[name]), 0) if find is _header_of_pad else (grids[name], starts[name])
            )
            if find in (_header_of_pad, _header_of_play_rows):
                return name, reader.sheet_below(grid, start, str(path), NO_HEADINGS), PLAY_ROWS
            single = Layout({kind: layout.headings[kind] for kind in SINGLE}, layout.required)
            return name, reader.sheet_below(grid, start, str(path), single), layout
    top = [cell for grid in grids.values() for _, cells in _top_rows(grid)[:1] for cell in cells]
    headings = [cell for cell in top if not layout.column_for(cell)]
    slips = [f" Is '{slip}' meant to be '{kind}'?" for kind in SINGLE if (slip := nearest(kind, headings, cutoff=0.7))]
    raise InputError(f"{path}: found no header of a play log.{''.join(slips[:1])}")


def _top_rows(grid: Grid) -> list[tuple[int, list[str]]]:
    """The first rows with several filled cells: the index of each, and those cells."""
    rows = ((index, [cell for cell in row[:MOST_HEADINGS] if cell.strip()]) for index, row in enumerate(grid))
    return list(islice(((index, cells) for index, cells in rows if len(cells) > 1), reader.HEADER_SEARCH_ROWS))


def _kinds(cells: Sequence[str], layout: Layout) -> set[str]:
    return {named[0] for cell in cells if (named := layout.column_for(cell))}


def _header_of_player_rows(required: Sequence[Sequence[str]], grid: Grid, layout: Layout) -> int | None:
    """Not where 'Turn order' lists everyone's names: each row is then a whole play."""
    start = reader.header_index(grid, replace(layout, required=required))
    if start is None:
        return None
    below = next((row for row in grid[start + 1 :] if any(row)), [])
    orders = [cell for heading, cell in zip(grid[start], below, strict=False) if "order" in lowered(heading)]
    return None if any(len(split_names(cell)) > 1 and not read_seat(cell) for cell in orders) else start


def _header_of_play_rows(grid: Grid, layout: Layout) -> int | None:
    """The row that numbers or lists the players, or else the one that best heads the first scores."""
    above: list[int] = []
    over_lists = None
    for index, cells in _top_rows(grid):
        kinds = _kinds(cells, PLAY_ROWS)
        numbers = {owner(cell).number for cell in with_numbers_for_ordinals(cells)} - {None}
        if len(numbers) > 1 or ("winner" in kinds and kinds & {"players", "order"}):
            return index
        if kinds & {"players", "order"} and "score" in _kinds(cells, layout):
            over_lists = index
        scored = [column for column, cell in enumerate(grid[index][:MOST_HEADINGS]) if read_score(cell) is not None]
        if kinds or len(scored) < 2:
            above.append(index)
        elif above:
            start = max(above, key=lambda each: _fitness(Row(each, grid[each][:MOST_HEADINGS]), scored))
            others = [cell for cell in grid[start] if not PLAY_ROWS.column_for(cell)]
            return None if _kinds(others, layout) & {"seat", "player"} else start
    return over_lists


def _fitness(row: Row, scored: Sequence[int]) -> tuple[int, bool, int]:
    """Titles may stand above it, and plays without scores below: it is the first with a known heading, or the last."""
    is_known = bool(_kinds(row.cells, PLAY_ROWS))
    return sum(not is_blank(row.at(column)) for column in scored), is_known, -row.number if is_known else row.number


def _header_of_pad(grid: Grid, layout: Layout) -> int | None:
    """As on a score pad: 'Player, Game 1, Game 2', with a row for each name."""
    for index, _ in _top_rows(grid)[:-1]:
        corner, first, *_ = [*grid[index], ""]
        heads_names = not corner.strip() or _kinds([corner], layout) & {"player", "players"}
        if heads_names and PLAY_HEADING.fullmatch(lowered(first)) and any(row[0] for row in grid[index:] if row):
            return index
        if read_score(first) is not None:
            break
    return None


def _turned(grid: Grid, start: int) -> Grid:
    """A score pad on its side, so a play's row number is its column's. Beside 'Game 1', 'Best' is no play."""
    rows = [["play", *grid[start][1:]], *(row for row in grid[start + 1 :] if any(row))]
    names, *columns = zip_longest(*rows, fillvalue="")
    plays = [cells if PLAY_HEADING.fullmatch(lowered(cells[0])) else () for cells in columns]
    return [names, *(plays if any(plays) else columns)]
