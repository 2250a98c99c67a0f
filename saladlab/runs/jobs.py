"""A job is a request for numbered games and what to measure in them. It holds the running tally."""

import math
from collections.abc import Callable, Iterator
from dataclasses import dataclass, field

from saladlab.bots.match import Match
from saladlab.runs.chunks import Measure, chunk_size
from saladlab.runs.run import Run
from saladlab.runs.tally import Tally
from saladlab.runs.tasks import Task
from saladlab.runs.writer import RunWriter

MOST_GROWTH = 20  # a rough first estimate of the width should not commit us to too many games


@dataclass(eq=False)
class Job:
    """Games 1 to `games` of each match. Raise `games` and run it again to continue."""

    matches: tuple[Match, ...]
    measures: tuple[Measure, ...]
    games: int
    runs: tuple[Run | None, ...] = ()  # where its games may already be stored
    precision: float | None = None  # if set, go on until `half_width` is no more than this
    half_width: Callable[[Tally], float] | None = None
    writer: RunWriter | None = None
    tally: Tally = field(default_factory=dict)
    notice: str = ""  # for the answer, where today's bots stood in for those of a run
    stages: tuple[int, ...] = ()  # the sizes at which it may stop, where that depends on its results

    @property
    def done(self) -> int:
        return int(self.tally.get("games", 0))

    @property
    def match(self) -> Match:
        return self.matches[0]

    @property
    def looks(self) -> int:
        """At how many sizes its intervals must hold together."""
        return len(self.stages) or 1

    @property
    def most_games(self) -> int:
        return max((self.games, *self.stages))

    @property
    def growth(self) -> float:
        """How many times its games so far it may still reach."""
        return self.most_games / self.done

    @property
    def microseconds(self) -> float:
        """The nominal cost of one game of each match."""
        return sum(match.microseconds for match in self.matches)

    def work_until(self, games: int) -> float:
        """The nominal microseconds that it takes to reach so many games."""
        return max(games - self.done, 0) * self.microseconds

    @property
    def tables(self) -> set[str]:
        measured = {table for measure in self.measures for table in measure.tables}
        return measured.union(self.writer.layouts) if self.writer else measured

    def stores(self) -> list[tuple[int, Run | None]]:
        """For each match, how many of its games are stored, and where."""
        if self.writer:
            return [(self.writer.run.manifest.games.get(self.match.players, 0), self.writer.run)]
        return [
            max(
                ((run.holds(match, self.tables), run) for run in self.runs if run),
                key=lambda pair: pair[0],
                default=(0, None),
            )
            for match in self.matches
        ]

    def stored_matches(self) -> list[tuple[Run, Match]]:
        return [(run, match) for match, (held, run) in zip(self.matches, self.stores(), strict=True) if run and held]

    def fresh_matches(self) -> list[Match]:
        """Those with games to play. A writer puts today's fingerprint on the games that it finds, so they count too."""
        pairs = zip(self.matches, self.stores(), strict=True)
        return [match for match, (held, _) in pairs if self.games > held or self.writer]

    def tasks(self) -> Iterator[Task]:
        size = chunk_size(self.matches, self.tables)
        stores = self.stores()
        done = self.done
        while done < self.games:
            end = min(self.games, (done // size + 1) * size, *(held for held, _ in stores if held > done))
            stored_in = tuple(run if held > done else None for held, run in stores)
            encode = self.writer.layouts if self.writer and not stored_in[0] else {}
            yield Task(self.matches, stored_in, done + 1, end - done, self.measures, encode)
            done = end

    def aim_for_precision(self) -> None:
        """Set the next stopping point from the interval's width alone, never from what it contains."""
        if self.precision and self.half_width and (width := self.half_width(self.tally)) > self.precision:
            wanted = self.done * min(1.03 * (width / self.precision) ** 2, MOST_GROWTH)
            step = 10 ** max(int(math.log10(wanted)) - 1, 0)
            self.games = math.ceil(wanted / step) * step
