"""The bots that play remedies on one seed, and what their games so far say about each."""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass, replace
from functools import cached_property
from typing import NamedTuple

from saladlab.analysis.fix.results import Price
from saladlab.analysis.measures.wins import fairness
from saladlab.analysis.search.rule_changes import Tweak
from saladlab.analysis.search.trials import MOST_UNFINISHED, Changes, Trial, Trials, unfinished_share
from saladlab.bots.bot import Bot
from saladlab.runs.tally import Tally
from saladlab.stats.fairness import Fairness
from saladlab.stats.worst_case import likely_gap

QUICK = 5  # a bot is quick if it costs no more than so many times the first
PRICE_OF_THE_MARGIN = 2  # what a gap as wide as the margin counts for, against a remedy's price
SURELY = 4  # gaps that differ by so many times what luck gives do differ
CLOSE = 1.5  # margins: a gap up to this is a near miss, and still worth offering

Bots = tuple[Bot, ...]
Counts = tuple[int, ...]
Remedy = tuple[Tweak, ...]  # the first names its kind
AS_IT_IS: Remedy = ()


class Merit(NamedTuple):
    """The least is the best."""

    is_far: bool
    misses: bool  # the margin
    score: float  # the price, with the gap counted in
    price: float


def changes_of(remedy: Remedy, players: int) -> Changes:
    return tuple((tweak.rule, tweak.value(players)) for tweak in remedy)


def names_of(bots: Bots) -> str:
    return ", ".join(bot.name for bot in bots)


@dataclass(frozen=True)
class Panel:
    trials: Trials
    tables: Sequence[Bots]  # the first plays most, and sets the price
    margin: float

    @cached_property
    def _seconds(self) -> dict[tuple[int, Bots], float]:
        return {
            (match.players, bots): match.microseconds / 1e6
            for bots in self.tables
            for match in replace(self.trials.scenario, bots=bots).matches()
        }

    def seconds(self, players: int, bots: Bots) -> float:
        """The nominal cost of one game by the present rules."""
        return self._seconds[players, bots]

    def quick_tables(self, players: int) -> list[Bots]:
        return [
            bots for bots in self.tables if self.seconds(players, bots) <= QUICK * self.seconds(players, self.tables[0])
        ]

    def trial(self, remedy: Remedy, players: int, bots: Bots | None = None) -> Trial:
        return Trial(players, tuple(sorted(changes_of(remedy, players))), bots or self.tables[0])

    def distinct(self, remedies: Iterable[Remedy], counts: Counts) -> list[Remedy]:
        """The first of those that come to the same rules."""
        found: dict[tuple[Trial, ...], Remedy] = {}
        for remedy in remedies:
            found.setdefault(tuple(self.trial(remedy, players) for players in counts), remedy)
        return list(found.values())

    def tally(self, remedy: Remedy, players: int) -> Tally:
        return self.trials.tallies[self.trial(remedy, players)]

    def by_bot(self, remedy: Remedy, players: int) -> list[Fairness]:
        """For the bots that have played it."""
        tallies = [self.trials.tallies.get(self.trial(remedy, players, bots)) for bots in self.tables]
        return [fairness(tally, self.margin) for tally in tallies if tally]

    def is_playable(self, remedy: Remedy, counts: Counts) -> bool:
        """It has been played, every bot that tried could, and it stalls hardly more games than the present rules."""
        trials = [self.trial(remedy, players, bots) for players in counts for bots in self.tables]
        if any(trial in self.trials.problems for trial in trials):
            return False
        return all(self.trial(remedy, players) in self.trials.tallies for players in counts) and all(
            unfinished_share(self.tally(remedy, players))
            <= unfinished_share(self.tally(AS_IT_IS, players)) + MOST_UNFINISHED
            for players in counts
        )

    def price(self, remedy: Remedy, players: int) -> Price:
        memory = sum(tweak.memory for tweak in remedy)
        return Price.of(self.tally(AS_IT_IS, players), self.tally(remedy, players), memory)

    def mean_price(self, remedy: Remedy, counts: Counts) -> float:
        return sum(self.price(remedy, players).price for players in counts) / len(counts)

    def gap(self, remedy: Remedy, counts: Counts) -> float:
        """At its worst count."""
        return max(likely_gap(self.by_bot(remedy, players)) for players in counts)

    def luck(self, remedy: Remedy, counts: Counts) -> float:
        """The gap that chance alone would give it."""
        return max(self.by_bot(remedy, players)[0].noise_floor for players in counts)

    def merit(self, gap: float, price: float, luck: float = 0) -> Merit:
        """With the benefit of the doubt, which is what `luck` may have added to the gap."""
        score = price + PRICE_OF_THE_MARGIN * (max(gap - luck / 2, 0) / self.margin) ** 2
        return Merit(gap - luck > CLOSE * self.margin, gap - luck > self.margin, score, price)

    def outlook(self, remedy: Remedy, counts: Counts) -> Merit:
        return self.merit(self.gap(remedy, counts), self.mean_price(remedy, counts), self.luck(remedy, counts))

    def is_hopeful(self, remedy: Remedy, counts: Counts) -> bool:
        return self.is_playable(remedy, counts) and not self.outlook(remedy, counts).misses

    def is_close(self, remedy: Remedy, counts: Counts) -> bool:
        return self.is_playable(remedy, counts) and not self.outlook(remedy, counts).is_far
