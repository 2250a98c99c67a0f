"""Bots rotated through the seats on shared deals, and what each of them wins."""

import math
from collections.abc import Sequence
from dataclasses import replace

import numpy as np

from saladlab.analysis.budget import new_job
from saladlab.bots.bot import Bot
from saladlab.bots.match import Match
from saladlab.runs.chunks import Chunk, Measure
from saladlab.runs.lab import Job
from saladlab.runs.tally import Tally
from saladlab.scenario.model import Scenario
from saladlab.stats.intervals import Estimate, Means, cross_products
from saladlab.stats.seatings import seatings

FEWEST_DEALS = 30


def tally_lineups(*chunks: Chunk) -> Tally:
    return {"lineup_wins": cross_products(np.hstack([chunk.by_seat("win") for chunk in chunks]))}


def lineups(bots: Sequence[Bot], players: int) -> list[tuple[Bot, ...]]:
    """The same for any order of the list. A bot named twice gets two seats, unless some must sit out."""
    distinct = sorted(dict.fromkeys(bots), key=lambda bot: bot.name)
    entrants = [distinct.index(bot) for bot in (bots if len(bots) <= players else distinct)]
    return [tuple(distinct[entrant] for entrant in seating) for seating in seatings(entrants, players)]


def rotated_matches(scenario: Scenario, bots: Sequence[Bot], players: int) -> list[Match]:
    match = replace(scenario, bots=tuple(bots[:1])).match(players)
    return [match.with_bots(lineup) for lineup in lineups(bots, players)]


def rotation_job(scenario: Scenario, matches: Sequence[Match], default: int) -> Job:
    """Every line-up plays each deal, so the games asked for are divided among them."""
    job = new_job(scenario, matches, [Measure(tally_lineups)], default, lambda tally: _half_width(matches, tally))
    job.games = max(math.ceil(job.games / len(matches)), 2)
    return job


def games_for_enough_deals(jobs: Sequence[Job]) -> int | None:
    """None if there were enough. The deal is the independent unit, and a handful cannot show how much they vary."""
    if all(job.done >= FEWEST_DEALS for job in jobs):
        return None
    return FEWEST_DEALS * max(len(job.matches) for job in jobs)


def _seated(matches: Sequence[Match], name: str) -> np.ndarray:
    return np.array([[bot.name == name for bot in match.bots] for match in matches], float)


def lineup_wins(tally: Tally) -> Means:
    return Means.of(tally["lineup_wins"])


def win_share(matches: Sequence[Match], wins: Means, name: str, comparisons: int = 1) -> Estimate:
    """For each seat that the bot fills, in finished games: an even share is 1 / players."""
    seated = _seated(matches, name)
    return wins.share(seated.ravel(), np.repeat(seated.sum(axis=1), seated.shape[1]), comparisons)


def bot_names(matches: Sequence[Match]) -> list[str]:
    return list(dict.fromkeys(bot.name for match in matches for bot in match.bots))


def _half_width(matches: Sequence[Match], tally: Tally) -> float:
    wins = lineup_wins(tally)
    return max(win_share(matches, wins, name).half_width for name in bot_names(matches))


def matchup_share(matches: Sequence[Match], wins: Means, name: str, rival: str, comparisons: int = 1) -> Estimate:
    """Of the wins that went to either, seat for seat at tables with both, the first one's share."""
    own_seats, rival_seats = _seated(matches, name), _seated(matches, rival)
    has_both = own_seats.any(axis=1, keepdims=True) & rival_seats.any(axis=1, keepdims=True)

    def weights(seated: np.ndarray) -> np.ndarray:
        per_seat = seated / seated.sum(axis=1, keepdims=True).clip(1)
        return np.where(has_both, per_seat, 0).ravel()

    return wins.share(weights(own_seats), weights(own_seats) + weights(rival_seats), comparisons)
