"""The candidates of a rule search: changes to rules, each with words to read out at the table."""

from collections.abc import Iterable, Mapping
from dataclasses import dataclass, replace
from typing import Any

import numpy as np

from saladlab.analysis.search.seat_patterns import SeatPattern, amount, pattern_of, seat_patterns
from saladlab.analysis.wording.speech import capital
from saladlab.engine.levers import Lever, lever_of
from saladlab.engine.options import Rule, show_value
from saladlab.scenario.model import Scenario
from saladlab.scenario.progressions import at_table
from saladlab.words import listing

MOST_NUMBERS = 12  # tried at once, of a rule with a wide range


@dataclass(frozen=True)
class RuleChange:
    """One rule at a new setting for one player count, with words such as "deal the last player 7 cards"."""

    rule: str
    kind: str  # of remedy, as the rule's `Lever` has it
    words: str
    memory: int  # how many things the table must remember
    value: Any
    is_number: bool  # the value is a number, or one for each seat, and not one of the rule's choices


Candidate = tuple[RuleChange, ...]  # changes that are made together
PRESENT_RULES: Candidate = ()
Outline = frozenset[tuple[str, object]]


def settings_of(candidate: Candidate) -> dict[str, Any]:
    return {change.rule: change.value for change in candidate}


def outline_of(candidate: Candidate) -> Outline:
    """Its rules and choices without their numbers, which may differ from one player count to the next."""
    return frozenset((change.rule, None if change.is_number else change.value) for change in candidate)


def as_typed(candidate: Candidate) -> str:
    """The candidate as `--rule` takes it."""
    return " ".join(f"{name}={show_value(value)}" for name, value in settings_of(candidate).items())


def in_words(candidate: Candidate) -> str:
    return f"{capital('; '.join(change.words for change in candidate) or 'change nothing')}."


def with_candidates(scenario: Scenario, candidates: Mapping[int, Candidate]) -> Scenario:
    """The scenario with these changes at each player count, and no variants."""
    by_players = dict(scenario.rules_by_players)
    for players, candidate in candidates.items():
        by_players[players] = {**by_players.get(players, {}), **settings_of(candidate)}
    return replace(scenario, rules_by_players=by_players, players=scenario.player_counts, variants={}, run=None)


def spread(low: int, high: int) -> list[int]:
    return sorted(set(np.linspace(low, high, MOST_NUMBERS).round().astype(int).tolist()))


@dataclass(frozen=True)
class AdjustableRule:
    """A rule as it stands in one scenario, and the changes that can be made to it."""

    scenario: Scenario
    rule: Rule
    lever: Lever  # what the rule declares about the values to try and their words

    @classmethod
    def named(cls, scenario: Scenario, name: str) -> "AdjustableRule":
        return cls(scenario, scenario.rule_model.rule(name), lever_of(scenario.rule_model, name))

    @property
    def is_by_seat(self) -> bool:
        return self.rule.form == "by-seat"

    @property
    def is_wide(self) -> bool:
        """Whether it is a number with more values than `first_changes` covers."""
        is_open = self.rule.form == "number" and isinstance(self.lever.say, str) and not self.lever.values
        return is_open and len(self.rule.search) > MOST_NUMBERS

    def value(self, candidate: Candidate, players: int) -> Any:
        """The rule's value once the candidate's changes are made. A rule by seat has a number for each seat."""
        values = {**self.scenario.rule_values(players), **settings_of(candidate)}
        return self._in_full(values.get(self.rule.name, self.rule.default), players)

    def level(self, candidate: Candidate, players: int) -> int | None:
        """The seats' median number under a rule by seat, or None if it counts extras, such as bonus points."""
        if self._in_full(self.rule.default, 1)[0] == self.rule.search[0]:
            return None
        return int(np.median(self.value(candidate, players)))

    def first_changes(self, players: int) -> list[RuleChange]:
        """The settings that are worth a first try."""
        memory = self.lever.memory
        changes = [self._change(words, memory, value(players), players) for words, value in self.lever.also.items()]
        if self.is_by_seat:
            changes += [self._by_pattern(pattern, players) for pattern in self._patterns(players)]
        else:
            changes += [self.set_to(value, players) for value in self._first_values()]
        return [change for candidate in dict.fromkeys(changes) for change in candidate]

    def set_to(self, value: Any, players: int) -> Candidate:
        """The change to any value that the rule takes, or no change if that is its value already."""
        if self.is_by_seat and self.lever.say:
            pattern = pattern_of(self._in_full(value, players), self.lever.unit)
            words, memory = str(self.lever.say).replace("{}", pattern.words, 1), self.lever.memory * pattern.memory
        else:
            words, memory = self._words(value, players), self.lever.memory
        return self._change(words, memory, value, players)

    def _in_full(self, value: Any, players: int) -> Any:
        """The value, with a number for each seat if the rule is by seat, so that equal settings compare equal."""
        if not self.is_by_seat:
            return value
        numbers = (value,) if isinstance(value, int) else tuple(at_table(value, players)) or (0,)
        return numbers * players if len(numbers) == 1 else numbers

    def _words(self, value: Any, players: int) -> str:
        say = self.lever.say
        own = [words for words, value_for in self.lever.also.items() if value_for(players) == value]
        if own and value not in self.lever.values:
            return own[0]
        if isinstance(say, Mapping) and value in say:
            return say[value]
        if say and isinstance(say, str) and value not in (None, ()):
            said = listing(value) if isinstance(value, tuple) else amount(value, self.lever.unit)
            return say.replace("{}", said, 1)
        return f"set {self.rule.name} to {self.rule.show(value)}"

    def _first_values(self) -> Iterable[Any]:
        if isinstance(self.lever.say, Mapping):
            return self.lever.say
        search = self.rule.search
        return self.lever.values or dict.fromkeys([*spread(search[0], search[-1]), self.rule.default])

    def _patterns(self, players: int) -> Iterable[SeatPattern]:
        level = self.level(PRESENT_RULES, players)
        levels = [self.rule.search[0]] if level is None else [level, level - 1, level + 1]
        return seat_patterns(levels, self.rule.search if self.rule.default else [0], self.lever.unit)

    def _by_pattern(self, pattern: SeatPattern, players: int) -> Candidate:
        numbers = pattern.numbers(players)
        if not set(numbers) <= set(self.rule.search):
            return PRESENT_RULES
        one_for_all = len(set(numbers)) == 1 and (self.rule.default or numbers[0] == 0)
        value = self.rule.read(numbers[:1] if one_for_all else numbers)
        return self.set_to(value, players)

    def _change(self, words: str, memory: int, value: Any, players: int) -> Candidate:
        if self._in_full(value, players) == self.value(PRESENT_RULES, players):
            return PRESENT_RULES
        return (RuleChange(self.rule.name, self.lever.kind, words, memory, value, not self.rule.choices),)
