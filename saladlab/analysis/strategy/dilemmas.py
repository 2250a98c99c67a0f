"""Whether to play a card now or hold it: where either is possible, both are played out."""

from dataclasses import dataclass
from itertools import product

import numpy as np

from saladlab.analysis.entries import Entry
from saladlab.analysis.strategy.experiment import Experiment
from saladlab.bots.experiments.records import PHASES
from saladlab.bots.experiments.runner import ExperimentRunner
from saladlab.bots.match import Match
from saladlab.runs.tally import Tally
from saladlab.stats.claims import ClaimJudge, Mean, VerdictWords, mean_from, moments
from saladlab.stats.intervals import Estimate

ADVICE = VerdictWords("play", "hold", "either")
LENGTH_EACH = 1.0  # a dilemma comes up about once a game, for two branches of half a game


@dataclass(frozen=True, kw_only=True)
class Choice(Entry):
    range_prefixes = {"play_now": ""}

    players: int
    special: str
    phase: str
    play_now: Estimate  # against holding it for this turn
    advice: str
    games: int


class Dilemmas(Experiment):
    subject = "specials"
    share = 0.08

    def __init__(self, match: Match) -> None:
        super().__init__(match)
        self.dilemmas = self.experimenter.dilemmas(match)
        self.length = 1 + LENGTH_EACH * len(self.dilemmas)
        self.comparisons = len(self.dilemmas) * len(PHASES)

    def tally(self, first: int, count: int, stop: np.ndarray | None) -> Tally:
        results = ExperimentRunner(self.match, first, count, stop).dilemmas(self.dilemmas)
        values = self.values(results)
        return {"dilemmas": moments(values[..., 0] - values[..., 1]).swapaxes(0, 1)}

    def means(self, tally: Tally) -> list[Mean]:
        return [mean_from(sums, self.effect_scale.swing) for by_phase in tally["dilemmas"] for sums in by_phase]

    def entries(self, tally: Tally, judge: ClaimJudge) -> list[Entry]:
        return [
            Choice(
                players=self.match.players,
                special=dilemma.family,
                phase=phase,
                play_now=judge.estimate(mean),
                advice=judge.verdict(mean, ADVICE),
                games=mean.trials,
            )
            for (dilemma, phase), mean in zip(product(self.dilemmas, PHASES), self.means(tally), strict=True)
        ]
