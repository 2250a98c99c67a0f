"""Which strategy wins?"""

import math
from collections.abc import Sequence
from dataclasses import replace
from itertools import cycle, islice, permutations
from typing import Unpack

import numpy as np

from saladlab.analysis.answer import Answer, Row, new_answer
from saladlab.analysis.measures.sizing import affordable, new_job
from saladlab.bots.bot import Bot
from saladlab.bots.match import Match
from saladlab.errors import InputError
from saladlab.runs.chunks import Chunk, Measure
from saladlab.runs.lab import Job, Lab
from saladlab.runs.sources import Source, open_source
from saladlab.runs.tally import Tally
from saladlab.scenario.model import Scenario
from saladlab.scenario.settings import Settings
from saladlab.stats.intervals import Estimate, Means, cross_products
from saladlab.stats.ratings import ratings
from saladlab.stats.seatings import balanced_orders
from saladlab.words import percent

USUAL_FIELD = "planner,greedy,random"
MAX_ENTRANTS = 8
FEWEST_DEALS = 30


def tally_lineups(*chunks: Chunk) -> Tally:
    return {"lineup_wins": cross_products(np.hstack([chunk.by_seat("win") for chunk in chunks]))}


def lineups(bots: Sequence[Bot], players: int) -> list[tuple[Bot, ...]]:
    """Balanced seatings of the list, repeated to fill the table; if it is too long, the rest sit out."""
    entrants = bots if len(bots) <= players else list(dict.fromkeys(bots))
    entrants = list(islice(cycle(entrants), max(len(entrants), players)))
    orders = balanced_orders(len(entrants))
    return list(dict.fromkeys(tuple(entrants[place] for place in order[:players]) for order in orders))


def rotated_matches(scenario: Scenario, bots: Sequence[Bot], players: int) -> list[Match]:
    match = replace(scenario, bots=tuple(bots[:1])).match(players)
    return [match.with_bots(lineup) for lineup in lineups(bots, players)]


def rotation_job(scenario: Scenario, matches: Sequence[Match], default: int) -> Job:
    """Every line-up plays each deal, so the games asked for are divided among them."""
    job = new_job(scenario, matches, [Measure(tally_lineups)], default, lambda tally: _half_width(matches, tally))
    job.games = max(math.ceil(job.games / len(matches)), 2)
    return job


def few_deals(jobs: Sequence[Job]) -> list[str]:
    """The deal is the independent unit, and a handful of deals cannot show how much they vary."""
    if all(job.done >= FEWEST_DEALS for job in jobs):
        return []
    needed = FEWEST_DEALS * max(len(job.matches) for job in jobs)
    return [f"Every seating plays each deal, and with so few deals the ranges are rough. Try -n {needed} or more."]


def _seated(matches: Sequence[Match], name: str) -> np.ndarray:
    return np.array([[bot.name == name for bot in match.bots] for match in matches], float)


def lineup_wins(tally: Tally) -> Means:
    return Means.of(tally["lineup_wins"])


def win_share(matches: Sequence[Match], wins: Means, name: str) -> Estimate:
    """For each seat that the bot fills, in finished games: an even share is 1 / players."""
    seated = _seated(matches, name)
    return wins.share(seated.ravel(), np.repeat(seated.sum(axis=1), seated.shape[1]))


def _names(matches: Sequence[Match]) -> list[str]:
    return list(dict.fromkeys(bot.name for match in matches for bot in match.bots))


def _half_width(matches: Sequence[Match], tally: Tally) -> float:
    wins = lineup_wins(tally)
    return max(win_share(matches, wins, name).half_width for name in _names(matches))


def _matchup(matches: Sequence[Match], wins: Means, name: str, rival: str) -> Estimate:
    """Of the wins that went to either, seat for seat at tables with both, the first one's share."""
    seats = [_seated(matches, each) for each in (name, rival)]
    both = seats[0].any(axis=1, keepdims=True) & seats[1].any(axis=1, keepdims=True)
    own, other = ((both * seated / seated.sum(axis=1, keepdims=True).clip(1)).ravel() for seated in seats)
    return wins.share(own, own + other)


def tournament(source: Source, **settings: Unpack[Settings]) -> Answer:
    """Bots rotated through the seats on shared deals. Tables: `bots` and `matchups`."""
    scenario = open_source(source, **settings)
    counts = scenario.player_counts
    if len(scenario.bots) == 1 and settings.get("bots") is None:
        scenario = scenario.changed(bots=USUAL_FIELD, players=counts)
    if len(set(scenario.bots)) > MAX_ENTRANTS:
        raise InputError(f"a tournament takes at most {MAX_ENTRANTS} different bots.")
    rotations = [rotated_matches(scenario, scenario.bots, players) for players in counts]
    default = affordable([max(matches, key=lambda match: match.microseconds) for matches in rotations])
    jobs = [rotation_job(scenario, matches, default) for matches in rotations]
    with Lab(settings) as lab:
        lab.run(jobs)
    answer = new_answer("tournament", scenario, jobs, {"bots": [], "matchups": []})
    for job in jobs:
        players, names, wins = job.match.players, _names(job.matches), lineup_wins(job.tally)
        answer.games[players] = job.done * len(job.matches)
        seating = np.array([[names.index(bot.name) for bot in match.bots] for match in job.matches])
        rows: list[Row] = [
            {"players": players, "bot": name, **win_share(job.matches, wins, name).named("win_share", "")}
            | rating.named("rating")
            for name, rating in zip(names, ratings(seating, wins), strict=True)
        ]
        matchups = [
            {"players": players, "bot": name, "rival": rival}
            | _matchup(job.matches, wins, name, rival).named("share", "")
            for name, rival in permutations(names, 2)
        ]
        rows.sort(key=lambda row: -round(row["rating"], 9))
        answer.rows["bots"] += rows
        answer.rows["matchups"] += matchups
        answer.findings.append(f"{players} players: {_sentence(rows, matchups)}")
    answer.notes.insert(0, "Win share is for each seat that a bot fills. A rating is log-odds against the average bot.")
    answer.notes += few_deals(jobs)
    return answer


def _sentence(rows: Sequence[Row], matchups: Sequence[Row]) -> str:
    best = rows[0]
    if math.isnan(best["win_share"]):
        return "no game was finished."
    share = f"{percent(best['win_share'])} of its games, where {percent(1 / best['players'])} is even"
    if len(rows) == 1:
        return f"every seat has {best['bot']}, which wins {share}."
    duel = next(row for row in matchups if (row["bot"], row["rival"]) == (best["bot"], rows[1]["bot"]))
    if duel["low"] > 0.5:
        return f"{best['bot']} is strongest, ahead of {duel['rival']}. It wins {share}."
    advice = " More games may separate them." if duel["high"] - duel["low"] > 0.02 else ""
    return f"{best['bot']} and {duel['rival']} cannot be told apart at the top; {best['bot']} wins {share}.{advice}"
