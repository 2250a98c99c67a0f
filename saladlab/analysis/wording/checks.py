"""A second opinion in sentences and tables: always both sizes, each with its range."""

import math
from collections.abc import Callable, Sequence

from saladlab.analysis.entries import Row
from saladlab.analysis.measures.robustness import DEPENDS, UNCLEAR, Check, Consensus
from saladlab.analysis.wording import tables
from saladlab.analysis.wording.settings import bots_in_words
from saladlab.analysis.wording.tables import Column, Style, Table
from saladlab.stats.conclusions import HOLDS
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


def mark_column(bots: Sequence[str]) -> Column:
    """A question's own tables have the first of the second bots alone."""
    return Column("check", heading=f"Check by {shorten(bots[0], LONGEST_HEADING)}") if len(bots) > 1 else tables.CHECK


def mark_columns(bots: Sequence[str]) -> list[Column]:
    """The conclusion, and the mark on the sizes."""
    heading = f"Conclusion with {shorten(bots[0], LONGEST_HEADING)}" if len(bots) > 1 else ""
    return [Column("conclusion", heading=heading), mark_column(bots)]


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
        tables.CONCLUSION,
        tables.CHECK,
        Column("first", style, "First bot", with_range=True),
        Column("second", style, "Second bot", with_range=True),
    ]
    return Table(name, checks, title, columns, rank=2)


def consensus_table(name: str, found: Sequence[Consensus], style: Style | Callable[[Row], Style]) -> Table:
    columns = [
        tables.PLAYERS,
        Column("variant"),
        Column("finding"),
        tables.CONCLUSION,
        tables.GRADE,
        Column("smallest", style, "From"),
        Column("largest", style, "To"),
    ]
    return Table(name, found, "Across all the bots", columns)


def with_bots(bots: Sequence[str]) -> str:
    """'with casual and expert bots'."""
    return f"with {listing(map(bots_in_words, bots))} bots"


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
        "A conclusion holds if each bot reaches it by itself, at whatever size. The check is on the size alone: "
        f"it holds if a second bot's figure is surely within {tolerance} of the first bot's."
    )
