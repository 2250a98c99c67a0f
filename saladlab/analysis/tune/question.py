"""What is the smallest fix?"""

import math
from collections.abc import Sequence
from dataclasses import replace
from pathlib import Path
from typing import Unpack

from saladlab.analysis.answer import Answer, File, Question
from saladlab.analysis.budget import affordable
from saladlab.analysis.measures import robustness
from saladlab.analysis.measures.robustness import CheckWith
from saladlab.analysis.options import check_option, margin_option, read_margin
from saladlab.analysis.search.axes import Axis, Vary, read_axes, too_many_cells, vary_options
from saladlab.analysis.search.confirmation import fresh_scoreboard, games_asked
from saladlab.analysis.search.files import tuned_files
from saladlab.analysis.search.rule_changes import with_candidates
from saladlab.analysis.search.scoreboard import Scoreboard
from saladlab.analysis.tune.candidates import is_searched_by_seat
from saladlab.analysis.tune.charts import tuning_charts
from saladlab.analysis.tune.measure import checked_by, smallest_and_fairest
from saladlab.analysis.tune.results import Tuning
from saladlab.analysis.tune.summary import tuning_summary
from saladlab.analysis.tune.tables import tuning_tables
from saladlab.analysis.tune.words import tuning_words
from saladlab.errors import InputError
from saladlab.limits import MAX_SWEEP_CELLS
from saladlab.runs.lab import Lab
from saladlab.runs.sources import Source, open_source
from saladlab.scenario.settings import Settings, read_span

USUAL_GAMES = 50_000


def tune(
    source: Source,
    vary: Vary,
    *,
    length: str | range | tuple[int, int] | None = None,
    margin: float | str | None = None,
    check_with: CheckWith = None,
    work: str | Path | None = None,
    **settings: Unpack[Settings],
) -> Answer:
    """The least change to these rules that gives fair seats and, with `length`, a median in that window of turns.

    Tables: `best`, `fairest` and `before_after`, from fresh seeds played until settled, or for `games`.
    `check_with` adds `fix_checks`. The tuned scenario is `answer.others[0]`.
    Finished work is kept in the folder `work`.
    """
    scenario, axes = read_axes(open_source(source, **settings), vary)
    _check_axes(axes)
    axes.sort(key=is_searched_by_seat)
    window, tolerance = _read_window(length), read_margin(margin)
    checkers = robustness.second_opinions(scenario, check_with)  # a mistyped bot is refused before the search
    games = games_asked(scenario) or affordable(scenario.matches(), USUAL_GAMES)
    with Lab(settings, work) as lab:
        search = Scoreboard(lab, scenario, [scenario.bots], tolerance)
        fresh = fresh_scoreboard(search)
        found = [smallest_and_fairest(search, fresh, axes, window, count, games) for count in scenario.player_counts]
        fixes, fairest = map(list, zip(*found, strict=True))
        for checker in checkers:
            fixes = checked_by(checker, fixes, fresh, games)
    jobs = [fresh.job(fresh.setup(fix.candidate, fix.players)) for fix in fixes]
    options = vary_options(axes) + margin_option(tolerance) + check_option(check_with, checkers)
    if window:
        options += ["--length", f"{window[0]}..{window[-1]}"]
    changes = {fix.players: fix.candidate for fix in fixes}
    tuned = replace(with_candidates(scenario, changes), name=f"{scenario.name}, tuned")
    check_bots = [checker.describe_bots() for checker in checkers]
    tuning = Tuning(tuned, fixes, fairest, window, tolerance, fresh.scenario.seed, check_bots)
    return QUESTION.answer(tuning, scenario, jobs, options=options, others=[tuned], details={"margin": tolerance})


def _check_axes(axes: Sequence[Axis]) -> None:
    if not axes:
        raise InputError("say which rule to search, as in --vary seat_bonus. Or let `saladlab fix` search them all.")
    for axis in axes:
        if not axis.rule:
            raise InputError(f"tune searches rules, not {axis.name}. Use sweep for that, or tune --cards.")
    cells = math.prod(len(axis.values) for axis in axes)
    if cells > MAX_SWEEP_CELLS:
        raise too_many_cells(cells)


def _read_window(length: str | range | tuple[int, int] | None) -> range | None:
    if length is None:
        return None
    if isinstance(length, range):
        window: range | None = length
    else:
        window = read_span(length if isinstance(length, str) else f"{length[0]}..{length[1]}")
    if not window or window[0] < 1:
        raise InputError(f"cannot read the length '{length}'. Give a window of turns, as in --length 30..40.")
    return window


def _files(tuning: Tuning) -> list[File]:
    return tuned_files(tuning.tuned)


QUESTION = Question(
    "tune", "What is the smallest fix?", tuning_words, tuning_tables, tuning_charts, _files, summary=tuning_summary
)
