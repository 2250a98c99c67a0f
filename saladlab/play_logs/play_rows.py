"""Sheets with a row for each play and columns for each player. BoardGameGeek's CSV is one."""

from collections.abc import Sequence
from dataclasses import dataclass

from saladlab.errors import InputError
from saladlab.limits import MAX_PLAYERS
from saladlab.play_logs.logged import Cause, LoggedPlayer, PlayLog, Unusable
from saladlab.play_logs.play_columns import PLAY_COLUMNS, PlayColumns, broken_rows, find_named, result_rows, split_names
from saladlab.play_logs.player_headings import PlayerColumns, find_players
from saladlab.play_logs.player_rows import NUMBERED_PLAYERS
from saladlab.play_logs.titles import Titles
from saladlab.play_logs.values import is_blank, is_set, lowered, read_seat
from saladlab.sheets.reader import Layout, Row, Sheet
from saladlab.words import listing, shorten, whole_number

LAYOUT = Layout(
    {
        **PLAY_COLUMNS,
        "winner": ("won-by", "who-won", "winning-player", "winning-seat", "winner-seat", "won"),
        "turn-order": ("play-order", "player-order", "seating", "order"),
    },
    required=[],
)
TIES = ("tie", "tied", "draw", "shared", "both")
NOT_SEATS = "'Player 1' is not taken to have gone first. If so, head the columns 'Seat 1', 'Seat 2' and so on."


@dataclass(frozen=True)
class _Person:
    """One player's cells in one row, by field."""

    name: str
    number: int | None
    cells: dict[str, str]


def read_play_rows(sheet: Sheet, titles: Titles) -> PlayLog:
    reader = _PlayRowReader(sheet, find_players(sheet))
    columns = PlayColumns(sheet, titles, row_for_each_play=True)
    plays = [columns.play([row], reader.players) for row in result_rows(sheet)]
    return PlayLog(plays + broken_rows(sheet), reader.remarks())


class _PlayRowReader:
    def __init__(self, sheet: Sheet, players: Sequence[PlayerColumns]) -> None:
        if len(players) == 1 or not (players or {"players", "turn-order"} & sheet.columns.keys()):
            raise InputError(f"{sheet.name}: needs a column of scores for each player, headed with the name.")
        self.sheet = sheet
        self.player_columns = players
        fields = {field for player in players for field in player.columns}
        self.says_who_started = bool({"seat", "started"} & fields or {"starter", "turn-order"} & sheet.columns.keys())
        self.has_names = bool({"name", "username"} & fields)
        self.says_seats = any(player.is_seat for player in players)
        self.numbers_are_seats = self.says_seats or not (self.has_names or self.says_who_started)

    def remarks(self) -> list[str]:
        players = self.player_columns
        if not players:
            return []
        if players[0].number is None:
            names = listing(f"'{shorten(player.name, 30)}'" for player in players)
            return [f"These columns are read as players: {shorten(names, 400)}."]
        if self.says_seats or self.says_who_started:
            return []
        return [NUMBERED_PLAYERS if self.numbers_are_seats else NOT_SEATS]

    def players(self, rows: Sequence[Row]) -> list[LoggedPlayer]:
        [row] = rows
        people = self._in_columns(row) if self.player_columns else self._in_list(row)
        seats = self._seats(row, people)
        starters = self._starters(row, people)
        winners = self._winners(row, people, seats)
        return [
            LoggedPlayer(
                where=f"of {shorten(person.name)}",
                seat=seats[index],
                started=index in starters or is_set(person.cells.get("started", "")),
                score=person.cells.get("score", ""),
                won=index in winners or is_set(person.cells.get("won", "")) or person.cells.get("rank") == "1",
            )
            for index, person in enumerate(people)
        ]

    def _in_columns(self, row: Row) -> list[_Person]:
        """Those who took part. An unused place may be filled with zeros, but then it has no name."""
        people = []
        for player in self.player_columns:
            cells = {field: cell for field, index in player.columns.items() if not is_blank(cell := row.at(index))}
            scored = "score" in cells and not (self.has_names and cells["score"] == "0")
            name = cells.get("name") or cells.get("username")
            if name or scored or read_seat(cells.get("seat", "")) or is_set(cells.get("won", "")):
                people.append(_Person(name or player.name, player.number, cells))
        return people

    def _in_list(self, row: Row) -> list[_Person]:
        """From one cell, which lists the players or only counts them."""
        listed = self.sheet.cell(row, "turn-order") or self.sheet.cell(row, "players")
        count = whole_number(listed)
        if count is None:
            return [_Person(name, None, {}) for name in split_names(listed)]
        if count > MAX_PLAYERS:
            raise Unusable(Cause.PLAYER_COUNT, f"it has {count:,} players, and the limit is {MAX_PLAYERS}.")
        return [_Person(f"seat {number}", number, {}) for number in range(1, count + 1)]

    def _seats(self, row: Row, people: Sequence[_Person]) -> list[int | None]:
        order = _find(self.sheet.cell(row, "turn-order"), people)
        if order:
            return [order.index(index) + 1 if index in order else None for index in range(len(people))]
        if self.numbers_are_seats:
            return [person.number for person in people]
        return [read_seat(person.cells.get("seat", "")) for person in people]

    def _starters(self, row: Row, people: Sequence[_Person]) -> list[int]:
        """A column such as 'start' may hold something else. The play then counts for its scores."""
        text = self.sheet.cell(row, "starter")
        starters = _find(text, people)
        if text and not starters and find_named(text, [player.name for player in self.player_columns]):
            raise Unusable(Cause.NO_RESULT, f"'{shorten(text, 20)}' started it, but has no score.")
        return starters or []

    def _winners(self, row: Row, people: Sequence[_Person], seats: Sequence[int | None]) -> list[int]:
        """A tie is left to the scores."""
        text = self.sheet.cell(row, "winner")
        if is_blank(text) or lowered(text) in TIES:
            return []
        if "seat" in lowered(self.sheet.header[self.sheet.columns["winner"]]):
            people = [_Person(person.name, seat, {}) for person, seat in zip(people, seats, strict=True)]
        if winners := _find(text, people):
            return winners
        raise Unusable(Cause.WINNER, f"the winner '{shorten(text, 20)}' is not one of the play's players.")


def _find(text: str, people: Sequence[_Person]) -> list[int] | None:
    """Those whom a cell names or numbers."""
    if not text or len(people) > MAX_PLAYERS:
        return None
    number = read_seat(text)
    numbered = [index for index, person in enumerate(people) if number and person.number == number]
    return find_named(text, [person.name for person in people]) or numbered
