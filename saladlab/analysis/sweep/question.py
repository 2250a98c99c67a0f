"""How does it change across values?"""

import math
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass
from pathlib import Path
from typing import Any, Unpack

import numpy as np

from saladlab.analysis.answer import Answer, Question, Words
from saladlab.analysis.budget import USUAL_GAMES, new_job
from saladlab.analysis.cards.measure import VALUES, group_effects, valuing_match
from saladlab.analysis.entries import Entry, by_players, grouped
from saladlab.analysis.measures.lengths import LENGTH, Turns, turns_of
from saladlab.analysis.measures.wins import WINS, fairness, seat_half_width
from saladlab.analysis.options import margin_option, read_margin
from saladlab.analysis.search.axes import Axis, Vary, applied, read_axes, vary_options
from saladlab.analysis.sweep.grid import BATCH, Cell, announce_time, default_games, grid_cells, playable_sample
from saladlab.analysis.wording import plots, tables
from saladlab.analysis.wording.phrases import points, rare_percent, turns_text, value_text
from saladlab.analysis.wording.settings import rule_in_words, setting_in_words, value_in_words
from saladlab.analysis.wording.tables import Column, Table
from saladlab.engine.game import Game
from saladlab.errors import InputError
from saladlab.runs.lab import Job, Lab
from saladlab.runs.sources import Source, open_source
from saladlab.scenario.model import Scenario
from saladlab.scenario.settings import Settings
from saladlab.stats.intervals import UNKNOWN, Estimate, critical_z
from saladlab.words import counted, listing, span


@dataclass(frozen=True, kw_only=True)
class PlayedCell(Entry):
    settings: Mapping[str, int | str]  # by axis
    players: int
    games: int
    verdict: str
    gap: Estimate
    first_seat: Estimate
    turns: Turns
    card_values: Mapping[str, Estimate]  # of each varied card: card_value, card_value_2 and so on
    problem: str = ""


@dataclass(frozen=True, kw_only=True)
class ImpossibleCell(Entry):
    settings: Mapping[str, int | str]
    players: int
    verdict: str = "impossible"
    problem: str


@dataclass(frozen=True)
class Sweep:
    game: Game
    axes: list[str]
    margin: float
    cells: list[PlayedCell | ImpossibleCell]

    @property
    def played(self) -> list[PlayedCell]:
        return [cell for cell in self.cells if isinstance(cell, PlayedCell)]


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
    grid = grid_cells(scenario, axes)
    sample = playable_sample(scenario, axes, grid)
    default = default_games(sample, len(grid))
    cells: list[PlayedCell | ImpossibleCell] = []
    last_jobs: dict[int, Job] = {}
    with Lab(settings, work) as lab:
        announce_time(lab, scenario, axes, sample, len(grid), default)
        for start in range(0, len(grid), BATCH):
            batch = grid[start : start + BATCH]
            plans = [_plan(scenario, axes, cell, default) for cell in batch]
            lab.run([job for plan in plans if isinstance(plan, list) for job in plan])
            for cell, plan in zip(batch, plans, strict=True):
                if isinstance(plan, ImpossibleCell):
                    cells.append(plan)
                else:
                    cells.append(_played(axes, cell, plan, tolerance, len(grid)))
                    last_jobs[cell.players] = plan[0]
    found = Sweep(scenario.game, [axis.name for axis in axes], tolerance, cells)
    details: dict[str, Any] = {"axes": found.axes, "margin": tolerance}
    if "bots" in found.axes:
        details["bots"] = listing(dict.fromkeys(cell.settings["bots"] for cell in cells))
    options = vary_options(axes) + margin_option(tolerance)
    return QUESTION.answer(found, scenario, list(last_jobs.values()), options=options, details=details)


def _settings(axes: Sequence[Axis], cell: Cell) -> dict[str, int | str]:
    return {axis.name: axis.show(value) for axis, value in zip(axes, cell.values, strict=True)}


def _plan(scenario: Scenario, axes: Sequence[Axis], cell: Cell, default: int) -> list[Job] | ImpossibleCell:
    """The cell's ordinary games and then, if a card is varied, the experiment that values it."""
    try:
        match = applied(scenario, axes, cell.values).match(cell.players)
        jobs = [new_job(scenario, [match], [WINS, LENGTH], default, seat_half_width)]
        if any(axis.cards for axis in axes):
            jobs.append(new_job(scenario, [valuing_match(match)], [WINS, VALUES], default, seat_half_width))
    except InputError as error:
        return ImpossibleCell(settings=_settings(axes, cell), players=cell.players, problem=str(error))
    return jobs


def _played(axes: Sequence[Axis], cell: Cell, jobs: Sequence[Job], margin: float, cells: int) -> PlayedCell:
    ordinary = jobs[0]
    fair = fairness(ordinary.tally, margin, cells)
    card_values = {}
    for number, axis in enumerate((axis for axis in axes if axis.cards), 1):
        card_values["card_value" if number == 1 else f"card_value_{number}"] = _card_value(axis, jobs[1])
    return PlayedCell(
        settings=_settings(axes, cell),
        players=cell.players,
        games=ordinary.done,
        verdict=fair.verdict,
        gap=fair.gap,
        first_seat=fair.shares[0],
        turns=turns_of(ordinary.tally),
        card_values=card_values,
    )


