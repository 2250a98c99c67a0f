"""Is it just luck at six players?"""

from collections.abc import Sequence
from dataclasses import replace
from itertools import pairwise
from typing import Unpack

from saladlab.analysis.answer import Answer, Question
from saladlab.analysis.budget import affordable
from saladlab.analysis.entries import by_players, grouped
from saladlab.analysis.measures.rotations import (
    games_for_enough_deals,
    lineup_wins,
    rotated_matches,
    rotation_job,
    win_share,
)
from saladlab.analysis.skill.results import Ladder, Rung
from saladlab.analysis.skill.words import fewer_games_notes, headline, skill_words
from saladlab.analysis.wording import plots, tables
from saladlab.analysis.wording.settings import bot_in_words
from saladlab.analysis.wording.tables import Column, Table
from saladlab.errors import InputError
from saladlab.runs.lab import Job, Lab
from saladlab.runs.sources import Source, open_source
from saladlab.scenario.settings import Settings
from saladlab.stats.ladders import ladder_verdict, odds, stretches

USUAL_LADDER = "random,greedy,planner,ismcts:100"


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
        finding=headline(ladder),
        key=" ".join([key, *fewer_games_notes(ladder)]),
        entries=ladder.rungs,
        height=3.8 + 0.1 * len(series),
        series=series,
        y_label="Wins per rival's win (times)",
    )


def _charts(ladder: Ladder) -> list[plots.Plot]:
    return [skill_plot(ladder)]


QUESTION = Question("skill", "Is it just luck?", skill_words, _tables, _charts)
