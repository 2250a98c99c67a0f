"""A by-seat rule for any player count: in `0,3,...` the dots go on by the last step.

Only a scenario holds one. The rules of a match, and so of a stored run, have a number for each seat.
"""

import re
from collections.abc import Mapping
from dataclasses import dataclass
from typing import Any

from saladlab.engine.options import Rule, Rules, show_value
from saladlab.errors import InputError
from saladlab.words import plain, shorten

DOTS = "..."


@dataclass(frozen=True)
class Progression:
    start: tuple[int, ...]  # two numbers or more, or one for all seats

    def __str__(self) -> str:
        return f"{show_value(self.start)},{DOTS}"

    def numbers(self, players: int) -> tuple[int, ...]:
        step = self.start[-1] - self.start[-2:][0]
        later = [self.start[-1] + step * seat for seat in range(1, players)]
        return (*self.start, *later)[:players]

    def check(self, rule: Rule, players: int) -> None:
        """Refuse a table at which the dots run past the rule's limits."""
        numbers = self.numbers(players)
        allowed = [number for number in numbers if rule.low <= number <= rule.high]
        if len(allowed) < players:
            raise InputError(
                f"{rule.name}={self} gives seat {len(allowed) + 1} the number {numbers[len(allowed)]}, and the rule "
                f"takes {rule.low} to {rule.high}. To stop at {allowed[-1]}, write "
                f"{Progression((*allowed, allowed[-1]))}, or change --players."
            )


def as_text(value: object) -> str:
    """A rule's value as `--rule` takes it, where a Python list may end in `...`."""
    if isinstance(value, list | tuple):
        return show_value([DOTS if item is ... else item for item in value])
    return show_value(value)


def has_dots(value: object) -> bool:
    return plain(as_text(value)).rstrip("]) ").endswith(DOTS)


def read_value(rule: Rule, value: object) -> Any:
    """As `Rule.read`, but a by-seat list may end in dots."""
    if rule.form != "by-seat" or not has_dots(value):
        return rule.read(value)
    text = plain(as_text(value)).strip("[]() ")
    words = re.split("[,;]", text.removesuffix(DOTS).rstrip(",; "))
    if not all(re.fullmatch(r" ?[+-]?[0-9]+ ?", word) for word in words):
        raise InputError(
            f"{rule.name} cannot be '{shorten(text)}': whole numbers come before the dots, as in "
            f"{Progression(tuple(rule.search[:2]))}"
        )
    start = tuple(rule.read([word, word])[0] for word in words)  # in pairs, since a lone 0 may mean none
    if len(set(start)) == 1 and (rule.default or start[0] == 0):
        return rule.read(start[0])
    return Progression(start)


def read_rules(model: type[Rules], typed: Mapping[str, object]) -> dict[str, Any]:
    """Rule names and values as typed, under their proper names and types."""
    return {(rule := model.rule(name)).name: read_value(rule, value) for name, value in typed.items()}


def at_table(value: Any, players: int) -> Any:
    return value.numbers(players) if isinstance(value, Progression) else value


def progression_through(by_players: Mapping[int, Any]) -> Progression | None:
    """The shortest that gives exactly these values at these player counts, if any does."""
    longest = by_players[max(by_players)]
    for length in range(2, len(longest) + 1) if isinstance(longest, tuple) else ():
        progression = Progression(longest[:length])
        if all(progression.numbers(players) == value for players, value in by_players.items()):
            return progression
    return None
