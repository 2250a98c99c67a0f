"""A sweep in charts: curves along one axis, and heat maps for more."""

from collections.abc import Iterator, Sequence

from saladlab.analysis.entries import by_players, grouped
from saladlab.analysis.metrics import (
    GAP,
    MEAN_LENGTH,
    MetricInfo,
)
from saladlab.analysis.sweep.ranges import MetricSpread, spread_of, widest_spread
from saladlab.analysis.sweep.results import CARD_VALUE, AnyCell, Sweep, cell_name, figure_of
from saladlab.analysis.wording import plots
from saladlab.analysis.wording.metric_words import axis_label, scale_of, words_of
from saladlab.analysis.wording.settings import rule_in_words, value_in_words
from saladlab.analysis.wording.speech import capital, quoted, table_sizes
from saladlab.errors import pick
from saladlab.words import fold, listing

LENGTH_COLUMN = "mean"  # the name of mean length in the table, and of its chart


def _chart_name(metric: MetricInfo) -> str:
    return f"sweep-{LENGTH_COLUMN if metric.name == MEAN_LENGTH.name else fold(metric.name)}"


def _finding(found: Sweep, metric: MetricInfo, spread: MetricSpread | None) -> str:
    def name(cell: AnyCell) -> str:
        return quoted(cell_name(cell)) if found.axes else table_sizes([cell.players])

    if not spread:
        return f"Nothing is known of {words_of(metric)} here"
    if not spread.is_clear:
        axes = listing(map(rule_in_words, found.axes), "or") or "the number of players"
        return f"Varying {axes} makes no clear difference to {words_of(metric)}"
    clause = spread.clause(name)
    return f"With {table_sizes([spread.most.players])}, {clause}" if found.axes else capital(clause)


def _settings_label(axes: Sequence[str]) -> str:
    return capital(", ".join(map(rule_in_words, axes)))


def _curves(found: Sweep, metric: MetricInfo) -> plots.Plot:
    """Along the one axis, with a curve for each player count; without an axis, along the player counts."""

    def setting(cell: AnyCell) -> int | str:
        return cell.settings[found.axes[0]] if found.axes else cell.players

    groups = {cells[0].players: cells for cells in found.groups}
    settings = list(dict.fromkeys(map(setting, found.cells)))
    places = {value: value if isinstance(value, int) else index for index, value in enumerate(settings)}
    series = []
    for players, own in groups.items():
        cells = sorted(own, key=lambda cell: places[setting(cell)])
        values = [figure_of(cell, metric.name) for cell in cells]
        label = f"{players} players" if found.axes else ""
        series.append(
            plots.Series(values, label, plots.players_look(players), [places[setting(cell)] for cell in cells])
        )
    is_gap, is_signed = metric.name == GAP.name, metric.name == CARD_VALUE
    return plots.Curves(
        name=_chart_name(metric),
        finding=_finding(found, metric, widest_spread(found, metric)),
        key=f"Bands are 95% ranges. {plots.FAIR_BAND_KEY}" if is_gap else "Bands are 95% ranges.",
        entries=found.cells,
        series=series,
        x_label=_settings_label(found.axes or ["players"]),
        y_label=axis_label(metric),
        scale=scale_of(metric),
        names=[value_in_words(found.axes[0], value) for value in settings if isinstance(value, str)],
        y_limits=None if is_signed else (0, None),
        level=0 if is_signed else None,
        fair_below=found.margin if is_gap else None,
    )


def _heat_map(found: Sweep, metric: MetricInfo, players: int) -> plots.Plot:
    """The first axis runs across; every combination of the others has a line."""
    first, *others = found.axes
    cells = by_players(found.cells)[players]
    lines = grouped(cells, lambda cell: tuple(cell.settings[name] for name in others))
    return plots.HeatMap(
        name=f"{_chart_name(metric)}-{players}-players",
        finding=_finding(found, metric, spread_of(found, cells, metric)),
        key="A dash is a cell without a result. The table has each cell's 95% range.",
        entries=cells,
        height=max(3.4, 1.6 + 0.24 * min(len(lines), plots.MOST_ROOMY_LINES)),
        values=[[scale_of(metric) * figure_of(cell, metric.name).value for cell in line] for line in lines.values()],
        columns=list(dict.fromkeys(value_in_words(first, cell.settings[first]) for cell in cells)),
        lines=[", ".join(map(value_in_words, others, settings)) for settings in lines],
        x_label=_settings_label([first]),
        y_label=_settings_label(others),
        unit=axis_label(metric),
    )


def chart_of(found: Sweep, metric: MetricInfo, players: int) -> plots.Plot:
    """Curves for every player count if one setting is varied, and otherwise a heat map of this count."""
    return _heat_map(found, metric, players) if len(found.axes) > 1 else _curves(found, metric)


def sweep_plot(found: Sweep, metric: str = "gap", players: int | None = None) -> plots.Plot:
    by_name = {each.name: each for each in found.metrics}
    chosen = by_name[pick("metric", MEAN_LENGTH.name if metric == LENGTH_COLUMN else metric, by_name)]
    return chart_of(found, chosen, players or found.cells[0].players)


def sweep_plots(found: Sweep) -> Iterator[plots.Plot]:
    """Of each metric that is asked for, or is prominent and anything but zero or unknown."""
    usual = [each for each in found.metrics if each.prominent or each.name in (GAP.name, CARD_VALUE)]
    usual = [each for each in usual if any(abs(figure_of(cell, each.name).value) > 0 for cell in found.cells)]
    counts = list(by_players(found.played)) if len(found.axes) > 1 else [found.cells[0].players]
    return (chart_of(found, each, players) for each in dict.fromkeys([*found.asked, *usual]) for players in counts)
