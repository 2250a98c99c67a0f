"""Runs self-play training for a set time, and yields a model to save every few seconds."""

import sys
from collections.abc import Iterator, Sequence
from concurrent.futures import ThreadPoolExecutor
from contextlib import ExitStack
from dataclasses import dataclass
from itertools import cycle
from threading import Event
from time import monotonic
from typing import Any

import numpy as np
from threadpoolctl import threadpool_limits

from saladlab.analysis.entries import grouped
from saladlab.analysis.train.checkpoint import History
from saladlab.bots.learned.expert import Expert
from saladlab.bots.learned.model import Model, is_sound, network_for, policy_of
from saladlab.bots.learned.replay import Replay
from saladlab.bots.learned.training import Trainer
from saladlab.bots.learned.weights import Weights
from saladlab.engine.game import Config
from saladlab.errors import InputError
from saladlab.runs.threads import result_of

RATE = 1e-3
WARM_UP = 60_000  # samples; updates from a thin replay buffer undo what the shipped network knows
LEAST_WARM_UP = 8_000  # where time is short, and then at a lower rate
WARM_UP_SHARE = 1 / 3  # of the time
SECONDS_BETWEEN_SAVES = 3.0
MOST_REPLICAS = 2  # trainers of one network; each has a replay buffer of its own


@dataclass(frozen=True)
class RateSchedule:
    """Linear decay of the learning rate on the monotonic clock. Resumed training takes up the rate where it was."""

    began: float
    end: float
    total: float  # seconds, earlier calls included

    def warm_up(self, now: float) -> int:
        return WARM_UP if now - self.began < WARM_UP_SHARE * (self.end - self.began) else LEAST_WARM_UP

    def rate(self, now: float, samples: int) -> float:
        return RATE * max(self.end - now, 0) / self.total * min(samples / WARM_UP, 1)


class SelfPlay:
    """A trainer for each network that the player counts use. Spare cores run replicas, whose weights are averaged."""

    def __init__(
        self, expert: Expert, model: Model, history: History, configs: Sequence[Config], seed: int, cores: int
    ) -> None:
        self.start = model
        self.history = history
        by_network = grouped(map(expert.for_self_play, configs), lambda config: network_for(config.players))
        copies = min(max(cores // len(by_network), 1), MOST_REPLICAS)
        self.threads = min(cores, copies * len(by_network))
        random = np.random.default_rng([seed, *history.positions.values()])  # resuming plays new games
        self.trainers = {
            network: [_new_trainer(expert, model, network, own, int(random.integers(2**63))) for _ in range(copies)]
            for network, own in by_network.items()
        }
        for replicas in self.trainers.values():
            replicas[0].step(0.0, sys.maxsize)  # compiles before the clock starts, and shows up a rule file's mistakes

    def checkpoints(self, seconds: float) -> Iterator[tuple[Model, History]]:
        """Train until the model has had so many seconds, earlier calls included."""
        began = now = monotonic()
        schedule = RateSchedule(began, began + seconds - self.history.seconds, seconds)
        trainers = [trainer for replicas in self.trainers.values() for trainer in replicas]
        stop = Event()
        with ExitStack() as cleanup:
            cleanup.enter_context(threadpool_limits(1, "blas"))
            pool = ThreadPoolExecutor(self.threads, "saladlab")
            cleanup.callback(pool.shutdown, wait=False, cancel_futures=True)
            cleanup.callback(stop.set)
            while now < schedule.end:
                each = min(SECONDS_BETWEEN_SAVES, schedule.end - now) * self.threads / len(trainers)
                for future in [pool.submit(_train_for, trainer, schedule, each, stop) for trainer in trainers]:
                    result_of(future)
                now = monotonic()
                yield self._merged(seconds - max(schedule.end - now, 0))

    def _merged(self, seconds: float) -> tuple[Model, History]:
        networks, positions = dict(self.start.networks), dict(self.history.positions)
        for network, replicas in self.trainers.items():
            values = [trainer.value for trainer in replicas]
            if any(each.learner.steps for each in values):
                networks[network] = _averaged(values)
                positions[network] = positions.get(network, 0) + sum(each.seen for each in values)
                if policies := [trainer.policy for trainer in replicas if trainer.policy]:
                    networks[policy_of(network)] = _averaged(policies)
        if not all(map(is_sound, networks.values())):
            raise InputError("training does not settle under these settings. The file holds the last sound model.")
        history = self.history.model_copy(update={"seconds": seconds, "positions": positions})
        return Model(self.start.game, networks, history.model_dump()), history


def _new_trainer(expert: Expert, model: Model, network: str, configs: Sequence[Config], seed: int) -> Trainer:
    """A model without a policy network starts from the shipped one."""
    networks = {**expert.shipped_model(configs[0].game).networks, **model.networks}
    return Trainer(expert, networks[network], cycle(configs).__next__, seed, networks.get(policy_of(network)))


def _train_for(trainer: Trainer, schedule: RateSchedule, seconds: float, stop: Event) -> None:
    until = monotonic() + seconds
    while (now := monotonic()) < until and not stop.is_set():
        trainer.step(schedule.rate(now, trainer.value.seen), schedule.warm_up(now))


def _averaged(replicas: Sequence[Replay[Any]]) -> Weights:
    """Give every replica the mean weights, and return those that play."""
    for copies in ([each.learner.weights for each in replicas], [each.learner.averaged for each in replicas]):
        for name in copies[0]:
            mean = np.mean([weights[name] for weights in copies], axis=0)
            for weights in copies:
                weights[name][:] = mean
    return replicas[0].weights
