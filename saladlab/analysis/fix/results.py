"""A menu of remedies, as typed results."""

import math
from dataclasses import dataclass, field
from typing import Self

from saladlab.analysis.entries import NO_COLUMN, Entry
from saladlab.analysis.search.results import SeatChange
from saladlab.runs.tally import Tally
from saladlab.scenario.model import Scenario
from saladlab.stats.intervals import Distribution, Estimate

# Each of these costs as much as one more thing to remember.
LENGTH_STEP = 1.25  # times as long, or as short
SHARED_STEP = 0.1  # more of the wins shared
SCORE_STEP = 0.5  # of the usual score, up or down
MOST_FOR_SCORES = 2


def mean_turns(tally: Tally) -> float:
    return Distribution.of(tally["turns_histogram"]).mean.value


def shared_wins(tally: Tally) -> float:
    return int(tally["shared"]) / max(int(tally["finished"]), 1)


def mean_standing(tally: Tally) -> float:
    return float(tally["seat_standing"][0].mean()) / int(tally["games"])


@dataclass(frozen=True, kw_only=True)
class Price(Entry):
    length_ratio: float
    shared_wins: float
    score_change: float  # in the game's own standing, for one player
    memory: int  # things to remember
    price: float  # all four in one figure

    @classmethod
    def of(cls, before: Tally, after: Tally, memory: int) -> Self:
        length_ratio = mean_turns(after) / mean_turns(before)
        score_change = mean_standing(after) - mean_standing(before)
        parts = [
            memory,
            abs(math.log(length_ratio, LENGTH_STEP)),
            max(shared_wins(after) - shared_wins(before), 0) / SHARED_STEP,
            min(abs(score_change) / max(abs(mean_standing(before)), 1) / SCORE_STEP, MOST_FOR_SCORES),
        ]
        return cls(
            length_ratio=length_ratio,
            shared_wins=shared_wins(after),
            score_change=score_change,
            memory=memory,
            price=sum(parts),
        )


@dataclass(frozen=True, kw_only=True)
class BotGap(Entry):
    players: int
    option: str
    rules: str
    bot: str
    gap: Estimate
    verdict: str
    noise_floor: float
    games: int


@dataclass(frozen=True, kw_only=True)
class Present(Entry):
    """The game as it is, with one player count."""

    players: int
    gap: Estimate
    verdict: str
    worst_bot: str
    mean_turns: float
    shared_wins: float
    unfinished: float
    searched: bool
    candidates: int
    search_games: int
    problem: str  # why no candidate could compete, if none could
    by_bot: list[BotGap] = field(metadata=NO_COLUMN)


@dataclass(frozen=True, kw_only=True)
class Offer(Entry):
    """One line of a menu. Where there is nothing to offer, one line has no rules."""

    players: int
    rank: int
    option: str  # a letter, the same for the same words at every player count
    remedy: str  # its kind
    rules: str
    words: str
    gap: Estimate
    verdict: str
    worst_bot: str
    noise_floor: float
    cost: Price
    unfinished: float
    every_count: bool  # it is promising at every count that needs a remedy
    promising: bool  # fair, or undecided and more likely fair than not
    by_bot: list[BotGap] = field(metadata=NO_COLUMN)
    seats: list[SeatChange] = field(metadata=NO_COLUMN)  # for the bots that searched

    @property
    def name(self) -> str:
        return f"{self.option} - {self.remedy}"


@dataclass(frozen=True)
class Menu:
    scenario: Scenario  # with a variant for each option
    present: list[Present]
    offers: list[Offer]  # by player count, then rank
    bots: list[str]  # the first searched
    margin: float
    fresh_seed: int

    @property
    def options(self) -> list[list[Offer]]:
        """Each option's offers, from A on."""
        letters = sorted({offer.option for offer in self.offers if offer.rules})
        return [[offer for offer in self.offers if offer.option == letter] for letter in letters]

    @property
    def first_choices(self) -> list[Offer]:
        return [offer for offer in self.offers if offer.rank == 1]
