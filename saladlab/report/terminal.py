"""Answers on the terminal. Users' text is printed as text: never as markup or escape codes."""

import sys
from typing import TextIO

from rich import box
from rich.console import Console
from rich.table import Table
from rich.text import Text

from saladlab.analysis.answer import Answer
from saladlab.report.display import ShownTable, shown_tables
from saladlab.words import printable

PIPED_WIDTH = 220
FEWEST_COLUMNS = 4
NARROWEST_TEXT = 16  # a column of text is wrapped down to this
COLUMN_GAP = 2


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


def print_answer(answer: Answer, tables: bool = True) -> None:
    console = console_for(sys.stdout)
    for line in answer.transcript:
        say(console, line.text, "dim" if line.quiet else "")
    for index, finding in enumerate(answer.findings):
        say(console, finding, "" if index else "bold")
    for shown in shown_tables(answer, for_terminal=True) if tables else ():
        console.print()
        say(console, shown.layout.title, "bold")
        console.print(_table(shown, console.width))
    if answer.games or answer.transcript:
        console.print()
        say(console, answer.basis, "dim")
    for note in answer.notes:
        say(console, note, "dim")
