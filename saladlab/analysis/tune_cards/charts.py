"""Each pattern's value before and after the edits, as a chart."""

import numpy as np

from saladlab.analysis.cards.charts import EXTREMES, before_and_after_plot
from saladlab.analysis.entries import grouped
from saladlab.analysis.tune_cards.results import CardTuning, PatternChange, distance
from saladlab.analysis.tune_cards.words import outcome
from saladlab.analysis.wording import plots
from saladlab.stats.intervals import Estimate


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
    return shown, f"The {len(shown)} of {len(lines)} kinds of card that were edited or are furthest from the average. "


def card_edits_plot(tuning: CardTuning) -> plots.Plot:
    lines, left_out = _lines(tuning)
    marks = f"{plots.WHISKERS}."
    if len(tuning.counts) > 1:
        marks = "Each line runs from the card's lowest value at any player count to its highest; the mark is the mean."
    return before_and_after_plot(
        tuning.after,
        [
            (
                line[0].label,
                _across_counts([each.before for each in line]),
                _across_counts([each.after for each in line]),
            )
            for line in lines
        ],
        name="before-after",
        finding=outcome(tuning),
        key=f"{left_out}Value at the opening, in fresh games. {marks}",
        entries=[change for line in lines for change in line],
    )


def edit_plots(tuning: CardTuning) -> list[plots.Plot]:
    return [card_edits_plot(tuning)]
