"""A second opinion in sentences and tables: always both sizes, each with its range."""

import math
from collections.abc import Callable, Sequence

from saladlab.analysis.entries import Row
from saladlab.analysis.measures.robustness import DEPENDS, HOLDS, UNCLEAR, Check
from saladlab.analysis.metrics import SHARE
from saladlab.analysis.wording import tables
from saladlab.analysis.wording.tables import Column, Style, Table
from saladlab.stats.intervals import Estimate
from saladlab.words import counted, listing, shorten

LONGEST_HEADING = 30


def ranged(estimate: Estimate, style: Style) -> str:
    """'62.0% (61.4 to 62.5)'."""
    if math.isnan(estimate.value):
        return "an unknown amount"
    figure = style.number(estimate.value) + style.unit
    if math.isnan(estimate.half_width):
        return f"{figure} (range unknown)"
    return f"{figure} ({style.number(estimate.low)} to {style.number(estimate.high)})"


def both_sizes(check: Check, style: Style) -> str:
    return f"{ranged(check.second, style)} against {ranged(check.first, style)}"


def outcome(check: Check) -> str:
    """The mark, at the end of a sentence."""
    if check.check == UNCLEAR and check.disagrees:
        return f"different, but {UNCLEAR} to tell whether that matters"
    return check.check


def change_style(unit: str) -> Style:
    return tables.SHARE_CHANGE if unit == SHARE else Style(tables.FINE_CHANGE.format, unit=f" {unit}")


def mark_column(bots: Sequence[str]) -> Column:
    """A question's own tables have the first of the second bots alone."""
    return Column("check", heading=f"Check by {shorten(bots[0], LONGEST_HEADING)}") if len(bots) > 1 else tables.CHECK


def second_column(name: str, style: Style | Callable[[Row], Style], bots: Sequence[str]) -> Column:
    return Column(
        name, style, f"With {shorten(bots[0], LONGEST_HEADING)}" if bots else "", with_range=True, range_prefix="check_"
    )


def checks_table(name: str, title: str, checks: Sequence[Check], style: Style | Callable[[Row], Style]) -> Table:
    columns = [
        tables.PLAYERS,
        Column("variant"),
        Column("finding"),
        Column("bot", heading="Checked with"),
        tables.CHECK,
        Column("first", style, "First bot", with_range=True),
        Column("second", style, "Second bot", with_range=True),
    ]
    return Table(name, checks, title, columns, rank=2)


def check_counts(bots: Sequence[str], checks: Sequence[Check], noun: str = "finding") -> list[str]:
    """How the findings fared with each second bot."""
    return [_count(bot, [each.check for each in checks if each.bot == bot and each.check], noun) for bot in bots]


def _count(bot: str, marks: Sequence[str], noun: str) -> str:
    if not marks:
        return f"Checked with {bot}: there is no {noun} to check."
    outcomes = {HOLDS: ("hold", ""), DEPENDS: ("depend", " on play"), UNCLEAR: ("need", " more games to check")}
    parts = [
        f"{count} {_verb(stem, count)}{rest}" for mark, (stem, rest) in outcomes.items() if (count := marks.count(mark))
    ]
    return f"Checked with {bot}: of {counted(len(marks), noun)}, {listing(parts)}."


def _verb(stem: str, subjects: int) -> str:
    return f"{stem}s" if subjects == 1 else stem


def marks_legend(tolerance: str) -> str:
    return (
        f"A finding holds if a second bot's figure is surely within {tolerance} of the first bot's, and depends on "
        "play if it is surely further off. Otherwise there are too few games to tell."
    )
