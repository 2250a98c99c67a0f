"""What a review found: each turn, the costliest mistakes, each seat's play and luck, and the chances over time."""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import Any

import numpy as np

from saladlab.analysis.entries import Entry
from saladlab.engine.position import Position
from saladlab.runs.played import PlayedGame
from saladlab.stats.intervals import Estimate


@dataclass(frozen=True)
class JudgedDecision:
    """One decision, of which a turn may have several."""

    position: Position
    move: Any
    best: Any
    chance: Estimate  # the mover's, with the best move
    loss: Estimate
    shifts: np.ndarray  # what the move did to each seat's chance, against the best
    reason: str  # for the best move, where the played one is a mistake
    main_reason: str
    is_mistake: bool

    @property
    def win_chance(self) -> float:
        return self.chance.value


@dataclass(frozen=True)
class JudgedTurn:
    turn: int
    seat: int
    decisions: Sequence[JudgedDecision]

    @property
    def loss(self) -> float:
        return sum(decision.loss.value for decision in self.decisions)

    @property
    def moments(self) -> list[tuple[JudgedDecision, float, float]]:
        """Its first decision and every mistake, each with the times just before and after it, in turns played."""
        shown = [self.decisions[0], *(decision for decision in self.decisions[1:] if decision.is_mistake)]
        times = np.linspace(self.turn - 1, self.turn, 2 * len(shown) + 1)[1:].tolist()
        return list(zip(shown, times[::2], times[1::2], strict=True))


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
    turns: list[JudgedTurn]
    told: list[JudgedDecision]  # what each of the mistakes was made from
