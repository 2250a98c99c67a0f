"""Self-play against the clock, in short spells with a model to save after each."""

import sys
from collections.abc import Iterator, Sequence
from concurrent.futures import ThreadPoolExecutor
from contextlib import ExitStack
from dataclasses import dataclass
from itertools import cycle
from threading import Event
from time import monotonic

import numpy as np
from threadpoolctl import threadpool_limits

from saladlab.analysis.entries import grouped
from saladlab.analysis.train.checkpoint import History
from saladlab.bots.learned.expert import Expert
from saladlab.bots.learned.model import Model, is_sound, network_for
from saladlab.bots.learned.training import Trainer
from saladlab.engine.game import Config
from saladlab.errors import InputError
from saladlab.runs.threads import result_of

RATE = 1e-3
WARM_UP = 60_000  # lessons; steps on a thin buffer undo what the shipped network knows
LEAST_WARM_UP = 8_000  # where time is short, and then at a lower rate
WARM_UP_SHARE = 1 / 3  # of the time
SPELL_SECONDS = 3.0
MOST_TWINS = 2  # trainers of one network; each has a buffer of its own


@dataclass(frozen=True)
class Schedule:
    """Times are by the monotonic clock. Earlier sessions count, so resuming takes up the rate where it was."""

    began: float
    end: float
    total: float  # seconds, in all sessions

    def warm_up(self, now: float) -> int:
        return WARM_UP if now - self.began < WARM_UP_SHARE * (self.end - self.began) else LEAST_WARM_UP

    def rate(self, now: float, lessons: int) -> float:
        return RATE * max(self.end - now, 0) / self.total * min(lessons / WARM_UP, 1)


class Practice:
    """A trainer for each network that the tables use. Spare cores run twins, whose weights are averaged."""

    def __init__(
        self, expert: Expert, model: Model, history: History, configs: Sequence[Config], seed: int, cores: int
    ) -> None:
        self.start = model
        self.history = history
        tables = grouped(map(expert.for_practice, configs), lambda config: network_for(config.players))
        twins = min(max(cores // len(tables), 1), MOST_TWINS)
        self.threads = min(cores, twins * len(tables))
        random = np.random.default_rng([seed, *history.positions.values()])  # a resumed session plays new games
        self.teams = {
            network: [
                Trainer(expert, model.networks[network], cycle(own).__next__, int(random.integers(2**63)))
                for _ in range(twins)
            ]
            for network, own in tables.items()
        }
        for team in self.teams.values():
            team[0].step(0.0, sys.maxsize)  # compiles before the clock starts, and shows up a rule file's mistakes

    def spells(self, seconds: float) -> Iterator[tuple[Model, History]]:
        """Train until all sessions together have had so many seconds."""
        began = now = monotonic()
        schedule = Schedule(began, began + seconds - self.history.seconds, seconds)
        trainers = [trainer for team in self.teams.values() for trainer in team]
        stop = Event()
        with ExitStack() as cleanup:
            cleanup.enter_context(threadpool_limits(1, "blas"))
            pool = ThreadPoolExecutor(self.threads, "saladlab")
            cleanup.callback(pool.shutdown, wait=False, cancel_futures=True)
            cleanup.callback(stop.set)
            while now < schedule.end:
                each = min(SPELL_SECONDS, schedule.end - now) * self.threads / len(trainers)
                for spell in [pool.submit(_practise, trainer, schedule, each, stop) for trainer in trainers]:
                    result_of(spell)
                now = monotonic()
                yield self._merged(seconds - max(schedule.end - now, 0))

    def _merged(self, seconds: float) -> tuple[Model, History]:
        networks, positions = dict(self.start.networks), dict(self.history.positions)
        for network, team in self.teams.items():
            if any(trainer.learner.steps for trainer in team):
                _average(team)
                networks[network] = team[0].weights
                positions[network] = positions.get(network, 0) + sum(trainer.seen for trainer in team)
        if not all(map(is_sound, networks.values())):
            raise InputError("training does not settle under these settings. The file holds the last sound model.")
        history = self.history.model_copy(update={"seconds": seconds, "positions": positions})
        return Model(self.start.game, networks, history.model_dump()), history


def _practise(trainer: Trainer, schedule: Schedule, seconds: float, stop: Event) -> None:
    until = monotonic() + seconds
    while (now := monotonic()) < until and not stop.is_set():
        trainer.step(schedule.rate(now, trainer.seen), schedule.warm_up(now))


def _average(team: Sequence[Trainer]) -> None:
    for copies in ([each.learner.weights for each in team], [each.learner.averaged for each in team]):
        for name in copies[0]:
            mean = np.mean([weights[name] for weights in copies], axis=0)
            for weights in copies:
                weights[name][:] = mean
