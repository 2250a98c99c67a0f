"""Which cards are too strong or dead?"""

from collections.abc import Sequence
from typing import Unpack

from saladlab.analysis.answer import Answer, Question
from saladlab.analysis.budget import USUAL_GAMES
from saladlab.analysis.cards.best_play import add_best_play, check_best_play
from saladlab.analysis.cards.charts import card_plots
from saladlab.analysis.cards.measure import valuing_jobs
from saladlab.analysis.cards.results import card_values
from saladlab.analysis.cards.second_opinions import with_pools_checked
from saladlab.analysis.cards.tables import card_tables
from saladlab.analysis.cards.usage import descriptive_measures
from saladlab.analysis.cards.words import card_words
from saladlab.analysis.exploit.quick import with_quick_search
from saladlab.analysis.measures import robustness
from saladlab.analysis.measures.robustness import CheckWith
from saladlab.analysis.options import check_option
from saladlab.runs.lab import Job, Lab
from saladlab.runs.sources import Source, open_source
from saladlab.scenario.model import Scenario
from saladlab.scenario.settings import Settings


def cards(source: Source, *, check_with: CheckWith = None, **settings: Unpack[Settings]) -> Answer:
    """Each card's causal value, flagged strong or weak. The cards of one pattern share both.

    Tables: `cards`, `patterns` and `families` by player count; `overall`, `overall_patterns` and `overall_families`
    averaged over them; `reversals`; and `specials` where any are dealt. `check_with` adds `pool_checks`.
    """
    scenario = open_source(source, **settings)
    seconds = robustness.second_opinions(scenario, check_with)
    with Lab(settings) as lab:
        experiments = valuing_jobs(scenario)
        ordinary = _play(lab, scenario, experiments)
        add_best_play(lab, experiments)
        opinions = [(second, valuing_jobs(second)) for second in seconds]
        lab.run([job for _, jobs in opinions for job in jobs])
        for _, jobs in opinions:
            check_best_play(lab, jobs, experiments)
    values = card_values(experiments, ordinary)
    if opinions:
        values = with_pools_checked(values, scenario, experiments, opinions)
    answer = QUESTION.answer(values, scenario, [*experiments, *ordinary], options=check_option(check_with, seconds))
    return with_quick_search(answer, [scenario], check_with, settings)


def _play(lab: Lab, scenario: Scenario, experiments: Sequence[Job]) -> list[Job]:
    """Play the experiments that value cards, and return the ordinary games that describe them."""
    ordinary = []
    for experiment, match in zip(experiments, scenario.matches(), strict=True):
        measures = tuple(descriptive_measures(scenario))
        if experiment.match == match:
            experiment.measures += measures
            ordinary.append(experiment)
        else:
            games = experiment.games if scenario.games or scenario.run else min(experiment.games, USUAL_GAMES)
            ordinary.append(Job((match,), measures, games, experiment.runs))
    lab.run(list(dict.fromkeys([*experiments, *ordinary])))
    return ordinary


QUESTION = Question("cards", "Which cards are too strong or dead?", card_words, card_tables, card_plots)
