"""The JSON that the BG Stats app exports."""

import json
from collections.abc import Mapping, Sequence
from typing import Any

from saladlab.errors import InputError
from saladlab.play_logs.logged import Cause, LoggedPlay, LoggedPlayer, PlayLog, Unusable
from saladlab.play_logs.values import is_set, read_minutes, read_seat

Fields = Mapping[str, Any]


def read_bg_stats(text: str) -> PlayLog:
    try:
        export = json.loads(text)
    except RecursionError:
        raise InputError("nested too deeply to be a BG Stats export.") from None
    except json.JSONDecodeError as error:
        raise InputError(f"line {error.lineno} is not valid JSON: {error.msg}. Export it again.") from None
    except ValueError:
        raise InputError("holds a number too long to read. Export it again.") from None
    if not isinstance(export, dict) or not all(isinstance(export.get(name), list) for name in ("games", "plays")):
        raise InputError("not a BG Stats export, which has a list of 'games' and a list of 'plays'.")
    games = {_text(game, "id"): game for game in _objects(export, "games")}
    names = {_text(player, "id"): _text(player, "name") for player in _objects(export, "players")}
    plays = [_play(number, play, games, names) for number, play in enumerate(_objects(export, "plays"), 1)]
    return PlayLog(plays, is_export=True)


def _objects(fields: Fields, name: str) -> list[Fields]:
    """Anything else in the list stands as an empty object, so that it is still counted."""
    listed = fields.get(name)
    return [each if isinstance(each, dict) else {} for each in listed] if isinstance(listed, list) else []


def _text(fields: Fields, name: str) -> str:
    """Versions of the app differ in which values they write as strings."""
    value = fields.get(name)
    return str(value) if isinstance(value, str | int | float) else ""


def _play(number: int, play: Fields, games: Mapping[str, Fields], names: Mapping[str, str]) -> LoggedPlay:
    game = games.get(_text(play, "gameRefId"), {})
    scores = _objects(play, "playerScores")
    won = [is_set(_text(score, "winner")) for score in scores]
    ranks = [read_seat(_text(score, "rank")) for score in scores]
    if not any(won) and len(set(ranks)) > 1:
        won = [rank == 1 for rank in ranks]
    players = [
        LoggedPlayer(
            name=names.get(_text(score, "playerRefId"), ""),
            seat=seat,
            started=is_set(_text(score, "startPlayer")),
            score=_text(score, "score"),
            won=wins,
        )
        for score, seat, wins in zip(scores, _seats(scores), won, strict=True)
    ]
    return LoggedPlay(
        rows=[number],
        label=_text(play, "playDate"),
        date=_text(play, "playDate"),
        id=("BG Stats", uuid) if (uuid := _text(play, "uuid")) else None,
        games=list(filter(None, [_text(game, "name"), _text(game, "bggId")])),
        players=players,
        minutes=read_minutes(_text(play, "durationMin")),
        unfinished=is_set(_text(play, "incomplete")),
        ignored=is_set(_text(play, "ignored")),
        flaw=Unusable(Cause.TEAMS, "it was played in teams.") if is_set(_text(play, "usesTeams")) else None,
    )


def _seats(scores: Sequence[Fields]) -> Sequence[int | None]:
    """The start positions; failing those, the order round the table, counted from whoever started."""
    positions = [read_seat(_text(score, "startPosition")) for score in scores]
    chairs = [read_seat(_text(score, "seatOrder")) or 0 for score in scores]
    starters = [chair for chair, score in zip(chairs, scores, strict=True) if is_set(_text(score, "startPlayer"))]
    if any(positions) or len(starters) != 1 or sorted(chairs) != list(range(1, len(scores) + 1)):
        return positions
    return [(chair - starters[0]) % len(chairs) + 1 for chair in chairs]
