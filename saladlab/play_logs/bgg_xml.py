"""The XML in which BoardGameGeek gives a user's plays."""

from collections.abc import Mapping
from dataclasses import dataclass, field

from defusedxml import DefusedXmlException
from defusedxml.ElementTree import DefusedXMLParser, ParseError

from saladlab.errors import InputError
from saladlab.play_logs.logged import LoggedPlay, LoggedPlayer, PlayLog
from saladlab.play_logs.values import is_set, read_minutes, read_seat
from saladlab.words import shorten, whole_number

DEEPEST = 20  # an export is five elements deep
Attributes = Mapping[str, str]


@dataclass
class _Elements:
    """The attributes of one play and of what it holds."""

    play: Attributes
    item: Attributes = field(default_factory=dict)
    players: list[Attributes] = field(default_factory=list)


@dataclass
class _Collector:
    """The parser's target. No tree is built, and too deep a file is stopped as soon as that shows."""

    plays: list[_Elements] = field(default_factory=list)
    total: int | None = None  # of the user's plays, on all pages
    open_tags: list[str] = field(default_factory=list)

    def start(self, tag: str, attributes: Attributes) -> None:
        self.open_tags.append(tag)
        if len(self.open_tags) > DEEPEST:
            raise InputError("nested too deeply to be a BoardGameGeek export.")
        match self.open_tags:
            case [*_, "plays"]:
                self.total = whole_number(attributes.get("total"))
            case [*_, "play"]:
                self.plays.append(_Elements(attributes))
            case [*_, "play", "item"]:
                self.plays[-1].item = attributes
            case [*_, "play", "players", "player"]:
                self.plays[-1].players.append(attributes)

    def end(self, _tag: str) -> None:
        self.open_tags.pop()


def read_bgg_xml(text: str) -> PlayLog:
    found = _Collector()
    parser = DefusedXMLParser(target=found, forbid_dtd=True)
    try:
        parser.feed(text.lstrip())
        parser.close()
    except DefusedXmlException:
        raise InputError("has a DOCTYPE or XML entities, which a BoardGameGeek export never has.") from None
    except ParseError as error:
        raise InputError(f"not valid XML: {error}. Download it again.") from None
    if not found.plays:
        raise InputError("has no <play> in it. BoardGameGeek's XML of plays has one for each play.")
    remarks = []
    if found.total and found.total > len(found.plays):
        remarks.append(
            f"The file has {len(found.plays):,} of {found.total:,} logged plays; the rest are on other pages."
        )
    return PlayLog([_play(number, elements) for number, elements in enumerate(found.plays, 1)], remarks)


def _play(number: int, elements: _Elements) -> LoggedPlay:
    """Several plays logged as one have a single result, and a length that may be of one or of all."""
    play = elements.play
    quantity = whole_number(play.get("quantity") or 1)
    return LoggedPlay(
        rows=[number],
        label=play.get("id") or play.get("date", ""),
        game=elements.item.get("name", ""),
        game_id=elements.item.get("objectid", ""),
        players=[_player(player) for player in elements.players],
        minutes=read_minutes(play.get("length", "")) if quantity == 1 else None,
        unfinished=is_set(play.get("incomplete", "")),
        ignored=is_set(play.get("nowinstats", "")) or quantity == 0,
    )


def _player(player: Attributes) -> LoggedPlayer:
    return LoggedPlayer(
        where=f"of {shorten(player.get('name') or player.get('username') or 'a player')}",
        seat=read_seat(player.get("startposition", "")),
        score=player.get("score", ""),
        won=is_set(player.get("win", "")),
    )
