"""Is it just luck at six players?"""

import math
from collections.abc import Sequence
from dataclasses import dataclass, field, replace
from itertools import pairwise
from typing import Unpack

from saladlab.analysis.answer import Answer, Question, Words
from saladlab.analysis.budget import affordable
from saladlab.analysis.entries import NO_COLUMN, Entry, by_players, grouped
from saladlab.analysis.measures.rotations import (
    games_for_enough_deals,
    lineup_wins,
    rotated_matches,
    rotation_job,
    win_share,
)
from saladlab.analysis.wording import plots, tables
from saladlab.analysis.wording.phrases import few_deals_notes
from saladlab.analysis.wording.settings import bot_in_words
from saladlab.analysis.wording.tables import Column, Table
from saladlab.errors import InputError
from saladlab.runs.lab import Job, Lab
from saladlab.runs.sources import Source, open_source
from saladlab.scenario.settings import Settings
from saladlab.stats.intervals import Estimate
from saladlab.stats.ladders import LUCK, SKILL, UNDECIDED, ladder_verdict, odds, stretches
from saladlab.words import listing, player_counts

USUAL_LADDER = "random,greedy,planner,ismcts:100"
LEGEND = (
    "Skill tells where one step of the ladder at least doubles a player's wins, or several steps triple them. "
    "Where they surely do not, the game is mostly luck for these bots."
)
HEADLINES = {SKILL: "skill tells", LUCK: "it is mostly luck", UNDECIDED: "it is too close to call"}


@dataclass(frozen=True, kw_only=True)
class Rung(Entry):
    """One bot alone at a table of the next weaker one, at one player count."""

    range_prefixes = {"win_share": ""}

    players: int
    bot: str
    against: str
    win_share: Estimate
    odds: Estimate
    games: int
    verdict: str = UNDECIDED  # on the whole ladder, at this player count
    judged: Estimate = field(metadata=NO_COLUMN)  # the odds, with a range that allows for all the answer's findings


@dataclass(frozen=True)
class Ladder:
    rungs: list[Rung]
    games_for_enough_deals: int | None

    @property
    def games(self) -> dict[int, int]:
        """The most that any rung played, by player count."""
        return {players: max(rung.games for rung in own) for players, own in by_players(self.rungs).items()}


def skill(source: Source, **settings: Unpack[Settings]) -> Answer:
    """Each bot of a ladder, weakest first, alone at a table of the one below. Table: `skill`."""
    scenario = open_source(source, **settings)
    counts = replace(scenario, bots=scenario.bots[:1]).player_counts
    if len(scenario.bots) == 1:
        if settings.get("bots") is not None:
            raise InputError("a ladder needs at least two bots, weakest first, as in --bots greedy,planner.")
        scenario = scenario.changed(bots=USUAL_LADDER)
    pairings, jobs = [], []
    for weaker, stronger in pairwise(scenario.bots):
        rotations = [rotated_matches(scenario, [stronger, *[weaker] * (players - 1)], players) for players in counts]
        default = affordable([matches[0] for matches in rotations])
        for matches in rotations:
            jobs.append(rotation_job(scenario, matches, default))
            pairings.append((stronger.name, weaker.name))
    with Lab(settings) as lab:
        lab.run(jobs)
    comparisons = len(counts) * len(stretches(len(scenario.bots) - 1))
    rungs = [_rung(job, bot, against, comparisons) for job, (bot, against) in zip(jobs, pairings, strict=True)]
    judged = [rung for own in by_players(rungs).values() for rung in _with_verdict(own)]
    ladder = Ladder(judged, games_for_enough_deals(jobs))
    return QUESTION.answer(ladder, scenario, jobs, games=ladder.games)


def _rung(job: Job, bot: str, against: str, comparisons: int) -> Rung:
    players, games = job.match.players, job.done * len(job.matches)
    wins = lineup_wins(job.tally)
    share = win_share(job.matches, wins, bot)
    return Rung(
        players=players,
        bot=bot,
        against=against,
        win_share=share,
        odds=odds(share, players, games),
        games=games,
        judged=odds(win_share(job.matches, wins, bot, comparisons), players, games),
    )


def _with_verdict(rungs: Sequence[Rung]) -> list[Rung]:
    verdict = ladder_verdict([rung.judged for rung in rungs])
    return [replace(rung, verdict=verdict) for rung in rungs]


def _headline(ladder: Ladder) -> str:
    counts = grouped(by_players(ladder.rungs).values(), lambda own: own[0].verdict)
    parts = [
        f"{words} with {player_counts(own[0].players for own in counts[verdict])}"
        for verdict, words in HEADLINES.items()
        if verdict in counts
    ]
    return "; ".join(parts).capitalize()


def _words(ladder: Ladder) -> Words:
    by_count = by_players(ladder.rungs)
    findings = [f"{_headline(ladder)}."] if len(by_count) > 1 else []
    for players, own in by_count.items():
        advice = " More games (-n) may settle it." if own[0].verdict == UNDECIDED else ""
        findings.append(f"{players} players: {own[0].verdict}: {listing(map(_phrase, own))}.{advice}")
    legend = [LEGEND, *(f"{note} Ask for more with -n." for note in _fewer_games_notes(ladder))]
    return Words(findings, legend=legend, cautions=few_deals_notes(ladder.games_for_enough_deals))


def _phrase(rung: Rung) -> str:
    if math.isnan(rung.odds.value):
        return f"{rung.bot} finished no game against {rung.against}"
    if math.isnan(rung.odds.high):
        return f"{rung.bot} won every finished game against {rung.against}"
    if rung.judged.low > 1 or rung.judged.high < 1:
        digits = 1 if rung.odds.value >= 2 else 2
        return f"{rung.bot} wins {rung.odds.value:.{digits}f} times as often as each {rung.against}"
    return f"{rung.bot} shows no clear edge over {rung.against}"


def _fewer_games_notes(ladder: Ladder) -> list[str]:
    fewest = min(rung.games for rung in ladder.rungs)
    if fewest >= min(ladder.games.values()) / 2:
        return []
    return [f"Slower bots played fewer games, down to {fewest:,}."]


def _tables(ladder: Ladder) -> list[Table]:
    columns = [
        tables.PLAYERS,
        Column("bot"),
        Column("against"),
        Column("win_share", tables.SHARE),
        Column("odds", tables.FINE, with_range=True),
        tables.GAMES,
        tables.VERDICT,
    ]
    return [Table("skill", ladder.rungs, "One bot at a table of weaker ones", columns)]


def skill_plot(ladder: Ladder) -> plots.Plot:
    key = "One bot at a table of the weaker one. Bands are 95% intervals; the dashed line is pure luck."
    by_label = grouped(ladder.rungs, lambda rung: f"One {bot_in_words(rung.bot)} among {bot_in_words(rung.against)}")
    series = [
        plots.Series([rung.odds for rung in own], label, plots.nth_look(index), [rung.players for rung in own])
        for index, (label, own) in enumerate(by_label.items())
    ]
    return plots.OddsCurves(
        name="skill",
        finding=_headline(ladder),
        key=" ".join([key, *_fewer_games_notes(ladder)]),
        entries=ladder.rungs,
        height=3.8 + 0.1 * len(series),
        series=series,
        y_label="Wins per rival's win (times)",
    )


def _charts(ladder: Ladder) -> list[plots.Plot]:
    return [skill_plot(ladder)]


QUESTION = Question("skill", "Is it just luck?", _words, _tables, _charts)
