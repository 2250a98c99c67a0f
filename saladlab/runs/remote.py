"""The worker's side of a cluster. Work reaches it as bytes, which it opens only if it matches the sender."""

import pickle
import sys
from collections.abc import Callable
from dataclasses import dataclass
from typing import Any

from saladlab.errors import InputError, located
from saladlab.runs.tasks import Task
from saladlab.version import __version__
from saladlab.words import listing

PYTHON = f"{sys.version_info.major}.{sys.version_info.minor}"


@dataclass(frozen=True)
class Order:
    """A task, with what a worker must have in common with the sender to carry it out."""

    python: str
    version: str
    fingerprints: list[dict[str, str]]
    bots: list[str]
    task: bytes


@dataclass(frozen=True)
class Call:
    """Unpickling this makes the call. It names its function, so no bytecode travels and the scheduler needs none."""

    function: Callable[..., Any]
    arguments: tuple[Any, ...]

    def __reduce__(self) -> tuple[Any, ...]:
        return self.function, self.arguments


def write_order(task: Task) -> bytes:
    """Bytes that a worker turns into its reply with `pickle.loads`."""
    import cloudpickle  # comes with Dask; it can send a bot's class that was typed in a notebook

    bots = list(dict.fromkeys(bot.name for match in task.matches for bot in match.bots))
    try:
        packed = cloudpickle.dumps(task)
    except (pickle.PicklingError, TypeError) as error:
        raise InputError(
            f"bot {listing(bots, 'or')} cannot be sent to a cluster: {error}. "
            "Put it in a file and name it as FILE.py:Class."
        ) from None
    order = Order(PYTHON, __version__, [match.fingerprint for match in task.matches], bots, packed)
    return pickle.dumps(Call(carry_out, (order,)))


def check_same(software: str, found: str, wanted: str) -> None:
    if found != wanted:
        raise InputError(
            f"it has {software} {found}, but this is {software} {wanted}. Install the same version on each."
        )


def carry_out(order: Order) -> bytes | str:
    """The pickled result, or why this worker cannot give one."""
    from distributed import get_worker

    try:
        with located(f"the worker at {get_worker().address}"):
            return pickle.dumps(_open(order)())
    except InputError as error:
        return str(error)


def _open(order: Order) -> Task:
    check_same("Python", PYTHON, order.python)
    check_same("saladlab", __version__, order.version)
    try:
        task: Task = pickle.loads(order.task)
    except (ImportError, AttributeError) as error:
        raise InputError(f"bot {listing(order.bots, 'or')} needs what is not installed there: {error}.") from None
    for match, wanted in zip(task.matches, order.fingerprints, strict=True):
        for bot in match.bots:
            bot.check_playable()
        if different := [name for name, value in wanted.items() if match.fingerprint.get(name) != value]:
            raise InputError(
                f"its copy of {listing(different)} differs from this one. Install the same saladlab on each."
            )
    return task
