"""How a game says what rule files may read.

Whatever a rule file handles is a number when it runs: a player is a seat, a move its code, a card its label.
A template is the code that reads something from `state` and `setup`. In it {0} is the owner's number, and {1}
an index.
"""

from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass, field
from typing import Any

from saladlab.engine.contract import NULL, own_legal_moves
from saladlab.engine.jit import Record, inlined


@dataclass(frozen=True)
class ScalarType:
    noun: str
    cast: str  # the function that gives a value this type


WHOLE = ScalarType("a whole number", "whole")
FRACTION = ScalarType("a fraction", "fraction")
TRUTH = ScalarType("True or False", "bool")


@dataclass(frozen=True)
class TextType:
    """A text. `what` names the sort of word, for one that the view gives."""

    options: tuple[str, ...]  # all that it can be
    what: str = ""
    noun = "a text"


@dataclass(frozen=True)
class ObjectType:
    name: str  # its key in `RuleView.objects`
    optional: bool = False  # NULL stands for None

    @property
    def noun(self) -> str:
        return "the game" if self.name == "game" else f"a {self.name}"


@dataclass(frozen=True)
class Field:
    type: "ValueType"
    template: str = "{0}"
    words: tuple[str, ...] = ()  # for a TextType: the one that each number stands for
    beyond_samples: bool = False  # it tells apart moves that `sample_moves` takes as alike


@dataclass(frozen=True)
class ListType:
    count: str  # a template
    item: Field
    noun = "a list"


@dataclass(frozen=True)
class CountsType:
    """A whole number for each of some words."""

    keys: Field
    template: str
    noun = "a table of counts"


ValueType = ScalarType | TextType | ObjectType | ListType | CountsType
GAME, PLAYER, MOVE, CARD = ObjectType("game"), ObjectType("player"), ObjectType("move"), ObjectType("card")


def word(what: str, words: Sequence[str], template: str = "{0}", others: Sequence[str] = ()) -> Field:
    """`others` are words that a rule may name though this deck lacks them."""
    return Field(TextType(tuple(dict.fromkeys([*words, *others])), what), template, tuple(words))


def each_word(what: str, words: Sequence[str]) -> Field:
    return Field(ListType(str(len(words)), word(what, words, "{1}")))


def counts(what: str, words: Sequence[str], template: str) -> Field:
    return Field(CountsType(word(what, words, "{1}"), template))


@inlined
def no_last_resort(state: Record, setup: Record) -> int:
    return NULL


@dataclass(frozen=True)
class RuleView:
    module: str  # the one that defines it
    objects: Mapping[str, Mapping[str, Field]]
    helpers: Sequence[Callable[..., Any]]  # the compiled functions that its templates call
    tables: Mapping[str, list[Any]] = field(default_factory=dict)  # arrays that they read
    # Lists moves so that every legal one is like one of them. It may list far fewer than are legal.
    sample_moves: Callable[..., Any] = own_legal_moves
    # The move that the game offers a player who has no other, or NULL.
    last_resort: Callable[..., Any] = no_last_resort


GAME_FIELDS = {
    "me": Field(PLAYER, "state.seat"),
    "players": Field(ListType("setup.players", Field(PLAYER, "{1}"))),
    "turn": Field(WHOLE, "state.turn + 1"),
    "lap": Field(WHOLE, "state.round_turn // setup.players + 1"),
    "last_in_lap": Field(TRUTH, "state.lap_turn == setup.players - 1"),
    "round": Field(WHOLE, "state.round_index + 1"),
}
PLAYER_FIELDS = {
    "seat": Field(WHOLE, "{0} + 1"),
    "next": Field(PLAYER, "({0} + 1) % setup.players"),
    "previous": Field(PLAYER, "({0} + setup.players - 1) % setup.players"),
    "rivals": Field(ListType("setup.players - 1", Field(PLAYER, "({0} + {1} + 1) % setup.players"))),
}
