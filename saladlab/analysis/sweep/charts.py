"""A sweep in charts: curves along one axis, and heat maps for more."""

import math
from collections.abc import Iterator, Sequence
from dataclasses import dataclass

import numpy as np

from saladlab.analysis.entries import by_players, grouped
from saladlab.analysis.metrics import (
    GAP,
    MEAN_LENGTH,
    Metric,
    metrics_of,
    prominent_metrics,
)
from saladlab.analysis.sweep.results import CARD_VALUE, AnyCell, Sweep, cell_name, figure_of
from saladlab.analysis.wording import plots
from saladlab.analysis.wording.settings import rule_in_words, value_in_words
from saladlab.engine.game import Game
from saladlab.errors import pick
from saladlab.stats.intervals import Estimate, critical_z
from saladlab.words import listing

LENGTH_COLUMN = "mean"  # the name of mean length in the table, and of its chart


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
        return Quantity(metric.name, f"the rate of {metric.words}", metric.label, "%", plots.PERCENT)
    return Quantity(metric.name, metric.label.lower(), metric.label, metric.unit, 1)


def _quantities(game: Game, metrics: Sequence[Metric]) -> list[Quantity]:
    """The seat gap, these metrics, and the varied card's value."""
    scale, unit = plots.value_axis(game)
    return [*map(_quantity, [GAP, *metrics]), Quantity(CARD_VALUE, "the card's value", "Card's value", unit, scale)]


def _range_finding(found: Sweep, cells: Sequence[AnyCell], quantity: Quantity) -> str:
    def figure(cell: AnyCell) -> Estimate:
        return figure_of(cell, quantity.name)

    def end(cell: AnyCell) -> str:
        place = cell_name(cell) if found.axes else f"{cell.players} players"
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
        return float(np.ptp(np.nan_to_num([figure_of(cell, quantity.name).value for cell in cells])))

    groups = by_players(found.cells) if found.axes else {found.cells[0].players: found.cells}
    settings = list(dict.fromkeys(map(setting, found.cells)))
    places = {value: value if isinstance(value, int) else index for index, value in enumerate(settings)}
    series = []
    for players, own in groups.items():
        cells = sorted(own, key=lambda cell: places[setting(cell)])
        values = [figure_of(cell, quantity.name) for cell in cells]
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
        values=[[quantity.scale * figure_of(cell, quantity.name).value for cell in line] for line in lines.values()],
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


def sweep_plots(found: Sweep) -> Iterator[plots.Plot]:
    """Of each prominent metric that is anything but zero or unknown."""
    for quantity in _quantities(found.game, prominent_metrics(found.game)):
        if not any(abs(figure_of(cell, quantity.name).value) > 0 for cell in found.cells):
            continue
        if len(found.axes) > 1:
            yield from (_heat_map(found, quantity, players) for players in by_players(found.played))
        else:
            yield _curves(found, quantity)
