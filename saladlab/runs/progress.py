"""Where news of a long computation goes. The library is quiet; the command line listens.

Work is counted in nominal microseconds, because one bot's game can cost as much as a hundred of another's.
"""

import math
import sys
from collections.abc import Iterator
from contextlib import contextmanager
from contextvars import ContextVar

from saladlab.words import counted


class Listener:
    def note(self, text: str) -> None:
        print(text, file=sys.stderr)

    def expect(self, work: float) -> None:
        """So much more work lies ahead, or less if it is negative."""

    def done(self, games: int, work: float) -> None:
        """So many more games are finished, which were so much of the work."""


listener: ContextVar[Listener] = ContextVar("listener", default=Listener())  # noqa: B039  it has no state


class _Plan(Listener):
    """Passes on news, but expects only the work that goes beyond what was planned."""

    def __init__(self, outer: Listener, work: float) -> None:
        self.outer = outer
        self.unclaimed = work

    def note(self, text: str) -> None:
        self.outer.note(text)

    def expect(self, work: float) -> None:
        overrun = max(-self.unclaimed, 0)
        self.unclaimed -= work
        self.outer.expect(max(-self.unclaimed, 0) - overrun)

    def done(self, games: int, work: float) -> None:
        self.outer.done(games, work)


@contextmanager
def planned(work: float) -> Iterator[None]:
    """Announce at once the most work that a block will do. What it does not need is taken back at its end.

    Plans nest, and an inner one draws on the outer.
    """
    plan = _Plan(listener.get(), work)
    plan.outer.expect(work)
    token = listener.set(plan)
    try:
        yield
    finally:
        listener.reset(token)
        plan.outer.expect(-max(plan.unclaimed, 0))


def duration(seconds: float) -> str:
    for unit, size in (("hour", 3600), ("minute", 60)):
        if seconds > 2 * size:
            return counted(math.ceil(seconds / size), unit)
    return counted(math.ceil(seconds), "second")
