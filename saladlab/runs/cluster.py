"""Carrying out tasks on a Dask cluster. Settings go out and results come back; no disk is shared."""

import asyncio
import logging
import pickle
import pkgutil
import time
import warnings
from collections.abc import Callable, Iterator
from concurrent.futures import ThreadPoolExecutor
from contextlib import contextmanager, suppress
from functools import partial
from typing import Any

from saladlab.errors import InputError, located
from saladlab.runs import remote
from saladlab.runs.progress import listener
from saladlab.runs.tasks import Finished, Task
from saladlab.version import __version__

CONNECT_SECONDS = 5
WORKERLESS_SECONDS = 60
POLL_SECONDS = 0.25
FETCH_SECONDS = 30
MOST_ATTEMPTS = 3  # at one task


class ClusterLost(OSError):
    """The cluster went away in the middle of the work."""


class Cluster:
    def __init__(self, address: str) -> None:
        try:
            import distributed
        except ImportError:
            raise InputError(
                '--cluster needs the cluster extra: pip install ".[cluster]" in the saladlab folder.'
            ) from None
        for name in ("distributed", "distributed.client"):  # Dask gives the second a level of its own
            logging.getLogger(name).setLevel(logging.CRITICAL)
        self.address = address
        self._dask = distributed
        try:
            self._check_scheduler()
            with warnings.catch_warnings(action="ignore"):
                self._client = distributed.Client(address, timeout=CONNECT_SECONDS, set_as_default=False)
        except InputError:
            raise
        except (OSError, ValueError, TypeError):
            raise InputError(
                f"cannot reach a Dask scheduler at {address}. Is `dask scheduler` running, and is the address "
                "like tcp://HOST:8786?"
            ) from None
        try:
            self._wait_for_a_worker()
            self._check_workers()
        except BaseException:
            self.close()
            raise

    def _check_scheduler(self) -> None:
        """Asked without a client, since one of another version may fail to connect at all."""

        async def ask() -> Any:
            security = self._dask.Security().get_connection_args("client")
            async with self._dask.rpc(self.address, timeout=CONNECT_SECONDS, connection_args=security) as scheduler:
                return await asyncio.wait_for(scheduler.versions(), CONNECT_SECONDS)

        with ThreadPoolExecutor(1) as thread:  # a notebook's own thread already runs an event loop
            versions = thread.submit(asyncio.run, ask()).result()
        with located(f"the scheduler at {self.address}"):
            self._check_dask(versions)

    def _check_dask(self, versions: Any) -> None:
        remote.check_same("Dask", versions["packages"]["distributed"], self._dask.__version__)

    def _wait_for_a_worker(self) -> None:
        try:
            self._client.wait_for_workers(1, timeout=CONNECT_SECONDS)
        except TimeoutError:
            raise InputError(f"the scheduler has no workers. Start one with: dask worker {self.address}") from None
        self.width = max(self._count_threads(), 1)

    def _check_workers(self) -> None:
        """Dask itself reports each worker's Python, so that nothing is sent to one that could crash on it."""
        with self._scheduler() as client:
            workers = client.get_versions()["workers"]
        for worker, versions in workers.items():
            with located(f"the worker at {worker}"):
                major, minor = versions["host"]["python"].split(".")[:2]
                remote.check_same("Python", f"{major}.{minor}", remote.PYTHON)
                self._check_dask(versions)
        with self._scheduler() as client:
            replies = client.run(pkgutil.resolve_name, "saladlab.version:__version__", on_error="return")
        for worker, reply in replies.items():
            with located(f"the worker at {worker}"):
                if isinstance(reply, ImportError | AttributeError):
                    raise InputError(f"it has no saladlab. Install saladlab {__version__} on each.")
                if isinstance(reply, str):  # any other reply is from a worker that has just left
                    remote.check_same("saladlab", reply, __version__)

    def submit(self, task: Task) -> Callable[[], Finished]:
        order = remote.write_order(task)
        return partial(self._collect, order, self._send(order))

    def _send(self, order: bytes) -> Any:
        with self._scheduler() as client:
            return client.submit(pickle.loads, order, pure=False)

    def _collect(self, order: bytes, future: Any, attempt: int = 1) -> Finished:
        try:
            reply = self._wait_for(future)
        except ClusterLost:
            raise
        except Exception as error:  # Dask fails in many ways when a worker dies as its result is fetched
            self._check_workers()  # one that joined late may be unable to read an order at all
            if attempt == MOST_ATTEMPTS:
                raise ClusterLost(
                    f"the cluster at {self.address} dropped the work ({type(error).__name__}: {error})"
                ) from error
            return self._collect(order, self._send(order), attempt + 1)
        if isinstance(reply, str):
            raise InputError(reply)
        return pickle.loads(reply)

    @contextmanager
    def _scheduler(self) -> Iterator[Any]:
        """The client. Whatever Dask raises because the scheduler has gone becomes one plain error."""
        lost = ClusterLost(f"lost the scheduler at {self.address}")
        if self._client.status != "running":
            raise lost
        try:
            yield self._client
        except Exception as error:
            if isinstance(error, OSError) or self._client.status != "running":
                raise lost from None
            raise

    def _count_threads(self) -> int:
        with self._scheduler() as client:
            return sum(client.nthreads().values())

    def _wait_for(self, future: Any) -> bytes | str:
        """The scheduler hands a lost worker's tasks to the others; give up only when none is left."""
        last_seen = time.monotonic()
        warned = False
        while True:
            with suppress(TimeoutError):
                future.exception(POLL_SECONDS)  # only waits: polling `result` would cut a slow fetch short
                return future.result(FETCH_SECONDS)
            if threads := self._count_threads():
                self.width, last_seen = threads, time.monotonic()
            elif time.monotonic() - last_seen > WORKERLESS_SECONDS:
                raise ClusterLost(f"the cluster at {self.address} has had no workers for {WORKERLESS_SECONDS} s")
            elif not warned:
                warned = True
                listener.get().note(f"The cluster has no workers left. Waiting {WORKERLESS_SECONDS} s for one.")

    def close(self) -> None:
        self._client.close()
