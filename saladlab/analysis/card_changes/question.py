"""What did my edits do? A comparison of decks leads with the cards that differ."""

from collections.abc import Sequence
from dataclasses import dataclass, replace

from saladlab.analysis.answer import Answer
from saladlab.analysis.card_changes import words
from saladlab.analysis.card_changes.charts import changes_plot
from saladlab.analysis.card_changes.measure import edits_of
from saladlab.analysis.card_changes.results import DeckEdits
from saladlab.analysis.card_changes.tables import changes_table
from saladlab.analysis.entries import rows_of
from saladlab.analysis.wording.plots import Plot
from saladlab.analysis.wording.summary import MOST_CHARTS, Summary
from saladlab.analysis.wording.tables import Table
from saladlab.errors import InputError
from saladlab.runs.lab import Lab


def with_card_changes(comparison: Answer, lab: Lab) -> Answer:
    """The comparison, led by each changed or added card's value before and after. Adds the table `card_changes`."""
    try:
        edits = edits_of(lab, [comparison.scenario, *comparison.others])
    except InputError as error:
        return replace(comparison, notes=[*comparison.notes, f"The changed cards' values are left out: {error}"])
    if not edits or not comparison.declaration:
        return comparison
    led, table, findings = _LedByCards(comparison, edits), changes_table(edits), words.findings(edits)
    meaning = comparison.scenario.game.valuing.meaning
    return replace(
        comparison,
        rows=comparison.rows | {table.name: rows_of(table.entries)},
        findings=[*findings, *comparison.findings],
        notes=[meaning, *comparison.notes],
        legend=[meaning, *comparison.legend],
        declaration=replace(comparison.declaration, tables=led.tables, charts=led.charts, summary=led.summary),
    )


@dataclass(frozen=True)
class _LedByCards:
    """The parts of a comparison's `Question`, with the cards in front. Each ignores the comparison's numbers."""

    comparison: Answer
    edits: Sequence[DeckEdits]

    @property
    def _has_several_variants(self) -> bool:
        return len(self.comparison.others) > 1

    def _plots(self) -> list[Plot]:
        return [changes_plot(own, number, self._has_several_variants) for number, own in enumerate(self.edits, 1)]

    def tables(self, _numbers: object) -> list[Table]:
        return [changes_table(self.edits), *self.comparison.layouts()]

    def charts(self, _numbers: object) -> list[Plot]:
        return [*self._plots(), *self.comparison.plots()]

    def summary(self, _numbers: object) -> Summary:
        rest = self.comparison.in_short()
        summary = replace(
            rest,
            points=[*words.points(self.edits, self._has_several_variants), *rest.points],
            certainty=f"{words.certainty(self.edits)} {rest.certainty}".strip(),
            charts=[self._plots()[0], *(rest.charts or ())][:MOST_CHARTS],
        )
        step = "" if self._has_several_variants else words.next_step(self.edits[0])
        return replace(summary, next_step=step, next_command="") if step else summary
