"""Jobs for the `Lab` that play games in their own way, such as by forking them, instead of measuring logged ones."""

from collections.abc import Iterator
from dataclasses import dataclass
from typing import Protocol

import numpy as np

from saladlab.runs.chunks import MOST_GAMES, MOST_MICROSECONDS, round_down
from saladlab.runs.lab import Job
from saladlab.runs.tally import Tally
from saladlab.runs.tasks import Finished, Task


class Playable(Protocol):
    """An experiment that plays a range of numbered games and returns sums that add across ranges."""

    @property
    def microseconds(self) -> float:
        """A rough cost of one game with all its branches."""

    def tally(self, first: int, count: int, stop: np.ndarray | None) -> Tally: ...


@dataclass(frozen=True, kw_only=True)
class ExperimentTask(Task):
    experiment: Playable

    def __call__(self, stop: np.ndarray | None = None) -> Finished:
        return Finished({"games": np.array(self.count), **self.experiment.tally(self.first, self.count, stop)})


@dataclass(eq=False, kw_only=True)
class ExperimentJob(Job):
    """A job whose tally comes from its experiment, and never from measures or a stored run."""

    experiment: Playable

    @property
    def microseconds(self) -> float:
        return self.experiment.microseconds

    def tasks(self) -> Iterator[Task]:
        size = round_down(min(MOST_GAMES, MOST_MICROSECONDS / self.experiment.microseconds))
        for done in range(self.done, self.games, size):
            count = min(size, self.games - done)
            yield ExperimentTask(self.matches, (None,), done + 1, count, (), experiment=self.experiment)
