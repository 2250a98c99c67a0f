"""The few edits to cards that bring the outliers nearest the average card, at their worst player count."""

from collections.abc import Collection
from dataclasses import replace
from functools import partial
from pathlib import Path
from typing import Unpack

import numpy as np

from saladlab.analysis.answer import Answer, File, Question
from saladlab.analysis.budget import fresh_seed
from saladlab.analysis.cards.best_play import add_best_play, unfamiliar_cards
from saladlab.analysis.cards.measure import group_effects, valuing_jobs
from saladlab.analysis.cards.results import card_values
from saladlab.analysis.measures.lengths import LENGTH, turns_of
from saladlab.analysis.search.files import TUNED_DECK, tuned_files
from saladlab.analysis.tune_cards import results as card_results
from saladlab.analysis.tune_cards.charts import edit_plots
from saladlab.analysis.tune_cards.measure import DeckEditor, DeckTrial, Plan
from saladlab.analysis.tune_cards.results import CardTuning, PlayedDeck
from saladlab.analysis.tune_cards.scope import lots_of
from saladlab.analysis.tune_cards.search import confirm_edits, search_edits
from saladlab.analysis.tune_cards.summary import tuning_summary
from saladlab.analysis.tune_cards.tables import edit_tables
from saladlab.analysis.tune_cards.words import words
from saladlab.engine.features import Feature
from saladlab.errors import InputError
from saladlab.games.card_choice import Names, read_names
from saladlab.runs.lab import Job, Lab
from saladlab.runs.sources import Source, open_source
from saladlab.scenario.model import Scenario
from saladlab.scenario.settings import Settings
from saladlab.sheets.writer import to_csv

USUAL_EDITS = 8
TOTAL_GAMES = 150_000  # over all player counts, for each deck tried
TOTAL_GAMES_BY_WINS = 400_000  # a win or a loss tells less than a margin


def tune_cards(
    source: Source,
    *,
    edits: int = USUAL_EDITS,
    only: Names = None,
    lock: Names = None,
    work: str | Path | None = None,
    **settings: Unpack[Settings],
) -> Answer:
    """Propose at most `edits` changes to cards, keep those that help on a fresh seed, and report from a third.

    `only` and `lock` name the cards, patterns or families that may be edited, and that may not. Tables: `edits`;
    `counts`, `pattern_values` and `card_values_by_count` by player count; and `card_values`, averaged over them.
    The edited deck is in the scenario `answer.others[0]`. Finished work is kept in the folder `work`.
    """
    scenario = open_source(source, **settings)
    scenario.game.require(Feature.CARD_EDITS, Feature.CARD_VALUES)
    if edits < 1:
        raise InputError("allow at least one edit.")
    scope = {"--only": read_names(only), "--lock": read_names(lock)}
    matches = [job.match for job in _jobs(scenario)]
    editor = DeckEditor(scenario.game, scenario.deck, lots_of(matches, *scope.values()), scenario.game.valuing.least)
    trying = replace(scenario, seed=fresh_seed(scenario.seed), run=None)
    fresh = replace(trying, seed=fresh_seed(trying.seed))
    own = unfamiliar_cards(matches[0])
    with Lab(settings, work) as lab:
        proposed = search_edits(editor, partial(_trial, lab, scenario, own, editor), edits)
        plan, offsetting = confirm_edits(editor, proposed, partial(_trial, lab, trying, own, editor))
        before = _played(lab, fresh, own)
        after = _played(lab, replace(fresh, deck=editor.edited(plan)), own) if plan else before
    tuned = replace(scenario, name=f"{scenario.name}, tuned", deck=editor.edited(plan), variants={}, run=None)
    tuning = CardTuning(
        tuned,
        edits=card_results.edits_made(plan, offsetting, before, after),
        dropped=[card_results.edit_words(proposed, lot) for lot in proposed if lot not in plan],
        counts=card_results.count_changes(editor, before, after),
        patterns=card_results.pattern_changes(before.values, after.values),
        cards=card_results.card_changes(before.values.cards.overall, after.values.cards.overall),
        cards_by_count=card_results.card_changes(before.values.cards.by_count, after.values.cards.by_count),
        after=after.values,
        editable=editor.editable,
        is_whole_deck=all(lot.dials for lot in editor.lots),
        fresh_seed=fresh.seed,
    )
    options = ["--cards"] if edits == USUAL_EDITS else ["--cards", "--edits", str(edits)]
    options += [word for flag, names in scope.items() for name in names for word in (flag, name)]
    return QUESTION.answer(tuning, scenario, before.jobs, options=options, others=[tuned])


def _jobs(scenario: Scenario) -> list[Job]:
    total = TOTAL_GAMES if scenario.game.valuing.by_margin else TOTAL_GAMES_BY_WINS
    jobs = valuing_jobs(scenario, total // len(scenario.player_counts))
    return [replace(job, measures=(*job.measures, LENGTH)) for job in jobs]


def _played(lab: Lab, scenario: Scenario, own: Collection[str]) -> PlayedDeck:
    """Plans are tried with the user's `own` cards, and not with those that only an edit has made unfamiliar."""
    jobs = _jobs(scenario)
    lab.run(jobs)
    add_best_play(lab, jobs, own)
    return PlayedDeck(jobs, card_values(jobs, jobs))


def _trial(lab: Lab, scenario: Scenario, own: Collection[str], editor: DeckEditor, plan: Plan) -> DeckTrial | None:
    try:
        jobs = _jobs(replace(scenario, deck=editor.edited(plan)))
    except InputError:  # the edits left too many cards, or too few to deal
        return None
    lab.run(jobs)
    add_best_play(lab, jobs, own)
    effects = group_effects(jobs, [lot.group.ids for lot in editor.lots])
    return DeckTrial(
        values=np.nan_to_num(np.column_stack([each.values for each in effects])),
        errors=np.column_stack([each.errors for each in effects]),
        unfinished=np.array([turns_of(job.tally).unfinished.value for job in jobs]),
    )


def _files(tuning: CardTuning) -> list[File]:
    """The deck is written even if it is unchanged, for whatever reads it next."""
    deck = File(TUNED_DECK, "Deck", to_csv(tuning.tuned.deck.rows_as_written()))
    return list(dict.fromkeys([*tuned_files(tuning.tuned), deck]))


QUESTION = Question(
    "tune", "Which cards should I edit?", words, edit_tables, edit_plots, _files, summary=tuning_summary
)
