"""The columns that describe a whole play, in a sheet of any layout."""

import re
from collections.abc import Callable, Sequence

from saladlab.limits import MAX_PLAYERS
from saladlab.play_logs.logged import Cause, LoggedPlay, LoggedPlayer, Unusable
from saladlab.play_logs.titles import Titles
from saladlab.play_logs.values import is_blank, is_set, lowered, read_mark, read_minutes
from saladlab.sheets.reader import Row, Sheet
from saladlab.words import counted, whole_number

PLAY_COLUMNS = {
    "play": ("play-id", "play-number", "play-no", "play-num", "play-#", "game-number", "game-no", "game-num", "game-#"),
    "game-id": (),
    "game": (),
    "match": ("match-id", "match-number", "match-no"),
    "session": (),
    "date": ("play-date", "date-played", "played", "played-on", "when", "day", "timestamp", "datum"),
    "game-name": ("game-title", "title", "board-game", "game-played", "object-name"),
    "bgg-id": ("object-id",),
    "players": ("player-count", "number-of-players", "num-players", "no-of-players", "#-players", "#-of-players"),
    "starter": (
        "start-player", "starting-player", "first-player", "1st-player", "went-first", "goes-first", "who-went-first",
        "who-started", "started", "is-start-player", "is-first", "first", "start",
    ),
    "minutes": ("duration-min", "duration-minutes", "duration", "min-played", "mins", "length", "play-time", "time"),
    "incomplete": ("unfinished", "abandoned", "aborted", "dnf"),
    "finished": ("complete", "completed"),
    "status": (),
    "nowinstats": ("no-win-stats",),
    "ignored": ("ignore", "exclude", "excluded", "ignore-for-stats"),
}  # fmt: skip
UNFINISHED_WORDS = ("incomplete", "unfinished", "abandoned", "aborted", "dnf", "not finished")
SUMMARY = re.compile(r"((grand )?totals?|sum|average|avg|mean|median|wins)( scores?| points| wins)?:?")


class PlayColumns:
    """Reads a play from its rows, given a function that reads its players."""

    def __init__(self, sheet: Sheet, titles: Titles, row_for_each_play: bool = False) -> None:
        self.sheet = sheet
        self.title_column = "game" if self._game_holds_titles(titles, row_for_each_play) else "game-name"
        self.id_column = "game-id" if self._holds_any("game-id", titles) else "bgg-id"
        # Unless they name the game, `game` and `game id` number the plays.
        numbering = [name for name in ("play", "game-id", "game", "match") if self.cells(name, sheet.rows)]
        self.label_column = next((name for name in numbering if name not in (self.title_column, self.id_column)), "")
        self.minutes_heading = lowered(sheet.header[sheet.columns["minutes"]]) if "minutes" in sheet.columns else ""

    def cells(self, column: str, rows: Sequence[Row]) -> list[str]:
        """Those that are filled."""
        index = self.sheet.columns.get(column)
        return [] if index is None else [cell for row in rows if (cell := row.at(index))]

    def first(self, column: str, rows: Sequence[Row]) -> str:
        return next(iter(self.cells(column, rows)), "")

    def _holds_any(self, column: str, titles: Titles) -> bool:
        return any(cell in titles for cell in set(self.cells(column, self.sheet.rows)))

    def _game_holds_titles(self, titles: Titles, row_for_each_play: bool) -> bool:
        if "game-name" in self.sheet.columns:
            return False
        cells = self.cells("game", self.sheet.rows)
        wordy = [cell for cell in cells if len(cell) > 2 and not cell[-1].isdigit()]
        if wordy and "play" in self.sheet.columns:
            return True
        told_apart_otherwise = any(name in self.sheet.columns for name in ("game-id", "match", "date"))
        too_alike_to_number_plays = len(wordy) > MAX_PLAYERS * len(set(wordy))
        if 2 * len(wordy) > len(cells) and (row_for_each_play or told_apart_otherwise or too_alike_to_number_plays):
            return True
        return self._holds_any("game", titles)

    def play(self, rows: Sequence[Row], read_players: Callable[[Sequence[Row]], Sequence[LoggedPlayer]]) -> LoggedPlay:
        players: Sequence[LoggedPlayer] = ()
        flaw = None
        try:
            players = read_players(rows)
            self._check_count(rows, len(players))
        except Unusable as error:
            flaw = error.with_traceback(None)
        return LoggedPlay(
            rows=[row.number for row in rows],
            label=self.first(self.label_column, rows) or self.first("date", rows) or self.first("session", rows),
            game=self.first(self.title_column, rows),
            game_id=self.first(self.id_column, rows),
            players=players,
            minutes=self._minutes(self.first("minutes", rows)),
            unfinished=self._is_unfinished(rows),
            ignored=any(map(is_set, self.cells("ignored", rows) + self.cells("nowinstats", rows))),
            flaw=flaw,
        )

    def _check_count(self, rows: Sequence[Row], players: int) -> None:
        if any(whole_number(cell) not in (None, players) for cell in set(self.cells("players", rows))):
            raise Unusable(
                Cause.SEATS, f"the play has {counted(players, 'player')}, but its players column says otherwise."
            )

    def _minutes(self, text: str) -> float | None:
        heading = self.minutes_heading
        is_clock_time = heading == "time" and ":" in text
        if not text or is_clock_time or re.search("turn|round|lap", heading):
            return None
        unit = re.search(r"\((?:in )?([hs])", heading)
        return read_minutes(text, unit[1] if unit else "m")

    def _is_unfinished(self, rows: Sequence[Row]) -> bool:
        finished = self.cells("finished", rows)
        return (
            any(map(is_set, self.cells("incomplete", rows)))
            or any(read_mark(cell) is False and not is_blank(cell) for cell in finished)
            or any(lowered(cell) in UNFINISHED_WORDS for cell in finished + self.cells("status", rows))
        )


def broken_rows(sheet: Sheet) -> list[LoggedPlay]:
    return [
        LoggedPlay(rows=[number], flaw=Unusable(Cause.ROW, text.partition(": ")[2])) for number, text in sheet.problems
    ]


def result_rows(sheet: Sheet) -> list[Row]:
    """All but the rows of totals or averages, which say so in their first cell or in place of a player."""

    def is_summary(row: Row) -> bool:
        cells = (next(filter(None, row.cells)), sheet.cell(row, "player"))
        return any(SUMMARY.fullmatch(lowered(cell)) for cell in cells)

    return [row for row in sheet.rows if not is_summary(row)]


def split_names(text: str) -> list[str]:
    return [name for part in re.split(r"[,;&/+>]| and ", lowered(text)) if (name := part.strip(" ."))]


def find_named(text: str, names: Sequence[str]) -> list[int] | None:
    """Which players a cell names, in its order: 'Ada', 'Ada & Bo', or an initial. None if it names anyone else."""
    known = [lowered(name) for name in names]
    found = []
    for typed in [lowered(text)] if lowered(text) in known else split_names(text):
        same = [index for index, name in enumerate(known) if name == typed]
        candidates = same or [index for index, name in enumerate(known) if typed.isalpha() and name.startswith(typed)]
        if len(candidates) != 1:
            return None
        found += candidates
    return found or None
