"""Which cards are too strong or dead?"""

from collections.abc import Sequence
from dataclasses import replace
from typing import Unpack

from saladlab.analysis.answer import Answer, Question
from saladlab.analysis.budget import USUAL_GAMES
from saladlab.analysis.cards.best_play import add_best_play, check_best_play
from saladlab.analysis.cards.charts import card_plots, main_plots
from saladlab.analysis.cards.measure import valuing_jobs
from saladlab.analysis.cards.results import CardValues, card_values
from saladlab.analysis.cards.second_opinions import with_pools_checked
from saladlab.analysis.cards.summary import card_summary
from saladlab.analysis.cards.tables import card_tables
from saladlab.analysis.cards.usage import descriptive_measures
from saladlab.analysis.cards.words import card_words
from saladlab.analysis.exploit.quick import with_quick_search
from saladlab.analysis.measures import robustness
from saladlab.analysis.measures.robustness import CheckWith
from saladlab.analysis.options import check_option
from saladlab.analysis.wording.summary import Summary
from saladlab.errors import InputError, located
from saladlab.games.card_choice import Names, chosen_ids, read_names
from saladlab.games.uneven_kinds import cards_at_table
from saladlab.runs.lab import Job, Lab
from saladlab.runs.sources import Source, open_source
from saladlab.scenario.model import Scenario
from saladlab.scenario.settings import Settings


def cards(source: Source, *, only: Names = None, check_with: CheckWith = None, **settings: Unpack[Settings]) -> Answer:
    """Each card's causal value, flagged strong or weak. The cards of one pattern share both.

    Tables: `cards`, `patterns` and `families` by player count; `overall`, `overall_patterns` and `overall_families`
    averaged over them; `reversals`; and `specials` where any are dealt. `check_with` adds `pool_checks`.
    `only` names the cards, patterns or families to show; "new" is every card that the built-in deck lacks.
    """
    scenario = open_source(source, **settings)
    names = read_names(only)
    shown = _shown_ids(scenario, names)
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
    if names:
        values = values.showing(shown, names)
    if opinions:
        values = with_pools_checked(values, scenario, experiments, opinions)
    options = [word for name in names for word in ("--only", name)] + check_option(check_with, seconds)
    answer = QUESTION.answer(replace(values, scenario=scenario), scenario, [*experiments, *ordinary], options=options)
    return with_quick_search(answer, [scenario], check_with, settings)


def _shown_ids(scenario: Scenario, names: Sequence[str]) -> set[str]:
    if not names:
        return set()
    with located("--only"):
        ids = chosen_ids(scenario.game, scenario.deck, names)
    if ids.isdisjoint(card.id for match in scenario.matches() for card in cards_at_table(match)):
        raise InputError("--only: these rules leave all of those cards out of the game.")
    return ids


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


def _summary(values: CardValues) -> Summary:
    return card_summary(values, main_plots(values))


QUESTION = Question(
    "cards", "Which cards are too strong or dead?", card_words, card_tables, card_plots, summary=_summary
)
