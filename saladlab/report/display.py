"""An answer's tables and findings as a person sees them. The terminal, the page and Markdown share this."""

import math
from collections.abc import Sequence
from dataclasses import dataclass, replace

from saladlab.analysis.answer import Answer
from saladlab.analysis.entries import Row, grouped
from saladlab.analysis.wording.summary import Summary, joined
from saladlab.analysis.wording.table_rules import played_lines
from saladlab.analysis.wording.tables import Column, Style, Table
from saladlab.words import printable

MOST_LEADING_FINDINGS = 6
LARGEST_SORT_KEY = 1e300  # stands for infinity, which the page's script cannot read


@dataclass(frozen=True)
class ShownCell:
    text: str
    number: float | None = None  # what it sorts by


@dataclass(frozen=True)
class ShownTable:
    layout: Table
    headings: list[str]
    numeric: list[bool]
    rows: list[list[ShownCell]]


def _style(column: Column, row: Row) -> Style:
    return column.style if isinstance(column.style, Style) else column.style(row)


def _is_missing(value: float | None) -> bool:
    return value is None or math.isnan(value)


def _cell(column: Column, row: Row) -> ShownCell:
    value = row.get(column.name)
    if isinstance(value, str):
        return ShownCell(printable(column.wording(value)))
    if value is None or math.isnan(value):
        return ShownCell("")
    style = _style(column, row)
    return ShownCell(style.number(value) + style.unit, min(float(value), LARGEST_SORT_KEY))


def _range(column: Column, row: Row) -> ShownCell:
    prefix = f"{column.name}_" if f"{column.name}_low" in row else column.range_prefix
    low, high = row[f"{prefix}low"], row[f"{prefix}high"]
    if _is_missing(low) or _is_missing(high):
        return ShownCell("")
    style = _style(column, row)
    return ShownCell(f"{style.number(low)} to {style.number(high)}", float(low))


def _show(layout: Table, rows: Sequence[Row]) -> ShownTable:
    if order := layout.largest_first:
        rows = sorted(rows, key=lambda row: 0 if _is_missing(row[order]) else -row[order])
    headings, columns = [], []
    for column in layout.columns:
        cells = [_cell(column, row) for row in rows]
        if not any(cell.text for cell in cells):
            continue
        headings.append(printable(column.heading or column.name.replace("_", " ").capitalize()))
        columns.append(cells)
        if column.with_range:
            headings.append("95% range")
            columns.append([_range(column, row) for row in rows])
    numeric = [any(cell.number is not None for cell in cells) for cells in columns]
    return ShownTable(layout, headings, numeric, [list(row) for row in zip(*columns, strict=True)])


def shown_tables(answer: Answer, for_terminal: bool = False) -> list[ShownTable]:
    layouts = [layout for layout in answer.layouts() if layout.columns and answer.rows.get(layout.name)]
    if for_terminal:
        layouts = [layout for layout in layouts if layout.in_terminal]
    return [_show(layout, answer.rows[layout.name]) for layout in sorted(layouts, key=lambda layout: layout.rank)]


def _has_several_games(answers: Sequence[Answer]) -> bool:
    return len({answer.scenario.game for answer in answers}) > 1


def name_prefix(answer: Answer, answers: Sequence[Answer]) -> str:
    """Tables and charts are told apart by game only where there are several."""
    return f"{answer.scenario.game.name}-" if _has_several_games(answers) else ""


def with_game(text: str, answer: Answer, answers: Sequence[Answer]) -> str:
    """A heading or finding, led by its game where there are several."""
    return f"{answer.scenario.game.title}: {text}" if _has_several_games(answers) else text


def highlights_of(answer: Answer) -> list[str]:
    return answer.highlights[:MOST_LEADING_FINDINGS] or answer.findings[:1]


def leading_findings(answers: Sequence[Answer]) -> list[str]:
    """What stands at the top of a report."""
    findings = []
    for answer in answers:
        findings += [with_game(finding, answer, answers) for finding in highlights_of(answer)]
    return findings


def summaries(answers: Sequence[Answer]) -> list[Summary]:
    """The default answer of a question, or of a report: one for each game."""
    if len(answers) == 1:
        return [answers[0].in_short()]
    return [_of_one_game(own) for own in grouped(answers, lambda answer: answer.scenario.game).values()]


def _of_one_game(answers: Sequence[Answer]) -> Summary:
    """If a change is under test, it is the answer, and the game without it is the background."""
    changes = [answer.in_short() for answer in answers if answer.others]
    described = [answer.in_short() for answer in answers if not answer.others]
    if changes:
        return joined(changes, described)
    bots = [bot for each in described for bot in each.bots or ()]
    scenario, counts = answers[0].scenario, list(answers[0].games)
    question = f"How does {scenario.game.title} play?"
    return replace(joined(described), played=played_lines(scenario, counts, bots), question=question)
