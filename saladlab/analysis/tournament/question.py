"""Which strategy wins?"""

from typing import Unpack

from saladlab.analysis.answer import Answer, Question
from saladlab.analysis.budget import affordable
from saladlab.analysis.measures.rotations import (
    games_for_enough_deals,
    rotated_matches,
    rotation_job,
)
from saladlab.analysis.tournament.charts import tournament_plots
from saladlab.analysis.tournament.results import Tournament, matchups_of, ratings_of
from saladlab.analysis.tournament.summary import tournament_summary
from saladlab.analysis.tournament.tables import tournament_tables
from saladlab.analysis.tournament.words import tournament_words
from saladlab.bots.registry import RANDOM, USUAL_SEARCH, bot_ladder
from saladlab.errors import InputError
from saladlab.runs.lab import Lab
from saladlab.runs.sources import Source, open_source
from saladlab.scenario.settings import Settings

MAX_ENTRANTS = 8


def tournament(source: Source, **settings: Unpack[Settings]) -> Answer:
    """Bots rotated through the seats on shared deals. Tables: `bots` and `matchups`."""
    scenario = open_source(source, **settings)
    counts = scenario.player_counts
    if len(scenario.bots) == 1 and settings.get("bots") is None:
        field = bot_ladder(scenario.game)[::-1] if scenario.game.evaluators else [USUAL_SEARCH, RANDOM]
        scenario = scenario.changed(bots=",".join(field), players=counts)
    if len(set(scenario.bots)) > MAX_ENTRANTS:
        raise InputError(f"a tournament takes at most {MAX_ENTRANTS} different bots.")
    rotations = [rotated_matches(scenario, scenario.bots, players) for players in counts]
    default = affordable([max(matches, key=lambda match: match.microseconds) for matches in rotations])
    jobs = [rotation_job(scenario, matches, default) for matches in rotations]
    with Lab(settings) as lab:
        lab.run(jobs)
    found = Tournament(
        [rating for job in jobs for rating in ratings_of(job)],
        [matchup for job in jobs for matchup in matchups_of(job, len(jobs))],
        games_for_enough_deals(jobs),
    )
    games = {job.match.players: job.done * len(job.matches) for job in jobs}
    return QUESTION.answer(found, scenario, jobs, games=games)


QUESTION = Question(
    "tournament",
    "Which strategy wins?",
    tournament_words,
    tournament_tables,
    tournament_plots,
    summary=tournament_summary,
)
