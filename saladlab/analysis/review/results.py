"""What a review found: each turn, the costliest mistakes, each seat's play and luck, and the chances over time."""

from dataclasses import dataclass

from saladlab.analysis.entries import Entry
from saladlab.runs.played import PlayedGame
from saladlab.stats.intervals import Estimate


@dataclass(frozen=True, kw_only=True)
class ReviewedTurn(Entry):
    turn: int
    seat: int
    move: str
    best: str
    win_chance: float  # the mover's, before the move
    loss: float
    mistake: bool


@dataclass(frozen=True, kw_only=True)
class Mistake(Entry):
    range_prefixes = {"loss": ""}

    rank: int
    turn: int
    seat: int
    move: str
    best: str
    win_chance: float
    loss: Estimate
    reason: str


@dataclass(frozen=True, kw_only=True)
class ReviewedSeat(Entry):
    seat: int
    player: str
    turns: int
    mistakes: int
    mean_loss: float
    start: float  # this and the next three add up to `end`
    own_play: float
    rivals_play: float
    luck: float
    end: float  # its share of the win, or its chance where the game was left


@dataclass(frozen=True, kw_only=True)
class TurnChance(Entry):
    turn: int  # after it; 0 is the opening
    seat: int
    win_chance: float


@dataclass(frozen=True, kw_only=True)
class OwnChance(Entry):
    """A seat's chance as its own player could judge it, just before or just after one of its moves."""

    moment: float  # in turns played; a turn's decisions are spread over it
    seat: int
    win_chance: float
    mistake: int | None = None  # the rank of the one that was just made, if it is told


@dataclass(frozen=True)
class Review:
    played: PlayedGame
    focus: int | None  # the seat whose mistakes are told, if not everyone's
    moves: list[ReviewedTurn]
    mistakes: list[Mistake]
    seats: list[ReviewedSeat]
    chances: list[TurnChance]  # an onlooker's
    own_chances: list[OwnChance]  # in order of time
