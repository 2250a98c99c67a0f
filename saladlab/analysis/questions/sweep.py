"""How does it change across values?"""

import math
import time
from collections.abc import Sequence
from contextlib import suppress
from itertools import product
from pathlib import Path
from typing import Any, Unpack

from saladlab.analysis.answer import Answer, Row, grouped, new_answer, points
from saladlab.analysis.measures.card_values import VALUES, families, value_effects, valuing_match
from saladlab.analysis.measures.sizing import USUAL_GAMES, affordable, new_job
from saladlab.analysis.measures.wins import WINS, fairness, seat_half_width
from saladlab.analysis.questions.cards import value_text
from saladlab.analysis.questions.length import LENGTH, length_cells, rare_percent, turns_text
from saladlab.analysis.questions.seats import margin_option, read_margin
from saladlab.analysis.tuning.axes import Axis, Vary, applied, read_axes, too_many_cells, vary_options
from saladlab.bots.match import Match
from saladlab.errors import InputError
from saladlab.limits import MAX_SWEEP_CELLS
from saladlab.runs.chunks import chunk_size
from saladlab.runs.lab import Job, Lab
from saladlab.runs.progress import listener
from saladlab.runs.sources import Source, open_source
from saladlab.scenario.model import Scenario
from saladlab.scenario.settings import Settings
from saladlab.words import counted, listing, span

BATCH = 64  # cells whose records are in memory at once
FEWEST_USEFUL_GAMES = 1000
WORTH_ANNOUNCING_SECONDS = 3
Cell = tuple[tuple[Any, ...], int]


def sweep(
    source: Source,
    vary: Vary,
    *,
    margin: float | str | None = None,
    work: str | Path | None = None,
    **settings: Unpack[Settings],
) -> Answer:
    """Fairness and length over a grid of settings, on shared deals. Table: `sweep`.

    `vary` is one or more `NAME=VALUES`. Finished work is kept in the folder `work` and not played again.
    """
    scenario, axes = read_axes(open_source(source, **settings), vary)
    if not vary:
        raise InputError("say what to vary, as in --vary players=2..6.")
    tolerance = read_margin(margin)
    cells = _cells(scenario, axes)
    sample = _sample(scenario, axes, cells)
    default = max(
        affordable(sample * math.ceil(len(cells) / len(sample))), min(affordable(sample[:1]), FEWEST_USEFUL_GAMES)
    )
    rows: list[Row] = []
    shown: dict[int, Job] = {}
    with Lab(settings, work) as lab:
        _announce_time(lab, scenario, axes, sample, len(cells), default)
        for start in range(0, len(cells), BATCH):
            planned = [_plan(scenario, axes, cell, default) for cell in cells[start : start + BATCH]]
            lab.run([job for _, jobs in planned for job in jobs])
            for row, jobs in planned:
                rows.append(row | _results(jobs, axes, tolerance, len(cells)) if jobs else row)
                shown |= {job.match.players: job for job in jobs[:1]}
    columns = next(row for row in rows if not row["problem"])
    rows = [{name: row.get(name) for name in columns} for row in rows]
    answer = new_answer(
        "sweep", scenario, list(shown.values()), {"sweep": rows}, vary_options(axes) + margin_option(tolerance)
    )
    answer.details |= {"axes": [axis.name for axis in axes], "margin": tolerance}
    if "bots" in answer.details["axes"]:
        answer.details["bots"] = listing(dict.fromkeys(row["bots"] for row in rows))
    answer.findings = _sentences(scenario, rows, axes)
    return answer


def _cells(scenario: Scenario, axes: Sequence[Axis]) -> list[Cell]:
    for axis in axes:
        if axis.rule and axis.rule.form == "by-seat" and not axis.rule.default and axis.is_range:
            raise InputError(
                f"{axis.name} needs a number for each seat: --vary {axis.name}=0,0/0,2/0,4. Or let `tune` search."
            )
    lists = [axis for axis in axes if axis.name == "bots" or (axis.rule and axis.rule.form == "by-seat")]
    lengths = sorted({len(value) for axis in lists for value in axis.values if len(value) > 1})
    counts = scenario.fixed_players or (scenario.changed(players=lengths) if lengths else scenario).player_counts
    size = math.prod(len(axis.values) for axis in axes) * len(counts)
    if size > MAX_SWEEP_CELLS:
        raise too_many_cells(size)
    return [(values, players) for players in counts for values in product(*(axis.values for axis in axes))]


def _sample(scenario: Scenario, axes: Sequence[Axis], cells: Sequence[Cell]) -> list[Match]:
    """Playable cells from across the grid, to size the work by."""
    sample = []
    for stride in (math.ceil(len(cells) / BATCH), 1):
        for values, players in cells[::stride]:
            with suppress(InputError):
                sample.append(applied(scenario, axes, values).match(players))
            if len(sample) == BATCH:
                break
        if sample:
            return sample
    return [applied(scenario, axes, cells[0][0]).match(cells[0][1])]  # raises with the first cell's reason


