"""Is it decided by halfway?"""

from typing import Unpack

from saladlab.analysis.answer import Answer, Question
from saladlab.analysis.drama.charts import drama_plots
from saladlab.analysis.drama.measure import DRAMA
from saladlab.analysis.drama.results import Drama, drama_of
from saladlab.analysis.drama.words import drama_words
from saladlab.analysis.measures.wins import play
from saladlab.analysis.wording import tables
from saladlab.analysis.wording.tables import Column, Table
from saladlab.runs.lab import Lab
from saladlab.runs.sources import Source, open_source
from saladlab.scenario.settings import Settings


def drama(source: Source, **settings: Unpack[Settings]) -> Answer:
    """How early the winner is known, in finished games. Tables: `leader`, `drama` and `margins`."""
    scenario = open_source(source, **settings)
    with Lab(settings) as lab:
        jobs = play(lab, scenario, [DRAMA])
    return QUESTION.answer(drama_of(scenario, jobs), scenario, jobs)


def _tables(found: Drama) -> list[Table]:
    lap_columns = [
        tables.PLAYERS,
        Column("round", heading="Lap"),
        Column("leader_wins", tables.SHARE, with_range=True),
        Column("still_playing", tables.SHARE),
    ]
    columns = [
        tables.PLAYERS,
        Column("likeliest_wins", tables.SHARE, "Likeliest wins", with_range=True),
        Column("best_seat_wins", tables.SHARE, with_range=True),
        Column("halfway_leader_wins", tables.SHARE, "Leader wins", with_range=True),
        Column("comebacks", tables.SHARE),
        Column("margin", tables.AMOUNT, "Mean margin"),
        Column("lead_changes", tables.AMOUNT),
    ]
    return [
        Table(
            "leader", found.leaders, "The leader after each lap", lap_columns, rank=1, in_terminal=False, folded=True
        ),
        Table("drama", found.suspense, "Drama at halfway", columns),
        Table("margins", found.margins),
    ]


QUESTION = Question("drama", "Is it decided by halfway?", drama_words, _tables, drama_plots)
