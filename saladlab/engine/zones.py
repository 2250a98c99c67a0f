"""Where cards lie in a picture of the table, in terms that know no game and no drawing."""

from abc import abstractmethod
from dataclasses import dataclass
from enum import Enum, auto

from saladlab.engine.faces import CardArtist, CardFace, Icon
from saladlab.engine.position import Position


class Prominence(Enum):
    """How large a card is drawn."""

    LARGE = auto()
    USUAL = auto()
    SMALL = auto()


@dataclass(frozen=True)
class Spot:
    """Room for one card, which is empty without a `face`."""

    face: CardFace | None
    caption: str = ""
    place: str = ""  # by which a move points at it
    prominence: Prominence = Prominence.USUAL
    covers: int = 0  # the cards under it


@dataclass(frozen=True)
class Zone:
    """The middle of the table, or what one seat has."""

    columns: tuple[tuple[Spot, ...], ...]  # each from the top down; a seat's run on into further rows
    seat: int | None = None
    heading: str = ""  # a seat's follows from its number
    standing: str = ""  # beside the heading
    remarks: tuple[str, ...] = ()  # sentences, for what no card shows
    counts: tuple[tuple[Icon, int], ...] = ()  # of cards that are too many to lay out


class TableArtist(CardArtist):
    """A game's `artist`, which lays its cards out as well."""

    @abstractmethod
    def zones(self, position: Position, all_hands: bool) -> list[Zone]:
        """The middle of the table, and then each seat. Only `all_hands` may show what the mover cannot see."""

    @abstractmethod
    def places(self, position: Position, code: int) -> list[str]:
        """Those of the spots whose cards a legal move takes or plays."""
