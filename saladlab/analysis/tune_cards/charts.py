"""Each pattern's value before and after the edits, as a chart."""

import numpy as np

from saladlab.analysis.cards.charts import EXTREMES, letters_key, lines_height
from saladlab.analysis.cards.words import ordinary_card
from saladlab.analysis.entries import grouped
from saladlab.analysis.tune_cards.results import CardTuning, PatternChange, distance
from saladlab.analysis.tune_cards.words import chart_title
from saladlab.analysis.wording import plots
from saladlab.stats.intervals import Estimate

DOT_OFFSET = 0.17  # of a line, so that before and after do not hide each other


def _across_counts(values: list[Estimate]) -> Estimate:
    """The mean between the lowest and the highest, or one count's own interval."""
    if len(values) == 1:
        return values[0]
    known = [value.value for value in values if np.isfinite(value.value)] or [np.nan]
    return Estimate(float(np.mean(known)), min(known), max(known))


def _lines(tuning: CardTuning) -> tuple[list[list[PatternChange]], str]:
    """Strongest first, and a sentence on any that are left out."""
    lines = list(grouped(tuning.patterns, lambda change: change.pattern).values())
    lines.sort(key=lambda line: (not line[0].edited, -max(distance(change.after) for change in line)))
    shown = lines[: max(2 * EXTREMES, len(tuning.edits))]
    shown.sort(key=lambda line: -float(np.nan_to_num([change.before.value for change in line]).mean()))
    if len(shown) == len(lines):
        return shown, ""
    return shown, f"The {len(shown)} of {len(lines)} patterns that were edited or are furthest from the average. "


def card_edits_plot(tuning: CardTuning) -> plots.Plot:
    lines, left_out = _lines(tuning)
    before = [_across_counts([change.before for change in line]) for line in lines]
    after = [_across_counts([change.after for change in line]) for line in lines]
    above = [place - DOT_OFFSET for place in range(len(lines))]
    below = [place + DOT_OFFSET for place in range(len(lines))]
    marks = "Whiskers are 95% intervals."
    if len(tuning.counts) > 1:
        marks = "Each line runs from the pattern's lowest player count to its highest, and the mark is their mean."
    scale, unit = plots.value_axis(tuning.tuned.game)
    return plots.Dots(
        name="before-after",
        finding=chart_title(tuning),
        key=f"{left_out}Value at the opening, in fresh games. {marks}{letters_key(tuning.after)}",
        entries=[change for line in lines for change in line],
        height=lines_height(len(lines)),
        labels=[line[0].pattern for line in lines],
        series=[
            plots.Series(before, "Before", plots.Look(plots.ORANGE, "s", 4), above),
            plots.Series(after, "After", plots.Look(plots.BLUE, "o", 4), below),
        ],
        axis_label=f"Against the average {ordinary_card(tuning.after)} ({unit})",
        scale=scale,
    )


def edit_plots(tuning: CardTuning) -> list[plots.Plot]:
    return [card_edits_plot(tuning)]
