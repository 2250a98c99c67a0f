"""Where news of a long computation goes. The library is quiet; the command line listens."""

import sys
from contextvars import ContextVar


class Listener:
    def note(self, text: str) -> None:
        print(text, file=sys.stderr)

    def expect(self, games: int) -> None:
        """So many more games are about to be played or read."""

    def done(self, games: int) -> None:
        """So many more are finished."""


listener: ContextVar[Listener] = ContextVar("listener", default=Listener())  # noqa: B039  it has no state
