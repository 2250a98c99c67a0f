"""Carrying out tasks on this machine's cores."""

import os
from collections.abc import Callable
from concurrent.futures import Future, ThreadPoolExecutor, wait
from functools import partial
from typing import TypeVar

from saladlab.bots.seating import new_stop_flag
from saladlab.runs.tasks import Finished, Task

Result = TypeVar("Result")
POLL_SECONDS = 0.1  # an endless wait would not see Ctrl-C on Windows


def usable_cores() -> int:
    return len(os.sched_getaffinity(0)) if hasattr(os, "sched_getaffinity") else os.cpu_count() or 1


def result_of(future: Future[Result]) -> Result:
    while not future.done():
        wait([future], POLL_SECONDS)
    return future.result()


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