def _card_value(axis: Axis, experiment: Job) -> Estimate:
    return group_effects([experiment], [axis.cards])[0].estimate(0)


def _figure(cell: PlayedCell | ImpossibleCell, metric: str) -> Estimate:
    if isinstance(cell, ImpossibleCell):
        return UNKNOWN
    figures = {"gap": cell.gap, "mean": cell.turns.mean, "unfinished": cell.turns.unfinished, **cell.card_values}
    return figures.get(metric, UNKNOWN)


def _cell_name(cell: PlayedCell | ImpossibleCell) -> str:
    return ", ".join(setting_in_words(name, value) for name, value in cell.settings.items()) or "these rules"


def _words(found: Sweep) -> Words:
    played = found.played
    findings = [f"{players} players: {_summary(found.game, own)}" for players, own in by_players(played).items()]
    if len(findings) > 1 and (charts := list(_charts(found))):
        findings.insert(0, f"{charts[0].finding}.")
    undecided = sum(cell.verdict == "undecided" for cell in played)
    if undecided and min(cell.games for cell in played) < USUAL_GAMES:
        findings.append(f"The verdict is undecided in {counted(undecided, 'cell')}; more games (-n) would settle most.")
    if impossible := [cell for cell in found.cells if isinstance(cell, ImpossibleCell)]:
        example = f"{_cell_name(impossible[0])}: {impossible[0].problem}"
        findings.append(f"{counted(len(impossible), 'cell')} could not be played, such as {example}")
    return Words(findings)


def _summary(game: Game, cells: Sequence[PlayedCell]) -> str:
    parts = []
    if valued := [cell for cell in cells if not math.isnan(_figure(cell, "card_value").value)]:
        even = min(valued, key=lambda cell: abs(_figure(cell, "card_value").value))
        value = value_text(game, _figure(even, "card_value").value)
        parts.append(f"the card is nearest the average ({value}) at {_cell_name(even)}")
    if decided := [cell for cell in cells if not math.isnan(cell.gap.value)]:
        parts.append(_gap_phrase(decided))
    parts.append(f"a typical game lasts {span((cell.turns.median.value for cell in cells), turns_text)} turns")
    stalling = max(cells, key=lambda cell: cell.turns.unfinished.value)
    if unfinished := stalling.turns.unfinished.value:
        parts.append(f"unfinished games peak at {rare_percent(unfinished)}, at {_cell_name(stalling)}")
    return f"{'; '.join(parts)}."


def _gap_phrase(cells: Sequence[PlayedCell]) -> str:
    best = min(cells, key=lambda cell: cell.gap.value)
    worst = max(cells, key=lambda cell: cell.gap.value)
    if best.gap.high < worst.gap.low:
        return (
            f"seats are most even at {_cell_name(best)} (gap {points(best.gap.value)}, {best.verdict}) "
            f"and least at {_cell_name(worst)} ({points(worst.gap.value)})"
        )
    return f"the seat gap does not clearly change ({100 * best.gap.value:.1f} to {points(worst.gap.value)})"


def _tables(found: Sweep) -> list[Table]:
    columns = [
        *(Column(axis, heading=axis) for axis in found.axes),
        tables.PLAYERS,
        tables.VERDICT,
        tables.SEAT_GAP,
        Column("first_seat", tables.SHARE, "Seat 1 wins"),
        tables.MEDIAN,
        tables.NINE_IN_TEN,
        tables.UNFINISHED,
        Column("card_value", tables.value_style(found.game), with_range=True),
    ]
    return [Table("sweep", found.cells, "Every cell", columns)]


@dataclass(frozen=True)
class Metric:
    """A figure of each cell that can be charted."""

    column: str
    chart: str
    phrase: str
    axis_label: str
    suffix: str  # after a number
    scale: int


def _metrics(game: Game) -> dict[str, Metric]:
    value_scale, value_unit = plots.value_axis(game)
    metrics = [
        Metric("gap", "sweep-gap", "the seat gap", "Seat gap (percentage points)", " percentage points", plots.PERCENT),
        Metric("mean", "sweep-mean", "mean length", "Mean length (turns)", " turns", 1),
        Metric(
            "unfinished",
            "sweep-unfinished",
            "the share of unfinished games",
            "Unfinished games (%)",
            "%",
            plots.PERCENT,
        ),
        Metric(
            "card_value",
            "sweep-card-value",
            "the card's value",
            f"Card's value ({value_unit})",
            f" {value_unit}",
            value_scale,
        ),
    ]
    return {metric.column: metric for metric in metrics}


