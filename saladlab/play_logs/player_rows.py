"""Sheets with a row for each player in each play."""

from collections.abc import Collection, Sequence

from saladlab.limits import MAX_PLAYERS
from saladlab.play_logs.logged import Cause, LoggedPlay, LoggedPlayer, PlayLog, Unusable
from saladlab.play_logs.play_columns import PLAY_COLUMNS, PlayColumns, broken_rows, find_named
from saladlab.play_logs.row_groups import group_rows, has_repeats
from saladlab.play_logs.titles import Titles
from saladlab.play_logs.values import is_blank, lowered, read_mark, read_seat
from saladlab.sheets.reader import Layout, Row, Sheet
from saladlab.words import fold, listing, shorten, whole_number

PLAYER_COLUMNS = {
    "seat": (
        "seat-number", "turn-order", "start-position", "starting-position", "order",
        "seat-no", "seat-order", "play-order", "player-order", "start-order",
    ),
    "score": ("final-score", "point", "total", "vp", "total-score", "total-points", "player-score", "pts"),
    "winner": ("won", "win", "result", "is-winner"),
    "rank": ("placement", "finishing-position", "finish", "place"),
    "player": ("name", "player-name", "who", "player-number", "player-id", "username"),
}  # fmt: skip
NUMBERED_PLAYERS = "The players are numbered and no seat is given, so player 1 is taken to have gone first."
UNNUMBERED_PLAYS = "The plays have no numbers, so a new one starts at each new date, empty row or repeated player."


def rows_layout(standing_name: str) -> Layout:
    """The score column may also go by the game's own name for it."""
    headings = {**PLAY_COLUMNS, **PLAYER_COLUMNS, "score": (*PLAYER_COLUMNS["score"], fold(standing_name))}
    return Layout(headings, required=[["seat", "player"], ["score", "winner", "rank"]])


def read_player_rows(sheet: Sheet, titles: Titles) -> PlayLog:
    columns = PlayColumns(sheet, titles)
    if (first := columns.first("players", sheet.rows)) and whole_number(first) is None:  # names, not a count
        sheet.columns.setdefault("player", sheet.columns.pop("players"))
    groups, strays = group_rows(columns)
    reader = _PlayerRowReader(sheet, groups)
    stray = Unusable(Cause.ROW, "it does not say which play it belongs to.")
    plays = [columns.play(rows, reader.players) for rows in groups]
    plays += [LoggedPlay(rows=[row.number], flaw=stray) for row in strays]
    remarks = []
    if reader.seat_column == "player":
        remarks.append(NUMBERED_PLAYERS)
    if not columns.label_column:
        remarks.append(UNNUMBERED_PLAYS)
    return PlayLog(plays + broken_rows(sheet), remarks)


