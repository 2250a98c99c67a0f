"""What getting a card is worth in each phase: one position is played out once with a gift of each pattern."""

from dataclasses import dataclass
from itertools import product

import numpy as np

from saladlab.analysis.entries import Entry
from saladlab.analysis.strategy.experiment import Experiment, PatternGroup
from saladlab.bots.experiments.records import PHASES
from saladlab.bots.experiments.runner import ExperimentRunner
from saladlab.bots.match import Match
from saladlab.runs.tally import Tally
from saladlab.stats.claims import ClaimJudge, Mean, VerdictWords, mean_from, moments
from saladlab.stats.intervals import Estimate

STRENGTH = VerdictWords("strong", "weak", "average")
TREND = VerdictWords("better late", "better early", "steady")


@dataclass(frozen=True, kw_only=True)
class Timing(Entry):
    range_prefixes = {"value": ""}

    players: int
    pattern: str
    phase: str
    value: Estimate
    finding: str
    family: str
    example: str
    games: int
    play_now: Estimate | None = None
    advice: str | None = None


@dataclass(frozen=True, kw_only=True)
class Trend(Entry):
    range_prefixes = {"change": ""}

    players: int
    pattern: str
    by_phase: dict[str, float]
    change: Estimate  # from early to late
    finding: str


@dataclass(frozen=True, kw_only=True)
class Phase(Entry):
    range_prefixes = {"average_card": ""}

    players: int
    phase: str
    when: str
    average_card: Estimate  # against getting none


class Gifts(Experiment):
    subject = "cards"
    share = 0.22

    def __init__(self, match: Match) -> None:
        super().__init__(match)
        self.length = (len(self.groups) + 2) / 2
        self.comparisons = len(self.groups) * (len(PHASES) + 1) + len(PHASES)

    def tally(self, first: int, count: int, stop: np.ndarray | None) -> Tally:
        """Moments, by phase, of each pattern's gain over the average card, and of that card's gain over no card."""
        runner = ExperimentRunner(self.match, first, count, stop)
        values = self.values(runner.gifts([group.cards for group in self.groups]))
        gifts, no_gift = values[:, :-1], values[:, -1]
        weights = np.where(np.isnan(gifts), 0, [len(group.cards) for group in self.groups])
        with np.errstate(invalid="ignore"):
            average = np.nansum(gifts * weights, axis=1) / weights.sum(axis=1)
        gains = np.column_stack([gifts - average[:, None], average - no_gift])
        return {"gifts": np.stack([moments(gains[runner.phases() == phase]) for phase in range(len(PHASES))])}

    def _by_phase(self, tally: Tally, column: int) -> list[Mean]:
        return [mean_from(sums, self.effect_scale.swing) for sums in tally["gifts"][:, column]]

    def means(self, tally: Tally) -> list[Mean]:
        return [mean for column in range(len(self.groups)) for mean in self._by_phase(tally, column)]

    def entries(self, tally: Tally, judge: ClaimJudge) -> list[Entry]:
        players = self.match.players
        entries: list[Entry] = [
            Timing(
                players=players,
                pattern=group.name,
                phase=phase,
                value=judge.estimate(mean),
                finding=judge.verdict(mean, STRENGTH),
                family=group.family,
                example=self.cards[group.cards[0]].text,
                games=mean.trials,
            )
            for (group, phase), mean in zip(product(self.groups, PHASES), self.means(tally), strict=True)
        ]
        entries += [self._trend(group, self._by_phase(tally, place), judge) for place, group in enumerate(self.groups)]
        for phase, when, mean in zip(
            PHASES, self.experimenter.phase_words(self.match), self._by_phase(tally, -1), strict=True
        ):
            entries.append(Phase(players=players, phase=phase, when=when, average_card=judge.estimate(mean)))
        return entries

    def _trend(self, group: PatternGroup, means: list[Mean], judge: ClaimJudge) -> Trend:
        """Each game is forked in one phase only, so the phases are independent."""
        change = means[-1].less(means[0])
        return Trend(
            players=self.match.players,
            pattern=group.name,
            by_phase={phase: mean.value for phase, mean in zip(PHASES, means, strict=True)},
            change=judge.estimate(change),
            finding=judge.verdict(change, TREND),
        )
