"""Experience replay: a buffer of the latest samples, and the learner that draws its batches from it."""

from dataclasses import dataclass
from typing import Any, Generic

import numpy as np

from saladlab.bots.learned.learner import Optimiser, SampleType
from saladlab.bots.learned.weights import Weights


@dataclass(frozen=True)
class ReplaySizes:
    capacity: int
    batch: int
    pieces: int  # into which a batch is cut
    ratio: float  # how often a sample is learned from, on average


class Replay(Generic[SampleType]):
    def __init__(self, learner: Optimiser[SampleType], sizes: ReplaySizes, random: np.random.Generator) -> None:
        self.learner = learner
        self.sizes = sizes
        self.random = random
        self.buffer: Any = None  # shaped after the first samples
        self.seen = 0
        self.updates_due = 0.0
        self.error = 0.0  # a running mean

    @property
    def weights(self) -> Weights:
        return {name: values.copy() for name, values in self.learner.averaged.items()}

    def add(self, samples: SampleType, rate: float, warm_up: int) -> None:
        """Store the samples and, once `warm_up` have been seen, make the updates that are due."""
        self._store(samples)
        if self.seen < max(warm_up, 1):
            return
        sizes = self.sizes
        self.updates_due += len(samples.tables) * sizes.ratio / sizes.batch
        while self.updates_due >= 1:
            self.updates_due -= 1
            chosen = self.random.integers(min(self.seen, sizes.capacity), size=sizes.batch).reshape(sizes.pieces, -1)
            error = self.learner.learn([self.buffer.take(piece) for piece in chosen], rate)
            self.error += max(0.01, 1 / self.learner.steps) * (error - self.error)

    def _store(self, samples: SampleType) -> None:
        fields, capacity = vars(samples), self.sizes.capacity
        if self.buffer is None:
            empty = {name: np.zeros((capacity, *each.shape[1:]), each.dtype) for name, each in fields.items()}
            self.buffer = type(samples)(**empty)
        places = (self.seen + np.arange(len(samples.tables))) % capacity
        for name, values in fields.items():
            getattr(self.buffer, name)[places] = values
        self.seen += len(samples.tables)