class _PlayerRowReader:
    """Reads each play's players, once the whole sheet has shown what its columns hold."""

    def __init__(self, sheet: Sheet, groups: Sequence[Sequence[Row]]) -> None:
        self.sheet = sheet
        self.groups = groups
        self.broken = {number for number, _ in sheet.problems}
        self.seat_column = "player" if self._players_are_seats() else "seat"
        self.by_name = {column: self._holds_names(column) for column in ("winner", "starter")}
        self.by_number = {column: self._holds_numbers(column) for column in ("winner", "starter")}

    def _cells(self, column: str, rows: Sequence[Row]) -> list[str]:
        return [self.sheet.cell(row, column) for row in rows]

    def _players_are_seats(self) -> bool:
        if "seat" in self.sheet.columns or "starter" in self.sheet.columns:
            return False
        numbered = sum(_are_seats(self._cells("player", rows)) for rows in self.groups)
        cells = set(self._cells("player", self.sheet.rows))
        return 2 * numbered > len(self.groups) and all(read_seat(cell) in range(1, MAX_PLAYERS + 1) for cell in cells)

    def _holds_names(self, column: str) -> bool:
        """A player called X or 1 does not turn every such mark into a name."""
        return any(read_mark(cell) is None for cell in set(self._cells(column, self.sheet.rows)))

    def _holds_numbers(self, column: str) -> bool:
        """Whether the column gives a number for each play, and not a mark on one player's row."""
        cells = [self._cells(column, rows) for rows in self.groups]
        answers = [{read_seat(cell) for cell in own if cell} for own in cells]
        numbers = {number for answer in answers for number in answer if number is not None}
        agreed = sum(len(answer) <= 1 for answer in answers) > len(answers) / 2
        return bool(numbers) and agreed and (max(numbers) > 1 or all(map(all, cells)))

    def players(self, rows: Sequence[Row]) -> list[LoggedPlayer]:
        if len(rows) > MAX_PLAYERS:
            raise Unusable(Cause.PLAYER_COUNT, f"it has {len(rows):,} rows, and the limit is {MAX_PLAYERS} players.")
        self._check_whole(rows)
        seats = [read_seat(cell) for cell in self._cells(self.seat_column, rows)]
        winners = self._marked("winner", rows, seats)
        winners = winners or [index for index, cell in enumerate(self._cells("rank", rows)) if read_seat(cell) == 1]
        starters = () if all(seats) else self._starters(rows, seats)
        return [
            LoggedPlayer(
                where=f"in row {row.number}",
                seat=seats[index],
                started=index in starters,
                score=self.sheet.cell(row, "score"),
                won=index in winners,
            )
            for index, row in enumerate(rows)
        ]

    def _check_whole(self, rows: Sequence[Row]) -> None:
        """Seats or names that repeat, or seats with a gap, mean that rows are missing or belong elsewhere."""
        beside = {row.number + step for row in rows for step in (-1, 1)}
        if self.broken & beside and "players" not in self.sheet.columns:
            raise Unusable(Cause.ROW, "an unreadable row beside it may belong to this play.")
        cells = self._cells(self.seat_column, rows)
        if any(map(read_seat, cells)) and not any(map(is_blank, cells)):
            if not _are_seats(cells):
                typed = listing(f"'{shorten(cell, 12)}'" for cell in cells)
                raise Unusable(Cause.SEATS, f"the play's seats are {typed}; they must be numbered from 1, once each.")
        elif has_repeats(self.sheet, rows):
            raise Unusable(Cause.SEATS, "a player or a seat stands in it twice. Give each play its own number.")

    def _starters(self, rows: Sequence[Row], seats: Sequence[int | None]) -> Collection[int]:
        """A column such as 'start' may hold something else. The play then counts for its scores."""
        try:
            return self._marked("starter", rows, seats)
        except Unusable:
            return ()

    def _marked(self, column: str, rows: Sequence[Row], seats: Sequence[int | None]) -> Collection[int]:
        """The players whose own row has a mark, or whom the play's rows name or number."""
        names = self._cells("player", rows)
        marked, named = set(), set()
        for index, text in enumerate(self._cells(column, rows)):
            mark = read_mark(text)
            may_be_name = mark is None or (self.by_name[column] and lowered(text) in map(lowered, names))
            if text and may_be_name and (found := find_named(text, names)):
                named.add(frozenset(found))
            elif self.by_number[column] and (number := read_seat(text)) and number in seats:
                named.add(frozenset([seats.index(number)]))
            elif mark is None:
                place = f"'{shorten(text, 20)}' in row {rows[index].number}"
                raise Unusable(Cause.WINNER, f"cannot read the {column} {place}. Write yes or no.")
            elif mark:
                marked.add(index)
        if len(named) > 1:
            raise Unusable(Cause.WINNER, f"the play's rows name different {column}s.")
        return marked.union(*named)


def _are_seats(cells: Sequence[str]) -> bool:
    return sorted(read_seat(cell) or 0 for cell in cells) == list(range(1, len(cells) + 1))
