"""Playing a search's winners again on a fresh seed, since the best of many owes part of its lead to chance."""

import math
from collections.abc import Mapping
from dataclasses import replace

from saladlab.analysis.budget import Demand, fresh_seed
from saladlab.analysis.search.rule_changes import Candidate
from saladlab.analysis.search.scoreboard import Scoreboard
from saladlab.scenario.model import Scenario


def games_asked(scenario: Scenario) -> int | None:
    """The size of the confirmation, if the user gave it as a number of games or as a precision."""
    return math.ceil((100 / scenario.precision) ** 2) if scenario.precision else scenario.games


def fresh_scoreboard(search: Scoreboard) -> Scoreboard:
    """An empty one, on deals that the search never sees."""
    scenario = replace(search.scenario, seed=fresh_seed(search.scenario.seed), run=None)
    precision = scenario.precision / 100 if scenario.precision else None
    return Scoreboard(search.lab, scenario, search.line_ups, search.margin, precision)


def confirm(fresh: Scoreboard, players: int, demands: Mapping[Candidate, Demand], seconds: float = math.inf) -> None:
    """Every line-up plays within the time. Past it, the first plays the games asked for, and all reach a precision."""
    if asked := games_asked(fresh.scenario):
        demands = {candidate: replace(demand, most=asked) for candidate, demand in demands.items()}
        fresh.play(players, demands, fresh.line_ups if fresh.precision else fresh.line_ups[:1])
    fresh.play(players, demands, fresh.line_ups, seconds)
