"""Answers on the terminal. Users' text is printed as text: never as markup or escape codes."""

import sys
from collections.abc import Iterable
from typing import TextIO

from rich import box
from rich.console import Console
from rich.padding import Padding
from rich.table import Table
from rich.text import Text

from saladlab.analysis.answer import Answer
from saladlab.analysis.wording.summary import Line, closing_lines, opening_lines
from saladlab.report.display import ShownTable, shown_tables, summaries, with_game
from saladlab.report.styles import Presentation
from saladlab.words import printable

PIPED_WIDTH = 220
FEWEST_COLUMNS = 4
NARROWEST_TEXT = 16  # a column of text is wrapped down to this
COLUMN_GAP = 2
INDENT = 2


def console_for(stream: TextIO) -> Console:
    width = None if stream.isatty() else PIPED_WIDTH
    return Console(file=stream, markup=False, emoji=False, highlight=False, width=width)


def say(console: Console, text: str, style: str = "") -> None:
    console.print(Text(printable(text), style), soft_wrap=not console.is_terminal)


def _table(shown: ShownTable, width: int) -> Table:
    table = Table(box=box.SIMPLE_HEAD, show_edge=False, pad_edge=False, padding=(0, 0, 0, 1), collapse_padding=True)
    widths = [
        max(*(len(row[index].text) for row in shown.rows), *map(len, heading.split()))
        for index, heading in enumerate(shown.headings)
    ]
    # On a narrow terminal, drop the last figures rather than shred every cell.
    least = [
        size if numeric else min(size, NARROWEST_TEXT) for size, numeric in zip(widths, shown.numeric, strict=True)
    ]
    kept = len(least)
    while kept > FEWEST_COLUMNS and sum(least[:kept]) + COLUMN_GAP * kept > width and shown.numeric[kept - 1]:
        kept -= 1
    unwrapped = [max(size, len(heading)) for size, heading in zip(widths, shown.headings, strict=True)]
    cramped = sum(unwrapped[:kept]) + COLUMN_GAP * kept > width
    for heading, numeric, size, smallest in zip(shown.headings[:kept], shown.numeric, widths, least, strict=False):
        fixed = size if cramped and size == smallest else None
        table.add_column(Text(heading), justify="right" if numeric else "left", width=fixed, overflow="fold")
    for row in shown.rows:
        table.add_row(*(Text(cell.text) for cell in row[:kept]))
    if kept < len(least):
        table.caption = Text(f"Widen the window to see: {', '.join(shown.headings[kept:])}")
    return table


def print_answer(answer: Answer, tables: bool = True, presentation: Presentation | None = None) -> None:
    """The default answer; and everything else if details are asked for, or if there is no default answer."""
    console, presentation = console_for(sys.stdout), presentation or Presentation()
    own_words = [Line(presentation.title, strong=True), Line(presentation.note)]
    _print_lines(console, [*(line for line in own_words if line.text), *answer.transcript])
    if not (answer.has_summary or answer.parts):
        _print_details(console, answer, tables)
        return
    for index, summary in enumerate(summaries(answer.parts or [answer])):
        _print_lines(console, [*[Line("")][:index], *opening_lines(summary)])
        if summary.table and not presentation.details:
            _print_tables(console, [shown for shown in shown_tables(answer) if shown.layout.name == summary.table])
        _print_lines(console, closing_lines(summary))
    if presentation.details:
        for part in answer.parts or [answer]:
            _print_lines(console, [Line(""), Line(with_game(part.title, part, answer.parts), strong=True)])
            _print_details(console, part, tables)


def _print_lines(console: Console, lines: Iterable[Line]) -> None:
    for line in lines:
        style = "dim" if line.quiet else "bold" if line.strong else ""
        if line.indented and console.is_terminal:
            console.print(Padding.indent(Text(printable(line.text), style), INDENT))
        else:
            say(console, " " * INDENT * line.indented + line.text, style)


def _print_tables(console: Console, tables: Iterable[ShownTable]) -> None:
    for shown in tables:
        console.print()
        say(console, shown.layout.title, "bold")
        console.print(_table(shown, console.width))


def _print_details(console: Console, answer: Answer, tables: bool) -> None:
    for index, finding in enumerate(answer.findings):
        say(console, finding, "" if index or answer.has_summary else "bold")
    _print_tables(console, shown_tables(answer, for_terminal=True) if tables else ())
    if answer.games or answer.transcript:
        console.print()
        say(console, answer.basis, "dim")
    for note in answer.notes:
        say(console, note, "dim")
