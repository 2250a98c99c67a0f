"""What Python code may ask of a game. The compiled half of the contract is in `contract`."""

from __future__ import annotations

import json
from abc import ABC, abstractmethod
from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from functools import cache
from pathlib import Path
from typing import TYPE_CHECKING, Any, ClassVar

import numpy as np

from saladlab.engine.deck import Card, Deck
from saladlab.engine.jit import Record
from saladlab.engine.options import Rules
from saladlab.errors import InputError

if TYPE_CHECKING:
    from saladlab.bots.match import Match
    from saladlab.bots.table import Table

Columns = dict[str, np.ndarray]


@dataclass(frozen=True)
class Records:
    """The record types of a game's compiled code, and of the rows of its four tables."""

    state: np.dtype
    bot: np.dtype
    desk: np.dtype
    rows: Mapping[str, np.dtype]


@dataclass(frozen=True)
class Standing:
    """The column of `seats` that says how a seat finished."""

    column: str
    name: str
    unit: str
    sign: int  # 1 where more is better, -1 where fewer is


@dataclass(frozen=True)
class CardValuing:
    """What a card's value means in this game."""

    by_margin: bool  # the change in final margin, or else in win share
    least: float  # the smallest value worth a flag
    meaning: str


@dataclass(frozen=True)
class SeatScore:
    total: int
    cards: Sequence[tuple[Card, int]]


class Game(ABC):
    name: ClassVar[str]
    title: ClassVar[str]
    rules: ClassVar[type[Rules]]
    presets: ClassVar[Mapping[str, Mapping[str, Any]]]
    records: ClassVar[Records]
    standing: ClassVar[Standing]
    valuing: ClassVar[CardValuing]
    folder: ClassVar[Path]  # holds deck.csv and planner.json
    restrictions: ClassVar[tuple[str, ...]]  # bot options that narrow down its moves
    planner_microseconds: ClassVar[float]  # a rough cost of one decision, for sizing batches

    @abstractmethod
    def read_deck(self, path: str | Path | None = None) -> Deck:
        """The deck in a user's file, or the built-in one."""

    @abstractmethod
    def deck_from_rows(self, rows: Sequence[Sequence[str]], name: str) -> Deck: ...

    @abstractmethod
    def deck_warnings(self, deck: Any, rules: Any) -> list[str]:
        """Cards that can never score or never be played."""

    @abstractmethod
    def build_setup(self, match: Match) -> np.ndarray:
        """Rules and deck as one record. Refuses settings that the engine could not play safely."""

    def notes(self, match: Match) -> list[str]:
        """What the reader of any result should know about these settings."""
        return []

    @abstractmethod
    def typical_turns(self, match: Match) -> float:
        """A rough game length, for sizing batches."""

    @abstractmethod
    def restriction(self, option: str, value: str) -> int:
        """The bits of a bot's `avoid` for one of this game's `restrictions`."""

    @abstractmethod
    def labels(self, deck: Any) -> dict[str, Sequence[str]]:
        """The names behind the codes in this game's own log columns."""

    def unused_columns(self, rules: Sequence[Any]) -> set[str]:
        """Turn columns that none of these rule sets can fill."""
        return set()

    def valuing_rules(self, rules: Any) -> Rules:
        """The rules under which the dealt cards are a fair experiment on their worth."""
        return rules

    @abstractmethod
    def card_uses(self, turns: Columns, cards: Columns, size: int) -> tuple[np.ndarray, np.ndarray]:
        """By card code: how often it was picked, and how often it could have been."""

    @abstractmethod
    def view(self, match: Match, state: Record) -> Any:
        """What the mover knows, in readable form. Its `str` draws the table for a person."""

    @abstractmethod
    def describe_move(self, match: Match, state: Record, move: int) -> Any:
        """A legal move in readable form. Its `str` says it in words."""

    @abstractmethod
    def describe_table(self, match: Match, state: Record) -> list[str]:
        """The position as an onlooker who sees every hand would describe it."""

    def describe_effect(self, match: Match, state: Record) -> list[str]:
        """What the turn just played did in secret, for that onlooker."""
        return []

    @abstractmethod
    def describe_end(self, match: Match, state: Record) -> list[str]: ...

    def replay_record(self, match: Match, record: Mapping[str, Any]) -> tuple[Table, list[str]]:
        """Play through a game recorded at a real table; return its end and any warnings."""
        raise InputError(f"recorded {self.title} games are not supported; replay a run folder instead.")

    def score_position(self, rules: Any, deck: Any, position: Mapping[str, Any]) -> list[SeatScore]:
        raise InputError(f"{self.title} has no scores.")

    def planner_weights(self, players: int) -> dict[str, float]:
        return _read_weights(self.folder / "bots" / "planner.json")["duel" if players == 2 else "crowd"]


@cache
def _read_weights(path: Path) -> dict[str, dict[str, float]]:
    return json.loads(path.read_text(encoding="utf-8"))
