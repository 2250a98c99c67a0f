"""Which strategy wins?"""

import math
from collections.abc import Sequence
from dataclasses import dataclass, field
from itertools import permutations
from typing import Unpack

import numpy as np

from saladlab.analysis.answer import Answer, Question, Words
from saladlab.analysis.budget import affordable
from saladlab.analysis.entries import NO_COLUMN, Entry, by_players
from saladlab.analysis.measures.rotations import (
    bot_names,
    games_for_enough_deals,
    lineup_wins,
    matchup_share,
    rotated_matches,
    rotation_job,
    win_share,
)
from saladlab.analysis.wording import plots, tables
from saladlab.analysis.wording.phrases import NO_GAME_FINISHED, few_deals_notes
from saladlab.analysis.wording.settings import bot_in_words
from saladlab.analysis.wording.tables import Column, Table
from saladlab.errors import InputError
from saladlab.runs.lab import Job, Lab
from saladlab.runs.sources import Source, open_source
from saladlab.scenario.settings import Settings
from saladlab.stats.intervals import UNKNOWN, Estimate
from saladlab.stats.ratings import ratings
from saladlab.words import percent, player_counts

USUAL_FIELD = "planner,greedy,random"
MAX_ENTRANTS = 8
NARROW_MATCHUP = 0.02  # more games would add little to a range this narrow
LEGEND = "Win share is for each seat that a bot fills. A rating is log-odds against the average bot."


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
    found = Tournament(
        [rating for job in jobs for rating in _ratings(job)],
        [matchup for job in jobs for matchup in _matchups(job, len(jobs))],
        games_for_enough_deals(jobs),
    )
    games = {job.match.players: job.done * len(job.matches) for job in jobs}
    return QUESTION.answer(found, scenario, jobs, games=games)


def _ratings(job: Job) -> list[Rating]:
    names, wins = bot_names(job.matches), lineup_wins(job.tally)
    seating = np.array([[names.index(bot.name) for bot in match.bots] for match in job.matches])
    rated = [
        Rating(players=job.match.players, bot=name, win_share=win_share(job.matches, wins, name), rating=rating)
        for name, rating in zip(names, ratings(seating, wins), strict=True)
    ]
    return sorted(rated, key=lambda each: -round(each.rating.value, 9))


def _matchups(job: Job, counts: int) -> list[Matchup]:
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


def _words(found: Tournament) -> Words:
    findings = [f"{players} players: {_sentence(found, own)}" for players, own in by_players(found.ratings).items()]
    return Words(findings, legend=[LEGEND], cautions=few_deals_notes(found.games_for_enough_deals))


def _sentence(found: Tournament, ranking: Sequence[Rating]) -> str:
    best = ranking[0]
    if math.isnan(best.win_share.value):
        return "no game was finished."
    share = f"{percent(best.win_share.value)} of its games, where {percent(1 / best.players)} is even"
    if len(ranking) == 1:
        return f"every seat has {best.bot}, which wins {share}."
    unbeaten = found.unbeaten_rivals(best)
    if not unbeaten:
        return f"{best.bot} is strongest, ahead of {ranking[1].bot}. It wins {share}."
    duel = found.shares(best.players, best.bot)[unbeaten[0]]
    level = f"{best.bot} and {unbeaten[0]} cannot be told apart at the top; {best.bot} wins {share}."
    return f"{level} More games may separate them." if duel.high - duel.low > NARROW_MATCHUP else level


def _tables(found: Tournament) -> list[Table]:
    bot = [tables.PLAYERS, Column("bot")]
    rating = Column("rating", tables.FINE_CHANGE, with_range=True)
    share = Column("share", tables.SHARE, "Share of their wins", with_range=True)
    return [
        Table("bots", found.ratings, "Ratings", [*bot, tables.WIN_SHARE, rating]),
        Table("matchups", found.matchups, "Matchups", [*bot, Column("rival"), share], in_terminal=False, folded=True),
    ]


def _headline(found: Tournament) -> str:
    leaders = [ranking[0] for ranking in by_players(found.ratings).values() if len(ranking) > 1]
    clear_winners = [leader for leader in leaders if not found.unbeaten_rivals(leader)]
    if not clear_winners:
        return "No bot is clearly the strongest"
    best = clear_winners[0].bot
    counts = player_counts(winner.players for winner in clear_winners if winner.bot == best)
    return f"The strongest bot with {counts} is {bot_in_words(best)}"


def tournament_plot(found: Tournament) -> plots.Plot:
    return plots.WinShares(
        name="bots",
        finding=_headline(found),
        key="For each seat that a bot fills. Whiskers are 95% intervals; dashes are an even share.",
        entries=found.ratings,
        height=1.1 + 0.3 * len(found.ratings),
        lines=[(bot_in_words(each.bot), each.players) for each in found.ratings],
        values=[each.win_share for each in found.ratings],
    )


def matchups_plot(found: Tournament, players: int | None = None) -> plots.Plot:
    players = players or found.ratings[0].players
    names = [each.bot for each in by_players(found.ratings)[players]]
    values = []
    for name in names:
        shares = found.shares(players, name)
        values.append([plots.PERCENT * shares.get(rival, UNKNOWN).value for rival in names])
    labels = [bot_in_words(name) for name in names]
    top_duel = values[0][1]
    finding = NO_GAME_FINISHED
    if math.isfinite(top_duel):
        finding = f"With {players} players, {labels[0]} takes {top_duel:.0f}% of the wins between it and {labels[1]}"
    return plots.HeatMap(
        name=f"matchups-{players}-players",
        finding=finding,
        key="Seat for seat, at tables with both bots; 50% is even. The table has each 95% interval.",
        entries=by_players(found.matchups)[players],
        height=max(3.2, 1.8 + 0.4 * len(names)),
        values=values,
        columns=labels,
        lines=labels,
        x_label="Rival",
        y_label="Bot",
        unit="Row's share of wins (%)",
        even_at_half=True,
    )


def _charts(found: Tournament) -> list[plots.Plot]:
    return [tournament_plot(found), *(matchups_plot(found, players) for players in by_players(found.matchups))]


QUESTION = Question("tournament", "Which strategy wins?", _words, _tables, _charts)
