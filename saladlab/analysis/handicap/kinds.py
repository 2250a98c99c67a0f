"""The kinds of handicap that a game's by-seat rules allow, and their words for the table."""

from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass
from statistics import mode

from saladlab.analysis.handicap.players import Company
from saladlab.analysis.search.rule_changes import PRESENT_RULES, AdjustableRule, Candidate, RuleChange
from saladlab.analysis.search.seat_patterns import amount
from saladlab.engine.levers import levers
from saladlab.engine.options import show_value
from saladlab.errors import InputError
from saladlab.scenario.model import Scenario
from saladlab.words import listing

Sizes = tuple[int, ...]  # of each level's handicap, weakest first. The least is 0.


def by_seat_rules(scenario: Scenario) -> list[AdjustableRule]:
    rules = [AdjustableRule.named(scenario, name) for name in levers(scenario.rule_model)]
    if by_seat := [rule for rule in rules if rule.is_by_seat]:
        return by_seat
    raise InputError(f"{scenario.game.title} has no rule that goes by seat, so there is no handicap to give.")


@dataclass(frozen=True)
class HandicapKind:
    """Adding to some players' numbers under one rule, or taking from them.

    A candidate's value is what each player, as listed, adds to the number of whichever seat they are in.
    """

    rule: AdjustableRule
    sign: int
    company: Company

    @property
    def name(self) -> str:
        return self.rule.rule.name

    @property
    def by_seat(self) -> tuple[int, ...]:
        """The seats' numbers without a handicap."""
        return self.rule.value(PRESENT_RULES, self.company.players)

    @property
    def largest(self) -> int:
        """The size at which some seat reaches the rule's limit."""
        return self.rule.rule.high - max(self.by_seat) if self.sign > 0 else min(self.by_seat) - self.rule.rule.low

    def candidate(self, sizes: Sequence[int]) -> Candidate:
        """Only differences matter, so sizes are counted from the least. They stop at the rule's limit."""
        changes = [self.sign * min(int(size - min(sizes)), self.largest) for size in sizes]
        if not any(changes):
            return PRESENT_RULES
        lever, value = self.rule.lever, tuple(changes[level] for level in self.company.listed_levels)
        words = str(lever.say).replace("{}", self._who_gets_what(changes), 1)
        return (RuleChange(self.name, lever.kind, words, lever.memory, value, is_number=True),)

    def sizes(self, candidate: Candidate) -> Sizes:
        changes = candidate[0].value if candidate else (0,) * self.company.players
        by_level = dict(zip(self.company.listed_levels, changes, strict=True))
        return tuple(abs(by_level[level]) for level in sorted(by_level))

    def as_typed(self, candidate: Candidate) -> str:
        """As `--rule` takes it, with the players seated as listed."""
        if not candidate:
            return ""
        return f"{self.name}={show_value([sum(pair) for pair in zip(self.by_seat, candidate[0].value, strict=True)])}"

    def _who_gets_what(self, changes: Sequence[int]) -> str:
        by_name = {self.company.name(level): change for level, change in enumerate(changes)}
        usual, extras = self.by_seat[0], {name: abs(change) for name, change in by_name.items() if change}
        if len(set(self.by_seat)) > 1:
            return f"{self._each(extras)} {'more' if self.sign > 0 else 'fewer'} than usual for their seat"
        if not usual:
            return self._each(extras)
        commonest = mode(changes)
        if changes.count(commonest) > 1:
            by_name = {name: change for name, change in by_name.items() if change != commonest}
            by_name["everyone else"] = commonest
        return self._each({name: usual + change for name, change in by_name.items()})

    def _each(self, numbers: Mapping[str, int]) -> str:
        """'the weaker player 5 cards and the stronger player 6'."""
        units = [self.rule.lever.unit, *[""] * (len(numbers) - 1)]
        pairs = zip(numbers.items(), units, strict=True)
        return listing(f"{name} {amount(number, unit)}" for (name, number), unit in pairs)


def handicap_kinds(rules: Sequence[AdjustableRule], company: Company) -> Iterator[HandicapKind]:
    """Extras, such as bonus points, are only given. A number that everyone has can also be lowered."""
    for rule in rules:
        for sign in (1,) if rule.level(PRESENT_RULES, company.players) is None else (1, -1):
            if (kind := HandicapKind(rule, sign, company)).largest > 0:
                yield kind
