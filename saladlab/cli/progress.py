"""A progress bar and notes on standard error."""

import sys
import time
from collections.abc import Iterator
from contextlib import contextmanager

from rich.progress import BarColumn, Progress, TextColumn, TimeRemainingColumn

from saladlab.report.terminal import console_for, say
from saladlab.runs.progress import Listener, listener

SECONDS_BETWEEN_LINES = 10  # in a log file, where a bar cannot be redrawn


class ProgressBar(Listener):
    def __init__(self) -> None:
        self.console = console_for(sys.stderr)
        counts = TextColumn("{task.completed:,.0f} of {task.total:,.0f} games")
        self.bar = Progress(BarColumn(), counts, TimeRemainingColumn(), console=self.console, transient=True)
        self.task = self.bar.add_task("", total=0)
        self.expected = self.finished = 0
        self.last_line = time.monotonic()

    def note(self, text: str) -> None:
        self.last_line = time.monotonic()
        say(self.console, text)

    def expect(self, games: int) -> None:
        self.expected += games
        self.bar.update(self.task, total=self.expected)
        if self.console.is_terminal:
            self.bar.start()

    def done(self, games: int) -> None:
        self.finished += games
        self.bar.advance(self.task, games)
        if not self.console.is_terminal and time.monotonic() - self.last_line > SECONDS_BETWEEN_LINES:
            self.note(f"{self.finished:,} of {self.expected:,} games")


@contextmanager
def showing_progress() -> Iterator[None]:
    progress = ProgressBar()
    token = listener.set(progress)
    try:
        yield
    finally:
        listener.reset(token)
        if progress.console.is_terminal:
            progress.bar.stop()
