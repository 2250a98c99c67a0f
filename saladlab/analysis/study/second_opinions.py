"""The games with which a report checks its seat and card findings, within a set cost."""

import math
from collections.abc import Sequence
from dataclasses import dataclass

from saladlab.analysis.budget import Demand, allocate
from saladlab.analysis.cards.measure import VALUES, experiment_for
from saladlab.analysis.measures.standings import SEATS
from saladlab.analysis.measures.wins import WINS
from saladlab.errors import InputError
from saladlab.runs.lab import Job, Lab
from saladlab.scenario.model import Scenario
from saladlab.words import listing

USUAL_GAMES = 15_000  # of the first bot at each player count, which leaves time for the checks
BUDGET_MICROSECONDS = 8e6  # of one core, for all the second bots; it grows in step with more games than usual
CARDS_WEIGHT = 0.6  # against seats; pools are averaged over the player counts, so each count needs fewer games
ROUND_TO = 10


@dataclass(frozen=True)
class Opinion:
    """One second bot's jobs, by player count. Where the deal is the experiment, one job is in both lists."""

    scenario: Scenario
    seats: list[Job]
    cards: list[Job]

    @property
    def jobs(self) -> list[Job]:
        return list(dict.fromkeys([*self.seats, *self.cards]))


def plan_opinions(seconds: Sequence[Scenario], sizes: Sequence[int], with_cards: bool) -> list[Opinion]:
    """`sizes` are the first bot's games at each player count, which no second bot exceeds."""
    opinions = [_opinion(second, sizes, with_cards) for second in seconds]
    demands = {job: _demand(job, opinion) for opinion in opinions for job in opinion.jobs}
    budget = BUDGET_MICROSECONDS * max(*sizes, USUAL_GAMES) / USUAL_GAMES
    granted = allocate(budget, list(demands.values()), lambda games: int(games) // ROUND_TO * ROUND_TO)
    for job, games in zip(demands, granted, strict=True):
        job.games = min(job.games, games)
    return opinions


def _demand(job: Job, opinion: Opinion) -> Demand:
    """Neyman allocation: time goes as the root of a game's cost, and a game tells more the more seats it has."""
    importance = 1 if job in opinion.seats else CARDS_WEIGHT
    return Demand(job.match.microseconds, importance * math.sqrt(job.match.microseconds / job.match.players))


def _opinion(second: Scenario, sizes: Sequence[int], with_cards: bool) -> Opinion:
    seats = [Job((match,), (WINS, SEATS), games) for match, games in zip(second.matches(), sizes, strict=True)]
    return Opinion(second, seats, [experiment_for(job, (VALUES,)) for job in seats] if with_cards else [])


def play_opinions(lab: Lab, opinions: Sequence[Opinion]) -> tuple[list[Opinion], list[str]]:
    """Those that could be played, and a note on each of the rest."""
    played, problems = [], []
    for opinion in opinions:
        try:
            _check_same_rules(opinion)
            lab.run(opinion.jobs)
            played.append(opinion)
        except InputError as error:
            problems.append(f"The check with {opinion.scenario.describe_bots()} is left out: {error}")
    return played, problems


def size_notes(opinions: Sequence[Opinion], jobs: Sequence[Job]) -> list[str]:
    """Where the budget, and not the report's own size, has cut a check short."""
    cut_short = [
        opinion.scenario.describe_bots()
        for opinion in opinions
        if any(own.done < job.done for own, job in zip(opinion.seats, jobs, strict=True))
    ]
    if not cut_short:
        return []
    return [
        f"To keep the report quick, {listing(cut_short)} played fewer games. For a closer check, give a larger "
        "-n, or run `seats` or `cards` with --check-with."
    ]


def _check_same_rules(opinion: Opinion) -> None:
    """Or a change in the rules would pass for one in the play."""
    run = opinion.scenario.run
    for job in opinion.seats if run else ():
        stored, today = run.manifest.fingerprints.get(job.match.players, {}), job.match.fingerprint
        if stored.get("rules", today["rules"]) != today["rules"]:
            raise InputError("the code of the rules has changed since the run was played.")
