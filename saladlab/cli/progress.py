"""A progress bar and notes on standard error."""

import sys
import time
from collections.abc import Iterator
from contextlib import contextmanager

from rich.progress import BarColumn, Progress, TextColumn

from saladlab.report.terminal import console_for, say
from saladlab.runs.progress import Listener, duration, listener
from saladlab.words import counted

SECONDS_BETWEEN_LINES = 10  # in a log file, where a bar cannot be redrawn
SECONDS_TO_LEARN_THE_PACE = 1


class ProgressBar(Listener):
    def __init__(self) -> None:
        self.console = console_for(sys.stderr)
        self.bar = Progress(BarColumn(), TextColumn("{task.description}"), console=self.console, transient=True)
        self.task = self.bar.add_task("", total=0)
        self.games = 0
        self.expected = self.finished = 0.0
        self.first_news: tuple[float, float] | None = None  # the time and the work done, once compiling is over
        self.last_line = time.monotonic()

    def note(self, text: str) -> None:
        self.last_line = time.monotonic()
        say(self.console, text)

    def expect(self, work: float) -> None:
        self.expected += work
        self.bar.update(self.task, total=self.expected)
        if self.console.is_terminal:
            self.bar.start()

    def done(self, games: int, work: float) -> None:
        now = time.monotonic()
        self.games += games
        self.finished += work
        self.first_news = self.first_news or (now, self.finished)
        began, head_start = self.first_news
        status = self._status(now - began, self.finished - head_start)
        self.bar.update(self.task, completed=self.finished, description=status)
        if not self.console.is_terminal and now - self.last_line > SECONDS_BETWEEN_LINES:
            self.note(status)

    def _status(self, seconds: float, work: float) -> str:
        """The pace is `work` in `seconds`. A question that is settled early ends sooner, hence "up to"."""
        left = max(self.expected - self.finished, 0)
        status = f"{counted(self.games, 'game')}, {self.finished / (self.finished + left):.0%} done"
        if seconds < SECONDS_TO_LEARN_THE_PACE or not work or not left:
            return status
        return f"{status}, up to {duration(left * seconds / work)} left"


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
