"""Will it drag or stall?"""

from typing import Unpack

from saladlab.analysis.answer import Answer, Question
from saladlab.analysis.length.charts import length_plots
from saladlab.analysis.length.results import lengths_of
from saladlab.analysis.length.summary import length_summary
from saladlab.analysis.length.tables import length_tables
from saladlab.analysis.length.words import length_words
from saladlab.analysis.measures.lengths import CHOICES, LENGTH
from saladlab.analysis.measures.wins import has_turn_log, play
from saladlab.analysis.options import pace_option, read_pace
from saladlab.runs.lab import Lab
from saladlab.runs.sources import Source, open_source
from saladlab.scenario.settings import Settings


def length(source: Source, *, seconds_per_turn: float | str | None = None, **settings: Unpack[Settings]) -> Answer:
    """How long games last. Tables: `length`, `distribution` and `longest`.

    A quantile that lies past the turn cap is infinite.
    """
    scenario = open_source(source, **settings)
    seconds = read_pace(seconds_per_turn)
    measures = [LENGTH, CHOICES] if has_turn_log(scenario) else [LENGTH]
    with Lab(settings) as lab:
        jobs = play(lab, scenario, measures)
    return QUESTION.answer(lengths_of(scenario, jobs, seconds), scenario, jobs, options=pace_option(seconds))


QUESTION = Question(
    "length", "Will it drag or stall?", length_words, length_tables, length_plots, summary=length_summary
)
