"""The XML in which BoardGameGeek gives a user's plays."""

import io
import re
from collections.abc import Iterator
from xml.etree.ElementTree import Element

from defusedxml import DefusedXmlException
from defusedxml.ElementTree import ParseError, iterparse

from saladlab.errors import InputError
from saladlab.play_logs.logged import LoggedPlay, LoggedPlayer, PlayLog
from saladlab.play_logs.values import is_set, read_minutes, read_seat
from saladlab.words import whole_number

DEEPEST = 20  # an export is five elements deep


def read_bgg_xml(text: str) -> PlayLog:
    plays: list[LoggedPlay] = []
    total = 0
    for element in _elements(text):
        if element.tag == "play":
            plays.append(_play(len(plays) + 1, element))
            element.clear()
        elif element.tag == "plays":
            total = whole_number(element.get("total")) or 0
    if not plays:
        raise InputError("has no <play> in it. BoardGameGeek's XML of plays has one for each play.")
    return PlayLog(plays, is_export=True, total=total)


def _elements(text: str) -> Iterator[Element]:
    """Each as it ends. Pages may be joined end to end, so they are put under one root."""
    pages = re.sub(r"(?=<[^!?])", "<pages>", re.sub(r"<\?xml[^<>]*>|\ufeff", "", text), count=1) + "</pages>"
    depth = 0
    try:
        for event, element in iterparse(io.StringIO(pages), ("start", "end"), forbid_dtd=True):
            if (depth := depth + (1 if event == "start" else -1)) > DEEPEST:
                raise InputError("nested too deeply to be a BoardGameGeek export.")
            if event == "end":
                yield element
    except DefusedXmlException:
        raise InputError("has a DOCTYPE or XML entities, which a BoardGameGeek export never has.") from None
    except ParseError as error:
        raise InputError(f"not valid XML: {error}. Download it again.") from None


def _play(number: int, play: Element) -> LoggedPlay:
    """Several plays logged as one have a single result, and a length that may be of one or of all."""
    quantity = whole_number(play.get("quantity") or 1)
    players = [
        LoggedPlayer(
            name=player.get("name") or player.get("username", ""),
            seat=read_seat(player.get("startposition", "")),
            score=player.get("score", ""),
            won=is_set(player.get("win", "")),
        )
        for player in play.iterfind("players/player")
    ]
    return LoggedPlay(
        rows=[number],
        label=play.get("id") or play.get("date", ""),
        date=play.get("date", ""),
        id=("BoardGameGeek", play.attrib["id"]) if play.get("id") else None,
        games=[name for item in play.iterfind("item") for name in map(item.get, ("name", "objectid")) if name],
        players=players,
        minutes=read_minutes(play.get("length", "")) if quantity == 1 else None,
        unfinished=is_set(play.get("incomplete", "")),
        ignored=is_set(play.get("nowinstats", "")) or quantity == 0,
    )
