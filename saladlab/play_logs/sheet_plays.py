"""The plays in a sheet whose columns are known."""

import re
from collections import defaultdict
from collections.abc import Collection, Sequence
from contextlib import suppress
from typing import NamedTuple

from saladlab.limits import MAX_PLAYERS
from saladlab.play_logs import values
from saladlab.play_logs.columns import OF_A_PLAYER, Cells, Columns
from saladlab.play_logs.headings import Owner, owner
from saladlab.play_logs.logged import Cause, LoggedPlay, LoggedPlayer, Unusable
from saladlab.play_logs.row_groups import filled, first_filled, group_rows, split_at_repeats
from saladlab.play_logs.values import find_named, is_blank, is_set, lowered, read_mark, read_seat
from saladlab.sheets.reader import Row, Sheet
from saladlab.words import counted, listing, shorten, whole_number

UNFINISHED = ("incomplete", "unfinished", "abandoned", "aborted", "dnf", "not finished")
TIES = ("tie", "tied", "draw", "shared", "both")
SUMMARY = re.compile(r"((grand )?totals?|sum|average|avg|mean|median|wins)( scores?| points| wins)?:?")


class _Person(NamedTuple):
    name: str
    number: int | None  # that a cell may call them by
    place: int  # among the columns or in the list, from 1
    cells: dict[str, str]  # by role


def result_rows(sheet: Sheet, columns: Columns) -> list[Row]:
    """All but the rows of totals or averages, which say so in their first cell or in place of a player."""
    firsts = ((next(filter(None, row.cells)), first_filled([row], columns["player"])) for row in sheet.rows)
    is_summary = (any(SUMMARY.fullmatch(lowered(cell)) for cell in cells) for cells in firsts)
    return [row for row, is_left in zip(sheet.rows, is_summary, strict=True) if not is_left]


