"""What a rule of thumb costs: one seat keeps to it from the first move at which free play would break it."""

from dataclasses import dataclass, field

import numpy as np

from saladlab.analysis.entries import NO_COLUMN, Entry
from saladlab.analysis.strategy.experiment import Experiment
from saladlab.bots.experiments.runner import ExperimentRunner
from saladlab.bots.match import Match
from saladlab.runs.tally import Tally
from saladlab.stats.claims import ClaimJudge, Mean, VerdictWords, controlled_mean
from saladlab.stats.intervals import Estimate, cross_products

COST = VerdictWords("costly", "pays", "harmless")
NO_CHANGE = "changes nothing"
LENGTH_EACH = 0.6  # a branch starts some way into the game, or never
WHOLE_WIN = 1.0


@dataclass(frozen=True, kw_only=True)
class HabitCost(Entry):
    range_prefixes = {"cost": ""}

    players: int
    topic: str
    habit: str
    cost: Estimate
    finding: str
    win_cost: Estimate  # the same in win share
    changed: float  # the share of games in which it changed a move
    games: int
    step: str = field(metadata=NO_COLUMN)  # as a bot's option spells it


class Habits(Experiment):
    subject = "habits"
    share = 0.38

    def __init__(self, match: Match) -> None:
        super().__init__(match)
        self.habits = self.experimenter.habits(match)
        self.length = 1 + LENGTH_EACH * len(self.habits)
        self.comparisons = len(self.habits) * (2 if match.game.valuing.by_margin else 1)

    def tally(self, first: int, count: int, stop: np.ndarray | None) -> Tally:
        """Cross products of each habit's loss with the free game's result: a control variate, 0 on average."""
        results = ExperimentRunner(self.match, first, count, stop).habits(self.habits)
        kept, free = results[:, :-1], results[:, -1]
        luck = {"lead": free["lead"], "win": free["win"] - free["even_win"]}
        tally = {"changed": kept["played"].sum(axis=0)}
        for name in luck:
            losses = np.where(kept["played"], free[name][:, None] - kept[name], 0.0)
            tally[name] = np.stack([cross_products(np.column_stack([loss, luck[name]])) for loss in losses.T])
        return tally

    @staticmethod
    def _costs(tally: Tally, name: str, swing: float) -> list[Mean]:
        costs = []
        for products, changed in zip(tally[name], tally["changed"].tolist(), strict=True):
            costs.append(controlled_mean(products, swing)._replace(trials=changed) if changed else Mean(0.0, 0.0, 1))
        return costs

    def means(self, tally: Tally) -> list[Mean]:
        return self._costs(tally, "lead" if self.match.game.valuing.by_margin else "win", self.effect_scale.swing)

    def entries(self, tally: Tally, judge: ClaimJudge) -> list[Entry]:
        games = int(tally["games"])
        win_costs = self._costs(tally, "win", WHOLE_WIN)
        steps = self.experimenter.steps(self.match)
        return [
            HabitCost(
                players=self.match.players,
                topic=habit.topic,
                habit=habit.words,
                cost=judge.estimate(cost),
                finding=judge.verdict(cost, COST) if changed else NO_CHANGE,
                win_cost=judge.estimate(win_cost),
                changed=changed / games,
                games=games,
                step=step,
            )
            for habit, step, cost, win_cost, changed in zip(
                self.habits, steps, self.means(tally), win_costs, tally["changed"].tolist(), strict=True
            )
        ]
