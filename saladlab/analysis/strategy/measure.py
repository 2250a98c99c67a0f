"""Which experiments a guide needs, who plays them, and on how many games."""

import statistics
from collections.abc import Sequence
from dataclasses import dataclass, replace
from functools import partial

from saladlab.analysis.budget import Demand, games_within, two_digits
from saladlab.analysis.entries import Entry
from saladlab.analysis.strategy.dilemmas import Dilemmas
from saladlab.analysis.strategy.experiment import Experiment
from saladlab.analysis.strategy.habits import Habits
from saladlab.analysis.strategy.pairs import Openings
from saladlab.analysis.strategy.timing import Gifts
from saladlab.bots.match import Match
from saladlab.bots.registry import default_bot
from saladlab.bots.spec import read_bot
from saladlab.engine.features import Feature
from saladlab.errors import InputError
from saladlab.runs.experiments import ExperimentJob
from saladlab.runs.tally import Tally
from saladlab.scenario.model import Scenario
from saladlab.stats.claims import ClaimJudge

USUAL_PLAYERS = (2, 4)
BUDGET_MICROSECONDS = 65e6  # of one core, by the bots' own rough costs
PILOT_SHARE = 0.1  # of the usual games, before a precision is aimed for


@dataclass(frozen=True)
class PlannedExperiment:
    """An experiment, the job that plays it, and the judge of what it finds."""

    experiment: Experiment
    job: ExperimentJob
    judge: ClaimJudge

    def entries(self) -> list[Entry]:
        return self.experiment.entries(self.job.tally, self.judge)


def with_usual_players(scenario: Scenario) -> Scenario:
    """The scenario at the guide's player counts. Refuses a game or a bot that cannot be experimented on."""
    scenario.game.require(Feature.EXPERIMENTS)
    if scripted := [bot.name for bot in scenario.bots if bot.script]:
        raise InputError(
            f"a guide takes about a million games, and Python bot {scripted[0]} is too slow for that. "
            "Give --bots a built-in one, such as planner."
        )
    return replace(scenario, players=scenario.fixed_players or USUAL_PLAYERS)


def _one_round(match: Match) -> Match:
    return replace(match, rules=match.rules.model_copy(update={"rounds": 1}))


def _for_habits(scenario: Scenario, match: Match) -> Match:
    """The match for habits. Their cost depends on good play, so the game's `habit_bot` plays unless the user chose."""
    game = scenario.game
    is_chosen = scenario.run or "--bots" in scenario.flags or scenario.bots != (default_bot(game),)
    if is_chosen or not game.experimenter.habit_bot:
        return match
    return match.with_bots([read_bot(game, game.experimenter.habit_bot)] * match.players)


def _experiments(scenario: Scenario) -> list[list[Experiment]]:
    """A list for each kind of experiment, with one for each player count. Slow kinds come first."""
    matches = [_one_round(match) for match in scenario.matches()]
    kinds: list[list[Experiment]] = [
        [Habits(_for_habits(scenario, match)) for match in matches],
        [Gifts(match) for match in matches],
        [Dilemmas(match) for match in matches],
        [Openings(match) for match in matches],
    ]
    with_comparisons = [[experiment for experiment in kind if experiment.comparisons] for kind in kinds]
    return [kind for kind in with_comparisons if kind]


def _games(scenario: Scenario, kinds: Sequence[Sequence[Experiment]]) -> list[int]:
    """How many games each kind plays. `scenario.games` sets those of `Gifts`, and the rest keep their shares."""
    demands = {type(kind[0]): Demand(sum(each.microseconds for each in kind)) for kind in kinds}
    budget = BUDGET_MICROSECONDS * (PILOT_SHARE if scenario.precision else 1)
    if scenario.games:
        budget = scenario.games * demands[Gifts].cost / Gifts.share
    games = {sort: games_within(budget * sort.share, demand, two_digits) for sort, demand in demands.items()}
    games[Gifts] = scenario.games or games[Gifts]
    return list(games.values())


def _usual_half_width(experiment: Experiment, judge: ClaimJudge, tally: Tally) -> float:
    widths = [judge.estimate(mean).half_width for mean in experiment.means(tally) if mean.trials]
    return statistics.median(widths) if widths else 0.0


def _plan(scenario: Scenario, experiment: Experiment, games: int, comparisons: int) -> PlannedExperiment:
    judge = ClaimJudge(comparisons, experiment.effect_scale.least)
    job = ExperimentJob((experiment.match,), (), games, experiment=experiment)
    if scenario.precision:
        job.precision = scenario.precision if scenario.game.valuing.by_margin else scenario.precision / 100
        job.half_width = partial(_usual_half_width, experiment, judge)
    return PlannedExperiment(experiment, job, judge)


def plan_experiments(scenario: Scenario) -> list[list[PlannedExperiment]]:
    """A list for each kind of experiment. The kinds share equally the 5% chance that any range of the guide misses."""
    kinds = _experiments(scenario)
    planned = []
    for kind, games in zip(kinds, _games(scenario, kinds), strict=True):
        comparisons = len(kinds) * sum(experiment.comparisons for experiment in kind)
        planned.append([_plan(scenario, experiment, games, comparisons) for experiment in kind])
    return planned
