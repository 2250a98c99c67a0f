"""Compiling on every core on a first run.

Numba compiles one function at a time in a process. So when this process starts compiling, others are started to
fill the code cache with what it will need next, and it then loads that. They are plain `python -m` commands, which
never import the user's script as `multiprocessing` would. If one fails, this process compiles for itself.
"""

import os
import subprocess
import sys
import threading
from collections.abc import Iterable, Sequence
from contextlib import ExitStack, suppress
from typing import Protocol, Self

from numba.core import event

from saladlab.bots.bot import Bot
from saladlab.bots.registry import RANDOM, evaluators
from saladlab.engine.code_cache import cache_folder
from saladlab.engine.game import Game
from saladlab.runs.threads import usable_cores

WORKER = "saladlab.runs.precompile_worker"


class LineUp(Protocol):
    """A match or a scenario."""

    @property
    def game(self) -> Game: ...

    @property
    def bots(self) -> Sequence[Bot]: ...


class Precompiler(event.Listener):
    """For the length of a `with` block. It starts nothing while all code is found in the cache."""

    def __init__(self, jobs: int | None) -> None:
        self.spare_cores = min(jobs or usable_cores(), usable_cores()) - 1
        self.workers: list[subprocess.Popen[bytes]] = []
        self._known: set[object] = set()
        self._waiting: list[tuple[str, str]] = []  # a game and a kind of bot, in the order of need
        self._lock = threading.Lock()
        self._cleanup = ExitStack()

    def __enter__(self) -> Self:
        self._cleanup.enter_context(event.install_listener("numba:compile", self))
        return self

    def __exit__(self, *_: object) -> None:
        self._cleanup.close()
        with self._lock:
            self._waiting.clear()
        for worker in self.workers:
            worker.kill()  # an entry is written whole or not at all, and its lock goes with the process
            worker.wait()

    def expect(self, line_ups: Iterable[LineUp]) -> None:
        """These will play, in this order."""
        with self._lock:
            for line_up in line_ups:
                game, built_in = line_up.game.name, evaluators(line_up.game)
                kinds = [bot.kind for bot in line_up.bots if bot.script is None and bot.kind in built_in]
                for kind in (*kinds, RANDOM):  # `random` stands for the play loop, which is needed after the bots
                    if (code := (game, built_in[kind].rate)) not in self._known:
                        self._known.add(code)
                        self._waiting.append((game, kind))

    def on_start(self, _: object) -> None:
        """This process has the first in hand. Workers begin from the last, so that it seldom waits for them."""
        with self._lock:
            later, self._waiting = self._waiting[:0:-1], []
            if later and cache_folder():
                count = min(len(later), self.spare_cores - sum(worker.poll() is None for worker in self.workers))
                for index in range(count):
                    self._start(later[index::count])

    def on_end(self, _: object) -> None:
        """Numba requires this method."""

    def _start(self, work: Sequence[tuple[str, str]]) -> None:
        command = [sys.executable, "-P", "-m", WORKER, *(name for pair in work for name in pair)]
        environment = os.environ | {"PYTHONPATH": os.pathsep.join(map(str, sys.path))}
        nowhere = subprocess.DEVNULL
        with suppress(OSError):
            self.workers.append(
                subprocess.Popen(command, env=environment, stdin=nowhere, stdout=nowhere, stderr=nowhere)
            )
