"""The tuner's fix as tables."""

from collections.abc import Sequence

from saladlab.analysis.search.words import BEFORE_AFTER_COLUMNS
from saladlab.analysis.tune.results import Fix, TunedRule, Tuning
from saladlab.analysis.wording import checks, tables
from saladlab.analysis.wording.tables import Column, Table


def _rules(fixes: Sequence[Fix]) -> list[TunedRule]:
    return [
        TunedRule(players=fix.players, rule=name, value=value, effect=fix.effect)
        for fix in fixes
        for name, value in fix.settings.items()
    ]


def tuning_tables(tuning: Tuning) -> list[Table]:
    rule_columns = [
        tables.PLAYERS,
        Column("rule"),
        Column("value"),
        Column("gap_before", tables.GAP),
        tables.SEAT_GAP,
        tables.VERDICT,
        tables.GRADE,
        *checks.mark_columns(tuning.check_bots),
        checks.second_column("check_gap", tables.GAP, tuning.check_bots),
        tables.MEDIAN,
    ]
    found = [
        Table("best", _rules(tuning.fixes), "The smallest fix found", rule_columns),
        Table("fairest", _rules(tuning.fairest), "The fairest found", rule_columns, in_terminal=False),
        Table("before_after", tuning.seats, "Win share by seat", BEFORE_AFTER_COLUMNS),
    ]
    if tuning.check_bots:
        found.append(checks.checks_table("fix_checks", "Second opinions on the fix", tuning.checks, tables.SHARE))
    return found
