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
from saladlab.analysis.metrics import (
    GAP,
    LEAST_SHARE,
    MEAN_LENGTH,
    METRICS,
    UNFINISHED,
    Metric,
    metrics_of,
    prominent_metrics,
)
from saladlab.analysis.options import margin_option, read_margin
from saladlab.analysis.search.axes import Axis, Vary, applied, read_axes, vary_options
from saladlab.analysis.sweep.grid import BATCH, Cell, announce_time, default_games, grid_cells, playable_sample
from saladlab.analysis.wording import plots, tables
from saladlab.analysis.wording.phrases import points, rare_percent, turns_text, value_text
from saladlab.analysis.wording.settings import rule_in_words, setting_in_words, value_in_words
from saladlab.analysis.wording.tables import Column, Table
from saladlab.engine.game import Game
from saladlab.errors import InputError, pick
from saladlab.runs.lab import Job, Lab
from saladlab.runs.sources import Source, open_source
from saladlab.scenario.model import Scenario
from saladlab.scenario.settings import Settings
from saladlab.stats.intervals import UNKNOWN, Estimate, critical_z
from saladlab.words import counted, listing, span

CARD_VALUE = "card_value"
LENGTH_COLUMN = "mean"  # the name of mean length in the table, and of its chart


@dataclass(frozen=True, kw_only=True)
class PlayedCell(Entry):
    """The figures of one combination of settings, at one player count."""

    settings: Mapping[str, int | str]  # by axis
    players: int
    games: int
    verdict: str
    gap: Estimate
    first_seat: Estimate
    turns: Turns
    card_values: Mapping[str, Estimate]  # of each varied card: card_value, card_value_2 and so on
    problem: str = ""
    metrics: Mapping[str, Estimate]  # by name: those that have no column above


@dataclass(frozen=True, kw_only=True)
class ImpossibleCell(Entry):
    """A combination of settings that cannot be played, and why."""

    settings: Mapping[str, int | str]
    players: int
    verdict: str = "impossible"
    problem: str


AnyCell = PlayedCell | ImpossibleCell


@dataclass(frozen=True)
class Sweep:
    game: Game
    axes: list[str]
    margin: float
    cells: list[AnyCell]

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
    """Fairness, length and the other metrics over a grid of settings, on shared deals. Table: `sweep`.

    `vary` is one or more `NAME=VALUES`. Finished work is kept in the folder `work` and not played again.
    """
    scenario, axes = read_axes(open_source(source, **settings), vary)
    if not vary:
        raise InputError("say what to vary, as in --vary players=2..6.")
    tolerance = read_margin(margin)
    grid = grid_cells(scenario, axes)
    sample = playable_sample(scenario, axes, grid)
    default = default_games(sample, len(grid))
    cells: list[AnyCell] = []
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
        jobs = [new_job(scenario, [match], [WINS, LENGTH, METRICS], default, seat_half_width)]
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
        card_values[CARD_VALUE if number == 1 else f"{CARD_VALUE}_{number}"] = _card_value(axis, jobs[1])
    settings = _settings(axes, cell)
    taken = {*settings, MEAN_LENGTH.name, UNFINISHED.name}  # `turns` brings the last two
    metrics = [metric for metric in metrics_of(ordinary.match.game) if metric.name not in taken]
    return PlayedCell(
        settings=settings,
        players=cell.players,
        games=ordinary.done,
        verdict=fair.verdict,
        gap=fair.gap,
        first_seat=fair.shares[0],
        turns=turns_of(ordinary.tally),
        card_values=card_values,
        metrics={metric.name: metric.estimate(ordinary.tally) for metric in metrics},
    )


def _card_value(axis: Axis, experiment: Job) -> Estimate:
    return group_effects([experiment], [axis.cards])[0].estimate(0)


def _figure(cell: AnyCell, metric: str) -> Estimate:
    """A metric or a card's value, by its name."""
    if isinstance(cell, ImpossibleCell):
        return UNKNOWN
    own = {GAP.name: cell.gap, MEAN_LENGTH.name: cell.turns.mean, UNFINISHED.name: cell.turns.unfinished}
    return {**own, **cell.metrics, **cell.card_values}.get(metric, UNKNOWN)


