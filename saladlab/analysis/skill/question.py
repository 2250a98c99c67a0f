"""Is it just luck?"""

from collections.abc import Sequence
from dataclasses import replace
from itertools import pairwise
from typing import Unpack

from saladlab.analysis.answer import Answer, Question
from saladlab.analysis.budget import affordable
from saladlab.analysis.entries import by_players
from saladlab.analysis.measures.rotations import (
    games_for_enough_deals,
    rotated_matches,
    rotation_job,
)
from saladlab.analysis.skill.charts import skill_plots
from saladlab.analysis.skill.results import Ladder, rung_of, with_verdict
from saladlab.analysis.skill.summary import skill_summary
from saladlab.analysis.skill.tables import skill_tables
from saladlab.analysis.skill.words import skill_words
from saladlab.bots.bot import Bot
from saladlab.bots.registry import USUAL_SEARCH, bot_ladder
from saladlab.errors import InputError
from saladlab.runs.lab import Lab
from saladlab.runs.sources import Source, open_source
from saladlab.scenario.settings import Settings
from saladlab.stats.ladders import stretches


def skill(source: Source, **settings: Unpack[Settings]) -> Answer:
    """Each bot of a ladder, weakest first, alone at a table of the one below. Table: `skill`."""
    scenario = open_source(source, **settings)
    counts = replace(scenario, bots=scenario.bots[:1]).player_counts
    if len(scenario.bots) == 1:
        if settings.get("bots") is not None:
            raise InputError("a ladder needs at least two bots, weakest first, as in --bots greedy,planner.")
        scenario = scenario.changed(bots=",".join([*bot_ladder(scenario.game), USUAL_SEARCH]))
    pairings, jobs = [], []
    deciding = list(pairwise(_trying_to_win(scenario.bots)))
    for weaker, stronger in dict.fromkeys([*pairwise(scenario.bots), *deciding]):
        rotations = [rotated_matches(scenario, [stronger, *[weaker] * (players - 1)], players) for players in counts]
        default = affordable([matches[0] for matches in rotations])
        for matches in rotations:
            jobs.append(rotation_job(scenario, matches, default))
            pairings.append((stronger.name, weaker.name, (weaker, stronger) in deciding))
    with Lab(settings) as lab:
        lab.run(jobs)
    comparisons = len(counts) * len(stretches(len(deciding)))
    rungs = [rung_of(job, *pairing, comparisons) for job, pairing in zip(jobs, pairings, strict=True)]
    judged = [rung for own in by_players(rungs).values() for rung in with_verdict(own)]
    ladder = Ladder(judged, games_for_enough_deals(jobs))
    return QUESTION.answer(ladder, scenario, jobs, games=ladder.games)


def _trying_to_win(bots: Sequence[Bot]) -> Sequence[Bot]:
    """A rule can make random play worse without making any real choice matter more, so it is the last resort."""
    trying = [bot for bot in bots if bot.script or bot.kind != "random"]
    return trying if len(set(trying)) >= 2 else bots


QUESTION = Question("skill", "Is it just luck?", skill_words, skill_tables, skill_plots, summary=skill_summary)
