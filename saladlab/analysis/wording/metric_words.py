"""A metric's values as they are said aloud."""

import math
from collections.abc import Sequence

from saladlab.analysis.metrics import GAP, LEAST_FRACTION, MetricInfo
from saladlab.analysis.wording.plots import PERCENT
from saladlab.words import percent, span

MOST_DIGITS = 3
TWICE = 1.9  # games this much longer are told as a multiple


def scale_of(metric: MetricInfo) -> int:
    return PERCENT if metric.is_share else 1


def unit_of(metric: MetricInfo) -> str:
    """To follow a figure."""
    if metric.name == GAP.name:
        return "wins in 100"
    return "in 100" if metric.is_share else metric.unit


def words_of(metric: MetricInfo) -> str:
    return "the worst seat's distance from its share" if metric.name == GAP.name else metric.words


def topic_of(metric: MetricInfo) -> str:
    """To follow 'changes' or 'the goal for'."""
    return "the balance of the seats" if metric.name == GAP.name else metric.words


def axis_label(metric: MetricInfo) -> str:
    label = "Worst seat's distance from its share" if metric.name == GAP.name else metric.label
    return f"{label} ({unit})" if (unit := unit_of(metric)) else label


def digits_for(metric: MetricInfo, values: Sequence[float]) -> int:
    """As few decimals as show a change that matters."""
    largest = max((abs(value) for value in values if math.isfinite(value)), default=0)
    if metric.is_share or not largest:
        return 0
    return min(max(1 - math.floor(math.log10(largest / 2)), 0) if largest < 10 else 0, MOST_DIGITS)


def figures(metric: MetricInfo, *values: float) -> list[str]:
    """With one more decimal if they would otherwise all read the same."""
    digits = digits_for(metric, values)
    texts = [[f"{scale_of(metric) * value:z.{each}f}" for value in values] for each in (digits, digits + 1)]
    return texts[len(set(texts[0])) == 1 < len(set(texts[1]))]


def amount(metric: MetricInfo, value: float) -> str:
    """'28 turns' or '12 in 100'."""
    return f"{figures(metric, value)[0]} {unit_of(metric)}".strip()


def moves(metric: MetricInfo, before: float, after: float) -> str:
    """'lowers idle turns from 18 to 12 in 100'."""
    if math.isnan(before + after):
        return f"leaves {words_of(metric)} unknown"
    old, new = figures(metric, before, after)
    if old == new:
        return f"leaves {words_of(metric)} at {amount(metric, after)}"
    verb = "raises" if after > before else "lowers"
    return f"{verb} {words_of(metric)} from {old} to {new} {unit_of(metric)}".strip()


def length_change(ratios: Sequence[float]) -> str:
    """'20% to 25% shorter', to follow 'games are'."""
    if all(abs(ratio - 1) < LEAST_FRACTION for ratio in ratios):
        return "as long as now"
    if max(ratios) >= TWICE or min(ratios) < 1 < max(ratios):
        digits = 1 if max(ratios) >= TWICE else 2
        return f"{span(ratios, lambda ratio: f'{round(ratio, digits):g}')} times as long"
    change = span([abs(ratio - 1) for ratio in ratios], lambda share: percent(share, 0))
    return f"{change} {'longer' if max(ratios) > 1 else 'shorter'}"
