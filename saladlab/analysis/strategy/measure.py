"""Which experiments a guide needs, who plays them, and on how many games."""

import statistics
from collections.abc import Sequence
from dataclasses import dataclass, replace
from functools import partial

from saladlab.analysis.budget import FEWEST_GAMES
from saladlab.analysis.entries import Entry
from saladlab.analysis.strategy.dilemmas import Dilemmas
from saladlab.analysis.strategy.experiment import Experiment
from saladlab.analysis.strategy.habits import Habits
from saladlab.analysis.strategy.pairs import Openings
from saladlab.analysis.strategy.timing import Gifts
from saladlab.bots.match import Match
from saladlab.bots.registry import default_bot
from saladlab.bots.spec import read_bot
from saladlab.errors import InputError
from saladlab.runs.experiments import ExperimentJob
from saladlab.runs.tally import Tally
from saladlab.scenario.model import Scenario
from saladlab.stats.claims import Judge

USUAL_PLAYERS = (2, 4)
BUDGET_MICROSECONDS = 65e6  # of one core, by the bots' own rough costs
PILOT_SHARE = 0.1  # of the usual games, before a precision is aimed for
SIGNIFICANT_DIGITS = 2


@dataclass(frozen=True)
class Trial:
    experiment: Experiment
    job: ExperimentJob
    judge: Judge

    def entries(self) -> list[Entry]:
        return self.experiment.entries(self.job.tally, self.judge)


def with_usual_players(scenario: Scenario) -> Scenario:
    """Refuses what cannot be experimented on."""
    if scenario.game.experimenter is None:
        raise InputError(f"{scenario.game.title} has no experiments for a guide.")
    if scripted := [bot.name for bot in scenario.bots if bot.script]:
        raise InputError(
            f"a guide takes about a million games, and Python bot {scripted[0]} is too slow for that. "
            "Give --bots a built-in one, such as planner."
        )
    return replace(scenario, players=scenario.fixed_players or USUAL_PLAYERS)


def _one_round(match: Match) -> Match:
    return replace(match, rules=match.rules.model_copy(update={"rounds": 1}))


def _for_habits(scenario: Scenario, match: Match) -> Match:
    """What a habit costs depends most on how well one plays without it, so the best bot that is quick enough tries."""
    game = scenario.game
    is_chosen = scenario.run or "--bots" in scenario.flags or scenario.bots != (default_bot(game),)
    if is_chosen or not game.experimenter.habit_bot:
        return match
    return match.with_bots([read_bot(game, game.experimenter.habit_bot)] * match.players)


def _experiments(scenario: Scenario) -> list[list[Experiment]]:
    """By kind, from the fewest games to the most, which suits a progress bar."""
    matches = [_one_round(match) for match in scenario.matches()]
    kinds: list[list[Experiment]] = [
        [Habits(_for_habits(scenario, match)) for match in matches],
        [Gifts(match) for match in matches],
        [Dilemmas(match) for match in matches],
        [Openings(match) for match in matches],
    ]
    with_looks = [[experiment for experiment in kind if experiment.looks] for kind in kinds]
    return [kind for kind in with_looks if kind]


def _round_number(games: float) -> int:
    return max(int(float(f"{games:.{SIGNIFICANT_DIGITS}g}")), FEWEST_GAMES)


def _games(scenario: Scenario, kinds: Sequence[Sequence[Experiment]]) -> list[int]:
    """For each kind. `scenario.games` are those of `Gifts`, and the others keep their shares of the time."""
    rates = {type(kind[0]): kind[0].share / sum(each.microseconds for each in kind) for kind in kinds}
    time = BUDGET_MICROSECONDS
    if scenario.games:
        time = scenario.games / rates[Gifts]
    elif scenario.precision:
        time *= PILOT_SHARE
    games = {sort: _round_number(rate * time) for sort, rate in rates.items()}
    games[Gifts] = scenario.games or games[Gifts]
    return list(games.values())


def _usual_half_width(experiment: Experiment, judge: Judge, tally: Tally) -> float:
    widths = [judge.estimate(mean).half_width for mean in experiment.means(tally) if mean.trials]
    return statistics.median(widths) if widths else 0.0


def _trial(scenario: Scenario, experiment: Experiment, games: int, looks: int) -> Trial:
    judge = Judge(looks, experiment.yardstick.least)
    job = ExperimentJob((experiment.match,), (), games, experiment=experiment)
    if scenario.precision:
        job.precision = scenario.precision if scenario.game.valuing.by_margin else scenario.precision / 100
        job.half_width = partial(_usual_half_width, experiment, judge)
    return Trial(experiment, job, judge)


def plan_trials(scenario: Scenario) -> list[list[Trial]]:
    """By kind. Each kind gets an equal part of the one chance in twenty that any range of the guide misses."""
    kinds = _experiments(scenario)
    trials = []
    for kind, games in zip(kinds, _games(scenario, kinds), strict=True):
        looks = len(kinds) * sum(experiment.looks for experiment in kind)
        trials.append([_trial(scenario, experiment, games, looks) for experiment in kind])
    return trials
