"""The one way that games get played or read for any question: in chunks, in order, in flat memory."""

import math
from collections import deque
from collections.abc import Callable, Iterator, Sequence
from contextlib import ExitStack
from dataclasses import dataclass, field
from functools import cached_property
from pathlib import Path
from typing import Self

from saladlab.bots.match import Match
from saladlab.engine.jit import announcing_compiles
from saladlab.runs.audit import Audit
from saladlab.runs.chunks import Measure, chunk_size
from saladlab.runs.cluster import Cluster
from saladlab.runs.memo import Memo
from saladlab.runs.progress import listener
from saladlab.runs.run import Run
from saladlab.runs.tally import Tally, add_tallies
from saladlab.runs.tasks import Finished, Task
from saladlab.runs.threads import Threads, read_jobs
from saladlab.runs.writer import RunWriter
from saladlab.scenario.settings import Settings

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

    @property
    def done(self) -> int:
        return int(self.tally.get("games", 0))

    @property
    def match(self) -> Match:
        return self.matches[0]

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


class Lab:
    """Threads or a cluster, for the length of a `with` block. `work` is a folder to keep finished work in."""

    def __init__(self, settings: Settings, work: str | Path | None = None) -> None:
        self.jobs = read_jobs(settings.get("jobs"))
        self.address = settings.get("cluster")
        self.memo = Memo(Path(work)) if work else None

    def __enter__(self) -> Self:
        self._cleanup = ExitStack()
        self._cleanup.enter_context(announcing_compiles(listener.get().note))
        self._threads = Threads(self.jobs)
        self._cleanup.callback(self._threads.close)
        self._audit = Audit(self._threads)
        return self

    def __exit__(self, *_: object) -> None:
        self._cleanup.close()

    @cached_property
    def _workers(self) -> Threads | Cluster:
        if not self.address:
            return self._threads
        cluster = Cluster(self.address)
        self._cleanup.callback(cluster.close)
        return cluster

    @property
    def width(self) -> int:
        """How many tasks run at once."""
        return self._workers.width

    def check(self, jobs: Sequence[Job]) -> None:
        """Refuse jobs whose fresh games cannot be played, or cannot be set beside the stored ones."""
        stored, fresh = [], []
        for job in jobs:
            for match, (held, run) in zip(job.matches, job.stores(), strict=True):
                if run and held:
                    stored.append((run, match))
                if job.games > held or job.writer:  # a writer puts today's fingerprint on what it finds
                    fresh.append(match)
        self._audit.admit(stored, fresh)

    def run(self, jobs: Sequence[Job], remember: bool = True) -> None:
        while unfinished := [job for job in jobs if job.done < job.games]:
            self.check(unfinished)
            listener.get().expect(sum((job.games - job.done) * len(job.matches) for job in unfinished))
            waiting: deque[tuple[Job, Task, Callable[[], Finished]]] = deque()
            for job in unfinished:
                for task in job.tasks():
                    waiting.append((job, task, self._start(task, self.memo if remember else None)))
                    while len(waiting) > 2 * self.width:
                        self._collect(*waiting.popleft())
            while waiting:
                self._collect(*waiting.popleft())
            for job in unfinished:
                job.aim_for_precision()

    def _start(self, task: Task, memo: Memo | None) -> Callable[[], Finished]:
        if any(task.stored_in):
            return self._threads.submit(task)
        if memo and (tally := memo.recall(task)):
            return lambda: Finished(tally)
        result = self._workers.submit(task)

        def remember() -> Finished:
            finished = result()
            if memo:
                memo.keep(task, finished.tally)
            return finished

        return remember

    def _collect(self, job: Job, task: Task, result: Callable[[], Finished]) -> None:
        finished = result()
        if job.writer and finished.files:
            job.writer.add(job.match.players, task.first, task.count, finished.files)
        job.tally = add_tallies(job.tally, finished.tally)
        listener.get().done(task.count * len(task.matches))
