"""Which believable bot a table's scores resemble: by how high they are, and how far apart within a play."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field

import numpy as np

from saladlab.analysis.budget import Demand, allocate
from saladlab.analysis.entries import NO_COLUMN, Entry
from saladlab.analysis.playtests.measure import FINAL_SCORES, level_and_spread
from saladlab.errors import InputError
from saladlab.play_logs.plays import Play
from saladlab.runs.lab import Job, Lab
from saladlab.scenario.model import Scenario
from saladlab.stats.intervals import Means
from saladlab.stats.resemblance import misfit
from saladlab.words import listing

BOTS = ("casual", "planner", "expert")
RESEMBLES, POSSIBLE, RULED_OUT = "resembles", "possible", "ruled out"
FEWEST_PLAYS = 10
FEWEST_AT_A_COUNT = 3
RULING_OUT = 0.01  # how often the bot that did play is ruled out, and so the most that another is named
GAMES_TO_A_PLAY = 10
FEWEST_GAMES, MOST_GAMES = 200, 5000
BUDGET_MICROSECONDS = 8e6  # of one core, for each bot


@dataclass(frozen=True, kw_only=True)
class Resemblance(Entry):
    """Means and spreads are over all player counts, weighted as the table's plays are."""

    bot: str
    plays: int
    mean: float
    simulated_mean: float
    spread: float
    simulated_spread: float
    p_value: float
    verdict: str
    games: int
    distance: float = field(metadata=NO_COLUMN)


def scores_to_compare(plays: Mapping[int, Sequence[Play]]) -> dict[int, np.ndarray]:
    """By player count, each scored play's mean and spread. Empty unless there are plays enough."""
    scores = {players: [play.scores for play in own if play.scores] for players, own in plays.items()}
    kept = {
        players: level_and_spread(np.array(own)) for players, own in scores.items() if len(own) >= FEWEST_AT_A_COUNT
    }
    return kept if sum(map(len, kept.values())) >= FEWEST_PLAYS else {}


def play_bots(lab: Lab, scenario: Scenario, real: Mapping[int, np.ndarray]) -> dict[str, list[Means]]:
    """For each bot, the same two figures at each player count."""
    if lacking := [bot for bot in BOTS if bot not in scenario.game.evaluators]:
        raise InputError(f"{scenario.game.title} has no {listing(lacking, 'or')} bot.")
    jobs = {bot: _jobs(scenario.changed(bots=bot), real) for bot in BOTS}
    lab.run([job for own in jobs.values() for job in own])
    for bot, own in jobs.items():
        if any(job.tally["final_scores"][0, 0] < job.done / 2 for job in own):
            raise InputError(f"{bot} finishes too few games under these rules.")
    return {bot: [Means.of(job.tally["final_scores"]) for job in own] for bot, own in jobs.items()}


def _jobs(scenario: Scenario, real: Mapping[int, np.ndarray]) -> list[Job]:
    matches = [scenario.match(players) for players in real]
    wanted = [max(min(GAMES_TO_A_PLAY * len(rows), MOST_GAMES), FEWEST_GAMES) for rows in real.values()]
    demands = [
        Demand(match.microseconds, weight=games * match.microseconds, most=games, fewest=FEWEST_GAMES)
        for games, match in zip(wanted, matches, strict=True)
    ]
    sizes = allocate(BUDGET_MICROSECONDS, demands)
    return [Job((match,), (FINAL_SCORES,), games) for games, match in zip(sizes, matches, strict=True)]


def resemblances(real: Sequence[np.ndarray], simulated: Mapping[str, Sequence[Means]]) -> list[Resemblance]:
    """A bot is named only when the scores fit it and rule out both of the others."""
    misfits = {bot: misfit(real, means) for bot, means in simulated.items()}
    fitting = [bot for bot, each in misfits.items() if each.p_value > RULING_OUT]
    verdicts = dict.fromkeys(fitting, RESEMBLES if len(fitting) == 1 else POSSIBLE)
    plays = [len(rows) for rows in real]
    mean, spread = np.concatenate(real).mean(axis=0).tolist()
    found = []
    for bot, means in simulated.items():
        simulated_mean, simulated_spread = np.average([each.values for each in means], axis=0, weights=plays).tolist()
        found.append(
            Resemblance(
                bot=bot,
                plays=sum(plays),
                mean=mean,
                simulated_mean=simulated_mean,
                spread=spread,
                simulated_spread=simulated_spread,
                p_value=misfits[bot].p_value,
                verdict=verdicts.get(bot, RULED_OUT),
                games=int(sum(each.count for each in means)),
                distance=misfits[bot].distance,
            )
        )
    return found
