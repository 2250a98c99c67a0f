"""What Python code may ask of a game. The compiled half of the contract is in `contract`."""

from __future__ import annotations

import threading
from abc import ABC, abstractmethod
from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass, field, fields
from functools import cached_property, partial
from pathlib import Path
from typing import Any, ClassVar, NamedTuple

import numpy as np

from saladlab.engine.contract import PLAIN_ROWS, SECOND_MOVE, Outcome, standing
from saladlab.engine.deck import Card, CardDial, Deck
from saladlab.engine.features import Feature
from saladlab.engine.jit import Record
from saladlab.engine.options import Rules
from saladlab.errors import InputError
from saladlab.limits import MAX_PLAYERS

Columns = dict[str, np.ndarray]
TABLES = ("games", "seats", "turns", "cards")


@dataclass(frozen=True)
class Records:
    """The record types of a game's compiled code, and of the rows of its four tables."""

    state: np.dtype
    rows: Mapping[str, np.dtype] = field(default_factory=PLAIN_ROWS.copy)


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
class CardExplained:
    card: Card
    meaning: str
    example: str


@dataclass(frozen=True)
class SeatScore:
    total: int
    cards: Sequence[tuple[Card, int]]


class Named(NamedTuple):
    """A column of names, as places in a list of them."""

    codes: np.ndarray
    names: Sequence[str]


@dataclass(frozen=True)
class Derived:
    """A log column that is worked out on loading, from the deck and those of its `sources` that are stored."""

    table: str
    name: str
    sources: tuple[str, ...]
    derive: Callable[[Any, Columns], np.ndarray | Named]


@dataclass(frozen=True)
class ReadRecord:
    """A recorded game's first and last `Position`, and the moves between them."""

    opening: Any
    moves: list[int]
    end: Any
    warnings: list[str]


