"""Reading a table's own logged plays: one row for each player in each play."""

import re
from dataclasses import dataclass
from pathlib import Path

from saladlab.analysis.entries import Entry
from saladlab.engine.game import Standing
from saladlab.errors import InputError
from saladlab.limits import MAX_PLAYERS
from saladlab.sheets.reader import Layout, Row, Sheet, read_sheet
from saladlab.words import fold, listing, plain, shorten, truth, whole_number

COLUMNS = {
    "play": (
        "play-id", "play-number", "play-no", "play-#", "game-id", "game-number", "game-no", "game-#",
        "game", "match", "session",
    ),
    "seat": ("seat-number", "turn-order", "start-position", "starting-position", "order"),
    "score": ("final-score", "point", "total", "vp"),
    "winner": ("won", "win", "result"),
    "player": ("name", "player-name"),
    "players": ("player-count", "number-of-players"),
}  # fmt: skip
MARKS = dict.fromkeys(("x", "w", "win", "won", "winner", "*", "✓", "✔", "tie", "shared"), True) | dict.fromkeys(
    ("", "-", "l", "loss", "lost", "lose", "loser"), False
)


@dataclass(frozen=True)
class Play:
    wins: tuple[float, ...]  # by seat
    scores: tuple[int, ...] | None


@dataclass(frozen=True, kw_only=True)
class SkippedRow(Entry):
    row: int
    play: str = ""
    reason: str


def plays_layout(standing: Standing) -> Layout:
    """The score column may also go by the game's own name for it."""
    score_names = (*COLUMNS["score"], fold(standing.name))
    return Layout({**COLUMNS, "score": score_names}, required=[["play"], ["seat"], ["score", "winner"]])


def read_plays(path: str | Path, standing: Standing) -> tuple[list[Play], list[SkippedRow]]:
    """The usable plays, and each skipped row with its reason. A play counts whole or not at all."""
    sheet = read_sheet(path, plays_layout(standing))
    skipped = [SkippedRow(row=number, reason=text.partition(": ")[2]) for number, text in sheet.problems]
    broken = {number for number, _ in sheet.problems}
    groups: dict[str, list[Row]] = {}
    last: tuple[str, int | None] = ("", None)
    for row in sheet.rows:
        name, seat = _play_name(sheet.cell(row, "play")), _seat(sheet.cell(row, "seat"))
        if not name and seat and seat - 1 == last[1]:
            name = last[0]  # a merged cell, or the play written only on its first row
        last = (name, seat)
        if name:
            groups.setdefault(name, []).append(row)
        else:
            skipped.append(SkippedRow(row=row.number, reason="it does not say which play it belongs to."))
    by_number = _names_winning_seats(sheet, list(groups.values()))
    plays = []
    for name, rows in groups.items():
        try:
            if broken & {row.number + step for row in rows for step in (-1, 1)} and "players" not in sheet.columns:
                raise InputError("an unreadable row beside it may belong to this play.")
            plays.append(_read_play(sheet, rows, standing, by_number))
        except InputError as error:
            skipped += [SkippedRow(row=row.number, play=name, reason=str(error)) for row in rows]
    return plays, sorted(skipped, key=lambda each: each.row)


def _play_name(text: str) -> str:
    number = whole_number(text)
    return plain(text) if number is None else str(number)


def _seat(text: str) -> int | None:
    return whole_number(re.sub(r"^(seat|player|p|#) ?|(st|nd|rd|th)$", "", plain(text)))


def _names_winning_seats(sheet: Sheet, groups: list[list[Row]]) -> bool:
    """Whether the winner column gives each play's winning seat, and not a mark on the winner's row."""
    answers = [{_seat(cell) for row in rows if (cell := sheet.cell(row, "winner"))} for rows in groups]
    numbers = {number for answer in answers for number in answer if number is not None}
    on_every_row = all(sheet.cell(row, "winner") for rows in groups for row in rows)
    agreed = sum(len(answer) <= 1 for answer in answers) > len(answers) / 2
    return bool(numbers) and agreed and (max(numbers) > 1 or on_every_row)


def _read_play(sheet: Sheet, rows: list[Row], standing: Standing, by_number: bool) -> Play:
    seats = [_seat(sheet.cell(row, "seat")) or 0 for row in rows]
    if sorted(seats) != list(range(1, len(rows) + 1)) or not 2 <= len(rows) <= MAX_PLAYERS:
        typed = listing(f"'{shorten(sheet.cell(row, 'seat'), 12)}'" for row in rows[: MAX_PLAYERS + 1])
        raise InputError(f"the play's seats are {typed}; it needs 2 to {MAX_PLAYERS} seats numbered from 1, once each.")
    if any(whole_number(sheet.cell(row, "players") or len(rows)) != len(rows) for row in rows):
        raise InputError(f"the play has {len(rows)} rows, but its players column says otherwise.")
    rows = [rows[seats.index(seat)] for seat in sorted(seats)]
    scores = _read_scores(sheet, rows)
    won = _read_winners(sheet, rows, by_number)
    if not any(won):
        if scores is None:
            raise InputError("the play has no winner, and not every seat has a score.")
        best = max(scores, key=lambda score: standing.sign * score)
        if standing.sign < 0 and best != 0:
            raise InputError(f"nobody has 0 {standing.name}, and no winner is marked.")
        won = [score == best for score in scores]
    elif scores and any(
        standing.sign * (other - score) > 0 for score, wins in zip(scores, won, strict=True) if wins for other in scores
    ):
        raise InputError(f"the marked winner does not have the best {standing.name}.")
    return Play(tuple(wins / sum(won) for wins in won), scores)


def _read_scores(sheet: Sheet, rows: list[Row]) -> tuple[int, ...] | None:
    scores = []
    for row in rows:
        if text := sheet.cell(row, "score"):
            score = whole_number(re.sub(r" ?(points?|pts?|vp|cards?)$", "", plain(text)))
            if score is None:
                raise InputError(f"the score '{shorten(text, 20)}' in row {row.number} is not a whole number.")
            scores.append(score)
    return tuple(scores) if len(scores) == len(rows) else None


def _read_winners(sheet: Sheet, rows: list[Row], by_number: bool) -> list[bool]:
    names = [plain(sheet.cell(row, "player")) for row in rows]
    won = [False] * len(rows)
    named = set()
    for seat, row in enumerate(rows):
        text = plain(sheet.cell(row, "winner"))
        mark = MARKS.get(text, truth(whole_number(text) if whole_number(text) is not None else text))
        if text and text in names:
            named.add(names.index(text))
        elif by_number and (number := _seat(text)) and number <= len(rows):
            named.add(number - 1)
        elif mark is None:
            raise InputError(f"cannot read the winner '{shorten(text, 20)}' in row {row.number}. Write yes or no.")
        else:
            won[seat] = mark
    if len(named) > 1:
        raise InputError("the play's rows name different winners.")
    return [wins or seat in named for seat, wins in enumerate(won)]
