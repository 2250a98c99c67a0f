"""The usual headings of a log, and whose column a heading says that it is."""

import re
from collections.abc import Sequence
from typing import NamedTuple

from saladlab.play_logs.values import cached, lowered
from saladlab.sheets.reader import MAX_HEADING, Layout
from saladlab.words import fold

_OF_A_PLAY = {
    "play": "play-id play-number play-no play-num play-# game-number game-no game-num game-#",
    "game-id": "",
    "game": "",
    "match": "match-id match-number match-no",
    "session": "",
    "table": "",
    "date": "play-date date-played played played-on when day timestamp datum",
    "game-name": "game-title title board-game game-played object-name",
    "bgg-id": "object-id",
    "players": "player-count number-of-players num-players no-of-players #-players #-of-players",
    "first": "starter start-player starting-player first-player 1st-player went-first goes-first who-went-first "
    "who-started started is-start-player is-first start",
    "duration": "minutes duration-min duration-minutes min-played mins length play-time time "
    "game-length how-long time-taken minuten dauer seconds",
    "unfinished": "incomplete abandoned aborted dnf",
    "finished": "complete completed",
    "status": "",
    "nowinstats": "no-win-stats",
    "ignored": "ignore exclude excluded ignore-for-stats",
}
_OF_PLAYER_ROWS = {
    "seat": "seat-number turn-order start-position starting-position order seat-no seat-order play-order "
    "player-order start-order",
    "score": "final-score point total vp total-score total-points player-score pts",
    "winner": "won win result is-winner",
    "rank": "placement finishing-position finish place",
    "player": "name player-name who player-number player-id username",
}
_OF_PLAY_ROWS = {
    "winner": "won-by who-won winning-player winning-seat winner-seat won",
    "order": "turn-order play-order player-order seating",
}
PLAY_ROWS = Layout({kind: others.split() for kind, others in (_OF_A_PLAY | _OF_PLAY_ROWS).items()}, required=[])
ROLE_WORDS = {  # beside a player's name or number
    **dict.fromkeys(("player", "name", "username"), "player"),
    **dict.fromkeys(("score", "points", "pts", "vp", "cards left", "cards"), "score"),
    **dict.fromkeys(("seat", "start position", "startposition", "turn order", "order"), "seat"),
    **dict.fromkeys(("start player", "started", "start", "first"), "started"),
    **dict.fromkeys(("winner", "win", "won"), "won"),
    **dict.fromkeys(("rank", "place"), "rank"),
}
ORDINALS = ("first|1st", "second|2nd", "third|3rd", "fourth|4th", "fifth|5th", "sixth|6th", "seventh|7th", "eighth|8th")
NOT_A_NAME = re.compile(
    r"\b(totals?|sum|average|avg|mean|median|margin|diff|difference|gap|spread|lead|wins|winning|winner|loser|"
    r"high|highest|best|low|lowest|top|rating|fun|rounds?|turns?|laps?|year|month|week|table|seed|version|"
    r"location|notes?|comments?|id|index|unnamed|quantity|count|number|userid)\b|^(#|no\.?|nr\.?)$"
)
SELDOM_A_NAME = re.compile(rf"{NOT_A_NAME.pattern}|\b(personal|length|time|duration|minute[ns]|seconds|stars)\b")
_ROLE = f"(?P<word>{'|'.join(ROLE_WORDS)})"
_NUMBER = r"(?P<kind>player|p|seat) ?#?(?P<number>[0-9]{1,2})"
_NUMBERED = [rf"{_NUMBER}(?:'s)?(?: ?(?P<word>[a-z ]+))?", rf"{_ROLE} ?{_NUMBER}", rf"{_ROLE} ?(?P<number>[0-9])"]
_NAMED = [rf"(?i)(?P<name>.+?)(?:['’]s)? {_ROLE}", rf"(?i){_ROLE} (?P<name>.+)"]


class Owner(NamedTuple):
    name: str  # 'Ada', or 'player 2'
    word: str = ""  # for what the column holds, if the heading says
    number: int | None = None
    is_seat: bool = False  # the heading says that its number is a seat


def player_rows(standing_name: str) -> Layout:
    """The score column may also go by the game's own name for it."""
    headings = {kind: others.split() for kind, others in (_OF_A_PLAY | _OF_PLAYER_ROWS).items()}
    headings["score"].append(fold(standing_name))
    return Layout(headings, required=[["seat", "player"], ["score", "winner", "rank"]])


@cached
def owner(heading: str) -> Owner:
    """Of 'Ada', 'Ada's score', 'Player 2', 'P2 score', 'Score 2' or 'Seat 2'."""
    words = " ".join(re.sub(r"[_:()]", " ", heading[:MAX_HEADING]).split())
    for pattern in _NUMBERED:
        if found := re.fullmatch(pattern, lowered(words).replace("-", " ")):
            number = int(found["number"])
            return Owner(f"player {number}", found["word"] or "", number, found.groupdict().get("kind") == "seat")
    found = next(filter(None, (re.fullmatch(pattern, words) for pattern in _NAMED)), None)
    return Owner(found["name"], lowered(found["word"])) if found else Owner(heading)


def with_numbers_for_ordinals(header: Sequence[str]) -> Sequence[str]:
    """'First player' is the starter's name, unless 'Second player' stands beside it: then both are seats."""
    if any(re.match(rf"({ORDINALS[1]}) (player|seat)", lowered(heading)) for heading in header):
        for number, ordinal in enumerate(ORDINALS, 1):
            header = [re.sub(rf"(?i)^\s*({ordinal}) (player|seat)", f"Seat {number}", heading) for heading in header]
    return header
