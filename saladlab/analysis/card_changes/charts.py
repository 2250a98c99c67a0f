"""Each changed card's value before and after, as a chart."""

from saladlab.analysis.card_changes.results import DeckEdits, EditedGroup
from saladlab.analysis.card_changes.words import headline
from saladlab.analysis.cards.charts import EXTREMES, before_and_after_plot
from saladlab.analysis.cards.words import over_counts
from saladlab.analysis.wording import plots
from saladlab.engine.card_names import cards_label


def _label(group: EditedGroup) -> str:
    old, new = group.shift.pair
    if old is None or new.name or old.label == new.label:
        return cards_label(group.new)
    return f"{old.label} → {cards_label(group.new)}"


def changes_plot(edits: DeckEdits, number: int, names_variant: bool) -> plots.Plot:
    """`number` counts the variants with edits, from 1."""
    groups = edits.groups[: 2 * EXTREMES]
    left_out = f"The {len(groups)} largest differences of {len(edits.groups)}. " if groups != edits.groups else ""
    return before_and_after_plot(
        edits.values,
        [(_label(group), group.shift.before, group.shift.after) for group in groups],
        name="card-changes" if number == 1 else f"card-changes-{number}",
        finding=f"“{edits.variant}”: {headline(edits)}" if names_variant else headline(edits),
        key=f"{left_out}Value at the opening, {over_counts(edits.values)}. {plots.WHISKERS}.",
        entries=[shift for group in groups for shift in group.shifts],
    )
