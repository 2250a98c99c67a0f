"""Finding each player's columns in a sheet that has a row for each play."""

import re
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field

from saladlab.errors import InputError
from saladlab.play_logs.values import is_blank, lowered, read_score
from saladlab.sheets.reader import Sheet
from saladlab.words import shorten

FIELDS = {
    "name": ("player", "name"),
    "username": ("username",),
    "score": ("score", "points", "pts", "vp", "cards left", "cards"),
    "seat": ("seat", "start position", "startposition", "turn order", "order"),
    "started": ("start player", "started", "start", "first"),
    "won": ("winner", "win", "won"),
    "rank": ("rank", "place"),
}
ORDINALS = ("first|1st", "second|2nd", "third|3rd", "fourth|4th", "fifth|5th", "sixth|6th", "seventh|7th", "eighth|8th")
NOT_A_PLAYER = re.compile(
    r"\b(totals?|sum|average|avg|mean|median|margin|diff|difference|gap|spread|lead|wins|winning|winner|loser|"
    r"high|highest|best|low|lowest|top|rating|fun|rounds?|turns?|laps?|year|month|week|table|seed|version|"
    r"location|notes?|comments?|id|index|unnamed|quantity|count|number|userid)\b|^(#|no\.?|nr\.?)$"
)
_FIELD_BY_WORD = {word: name for name, words in FIELDS.items() for word in words}
_FIELD = f"(?P<field>{'|'.join(_FIELD_BY_WORD)})"
_NUMBER = r"(?P<kind>player|p|seat) ?#?(?P<number>[0-9]{1,2})"
_NUMBERED = [
    re.compile(rf"{_NUMBER}(?:'s)?(?: ?(?P<field>[a-z ]+))?"),
    re.compile(rf"{_FIELD} ?(?:{_NUMBER})"),
    re.compile(rf"{_FIELD} ?(?P<kind>)(?P<number>[0-9])"),
]
_NAMED = [re.compile(rf"(?P<name>.+?)(?:['’]s)? {_FIELD}", re.I), re.compile(rf"{_FIELD} (?P<name>.+)", re.I)]


@dataclass
class PlayerColumns:
    name: str  # as the header has it: 'Ada', or 'player 2'
    number: int | None = None
    is_seat: bool = False  # the header says that its number is a seat
    columns: dict[str, int] = field(default_factory=dict)  # by field


def _spaced(heading: str) -> str:
    return " ".join(re.sub(r"[_:()]", " ", heading).split())


def with_numbers_for_ordinals(header: Sequence[str]) -> list[str]:
    """'First player' is the starter's name, unless 'Second player' stands beside it: then both are seats."""
    if not any(re.match(rf"({ORDINALS[1]}) (player|seat)", lowered(heading)) for heading in header):
        return list(header)
    for number, ordinal in enumerate(ORDINALS, 1):
        header = [re.sub(rf"(?i)^\s*({ordinal}) (player|seat)", f"Seat {number}", heading) for heading in header]
    return list(header)


def numbered(heading: str) -> re.Match[str] | None:
    """For 'Player 2', 'P2 score', 'Score 2' or 'Seat 2'."""
    words = _spaced(lowered(heading)).replace("-", " ")
    return next(filter(None, (pattern.fullmatch(words) for pattern in _NUMBERED)), None)


def find_players(sheet: Sheet) -> list[PlayerColumns]:
    headings = {index: text for index, text in enumerate(sheet.header) if text and index not in sheet.columns.values()}
    return _numbered_players(sheet, headings) or _named_players(sheet, headings)


def _filled(sheet: Sheet, index: int) -> list[str]:
    return [cell for row in sheet.rows if not is_blank(cell := row.at(index))]


def _holds_scores(sheet: Sheet, index: int) -> bool:
    """Mostly numbers, and not 1, 2, 3 and so on, which count the plays."""
    filled = _filled(sheet, index)
    counts_plays = len(filled) > 2 and all(cell == str(number) for number, cell in enumerate(filled, 1))
    return bool(filled) and not counts_plays and 2 * sum(read_score(cell) is not None for cell in filled) >= len(filled)


def _numbered_players(sheet: Sheet, headings: Mapping[int, str]) -> list[PlayerColumns]:
    players: dict[int, PlayerColumns] = {}
    latest = None
    for index, heading in headings.items():
        if found := numbered(heading):
            number, word = int(found["number"]), found["field"]
            latest = players.setdefault(number, PlayerColumns(f"player {number}", number))
            latest.is_seat |= found["kind"] == "seat"
            if not word:
                latest.columns.setdefault("unlabelled", index)
            elif word in _FIELD_BY_WORD:
                latest.columns.setdefault(_FIELD_BY_WORD[word], index)
        elif latest and lowered(heading) in _FIELD_BY_WORD:  # as in 'Player 1, Score, Player 2, Score'
            latest.columns.setdefault(_FIELD_BY_WORD[lowered(heading)], index)
    for player in players.values():
        if (unlabelled := player.columns.pop("unlabelled", None)) is not None and _filled(sheet, unlabelled):
            is_score = "score" not in player.columns and _holds_scores(sheet, unlabelled)
            player.columns.setdefault("score" if is_score else "name", unlabelled)
    return list(players.values()) if len(players) > 1 else []


def _named_players(sheet: Sheet, headings: Mapping[int, str]) -> list[PlayerColumns]:
    """'Ada' or 'Ada's score' over scores, perhaps with 'Ada seat' beside it."""
    players: dict[str, PlayerColumns] = {}
    for index, heading in headings.items():
        found = next(filter(None, (pattern.fullmatch(_spaced(heading)) for pattern in _NAMED)), None)
        name, word = (found["name"], lowered(found["field"])) if found else (heading, "score")
        if NOT_A_PLAYER.search(_spaced(lowered(name))) or lowered(name) in _FIELD_BY_WORD:
            continue
        player = players.setdefault(lowered(name), PlayerColumns(name))
        if player.columns.setdefault(_FIELD_BY_WORD.get(word, "score"), index) != index:
            raise InputError(f"{sheet.name}: two columns are headed '{shorten(heading)}'. Rename or remove one.")
    scored = [player for player in players.values() if "score" in player.columns]
    return [player for player in scored if _holds_scores(sheet, player.columns["score"])]
