"""The one way that games get played or read for any question: in chunks, in order, in flat memory."""

from collections import deque
from collections.abc import Callable, Sequence
from contextlib import ExitStack
from functools import cached_property
from pathlib import Path
from typing import Self

from saladlab.engine.jit import announcing_compiles
from saladlab.runs.audit import Audit
from saladlab.runs.cluster import Cluster
from saladlab.runs.jobs import Job
from saladlab.runs.memo import Memo
from saladlab.runs.precompile import Precompiler
from saladlab.runs.progress import listener
from saladlab.runs.tally import add_tallies
from saladlab.runs.tasks import Finished, Task
from saladlab.runs.threads import Threads, read_jobs
from saladlab.scenario.settings import Settings


class Lab:
    """Threads or a cluster, for the length of a `with` block. `work` is a folder to keep finished work in."""

    def __init__(self, settings: Settings, work: str | Path | None = None) -> None:
        self.jobs = read_jobs(settings.get("jobs"))
        self.address = settings.get("cluster")
        self.memo = Memo(Path(work)) if work else None

    def __enter__(self) -> Self:
        self._cleanup = ExitStack()
        self._cleanup.enter_context(announcing_compiles(listener.get().note))
        self.precompiler = self._cleanup.enter_context(Precompiler(1 if self.address else self.jobs))
        self._threads = Threads(self.jobs)
        self._cleanup.callback(self._threads.close)
        self._audit = Audit(self._threads)
        return self

    def __exit__(self, failure: type | None, *_: object) -> None:
        self._cleanup.close()
        if failure is None:
            self._audit.tell_doubts()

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
        """Refuse jobs whose fresh games cannot be played."""
        self._audit.check_playable(jobs)

    def run(self, jobs: Sequence[Job], remember: bool = True) -> None:
        self.precompiler.expect(job.match for job in jobs)
        while unfinished := [job for job in jobs if job.done < job.games]:
            unfinished = self._audit.admit(unfinished)
            listener.get().expect(sum(job.work_until(job.games) for job in unfinished))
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
        listener.get().done(task.count * len(task.matches), task.count * job.microseconds)
