"""All that a guide's experiments found."""

import statistics
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, replace
from typing import Self, TypeVar

from saladlab.analysis.entries import Entry, grouped
from saladlab.analysis.strategy.dilemmas import Choice
from saladlab.analysis.strategy.habits import Habits
from saladlab.analysis.strategy.measure import PlannedExperiment
from saladlab.analysis.strategy.sides import Sides
from saladlab.analysis.strategy.timing import Gifts, Timing
from saladlab.bots.experiments.experimenter import Example
from saladlab.engine.deck import Card
from saladlab.engine.game import Game
from saladlab.errors import InputError
from saladlab.games.patterns import patterns
from saladlab.scenario.model import Scenario
from saladlab.stats.intervals import Estimate
from saladlab.words import player_counts

Sort = TypeVar("Sort", bound=Entry)


@dataclass(frozen=True)
class RuleOfThumb:
    topic: str
    advice: str  # an instruction
    proof: str  # a clause, with {} in the place of its worth
    worth: Mapping[int, Estimate]  # at each player count at which it was shown to hold
    sides: Sides
    step: str = ""  # of the habit that it rests on, if any
    example: Example | None = None

    @property
    def mean_worth(self) -> float:
        return statistics.fmean(each.value for each in self.worth.values())


@dataclass(frozen=True, kw_only=True)
class RuleWorth(Entry):
    """A rule of thumb at one player count."""

    range_prefixes = {"worth": ""}

    rank: int
    rule: str
    players: int
    worth: Estimate
    topic: str


@dataclass(frozen=True)
class Guide:
    """The entries of every experiment, at every player count."""

    scenario: Scenario
    counts: tuple[int, ...]
    entries: Sequence[Entry]
    games: Mapping[str, int]  # the most at any count, by the subject of each experiment
    bots: str
    habit_bots: str
    rules: Sequence[RuleOfThumb] = ()  # the most valuable first

    @classmethod
    def of(cls, scenario: Scenario, planned: Sequence[PlannedExperiment]) -> Self:
        by_subject = grouped(planned, lambda each: each.experiment.subject)
        gifts, habits = ([each.job for each in by_subject[kind.subject]] for kind in (Gifts, Habits))
        return cls(
            scenario=scenario,
            counts=tuple(job.match.players for job in gifts),
            entries=_with_choices([entry for each in planned for entry in each.entries()]),
            games={subject: max(each.job.done for each in own) for subject, own in by_subject.items()},
            bots=", ".join(gifts[0].match.labels["bot"]),
            habit_bots=", ".join(habits[0].match.labels["bot"]),
        )

    @property
    def game(self) -> Game:
        return self.scenario.game

    def at(self, players: int | None) -> Self:
        """The part of the guide for one player count, by default its first."""
        players = self.counts[0] if players is None else players
        if players not in self.counts:
            raise InputError(f"this guide is for {player_counts(self.counts)}, not {players}.")
        own = [entry for entry in self.entries if vars(entry)["players"] == players]
        return replace(self, counts=(players,), entries=own)

    def rows(self, sort: type[Sort]) -> list[Sort]:
        return [entry for entry in self.entries if isinstance(entry, sort)]

    def cards_of(self, pattern: str) -> list[Card]:
        deck = self.scenario.deck
        return [deck.catalogue[place] for each in patterns(deck) if each.name == pattern for place in each.places]

    @property
    def rule_rows(self) -> list[RuleWorth]:
        return [
            RuleWorth(rank=rank, rule=rule.advice, players=players, worth=worth, topic=rule.topic)
            for rank, rule in enumerate(self.rules, 1)
            for players, worth in rule.worth.items()
        ]


def _with_choices(entries: Sequence[Entry]) -> list[Entry]:
    """A special's row of `timing` also says whether to play it or hold it then."""
    choices = {(each.players, each.special, each.phase): each for each in entries if isinstance(each, Choice)}

    def completed(entry: Entry) -> Entry:
        if isinstance(entry, Timing) and (choice := choices.get((entry.players, entry.family, entry.phase))):
            return replace(entry, play_now=choice.play_now, advice=choice.advice)
        return entry

    return [completed(entry) for entry in entries]