def _announce_time(
    lab: Lab, scenario: Scenario, axes: Sequence[Axis], sample: list[Match], cells: int, default: int
) -> None:
    games = scenario.games or default
    if scenario.precision:
        games = math.ceil((1.1 / (scenario.precision / 100)) ** 2)
    per_cell = 2 if any(axis.cards for axis in axes) else 1
    nominal = games * per_cell * cells * sum(match.microseconds for match in sample) / len(sample) / 1e6
    if nominal < WORTH_ANNOUNCING_SECONDS:
        return
    probed = sample[:: math.ceil(len(sample) / 8)]
    lab.run([Job((match,), (WINS,), 1) for match in probed], remember=False)  # loads the engine, off the clock
    jobs = [Job((match,), (WINS, LENGTH), max(min(chunk_size([match], ()), games) // 8, 1)) for match in probed]
    began = time.perf_counter()
    lab.run(jobs, remember=False)
    seconds = (time.perf_counter() - began) * nominal / sum(job.games * job.match.microseconds / 1e6 for job in jobs)
    unit, size = next(
        pair for pair in (("hour", 3600), ("minute", 60), ("second", 1)) if seconds > 2 * pair[1] or pair[1] == 1
    )
    listener.get().note(
        f"{counted(cells, 'cell')} of {games:,} games should take about {counted(math.ceil(seconds / size), unit)}."
    )


def _plan(scenario: Scenario, axes: Sequence[Axis], cell: Cell, default: int) -> tuple[Row, list[Job]]:
    values, players = cell
    row: Row = {axis.name: axis.show(value) for axis, value in zip(axes, values, strict=True)} | {"players": players}
    try:
        match = applied(scenario, axes, values).match(players)
        jobs = [new_job(scenario, [match], [WINS, LENGTH], default, seat_half_width)]
        if any(axis.cards for axis in axes):
            jobs.append(new_job(scenario, [valuing_match(match)], [WINS, VALUES], default, seat_half_width))
    except InputError as error:
        return row | {"verdict": "impossible", "problem": str(error)}, []
    return row, jobs


def _results(jobs: Sequence[Job], axes: Sequence[Axis], margin: float, cells: int) -> Row:
    tally = jobs[0].tally
    fair = fairness(tally, margin, cells)
    row = {
        "games": jobs[0].done,
        "verdict": fair.verdict,
        **fair.gap.named("gap"),
        **fair.shares[0].named("first_seat"),
    }
    row |= length_cells(tally)
    for index, axis in enumerate(axis for axis in axes if axis.cards):
        deck = jobs[1].match.deck
        if len(axis.cards) == 1:
            value = value_effects(jobs[1].tally).estimate(deck.ids.index(axis.cards[0]))
        else:
            value = value_effects(jobs[1].tally, "family").estimate(
                families(deck).index(deck.card(axis.cards[0]).family)
            )
        row |= value.named(f"card_value_{index + 1}" if index else "card_value")
    return row | {"problem": ""}


def cell_name(row: Row, names: Sequence[str]) -> str:
    return ", ".join(f"{name}={row[name]}" for name in names) or "these rules"


def _sentences(scenario: Scenario, rows: Sequence[Row], axes: Sequence[Axis]) -> list[str]:
    names = [axis.name for axis in axes]
    played = [row for row in rows if not row["problem"]]
    sentences = [f"{players} players: {_summary(scenario, group, names)}" for players, group in grouped(played).items()]
    undecided = sum(row["verdict"] == "undecided" for row in played)
    if undecided and min(row["games"] for row in played) < USUAL_GAMES:
        sentences.append(
            f"The verdict is undecided in {counted(undecided, 'cell')}; more games (-n) would settle most."
        )
    if impossible := [row for row in rows if row["problem"]]:
        first = impossible[0]
        sentences.append(
            f"{counted(len(impossible), 'cell')} could not be played, "
            f"such as {cell_name(first, names)}: {first['problem']}"
        )
    return sentences


def _summary(scenario: Scenario, group: Sequence[Row], names: Sequence[str]) -> str:
    parts = []
    if valued := [row for row in group if not math.isnan(row.get("card_value", math.nan))]:
        even = min(valued, key=lambda row: abs(row["card_value"]))
        parts.append(
            f"the card is nearest the average ({value_text(scenario.game, even['card_value'])}) "
            f"at {cell_name(even, names)}"
        )
    if decided := [row for row in group if not math.isnan(row["gap"])]:
        best, worst = (pick(decided, key=lambda row: row["gap"]) for pick in (min, max))
        if best["gap_high"] < worst["gap_low"]:
            parts.append(
                f"seats are most even at {cell_name(best, names)} (gap {points(best['gap'])}, {best['verdict']}) "
                f"and least at {cell_name(worst, names)} ({points(worst['gap'])})"
            )
        else:
            parts.append(f"the seat gap does not clearly change ({100 * best['gap']:.1f} to {points(worst['gap'])})")
    parts.append(f"a typical game lasts {span((row['median'] for row in group), turns_text)} turns")
    stalling = max(group, key=lambda row: row["unfinished"])
    if stalling["unfinished"]:
        parts.append(
            f"unfinished games peak at {rare_percent(stalling['unfinished'])}, at {cell_name(stalling, names)}"
        )
    return "; ".join(parts) + "."
