"""A comparison's tables."""

from dataclasses import replace

from saladlab.analysis.compare.results import Comparison
from saladlab.analysis.entries import Row
from saladlab.analysis.metrics import GAP, MEAN_LENGTH, SHARE
from saladlab.analysis.wording import tables
from saladlab.analysis.wording.checks import checks_table, consensus_table, mark_columns, second_column
from saladlab.analysis.wording.tables import Column, Table


def _level_style(row: Row) -> tables.Style:
    if row["metric"] == GAP.name:
        return tables.GAP
    return tables.SHARE if row["unit"] == SHARE else tables.FINE


def _difference_style(row: Row) -> tables.Style:
    return tables.SHARE_CHANGE if row["unit"] == SHARE else tables.FINE_CHANGE


def compare_tables(comparison: Comparison) -> list[Table]:
    names = {change.metric: change.words for change in comparison.differences}
    columns = [
        tables.PLAYERS,
        Column("variant"),
        Column("metric", wording=lambda metric: names[metric]),
        Column("baseline", _level_style),
        Column("value", _level_style),
        Column("difference", _difference_style, with_range=True),
        Column("finding"),
        *mark_columns(comparison.check_bots),
        second_column("check_difference", _difference_style, comparison.check_bots),
        Column("variance_saved", replace(tables.AMOUNT, unit="x")),
    ]
    found = [Table("differences", comparison.differences, "What changed", columns, rank=1), _variants_table(comparison)]
    if comparison.check_bots:
        checks = checks_table("change_checks", "Second opinions", comparison.checks, _difference_style)
        across_bots = consensus_table("change_conclusions", comparison.consensus, _difference_style)
        is_shown = len(comparison.check_bots) > 1  # or else `differences` has it all
        found += [table if is_shown else replace(table, columns=()) for table in (checks, across_bots)]
    return found


def _variants_table(comparison: Comparison) -> Table:
    columns = [
        tables.PLAYERS,
        Column("rank"),
        Column("variant"),
        tables.VERDICT,
        tables.GRADE,
        tables.SEAT_GAP,
        Column("baseline_gap", tables.GAP, "Before"),
        Column("length_ratio", replace(tables.FINE, unit="x"), "Length"),
        *(tables.metric_column(each) for each in comparison.variants[0].side_effects if each is not MEAN_LENGTH),
    ]
    return Table("variants", comparison.variants, "Where each variant ends up", columns)