class SheetReader:
    def __init__(self, sheet: Sheet, columns: Columns) -> None:
        self.sheet, self.columns, self.by_rows = sheet, columns, columns.has_player_rows
        rows = result_rows(sheet, columns)
        self.groups, self.strays = group_rows(rows, columns) if self.by_rows else ([[row] for row in rows], [])
        self.broken = {number for number, _ in sheet.problems}
        self.places = [
            {role: columns.roles[role][place] for role in OF_A_PLAYER if columns[role]}
            for place in range(columns.places)
        ]
        self.owners = [self._owner(next(filter(None, place.values()), ())) for place in self.places]
        self.unit = columns.settings.get("unit") or values.unit_in(self._heading("duration"))
        self.by_name = {role: None in map(read_mark, set(filled(rows, columns[role]))) for role in ("winner", "first")}
        self.by_number = {role: not self.by_rows or self._holds_numbers(role) for role in ("winner", "first")}

    def _heading(self, role: str) -> str:
        return lowered(first_filled([Row(0, self.sheet.header)], self.columns[role]))

    def _owner(self, cells: Cells) -> Owner:
        """Of 'Ada R1' and 'Ada R2' together, Ada."""
        first, *others = [self.sheet.header[index].replace("_", " ").split() for index in cells] or [[]]
        return owner(" ".join([word for word in first if all(word in other for other in others)] or first))

    def _holds_numbers(self, role: str) -> bool:
        """Whether the column gives a number for each play, and not a mark on one player's row."""
        answers = [{read_seat(cell) for cell in filled(rows, self.columns[role])} for rows in self.groups]
        numbers = {number for answer in answers for number in answer if number is not None}
        agreed = sum(len(answer) <= 1 for answer in answers) > len(answers) / 2
        is_full = all(len(filled(rows, self.columns[role])) == len(rows) for rows in self.groups)
        return bool(numbers) and agreed and (max(numbers) > 1 or is_full)

    def plays(self) -> list[LoggedPlay]:
        flaws = [(row.number, "it does not say which play it belongs to.") for row in self.strays]
        flaws += [(number, text.partition(": ")[2]) for number, text in self.sheet.problems]
        flawed = [LoggedPlay(rows=[number], flaw=Unusable(Cause.ROW, reason)) for number, reason in flaws]
        return [*map(self._play, self.groups), *flawed]

    def _play(self, rows: Sequence[Row]) -> LoggedPlay:
        columns, flaw = self.columns, None
        try:
            players = self._players(rows)
        except Unusable as error:
            players, flaw = [], error.with_traceback(None)
        finished, games = filled(rows, columns["finished"]), [first_filled(rows, [index]) for index in columns["game"]]
        return LoggedPlay(
            rows=[row.number for row in rows],
            label=first_filled(rows, columns["play"] + columns["date"]),
            date=first_filled(rows, columns["date"]),
            games=list(filter(None, games)),
            players=players,
            minutes=values.read_minutes(first_filled(rows, columns["duration"]), self.unit),
            unfinished=any(map(is_set, filled(rows, columns["unfinished"])))
            or any(read_mark(cell) is False and not is_blank(cell) for cell in finished)
            or any(lowered(cell) in UNFINISHED for cell in finished + filled(rows, columns["status"])),
            ignored=any(map(is_set, filled(rows, columns["ignored"]))),
            flaw=flaw,
        )

    def _players(self, rows: Sequence[Row]) -> list[LoggedPlayer]:
        if self.by_rows:
            rows = [row for row in rows if self._took_part(first_filled([row], self.columns["score"]))] or rows
        people = self._in_rows(rows) if self.by_rows else self._in_row(rows[0])
        if any(whole_number(cell) not in (None, len(people)) for cell in filled(rows, self.columns["players"])):
            count = counted(len(people), "player")
            raise Unusable(Cause.SEATS, f"the play has {count}, but its players column says otherwise.")
        seats = [each.place if "order" in self.columns.settings else read_seat(each.cells["seat"]) for each in people]
        if order := find_named(first_filled(rows, self.columns["order"]), [person.name for person in people]):
            seats = [order.index(index) + 1 if index in order else None for index in range(len(people))]
        numbers = [person.number for person in people]
        winners = self._picked("winner", rows, people, seats if "seat" in self._heading("winner") else numbers)
        ranked = [index for index, person in enumerate(people) if read_seat(person.cells["rank"]) == 1]
        winners = winners or (ranked if len(ranked) < len(people) or not self.columns["score"] else ())
        starters = self._starters(rows, people) if not (self.by_rows and all(seats)) else ()
        return [
            LoggedPlayer(
                name=person.name,
                row=rows[index].number if self.by_rows else None,
                seat=seats[index],
                started=index in starters or is_set(person.cells["started"]),
                score=person.cells["score"],
                won=index in winners or is_set(person.cells["won"]),
            )
            for index, person in enumerate(people)
        ]

    def _took_part(self, score: str) -> bool:
        absent = self.columns.settings.get("absent")
        return absent is None or values.label_key(score) != values.label_key(absent)

    def _cells(self, row: Row, place: int) -> dict[str, str]:
        cells: dict[str, str] = defaultdict(str)
        for role, indices in self.places[place].items():
            own = [cell for cell in filled([row], indices) if not is_blank(cell) or self.by_rows]
            cells[role] = "+".join(own if role == "score" else own[:1])
        return cells

    def _in_rows(self, rows: Sequence[Row]) -> list[_Person]:
        """Seats or names that repeat, or seats with a gap, mean that rows are missing or belong elsewhere."""
        if len(rows) > MAX_PLAYERS:
            raise Unusable(Cause.PLAYER_COUNT, f"it has {len(rows):,} rows, and the limit is {MAX_PLAYERS} players.")
        if self.broken & {row.number + step for row in rows for step in (-1, 1)} and not self.columns["players"]:
            raise Unusable(Cause.ROW, "an unreadable row beside it may belong to this play.")
        people = [self._cells(row, 0) for row in rows]
        seats = [cells["seat"] for cells in people]
        if any(map(read_seat, seats)) and not any(map(is_blank, seats)):
            if not values.are_seats(seats):
                typed = listing(f"'{shorten(cell, 12)}'" for cell in seats)
                raise Unusable(Cause.SEATS, f"the play's seats are {typed}; they must be numbered from 1, once each.")
        elif len(split_at_repeats(rows, self.columns)) > 1:
            raise Unusable(Cause.SEATS, "a player or a seat stands in it twice. Give each play its own number.")
        return [_Person(cells["player"], read_seat(cells["seat"]), at, cells) for at, cells in enumerate(people, 1)]

    def _in_row(self, row: Row) -> list[_Person]:
        """Those who took part. An unused place may be filled with zeros, but then it has no name."""
        if len(self.places) < 2:
            return self._in_list(row)
        people = []
        for place, whose in enumerate(self.owners):
            cells = self._cells(row, place)
            scored = cells["score"] not in ("", "0" if self.places[place].get("player") else "")
            ranked = read_seat(cells["rank"]) and not self.columns["score"]
            if cells["player"] or scored or ranked or read_seat(cells["seat"]) or is_set(cells["won"]):
                number = place + 1 if whose.number is None and "order" in self.columns.settings else whose.number
                people.append(_Person(cells["player"] or whose.name, number, place + 1, cells))
        return [person for person in people if self._took_part(person.cells["score"])] or people

    def _in_list(self, row: Row) -> list[_Person]:
        """From one cell, which lists the players or only counts them. Other cells may list their scores or ranks."""
        listed = first_filled([row], self.columns["order"] + self.columns["players"])
        count, names = whole_number(listed), values.split_names(listed)
        if (size := len(names) if count is None else count) > MAX_PLAYERS:
            raise Unusable(Cause.PLAYER_COUNT, f"it has {size:,} players, and the limit is {MAX_PLAYERS}.")
        people = [
            _Person(f"seat {at}" if count else names[at - 1], at if count else None, at, defaultdict(str))
            for at in range(1, size + 1)
        ]
        for person in people if count and not self.columns["first"] else ():
            person.cells["seat"] = str(person.place)
        for role, text in self._cells(row, 0).items() if self.places else ():
            if text and len(parts := values.split_numbers(text)) != size:
                raise Unusable(Cause.SCORE, f"'{shorten(text, 20)}' is not a {role} for each of its {size} players.")
            for person, part in zip(people, parts if text else (), strict=False):
                person.cells[role] = part
        return people

    def _starters(self, rows: Sequence[Row], people: Sequence[_Person]) -> Collection[int]:
        """A column such as 'start' may hold something else. The play then counts for its scores."""
        with suppress(Unusable):
            return self._picked("first", rows, people, [person.number for person in people])
        text = first_filled(rows, self.columns["first"])
        if len(self.owners) > 1 and find_named(text, [each.name for each in self.owners]):
            raise Unusable(Cause.NO_RESULT, f"'{shorten(text, 20)}' started it, but has no score.")
        return ()

    def _picked(
        self, role: str, rows: Sequence[Row], people: Sequence[_Person], numbers: Sequence[int | None]
    ) -> Collection[int]:
        """The players whom the play's rows name or number, or whose own row has a mark. A tie is left to the scores."""
        names = [person.name for person in people]
        marked, named = set(), set()
        for index, row in enumerate(rows):
            text = first_filled([row], self.columns[role])
            mark = read_mark(text) if self.by_rows else None
            # A player called X or 1 does not turn every such mark into a name.
            may_be_name = mark is None or (self.by_name[role] and lowered(text) in map(lowered, names))
            if may_be_name and (found := find_named(text, names)):
                named.add(frozenset(found))
            elif self.by_number[role] and (number := read_seat(text)) is not None and numbers.count(number) == 1:
                named.add(frozenset([numbers.index(number)]))
            elif mark:
                marked.add(index)
            elif mark is None and not is_blank(text) and (self.by_rows or lowered(text) not in TIES):
                fix = "Write yes or no, or a name." if self.by_rows else "It is not one of the play's players."
                raise Unusable(Cause.WINNER, f"cannot read the {role} '{shorten(text, 20)}' in row {row.number}. {fix}")
        if len(named) > 1:
            raise Unusable(Cause.WINNER, f"the play's rows name different {role}s.")
        return marked.union(*named)