def _cell_name(cell: AnyCell) -> str:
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
    if valued := [cell for cell in cells if not math.isnan(_figure(cell, CARD_VALUE).value)]:
        even = min(valued, key=lambda cell: abs(_figure(cell, CARD_VALUE).value))
        value = value_text(game, _figure(even, CARD_VALUE).value)
        parts.append(f"the card is nearest the average ({value}) at {_cell_name(even)}")
    if decided := [cell for cell in cells if not math.isnan(cell.gap.value)]:
        parts.append(_gap_phrase(decided))
    parts.append(f"a typical game lasts {span((cell.turns.median.value for cell in cells), turns_text)} turns")
    for metric in prominent_metrics(game):
        highest = max(cells, key=lambda cell: _figure(cell, metric.name).value)
        peak = _figure(highest, metric.name).value
        if metric.is_share and peak > (0 if metric is UNFINISHED else LEAST_SHARE):
            parts.append(f"{metric.words} peak at {rare_percent(peak)}, at {_cell_name(highest)}")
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
        *(tables.metric_column(metric) for metric in prominent_metrics(found.game) if metric is not MEAN_LENGTH),
        Column(CARD_VALUE, tables.value_style(found.game), with_range=True),
    ]
    return [Table("sweep", found.cells, "Every cell", columns)]


@dataclass(frozen=True)
class Quantity:
    """What a chart shows of each cell: a metric, or the value of a card."""

    name: str
    phrase: str
    label: str
    unit: str
    scale: int

    @property
    def axis_label(self) -> str:
        return f"{self.label} ({self.unit})"

    @property
    def chart(self) -> str:
        return f"sweep-{LENGTH_COLUMN if self.name == MEAN_LENGTH.name else self.name.replace('_', '-')}"

    def text(self, value: float) -> str:
        return f"{self.scale * value:.1f}{'' if self.unit == '%' else ' '}{self.unit}"


def _quantity(metric: Metric) -> Quantity:
    if metric is GAP:
        return Quantity(metric.name, metric.words, metric.label, "percentage points", plots.PERCENT)
    if metric.is_share:
        return Quantity(metric.name, f"the share of {metric.words}", metric.label, "%", plots.PERCENT)
    return Quantity(metric.name, metric.label.lower(), metric.label, metric.unit, 1)


def _quantities(game: Game, metrics: Sequence[Metric]) -> list[Quantity]:
    """The seat gap, these metrics, and the varied card's value."""
    scale, unit = plots.value_axis(game)
    return [*map(_quantity, [GAP, *metrics]), Quantity(CARD_VALUE, "the card's value", "Card's value", unit, scale)]


def _range_finding(found: Sweep, cells: Sequence[AnyCell], quantity: Quantity) -> str:
    def figure(cell: AnyCell) -> Estimate:
        return _figure(cell, quantity.name)

    def end(cell: AnyCell) -> str:
        place = _cell_name(cell) if found.axes else f"{cell.players} players"
        return f"{quantity.text(figure(cell).value)} with {place}"

    known = [cell for cell in cells if math.isfinite(figure(cell).value)]
    if not known:
        return f"Nothing is known of {quantity.phrase} here"
    least = min(known, key=lambda cell: figure(cell).value)
    most = max(known, key=lambda cell: figure(cell).value)
    # Among many cells two would stand apart by luck. Only the gap's ranges allow for that already.
    stretch = 1 if quantity.name == GAP.name else critical_z(len(found.cells)) / critical_z()
    if figure(most).stretched(stretch).low > figure(least).stretched(stretch).high:
        return f"{quantity.phrase.capitalize()} runs from {end(least)} to {end(most)}"
    axes = listing(map(rule_in_words, found.axes), "or") or "players"
    return f"{quantity.phrase.capitalize()} does not clearly change with {axes}"


def _axis_label(axes: Sequence[str]) -> str:
    words = ", ".join(map(rule_in_words, axes))
    return words[:1].upper() + words[1:]


