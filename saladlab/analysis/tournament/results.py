"""Ratings and matchups, as typed results."""

import math
from dataclasses import dataclass, field
from itertools import permutations

import numpy as np

from saladlab.analysis.entries import NO_COLUMN, Entry, by_players
from saladlab.analysis.measures.rotations import (
    bot_names,
    lineup_wins,
    matchup_share,
    win_share,
)
from saladlab.runs.lab import Job
from saladlab.stats.intervals import Estimate
from saladlab.stats.ratings import ratings


@dataclass(frozen=True, kw_only=True)
class Rating(Entry):
    """One bot's strength at one player count."""

    range_prefixes = {"win_share": ""}

    players: int
    bot: str
    win_share: Estimate
    rating: Estimate


@dataclass(frozen=True, kw_only=True)
class Matchup(Entry):
    """One bot's share of the wins that went to it or to one rival."""

    range_prefixes = {"share": ""}

    players: int
    bot: str
    rival: str
    share: Estimate
    is_ahead: bool = field(metadata=NO_COLUMN)  # surely, after allowing for all the matchups of the answer


@dataclass(frozen=True)
class Tournament:
    ratings: list[Rating]  # at each player count, the strongest first
    matchups: list[Matchup]
    games_for_enough_deals: int | None

    def shares(self, players: int, bot: str) -> dict[str, Estimate]:
        """The bot's share of the wins against each rival."""
        return {each.rival: each.share for each in self.matchups if (each.players, each.bot) == (players, bot)}

    def unbeaten_rivals(self, rated: Rating) -> list[str]:
        """Those that the bot is not surely ahead of, the strongest first."""
        own = [each for each in self.matchups if (each.players, each.bot) == (rated.players, rated.bot)]
        unbeaten = {each.rival for each in own if not each.is_ahead}
        return [each.bot for each in by_players(self.ratings)[rated.players] if each.bot in unbeaten]


def ratings_of(job: Job) -> list[Rating]:
    names, wins = bot_names(job.matches), lineup_wins(job.tally)
    seating = np.array([[names.index(bot.name) for bot in match.bots] for match in job.matches])
    rated = [
        Rating(players=job.match.players, bot=name, win_share=win_share(job.matches, wins, name), rating=rating)
        for name, rating in zip(names, ratings(seating, wins), strict=True)
    ]
    return sorted(rated, key=lambda each: -round(each.rating.value, 9))


def matchups_of(job: Job, counts: int) -> list[Matchup]:
    names, wins = bot_names(job.matches), lineup_wins(job.tally)
    comparisons = counts * math.comb(len(names), 2)
    return [
        Matchup(
            players=job.match.players,
            bot=name,
            rival=rival,
            share=matchup_share(job.matches, wins, name, rival),
            is_ahead=matchup_share(job.matches, wins, name, rival, comparisons).low > 0.5,
        )
        for name, rival in permutations(names, 2)
    ]
