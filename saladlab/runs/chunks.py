"""A chunk is a range of numbered games from one match, as plain columns."""

from collections.abc import Callable, Collection, Sequence
from dataclasses import dataclass

import numpy as np

from saladlab.bots.match import Match
from saladlab.bots.runner import MatchRunner
from saladlab.engine.contract import Outcome
from saladlab.engine.game import Columns
from saladlab.runs.buffers import reused_array
from saladlab.runs.tally import Tally

MOST_GAMES = 20_000
MOST_MICROSECONDS = 400_000
MOST_TURN_ROWS = 5_000_000  # if every game ran to its cap


@dataclass(frozen=True)
class Chunk:
    """Columns of names hold their codes in `match.labels`; -1 is null."""

    match: Match
    first: int
    count: int
    tables: dict[str, Columns]

    def by_seat(self, column: str) -> np.ndarray:
        """A column of `seats` with a row for each game."""
        return self.tables["seats"][column].reshape(self.count, self.match.players)

    @property
    def finished(self) -> np.ndarray:
        return self.tables["games"]["outcome"] <= Outcome.SHARED

    @property
    def standings(self) -> np.ndarray:
        """How each seat ended, signed so that higher is better."""
        standing = self.match.game.standing
        return standing.sign * self.by_seat(standing.column)

    @property
    def margins(self) -> np.ndarray:
        """How far the best seat ended ahead of the next."""
        ranked = np.sort(self.standings, axis=1)
        return ranked[:, -1] - ranked[:, -2]


@dataclass(frozen=True)
class Measure:
    """What to keep from the same games of one or more matches. `tally` takes a chunk for each."""

    tally: Callable[..., Tally]
    tables: tuple[str, ...] = ("games", "seats")
    name: str = ""  # under which its work is kept, if the function's own name does not tell it from others

    @property
    def key(self) -> str:
        """Equal for measures that keep the same, even if each was made anew for its job."""
        return self.name or self.tally.__qualname__


def play_chunk(match: Match, first: int, count: int, tables: Collection[str], stop: np.ndarray | None = None) -> Chunk:
    runner = MatchRunner(match, count, tables, stop, reused_array)
    runner.play_games(first, count)
    return Chunk(match, first, count, runner.logged())


def round_down(number: float) -> int:
    """To 1, 2 or 5 times a power of ten."""
    whole = max(int(number), 1)
    power = 10 ** (len(str(whole)) - 1)
    return max(step * power for step in (1, 2, 5) if step * power <= whole)


def chunk_size(matches: Sequence[Match], tables: Collection[str]) -> int:
    """Games that play in a moment and fit in memory. It depends on the settings, never on the machine."""
    size = min(MOST_GAMES, MOST_MICROSECONDS / sum(match.microseconds for match in matches))
    if "turns" in tables or "cards" in tables:
        rows = MOST_TURN_ROWS * (1 if "turns" in tables else 4)
        size = min(size, rows / sum(int(match.setup[0].most_turns) for match in matches))
    return round_down(size)
