"""A tweak is one rule at one setting, said in words that hold for every player count."""

from collections.abc import Callable, Iterable, Iterator, Mapping, Sequence
from dataclasses import dataclass
from functools import partial
from typing import Any

import numpy as np

from saladlab.analysis.search.seat_patterns import Handout, amount, handout_of, handouts
from saladlab.engine.levers import NO_LEVER, Lever, levers
from saladlab.engine.options import Rule
from saladlab.scenario.model import Scenario

MOST_NUMBERS = 12  # tried at once, of a rule with a wide range


@dataclass(frozen=True)
class Tweak:
    rule: str
    kind: str
    words: str
    memory: int
    values: tuple[tuple[int, Any], ...]  # for each player count at which it changes the rule

    def serves(self, counts: Sequence[int]) -> bool:
        return set(counts) <= dict(self.values).keys()

    def value(self, players: int) -> Any:
        return dict(self.values)[players]


def spread(low: int, high: int) -> list[int]:
    return sorted(set(np.linspace(low, high, MOST_NUMBERS).round().astype(int).tolist()))


def in_full(rule: Rule, value: Any, players: int) -> Any:
    """With a number for each seat, if the rule is by seat, so that equal settings compare equal."""
    if rule.form != "by-seat":
        return value
    numbers = (value,) if isinstance(value, int) else tuple(value) or (0,)
    return numbers * players if len(numbers) == 1 else numbers


def present_value(scenario: Scenario, rule: Rule, players: int) -> Any:
    return in_full(rule, scenario.rule_values(players).get(rule.name, rule.default), players)


@dataclass(frozen=True)
class Dial:
    """A lever as it stands in one scenario."""

    scenario: Scenario
    rule: Rule
    lever: Lever

    def tweaks(self, counts: Sequence[int]) -> list[Tweak]:
        """The settings that are worth a first try."""
        tweaks = [
            self._tweak(words, self.lever.memory, value_for, counts) for words, value_for in self.lever.also.items()
        ]
        if self.rule.form == "by-seat":
            tweaks += [self._handing_out(each, counts) for each in self._handouts(counts)]
        else:
            tweaks += [self.set_to(value, counts) for value in self._values()]
        return [tweak for tweak in tweaks if tweak.values]

    @property
    def is_wide(self) -> bool:
        """Whether it is a number with more values than a first try covers."""
        is_open = self.rule.form == "number" and isinstance(self.lever.say, str) and not self.lever.values
        return is_open and len(self.rule.search) > MOST_NUMBERS

    def level(self, players: int) -> int | None:
        """Of a rule by seat: the present middle number, or None if it counts extras, which start from none."""
        if in_full(self.rule, self.rule.default, 1)[0] == self.rule.search[0]:
            return None
        return int(np.median(present_value(self.scenario, self.rule, players)))

    def set_to(self, value: Any, counts: Sequence[int]) -> Tweak:
        if self.rule.form == "by-seat":
            return self._handing_out(handout_of(in_full(self.rule, value, counts[0]), self.lever.unit), counts)
        return self._tweak(self.words(value, counts[0]), self.lever.memory, lambda _players: value, counts)

    def words(self, value: Any, players: int) -> str:
        """For any value that the rule takes, worth trying or not."""
        say, unit = self.lever.say, self.lever.unit
        if say and self.rule.form == "by-seat":
            return str(say).replace("{}", handout_of(in_full(self.rule, value, players), unit).words, 1)
        own = [words for words, value_for in self.lever.also.items() if value_for(players) == value]
        if own and value not in self.lever.values:
            return own[0]
        if isinstance(say, Mapping) and value in say:
            return say[value]
        if say and isinstance(say, str) and value is not None:
            return say.replace("{}", amount(value, unit), 1)
        return f"set {self.rule.name} to {self.rule.show(value)}"

    def _values(self) -> Iterable[Any]:
        if isinstance(self.lever.say, Mapping):
            return self.lever.say
        if self.lever.values:
            return self.lever.values
        return dict.fromkeys([*spread(self.rule.search[0], self.rule.search[-1]), self.rule.default])

    def _handouts(self, counts: Sequence[int]) -> Iterator[Handout]:
        level = self.level(counts[0])
        levels = [self.rule.search[0]] if level is None else [level, level - 1, level + 1]
        flat = self.rule.search if self.rule.default else [0]
        yield from handouts(levels, flat, self.lever.unit)

    def _handing_out(self, handout: Handout, counts: Sequence[int]) -> Tweak:
        words = str(self.lever.say).replace("{}", handout.words, 1)
        in_range = [players for players in counts if set(handout.numbers(players)) <= set(self.rule.search)]
        return self._tweak(words, self.lever.memory * handout.memory, partial(self._typed, handout), in_range)

    def _typed(self, handout: Handout, players: int) -> Any:
        numbers = handout.numbers(players)
        one_for_all = len(set(numbers)) == 1 and (self.rule.default or numbers[0] == 0)
        return self.rule.read(numbers[:1] if one_for_all else numbers)

    def _tweak(self, words: str, memory: int, value_for: Callable[[int], Any], counts: Sequence[int]) -> Tweak:
        values = tuple(
            (players, value_for(players))
            for players in counts
            if in_full(self.rule, value_for(players), players) != present_value(self.scenario, self.rule, players)
        )
        return Tweak(self.rule.name, self.lever.kind, words, memory, values)


def dials(scenario: Scenario) -> dict[str, Dial]:
    model = scenario.rule_model
    return {name: Dial(scenario, model.rule(name), lever) for name, lever in levers(model).items()}


def changes_in_words(scenario: Scenario, changes: Iterable[tuple[str, Any]], players: int) -> str:
    """Rules and their values as one sentence to read out at the table."""
    model = scenario.rule_model
    declared = levers(model)
    return sentence(
        Dial(scenario, model.rule(name), declared.get(name, NO_LEVER)).words(value, players) for name, value in changes
    )


def sentence(orders: Iterable[str]) -> str:
    text = "; ".join(orders) or "change nothing"
    return f"{text[0].upper()}{text[1:]}."
