"""A number on some cards that the tuner may turn."""

from collections.abc import Mapping
from dataclasses import dataclass

from saladlab.engine.deck import Card


@dataclass(frozen=True, eq=False)
class Dial:
    settings: Mapping[int, tuple[Card, ...]]  # the cards after each step that keeps their shape; never 0
    stride: int  # a step large enough to show what the dial does
    rising: bool = False  # whether a step up is known to make the cards better