def _range_finding(found: Sweep, cells: Sequence[PlayedCell | ImpossibleCell], metric: Metric) -> str:
    def figure(cell: PlayedCell | ImpossibleCell) -> Estimate:
        return _figure(cell, metric.column)

    def end(cell: PlayedCell | ImpossibleCell) -> str:
        place = _cell_name(cell) if found.axes else f"{cell.players} players"
        return f"{metric.scale * figure(cell).value:.1f}{metric.suffix} with {place}"

    known = [cell for cell in cells if math.isfinite(figure(cell).value)]
    if not known:
        return f"Nothing is known of {metric.phrase} here"
    least = min(known, key=lambda cell: figure(cell).value)
    most = max(known, key=lambda cell: figure(cell).value)
    # Among many cells two would stand apart by luck. Only the gap's ranges allow for that already.
    stretch = 1 if metric.column == "gap" else critical_z(len(found.cells)) / critical_z()
    if figure(most).stretched(stretch).low > figure(least).stretched(stretch).high:
        return f"{metric.phrase.capitalize()} runs from {end(least)} to {end(most)}"
    axes = listing(map(rule_in_words, found.axes), "or") or "players"
    return f"{metric.phrase.capitalize()} does not clearly change with {axes}"


def _axis_label(axes: Sequence[str]) -> str:
    words = ", ".join(map(rule_in_words, axes))
    return words[:1].upper() + words[1:]


def _curves(found: Sweep, metric: Metric) -> plots.Plot:
    """Along the one axis, with a curve for each player count; without an axis, along the player counts."""

    def setting(cell: PlayedCell | ImpossibleCell) -> int | str:
        return cell.settings[found.axes[0]] if found.axes else cell.players

    def spread(cells: Sequence[PlayedCell | ImpossibleCell]) -> float:
        return float(np.ptp(np.nan_to_num([_figure(cell, metric.column).value for cell in cells])))

    groups = by_players(found.cells) if found.axes else {found.cells[0].players: found.cells}
    settings = list(dict.fromkeys(map(setting, found.cells)))
    places = {value: value if isinstance(value, int) else index for index, value in enumerate(settings)}
    series = []
    for players, own in groups.items():
        cells = sorted(own, key=lambda cell: places[setting(cell)])
        values = [_figure(cell, metric.column) for cell in cells]
        label = f"{players} players" if found.axes else ""
        series.append(
            plots.Series(values, label, plots.players_look(players), [places[setting(cell)] for cell in cells])
        )
    widest = max(groups.values(), key=spread)
    finding = _range_finding(found, widest, metric)
    is_gap, is_signed = metric.column == "gap", metric.column == "card_value"
    return plots.Curves(
        name=metric.chart,
        finding=f"{finding} ({widest[0].players} players)" if found.axes else finding,
        key=f"Bands are 95% intervals. {plots.FAIR_BAND_KEY}" if is_gap else "Bands are 95% intervals.",
        entries=found.cells,
        series=series,
        x_label=_axis_label(found.axes or ["players"]),
        y_label=metric.axis_label,
        scale=metric.scale,
        names=[value_in_words(found.axes[0], value) for value in settings if isinstance(value, str)],
        y_limits=None if is_signed else (0, None),
        level=0 if is_signed else None,
        fair_below=found.margin if is_gap else None,
    )


def _heat_map(found: Sweep, metric: Metric, players: int) -> plots.Plot:
    """The first axis runs across; every combination of the others has a line."""
    first, *others = found.axes
    cells = by_players(found.cells)[players]
    lines = grouped(cells, lambda cell: tuple(cell.settings[name] for name in others))
    return plots.HeatMap(
        name=f"{metric.chart}-{players}-players",
        finding=f"{_range_finding(found, cells, metric)} ({players} players)",
        key="A dash is a cell without a result. The table has each cell's 95% interval.",
        entries=cells,
        height=max(3.4, 1.6 + 0.24 * min(len(lines), plots.MOST_ROOMY_LINES)),
        values=[[metric.scale * _figure(cell, metric.column).value for cell in line] for line in lines.values()],
        columns=list(dict.fromkeys(value_in_words(first, cell.settings[first]) for cell in cells)),
        lines=[", ".join(map(value_in_words, others, settings)) for settings in lines],
        x_label=_axis_label([first]),
        y_label=_axis_label(others),
        unit=metric.axis_label,
    )


def sweep_plot(found: Sweep, metric: str = "gap", players: int | None = None) -> plots.Plot:
    chosen = _metrics(found.game)[metric]
    if len(found.axes) > 1:
        return _heat_map(found, chosen, players or found.cells[0].players)
    return _curves(found, chosen)


def _charts(found: Sweep) -> Iterator[plots.Plot]:
    """Of each metric that is anything but zero or unknown."""
    for metric in _metrics(found.game).values():
        if not any(abs(_figure(cell, metric.column).value) > 0 for cell in found.cells):
            continue
        if len(found.axes) > 1:
            yield from (_heat_map(found, metric, players) for players in by_players(found.played))
        else:
            yield _curves(found, metric)


QUESTION = Question("sweep", "How does it change across values?", _words, _tables, _charts)