def _curves(found: Sweep, quantity: Quantity) -> plots.Plot:
    """Along the one axis, with a curve for each player count; without an axis, along the player counts."""

    def setting(cell: AnyCell) -> int | str:
        return cell.settings[found.axes[0]] if found.axes else cell.players

    def spread(cells: Sequence[AnyCell]) -> float:
        return float(np.ptp(np.nan_to_num([_figure(cell, quantity.name).value for cell in cells])))

    groups = by_players(found.cells) if found.axes else {found.cells[0].players: found.cells}
    settings = list(dict.fromkeys(map(setting, found.cells)))
    places = {value: value if isinstance(value, int) else index for index, value in enumerate(settings)}
    series = []
    for players, own in groups.items():
        cells = sorted(own, key=lambda cell: places[setting(cell)])
        values = [_figure(cell, quantity.name) for cell in cells]
        label = f"{players} players" if found.axes else ""
        series.append(
            plots.Series(values, label, plots.players_look(players), [places[setting(cell)] for cell in cells])
        )
    widest = max(groups.values(), key=spread)
    finding = _range_finding(found, widest, quantity)
    is_gap, is_signed = quantity.name == GAP.name, quantity.name == CARD_VALUE
    return plots.Curves(
        name=quantity.chart,
        finding=f"{finding} ({widest[0].players} players)" if found.axes else finding,
        key=f"Bands are 95% intervals. {plots.FAIR_BAND_KEY}" if is_gap else "Bands are 95% intervals.",
        entries=found.cells,
        series=series,
        x_label=_axis_label(found.axes or ["players"]),
        y_label=quantity.axis_label,
        scale=quantity.scale,
        names=[value_in_words(found.axes[0], value) for value in settings if isinstance(value, str)],
        y_limits=None if is_signed else (0, None),
        level=0 if is_signed else None,
        fair_below=found.margin if is_gap else None,
    )


def _heat_map(found: Sweep, quantity: Quantity, players: int) -> plots.Plot:
    """The first axis runs across; every combination of the others has a line."""
    first, *others = found.axes
    cells = by_players(found.cells)[players]
    lines = grouped(cells, lambda cell: tuple(cell.settings[name] for name in others))
    return plots.HeatMap(
        name=f"{quantity.chart}-{players}-players",
        finding=f"{_range_finding(found, cells, quantity)} ({players} players)",
        key="A dash is a cell without a result. The table has each cell's 95% interval.",
        entries=cells,
        height=max(3.4, 1.6 + 0.24 * min(len(lines), plots.MOST_ROOMY_LINES)),
        values=[[quantity.scale * _figure(cell, quantity.name).value for cell in line] for line in lines.values()],
        columns=list(dict.fromkeys(value_in_words(first, cell.settings[first]) for cell in cells)),
        lines=[", ".join(map(value_in_words, others, settings)) for settings in lines],
        x_label=_axis_label([first]),
        y_label=_axis_label(others),
        unit=quantity.axis_label,
    )


def sweep_plot(found: Sweep, metric: str = "gap", players: int | None = None) -> plots.Plot:
    quantities = {each.name: each for each in _quantities(found.game, metrics_of(found.game))}
    chosen = quantities[pick("metric", MEAN_LENGTH.name if metric == LENGTH_COLUMN else metric, list(quantities))]
    if len(found.axes) > 1:
        return _heat_map(found, chosen, players or found.cells[0].players)
    return _curves(found, chosen)


def _charts(found: Sweep) -> Iterator[plots.Plot]:
    """Of each prominent metric that is anything but zero or unknown."""
    for quantity in _quantities(found.game, prominent_metrics(found.game)):
        if not any(abs(_figure(cell, quantity.name).value) > 0 for cell in found.cells):
            continue
        if len(found.axes) > 1:
            yield from (_heat_map(found, quantity, players) for players in by_players(found.played))
        else:
            yield _curves(found, quantity)


QUESTION = Question("sweep", "How does it change across values?", _words, _tables, _charts)
