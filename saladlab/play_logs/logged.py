"""A play as it was written down, whatever the kind of file."""

from collections.abc import Sequence
from dataclasses import dataclass
from enum import StrEnum


class Cause(StrEnum):
    """Why a play is left out."""

    OTHER_GAME = "another game"
    NO_GAME = "no game named"
    UNFINISHED = "unfinished"
    IGNORED = "marked to be ignored"
    TEAMS = "played in teams"
    PLAYER_COUNT = "player count"
    NO_RESULT = "no result"
    ONLY_WINNER = "only a winner"
    SCORE = "unreadable score"
    SEATS = "unclear seats"
    WINNER = "unclear winner"
    ROW = "unreadable row"
    REPEAT = "logged twice"


class Unusable(Exception):
    def __init__(self, cause: Cause, reason: str) -> None:
        super().__init__(reason)
        self.cause = cause


@dataclass(frozen=True, kw_only=True)
class LoggedPlayer:
    name: str
    row: int | None = None  # if it has its own
    seat: int | None = None
    started: bool = False
    score: str = ""  # as typed
    won: bool = False


@dataclass(frozen=True, kw_only=True)
class LoggedPlay:
    rows: Sequence[int]  # of a sheet; in an export, its place among the plays
    label: str = ""  # its number or date
    date: str = ""
    id: tuple[str, str] | None = None  # who gave it one, and which
    games: Sequence[str] = ()  # the game's name and its id at BoardGameGeek, as far as they are given
    players: Sequence[LoggedPlayer] = ()  # in no particular order
    minutes: float | None = None
    unfinished: bool = False
    ignored: bool = False
    flaw: Unusable | None = None


@dataclass(frozen=True)
class PlayLog:
    """One reading of a file."""

    plays: Sequence[LoggedPlay]
    remarks: Sequence[str] = ()  # what the reader took for granted
    is_export: bool = False
    total: int = 0  # the plays on all pages, if the file is a page
    columns: str = ""  # as --columns would state them, if they were guessed
    question: str = ""  # that sets it apart from the likeliest reading
    will_do: bool = True  # for an answer, should the likeliest reading have no usable play
