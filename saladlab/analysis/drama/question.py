"""Is it decided by halfway?"""

from typing import Unpack

from saladlab.analysis.answer import Answer, Question
from saladlab.analysis.drama.charts import drama_plots
from saladlab.analysis.drama.measure import DRAMA
from saladlab.analysis.drama.results import drama_of
from saladlab.analysis.drama.summary import drama_summary
from saladlab.analysis.drama.tables import drama_tables
from saladlab.analysis.drama.words import drama_words
from saladlab.analysis.measures.wins import play
from saladlab.runs.lab import Lab
from saladlab.runs.sources import Source, open_source
from saladlab.scenario.settings import Settings


def drama(source: Source, **settings: Unpack[Settings]) -> Answer:
    """How early the winner is known, in finished games. Tables: `leader`, `drama` and `margins`."""
    scenario = open_source(source, **settings)
    with Lab(settings) as lab:
        jobs = play(lab, scenario, [DRAMA])
    return QUESTION.answer(drama_of(scenario, jobs), scenario, jobs)


QUESTION = Question("drama", "Is it decided by halfway?", drama_words, drama_tables, drama_plots, summary=drama_summary)
