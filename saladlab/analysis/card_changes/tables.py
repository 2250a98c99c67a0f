"""What edits did to their cards, as a table."""

from collections.abc import Sequence

from saladlab.analysis.card_changes.results import DeckEdits
from saladlab.analysis.wording import tables
from saladlab.analysis.wording.tables import Column, Table


def changes_table(every: Sequence[DeckEdits]) -> Table:
    style = tables.value_style(every[0].values.game)
    columns = [
        tables.PLAYERS,
        *([Column("variant")] if len(every) > 1 else []),
        Column("card"),
        Column("old_text", heading="Was"),
        Column("name", heading="Is"),
        Column("before", style),
        Column("after", style),
        Column("difference", style, with_range=True),
        Column("finding"),
    ]
    shifts = [shift for edits in every for shift in edits.by_count]
    return Table("card_changes", shifts, "Changed cards, against the average card", columns, rank=-1)
