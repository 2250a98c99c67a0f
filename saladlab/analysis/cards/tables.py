"""Card values in tables."""

from collections.abc import Mapping
from dataclasses import dataclass, replace

from saladlab.analysis.cards.check_words import check_tables
from saladlab.analysis.cards.measure import FREELY
from saladlab.analysis.cards.results import CardValues, Worth
from saladlab.analysis.cards.specials import MOST_SPECIALS
from saladlab.analysis.entries import Entry
from saladlab.analysis.wording import tables
from saladlab.analysis.wording.checks import mark_columns, second_column
from saladlab.analysis.wording.tables import Column, Table

OWN_WORDS = (Column("name"), Column("wording"))
DESCRIPTIVE_COLUMNS = (
    Column("pick_rate", tables.SHARE, "Picked*"),
    Column("points", tables.AMOUNT, "Points*"),
    Column("win_when_held", tables.SHARE, "Wins when held*"),
)


@dataclass(frozen=True, kw_only=True)
class AcrossCounts(Entry):
    worth: Worth
    by_count: Mapping[str, float]  # value_2, value_3 and so on


def _across_counts(values: CardValues) -> list[AcrossCounts]:
    return [
        AcrossCounts(
            worth=worth, by_count={f"value_{each.players}": each.value.value for each in values.across_counts(group)}
        )
        for group, worth in values.valued_groups
    ]


def card_tables(values: CardValues) -> list[Table]:
    style, bots = tables.value_style(values.game), values.checks.bots
    worth = [Column("value", style, with_range=True), Column("flag")]
    figures = [*mark_columns(bots), second_column("check_value", style, bots)]
    if values.game.valuing.by_margin:  # or else it is the value itself
        figures.append(Column("win_change", tables.SHARE_CHANGE))
    if any(each.played != FREELY for each in values.patterns.overall):
        figures.insert(0, Column("played"))
    figures += DESCRIPTIVE_COLUMNS
    counts = list(values.games) if len(values.games) > 1 else []
    each_count = [Column(f"value_{players}", style, f"{players} players") for players in counts]
    of_pattern = [
        Column("text", heading="Pattern"),
        Column("cards"),
        Column("example"),
        *OWN_WORDS,
        *worth,
        *each_count,
        *figures,
    ]
    of_card = [
        Column("card"),
        Column("text"),
        *OWN_WORDS,
        *worth,
        Column("own_value", style, with_range=True),
        *figures,
    ]
    every_card = Table("overall", values.cards.overall, "Cards (* descriptive)", of_card, rank=1, largest_first="value")
    by_count = Table("cards", values.cards.by_count, "Cards by player count (* descriptive)", rank=2, folded=True)
    return [
        replace(by_count, columns=[tables.PLAYERS, *of_card] if counts else [], in_terminal=False, searchable=True),
        Table("families", values.families.by_count),
        replace(every_card, in_terminal=False, searchable=True),
        Table("patterns", values.patterns.by_count),
        Table(
            "overall_patterns", _across_counts(values), "Patterns (* descriptive)", of_pattern, largest_first="value"
        ),
        Table(
            "overall_families",
            values.families.overall,
            "Families (* descriptive)",
            [Column("family"), *worth, *figures],
            largest_first="value",
        ),
        Table("reversals", values.reversals),
        *_specials_table(values),
        *check_tables(values.game, values.checks),
    ]


def _specials_table(values: CardValues) -> list[Table]:
    if not values.specials:
        return []
    columns = [tables.PLAYERS, Column("specials"), Column("share_of_hands", tables.SHARE), tables.WIN_SHARE]
    title = f"Specials in the opening hand ({MOST_SPECIALS} stands for {MOST_SPECIALS} or more)"
    return [Table("specials", values.specials, title, columns)]
