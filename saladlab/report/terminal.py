"""Answers on the terminal. Users' text is printed as text: never as markup or escape codes."""

import sys
import textwrap
from typing import TextIO

from rich import box
from rich.console import Console
from rich.table import Table
from rich.text import Text

from saladlab.analysis.answer import Answer
from saladlab.report.display import Shown, shown_tables
from saladlab.words import printable

PIPED_WIDTH = 220


def console_for(stream: TextIO) -> Console:
    width = None if stream.isatty() else PIPED_WIDTH
    return Console(file=stream, markup=False, emoji=False, highlight=False, width=width)


def say(console: Console, text: str, style: str = "") -> None:
    console.print(Text(printable(text), style), soft_wrap=not console.is_terminal)


def _table(shown: Shown, width: int) -> Table:
    table = Table(box=box.SIMPLE_HEAD, show_edge=False, pad_edge=False, padding=(0, 0, 0, 1), collapse_padding=True)
    widths = [
        max(*(len(row[index].text) for row in shown.rows), *map(len, heading.split()))
        for index, heading in enumerate(shown.headings)
    ]
    # On a narrow terminal, drop the last figures rather than shred every cell.
    least = [size if numeric else min(size, 16) for size, numeric in zip(widths, shown.numeric, strict=True)]
    kept = len(least)
    while kept > 4 and sum(least[:kept]) + 2 * kept > width and shown.numeric[kept - 1]:
        kept -= 1
    cramped = (
        sum(max(size, len(heading)) + 2 for size, heading in zip(widths[:kept], shown.headings, strict=False)) > width
    )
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
    for row in answer.rows.get("story", ()):
        say(console, textwrap.indent(row["before"], "    "), "dim")
        say(console, f"Turn {row['turn']}, seat {row['seat']}: {row['move']}")
    for line in answer.details.get("end", ()):
        say(console, line)
    for index, finding in enumerate(answer.findings):
        say(console, finding, "" if index else "bold")
    for shown in shown_tables(answer, detail=False) if tables and "story" not in answer else ():
        console.print()
        say(console, shown.title, "bold")
        console.print(_table(shown, console.width))
    if answer.games or "story" in answer:
        console.print()
        say(console, answer.basis, "dim")
    for note in answer.notes:
        say(console, note, "dim")
