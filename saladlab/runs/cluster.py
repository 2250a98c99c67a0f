"""Carrying out tasks on a Dask cluster. Settings go out and results come back; no disk is shared."""

import logging
import pickle
import time
import warnings
from collections.abc import Callable
from typing import Any

from saladlab.errors import InputError
from saladlab.runs.progress import listener
from saladlab.runs.tasks import Finished, Task
from saladlab.version import __version__

CONNECT_SECONDS = 5
WORKERLESS_SECONDS = 60
POLL_SECONDS = 0.25


class ClusterLost(OSError):
    """The cluster went away in the middle of the work."""


def _remote_function() -> Callable[[str, bytes | None], tuple[str, Any]]:
    """Nested so that it travels by value: the scheduler, or a wrongly set-up worker, may lack saladlab."""

    def carry_out(wanted: str, payload: bytes | None) -> tuple[str, Any]:
        try:
            from saladlab.errors import InputError
            from saladlab.version import __version__ as found
        except ImportError:
            return "version", "no saladlab"
        if found != wanted:
            return "version", f"saladlab {found}"
        try:
            return "done", payload and pickle.dumps(pickle.loads(payload)())
        except InputError as error:
            return "input", str(error)

    return carry_out


def _unpack(reply: tuple[str, Any], worker: str = "a worker") -> Any:
    status, value = reply
    if status == "version":
        raise InputError(f"{worker} has {value}, but this is saladlab {__version__}. Install the same version on each.")
    if status == "input":
        raise InputError(value)
    return value


class Cluster:
    def __init__(self, address: str) -> None:
        try:
            import distributed
        except ImportError:
            raise InputError(
                '--cluster needs the cluster extra: pip install ".[cluster]" in the saladlab folder.'
            ) from None
        logging.getLogger("distributed").setLevel(logging.CRITICAL)
        self.address = address
        self._dask = distributed
        self._carry_out = _remote_function()
        try:
            with warnings.catch_warnings(action="ignore"):
                self._client = distributed.Client(address, timeout=CONNECT_SECONDS, set_as_default=False)
        except (OSError, ValueError, TypeError):
            raise InputError(
                f"cannot reach a Dask scheduler at {address}. Is `dask scheduler` running, and is the address "
                "like tcp://HOST:8786?"
            ) from None
        try:
            self._check_workers()
        except BaseException:
            self.close()
            raise

    def _check_workers(self) -> None:
        try:
            self._client.wait_for_workers(1, timeout=CONNECT_SECONDS)
        except TimeoutError:
            raise InputError(f"the scheduler has no workers. Start one with: dask worker {self.address}") from None
        for worker, reply in self._client.run(self._carry_out, __version__, None, on_error="ignore").items():
            _unpack(reply, f"the worker at {worker}")
        self.width = max(sum(self._client.nthreads().values()), 1)

    def submit(self, task: Task) -> Callable[[], Finished]:
        self._check_connection()
        future = self._client.submit(self._carry_out, __version__, pickle.dumps(task), pure=False, retries=1)
        return lambda: pickle.loads(_unpack(self._wait_for(future)))

    def _check_connection(self) -> None:
        if self._client.status != "running":
            raise ClusterLost(f"lost the scheduler at {self.address}")

    def _wait_for(self, future: Any) -> tuple[str, Any]:
        """The scheduler hands a lost worker's tasks to the others; give up only when none is left."""
        last_seen = time.monotonic()
        warned = False
        while True:
            try:
                return future.result(POLL_SECONDS)
            except TimeoutError:
                self._check_connection()
            except (self._dask.KilledWorker, self._dask.CancelledError, OSError) as error:
                raise ClusterLost(f"the cluster at {self.address} dropped the work ({type(error).__name__})") from error
            if threads := sum(self._client.nthreads().values()):
                self.width, last_seen = threads, time.monotonic()
            elif time.monotonic() - last_seen > WORKERLESS_SECONDS:
                raise ClusterLost(f"the cluster at {self.address} has had no workers for {WORKERLESS_SECONDS} s")
            elif not warned:
                warned = True
                listener.get().note(f"The cluster has no workers left. Waiting {WORKERLESS_SECONDS} s for one.")

    def close(self) -> None:
        self._client.close()
