"""Answers on the terminal. Users' text is printed as text: never as markup or escape codes."""

import sys
from collections.abc import Iterable
from typing import TextIO

from rich import box
from rich.cells import cell_len
from rich.console import Console, JustifyMethod
from rich.padding import Padding
from rich.table import Table
from rich.text import Text

from saladlab.analysis.answer import Answer
from saladlab.analysis.wording.summary import Line, closing_lines, opening_lines
from saladlab.report.display import ShownTable, shown_tables, summaries, with_game
from saladlab.report.styles import Presentation
from saladlab.words import printable

PIPED_WIDTH = 220
LONGEST_WORD = 40  # a longer one is broken
NARROWEST_TEXT = 16  # a column of text is wrapped down to this
COLUMN_GAP = 2
INDENT = 2


def console_for(stream: TextIO) -> Console:
    width = None if stream.isatty() else PIPED_WIDTH
    return Console(file=stream, markup=False, emoji=False, highlight=False, width=width)


def say(console: Console, text: str, style: str = "") -> None:
    """A text with line breaks of its own is not broken further, so that an option in it can be pasted."""
    console.print(Text(printable(text), style), soft_wrap=not console.is_terminal or "\n" in text)


def _column_widths(shown: ShownTable, room: int) -> dict[int, int]:
    """By the index of each column that fits. No word is broken: text wraps, and then the last figures are left out."""
    columns = [[row[index].text for row in shown.rows] for index in range(len(shown.headings))]
    least, most = {}, {}
    for index, (heading, cells) in enumerate(zip(shown.headings, columns, strict=True)):
        longest_cell = max(map(cell_len, cells))
        longest_word = min(max(cell_len(word) for text in (heading, *cells) for word in text.split()), LONGEST_WORD)
        least[index] = max(longest_word, longest_cell if shown.numeric[index] else min(longest_cell, NARROWEST_TEXT))
        most[index] = max(longest_cell, least[index])

    def spare() -> int:
        return room - sum(least.values()) - COLUMN_GAP * len(least)

    for index in sorted(list(least)[1:], key=lambda index: (shown.numeric[index], index), reverse=True):
        if spare() < 0:
            del least[index]
    unwrapped = {index: max(most[index], cell_len(shown.headings[index])) for index in least}
    for wanted in (most, unwrapped):
        while spare() > 0 and (short := [index for index in least if least[index] < wanted[index]]):
            least[min(short, key=least.__getitem__)] += 1
    return least


def _table(shown: ShownTable, room: int) -> Table:
    table = Table(box=box.SIMPLE_HEAD, show_edge=False, padding=(0, 0, 0, 1))
    widths = _column_widths(shown, room)
    for index, width in widths.items():
        justify: JustifyMethod = "right" if shown.numeric[index] else "left"
        table.add_column(Text(shown.headings[index]), justify=justify, width=width, overflow="fold")
    for row in shown.rows:
        table.add_row(*(Text(row[index].text) for index in widths))
    if hidden := [heading for index, heading in enumerate(shown.headings) if index not in widths]:
        table.caption = Text(f"Widen the window to see: {', '.join(hidden)}")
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
