"""How does it change across values?"""

from dataclasses import replace
from pathlib import Path
from typing import Any, Unpack

from saladlab.analysis.answer import Answer, Question
from saladlab.analysis.cards.best_play import add_best_play
from saladlab.analysis.metric_choice import Metrics, read_metrics
from saladlab.analysis.metrics import seatings_for
from saladlab.analysis.options import margin_option, read_margin
from saladlab.analysis.search.axes import Vary, read_axes, vary_options
from saladlab.analysis.sweep.charts import sweep_plots
from saladlab.analysis.sweep.grid import BATCH, announce_time, default_games, grid_cells, playable_sample
from saladlab.analysis.sweep.measure import plan_cell, played_cell
from saladlab.analysis.sweep.results import AnyCell, ImpossibleCell, Sweep
from saladlab.analysis.sweep.summary import sweep_summary
from saladlab.analysis.sweep.tables import sweep_tables
from saladlab.analysis.sweep.words import sweep_words
from saladlab.errors import InputError
from saladlab.runs.lab import Job, Lab
from saladlab.runs.sources import Source, open_source
from saladlab.scenario.settings import Settings
from saladlab.words import listing


def sweep(
    source: Source,
    vary: Vary,
    *,
    metrics: Metrics = None,
    margin: float | str | None = None,
    work: str | Path | None = None,
    **settings: Unpack[Settings],
) -> Answer:
    """Fairness, length and the other metrics over a grid of settings, on shared deals. Table: `sweep`.

    `vary` is one or more `NAME=VALUES`. `metrics` names those to tell of, such as "skill", which is measured only
    then; or it gives your own, as {"name": function}. Finished work is kept in the folder `work` and not played again.
    """
    scenario, axes = read_axes(open_source(source, **settings), vary)
    if not vary:
        raise InputError("say what to vary, as in --vary players=2..6.")
    tolerance = read_margin(margin)
    grid = grid_cells(scenario, axes)
    choice = read_metrics(metrics, replace(scenario, players=tuple(sorted({cell.players for cell in grid}))))
    sample = playable_sample(scenario, axes, grid)
    cost = 1 + len(seatings_for(choice.measured, sample[0]))  # matches that play each deal
    default = default_games(sample, cost * len(grid))
    cells: list[AnyCell] = []
    last_jobs: dict[int, Job] = {}
    with Lab(settings, choice.work_folder(work)) as lab:
        announce_time(lab, scenario, axes, sample, len(grid), default, cost)
        for start in range(0, len(grid), BATCH):
            batch = grid[start : start + BATCH]
            plans = [plan_cell(scenario, axes, cell, default, choice) for cell in batch]
            lab.run([job for plan in plans if isinstance(plan, list) for job in plan])
            for cell, plan in zip(batch, plans, strict=True):
                if isinstance(plan, ImpossibleCell):
                    cells.append(plan)
                else:
                    add_best_play(lab, plan[1:])
                    cells.append(played_cell(axes, cell, plan, tolerance, len(grid), choice))
                    # One that read a stored run stays, since the answer says whether any did.
                    if cell.players not in last_jobs or not last_jobs[cell.players].stored_matches():
                        last_jobs[cell.players] = plan[0]
    measured, asked = ([metric.info for metric in some] for some in (choice.measured, choice.asked))
    found = Sweep(scenario, axes, tolerance, cells, measured, asked)
    details: dict[str, Any] = {"axes": found.axes, "margin": tolerance}
    if "bots" in found.axes:
        details["bots"] = listing(dict.fromkeys(cell.settings["bots"] for cell in cells))
    options = vary_options(axes) + choice.options + margin_option(tolerance)
    return QUESTION.answer(found, scenario, list(last_jobs.values()), options=options, details=details)


QUESTION = Question(
    "sweep", "How does it change across values?", sweep_words, sweep_tables, sweep_plots, summary=sweep_summary
)