class Game(ABC):
    """A game's declarations, and what Python code asks of it. Whatever needs a `Feature` calls `require` first.

    Games are equal by name, so that one sent to a cluster and back is still itself.
    """

    name: ClassVar[str]  # as users type it
    title: ClassVar[str]
    records: ClassVar[Records]
    features: ClassVar[frozenset[Feature]] = frozenset()
    player_counts: ClassVar[Sequence[int]] = range(2, MAX_PLAYERS + 1)
    rules: ClassVar[type[Rules]] = Rules
    presets: ClassVar[Mapping[str, Mapping[str, Any]]] = {"base": {}}
    standing: ClassVar[Standing] = Standing("standing", "score", "points", sign=1)
    valuing: ClassVar[CardValuing] = CardValuing(by_margin=False, least=0.01, meaning="")
    other_titles: ClassVar[tuple[str, ...]] = ()  # in a log of plays: its BoardGameGeek id, and its other editions
    tie_column: ClassVar[str | None] = None  # of `games`: whether the best seats were level before any tie-break
    stalled_rounds_column: ClassVar[str | None] = None  # of `games`: its rounds that nobody won
    card_points_column: ClassVar[str | None] = None  # of `cards`: what the card scored
    derived_columns: ClassVar[tuple[Derived, ...]] = ()
    revision: ClassVar[int] = 1  # raise it when the same settings and moves would give another game
    evaluators: ClassVar[Mapping[str, Any]] = {}  # its own bots by name, weakest first
    bot_ladder: ClassVar[tuple[str, ...]] = ()  # the usual ones, weakest first, if not all; the last is the default
    coach: ClassVar[Any] = None  # what `advise` and `review` need
    experimenter: ClassVar[Any] = None  # what `strategy` can try in it
    planbook: ClassVar[Any] = None  # the plans that its bots can follow
    artist: ClassVar[Any] = None  # what its cards show, and where they lie in a picture of the table
    board_reader: ClassVar[Any] = None  # where each card is before each turn, for `Run.board`
    terminal: ClassVar[Any] = None  # how `play` draws its table and reads moves, if not as a numbered list

    def __eq__(self, other: object) -> bool:
        return isinstance(other, Game) and other.name == self.name

    def __hash__(self) -> int:
        return hash(self.name)

    def require(self, *features: Feature) -> None:
        """Refuse, naming the first of these parts that the game lacks."""
        for feature in features:
            if feature not in self.features:
                raise InputError(f"{self.title} has no {feature.words}. {feature.alternative}".strip())

    def read_deck(self, path: str | Path | None = None) -> Deck:
        """The deck in a user's file, or the built-in one."""
        return Deck((), (), "none")

    def deck_from_rows(self, rows: Sequence[Sequence[str]], name: str) -> Deck:
        """The deck whose `rows` a run has stored."""
        return self.read_deck()

    def wild_kinds(self, config: Config) -> set[str]:
        """The kinds of card that stand in for others under these rules."""
        return set()

    def card_dials(self, twins: Sequence[Any], configs: Sequence[Config]) -> list[CardDial]:
        """The edits that the card tuner may make to the cards of one pattern, under all of these settings."""
        return []

    def overshadows(self, twins: Sequence[Any], others: Sequence[Any], deck: Any) -> bool:
        """Whether the cards of one pattern make those of another pointless. By default, by repeating one of them."""
        return not {card.text for card in twins}.isdisjoint(card.text for card in others)

    def deck_warnings(self, deck: Any, rules: Any) -> list[str]:
        """Cards that can never score or never be played."""
        return []

    def explain_cards(self, deck: Any, rules: Any) -> list[CardExplained]:
        """Each card in plain words, with a worked example."""
        self.require(Feature.CARD_TEXTS)
        raise NotImplementedError

    @abstractmethod
    def build_setup(self, config: Config) -> np.ndarray:
        """Rules and deck as one record. Refuses settings that the engine could not play safely."""

    def apply_rule_files(self, config: Config, setups: np.ndarray) -> None:
        """Compile the rule files, and write their addresses into the setup record."""
        self.require(Feature.RULE_FILES)

    def notes(self, config: Config) -> list[str]:
        """What the reader of any result should know about these settings."""
        return []

    def typical_turns(self, config: Config) -> float:
        """A rough game length, for sizing batches."""
        return float(config.setup[0].most_turns)

    def labels(self, deck: Any) -> dict[str, Sequence[str]]:
        """The names behind the codes in this game's own log columns."""
        return {"action": ["move"]}

    def unused_columns(self, rules: Sequence[Any]) -> set[str]:
        """Columns that none of these rule sets can fill."""
        return set()

    def valuing_rules(self, rules: Any) -> Rules:
        """The rules under which the dealt cards are a fair experiment on their worth."""
        return rules

    def cards_seen(self, turns: Columns) -> np.ndarray:
        """The `card` column, null where the turn had nothing to do with what that card says."""
        return turns["card"]

    def card_uses(self, turns: Columns, cards: Columns, size: int) -> tuple[np.ndarray, np.ndarray]:
        """By card code: how often it was picked, and how often it could have been."""
        return np.zeros(size, np.int64), np.zeros(size, np.int64)

    @abstractmethod
    def view(self, config: Config, state: Record) -> Any:
        """What the mover knows, in readable form. Its `str` draws the table for a person."""

    @abstractmethod
    def describe_move(self, config: Config, state: Record, move: int) -> Any:
        """A legal move in readable form. Its `str` says it in words."""

    def describe_table(self, config: Config, state: Record) -> list[str]:
        """The position as an onlooker who sees every hand would describe it."""
        return str(self.view(config, state)).splitlines()

    def describe_effect(self, config: Config, state: Record) -> list[str]:
        """What the turn just played did in secret, for that onlooker."""
        return []

    def describe_end(self, config: Config, state: Record) -> list[str]:
        return []

    def logged_moves(self, opening: Any, tables: Mapping[str, Columns]) -> list[int]:
        """Every decision of one logged game, which began at the position `opening`."""
        codes = tables["turns"]["move_code"].tolist()
        return [move for code in codes for move in (code % SECOND_MOVE, code // SECOND_MOVE - 1) if move >= 0]

    def reading_microseconds(self, config: Config) -> float:
        """Roughly how long `logged_moves` takes for each turn."""
        return 0.5

    def read_record(self, config: Config, record: Mapping[str, Any], may_stop_early: bool) -> ReadRecord:
        """Play through a game recorded at a real table."""
        self.require(Feature.RECORDS)
        raise NotImplementedError

    def recorded_standings(self, config: Config, state: Record) -> list[int]:
        """Each seat's standing, as the `seats` table would have it if the game ended in this state."""
        return [self.standing.sign * int(standing(state, config.setup[0], seat)) for seat in range(config.players)]

    def score_position(self, rules: Any, deck: Any, position: Mapping[str, Any]) -> list[SeatScore]:
        """Each seat's score in an end position that a user has written down."""
        self.require(Feature.END_SCORES)
        raise NotImplementedError

    @abstractmethod
    def adviser(self, config: Config, bot: Any) -> Any:
        """A named bot, ready to give `values` for a position's moves and to `choose` among them."""


def check_game(game: object, name: str) -> Game:
    """The object that a plug-in offers under this name, once its declarations are found to hold."""
    if not isinstance(game, Game):
        raise TypeError(f"an entry point must name an instance of a game's class, not {game!r}")
    for attribute in ("name", "title", "records"):
        if not hasattr(game, attribute):
            raise TypeError(f"the game must have a `{attribute}`")
    if game.name != name:
        raise TypeError(f"its name is '{game.name}', which must be its entry point's, in lower case with dashes")
    if "base" not in game.presets:
        raise TypeError("its presets must include 'base'")
    for feature in Feature:
        is_supplied = getattr(type(game), feature.attribute, None) is not getattr(Game, feature.attribute, None)
        if is_supplied != (feature in game.features):
            raise TypeError(f"it must both list {feature} in `features` and supply `{feature.attribute}`, or neither")
    return game


@dataclass(frozen=True)
class Config:
    """A game as it is set up for one table: how many play, by which rules, with which deck."""

    game: Game
    players: int
    rules: Any
    deck: Any
    rule_files: tuple[Any, ...] = field(default=(), kw_only=True)  # their numbers are among the rules

    def __reduce__(self) -> tuple[Any, ...]:
        """Leave the large cached records behind when sent to a cluster."""
        return partial(type(self), **{each.name: getattr(self, each.name) for each in fields(self)}), ()

    def is_like(self, other: Config) -> bool:
        """Whether both have the same game, player count, rules and deck, whichever bots play."""
        return all(getattr(self, each.name) == getattr(other, each.name) for each in fields(Config))

    @cached_property
    def setup(self) -> np.ndarray:
        setups = self.game.build_setup(self)
        if self.rule_files:
            self.game.apply_rule_files(self, setups)
        return setups

    @cached_property
    def labels(self) -> dict[str, Sequence[str]]:
        """The names behind the codes of every log column that holds names."""
        seats = range(self.players)
        return {
            "outcome": [outcome.name.lower() for outcome in Outcome if outcome != Outcome.PLAYING],
            "card": self.deck.ids,
            "leaders": [
                ",".join(str(seat + 1) for seat in seats if leaders >> seat & 1)
                for leaders in range(1, 1 << self.players)
            ],
            **self.game.labels(self.deck),
        }

    @cached_property
    def _advisers(self) -> threading.local:
        """The bots that `adviser` has made, apart for each thread, since a bot's working memory cannot be shared."""
        return threading.local()

    def adviser(self, bot: Any) -> Any:
        advisers: dict[Any, Any] = vars(self._advisers).setdefault("by_bot", {})
        if bot not in advisers:
            advisers[bot] = self.game.adviser(self, bot)
        return advisers[bot]
