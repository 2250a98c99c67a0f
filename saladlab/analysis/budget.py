"""How many games to play: as asked, to a precision, as stored, or as many as take a few seconds."""

import math
from collections.abc import Callable, Sequence
from dataclasses import dataclass

from saladlab.bots.match import Match
from saladlab.runs.chunks import Measure, round_down
from saladlab.runs.lab import Job
from saladlab.runs.tally import Tally
from saladlab.scenario.model import Scenario

USUAL_GAMES = 20_000
FEWEST_GAMES = 20
PILOT_GAMES = 1000
BUDGET_MICROSECONDS = 30e6  # of one core

Rounding = Callable[[float], int]


@dataclass(frozen=True)
class Demand:
    """A batch of games that wants part of a budget.

    Costs are the bots' nominal ones and never the clock's, so a seed plays the same games on any machine.
    """

    cost: float  # of one game, in the budget's unit
    weight: float = 1  # its part of the budget, against the other demands'
    most: float = math.inf  # games
    fewest: int = FEWEST_GAMES  # games, whatever they cost, unless `most` is less


def allocate(budget: float, demands: Sequence[Demand], rounding: Rounding = int) -> list[int]:
    """The games for each demand, by water-filling: shares go by weight, and what one cannot use goes to the rest."""
    games = [0] * len(demands)
    weight = sum(demand.weight for demand in demands)
    for place, demand in sorted(enumerate(demands), key=lambda item: item[1].most * item[1].cost / item[1].weight):
        granted = min(budget * demand.weight / weight / demand.cost, demand.most)
        rounded = granted if granted == demand.most else max(rounding(granted), demand.fewest)
        games[place] = int(min(rounded, demand.most))
        budget -= granted * demand.cost
        weight -= demand.weight
    return games


def games_within(budget: float, demand: Demand, rounding: Rounding = int) -> int:
    """For a demand that has the budget to itself."""
    return allocate(budget, [demand], rounding)[0]


def two_digits(games: float) -> int:
    """Rounded to two significant digits."""
    return int(float(f"{games:.2g}"))


def affordable(matches: Sequence[Match], usual: int = USUAL_GAMES, budget: float = BUDGET_MICROSECONDS) -> int:
    """The usual number of games of each match, or fewer where the bots are slow."""
    cost = sum(match.microseconds for match in matches)
    return games_within(budget, Demand(cost, most=usual), round_down)


def new_job(
    scenario: Scenario,
    matches: Sequence[Match],
    measures: Sequence[Measure],
    default: int,
    half_width: Callable[[Tally], float],
    others: Sequence[Scenario] = (),
) -> Job:
    job = Job(tuple(matches), tuple(measures), default, tuple(each.run for each in (scenario, *others)))
    if scenario.precision:
        job.games = max(min(default, PILOT_GAMES), 100)
        job.precision, job.half_width = scenario.precision / 100, half_width
    elif scenario.games:
        job.games = scenario.games
    else:
        job.games = _stored_games(scenario, job.match.players) or default
    return job


def _stored_games(scenario: Scenario, players: int) -> int:
    if scenario.run and [bot.name for bot in scenario.bots] == scenario.run.manifest.bots:
        return scenario.run.manifest.games.get(players, 0)
    return 0


def is_size_open(scenario: Scenario, players: int) -> bool:
    """Whether the number of games is the question's to choose: no `-n`, `--precision` or stored run has set it."""
    return not (scenario.precision or scenario.games or _stored_games(scenario, players))


def fresh_seed(seed: int) -> int:
    """The seed for confirming what a search found on `seed`."""
    return (seed + 7_000_003) % 2**63
