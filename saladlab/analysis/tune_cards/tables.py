"""The card tuner's result in tables."""

from saladlab.analysis.tune_cards.results import CardTuning
from saladlab.analysis.wording import tables
from saladlab.analysis.wording.tables import Column, Table


def edit_tables(tuning: CardTuning) -> list[Table]:
    style = tables.value_style(tuning.tuned.game)
    texts = [Column("old_text", heading="Was"), Column("new_text", heading="Becomes")]
    values = [Column("before", style), Column("after", style, with_range=True)]
    edit_columns = [
        Column("edit"),
        Column("cards"),
        *texts,
        Column("worst_before", style),
        Column("worst_after", style),
        Column("before", style, "Mean before"),
        Column("after", style, "Mean after"),
    ]
    count_columns = [
        tables.PLAYERS,
        Column("flagged_before"),
        Column("flagged_after"),
        Column("furthest_before"),
        Column("before", style, "Value"),
        Column("furthest_after"),
        Column("after", style, "Value", with_range=True),
    ]
    card_columns = [Column("card"), *texts, *values]
    pattern_columns = [Column("pattern"), tables.PLAYERS, *values]
    return [
        Table("edits", tuning.edits, "Edits, and their cards' value", edit_columns),
        Table("counts", tuning.counts, "Each player count", count_columns),
        Table("pattern_values", tuning.patterns, "Every pattern", pattern_columns, in_terminal=False, folded=True),
        Table("card_values", tuning.cards, "Every card's value", card_columns, in_terminal=False, folded=True),
        Table("card_values_by_count", tuning.cards_by_count),
    ]
