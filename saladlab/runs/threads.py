"""Carrying out tasks on this machine's cores."""

import os
from collections.abc import Callable, Sequence
from concurrent.futures import Future, ThreadPoolExecutor, wait
from functools import partial
from typing import TypeVar

from saladlab.bots.seating import new_stop_flag
from saladlab.errors import InputError
from saladlab.runs.tasks import Finished, Task

Work = TypeVar("Work")
Result = TypeVar("Result")
MAX_JOBS = 1024
POLL_SECONDS = 0.1  # an endless wait would not see Ctrl-C on Windows


def usable_cores() -> int:
    return len(os.sched_getaffinity(0)) if hasattr(os, "sched_getaffinity") else os.cpu_count() or 1


def result_of(future: Future[Result]) -> Result:
    while not future.done():
        wait([future], POLL_SECONDS)
    return future.result()


def read_jobs(jobs: object) -> int | None:
    if jobs is not None and not (isinstance(jobs, int) and 1 <= jobs <= MAX_JOBS):
        raise InputError(f"jobs takes a whole number from 1 to {MAX_JOBS}, not {jobs}.")
    return jobs


def side_by_side(function: Callable[[Work], Result], work: Sequence[Work], jobs: int | None) -> list[Result]:
    """The function's result for each piece of work, in order."""
    width = min(jobs or usable_cores(), len(work))
    if width <= 1:
        return [function(piece) for piece in work]
    pool = ThreadPoolExecutor(width, "saladlab")
    try:
        return [result_of(future) for future in [pool.submit(function, piece) for piece in work]]
    finally:
        pool.shutdown(cancel_futures=True)


class Threads:
    def __init__(self, jobs: int | None) -> None:
        self.width = jobs or usable_cores()
        self._stop = new_stop_flag()
        self._pool = ThreadPoolExecutor(self.width, "saladlab")

    def submit(self, task: Task) -> Callable[[], Finished]:
        """Start a task; calling what comes back waits for it."""
        return partial(result_of, self._pool.submit(task, self._stop))

    def close(self) -> None:
        self._stop[0] = 1
        self._pool.shutdown(wait=False, cancel_futures=True)
