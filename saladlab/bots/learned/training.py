"""Self-play reinforcement learning: play, compute TD(λ) targets, and train from a replay buffer."""

from collections.abc import Callable

import numpy as np

from saladlab.bots.bot import Bot
from saladlab.bots.learned.expert import Expert, NetworkInTraining
from saladlab.bots.learned.learner import Batch, Learner
from saladlab.bots.learned.network import NETWORK, SLOTS
from saladlab.bots.learned.samples import SAMPLE, SAMPLE_LOG, explore, set_td_targets
from saladlab.bots.learned.weights import InputShape, NetworkMemory, Weights
from saladlab.bots.match import Match
from saladlab.bots.records import BOT, MOVE_BUFFER
from saladlab.bots.runner import MatchRunner
from saladlab.engine.game import Config
from saladlab.engine.pointers import code_address, memory_address

FIRST_SEED = 1 << 40  # training uses seeds from here upwards, and no others
REPLAY_CAPACITY = 120_000
BATCH = 1024
PIECES = 4
REPLAY_RATIO = 2  # how often a sample is learned from, on average
SAMPLES_PER_STEP = 1024  # played under one config before moving on
LOG_CAPACITY = 4 * SAMPLES_PER_STEP
MOST_GAMES = SAMPLES_PER_STEP // 4


def _empty_batch(shape: InputShape, size: int) -> Batch:
    return Batch(
        tables=np.zeros((size, shape.size("table")), np.float32),
        items=np.zeros((size, shape.most_items, shape.size("item")), np.float32),
        others=np.zeros((size, shape.most_others, shape.size("other")), np.float32),
        item_counts=np.zeros(size, np.int64),
        other_counts=np.zeros(size, np.int64),
        targets=np.zeros((size, SLOTS), np.float32),
        shares=np.zeros((size, SLOTS), np.float32),
    )


class Trainer:
    """Trains one network. One seed gives the same samples and, with one BLAS, the same weights."""

    def __init__(self, expert: Expert, weights: Weights, next_config: Callable[[], Config], seed: int) -> None:
        self.expert = expert
        self.next_config = next_config
        self.random = np.random.default_rng(seed)
        self.learner = Learner(weights, expert.shape.centred)
        self.replay_buffer = _empty_batch(expert.shape, REPLAY_CAPACITY)
        self.logged = _empty_batch(expert.shape, LOG_CAPACITY)
        self.samples = np.zeros(LOG_CAPACITY, SAMPLE)
        self.in_training = NetworkInTraining(NetworkMemory(expert.shape, weights), self._new_log())
        self.seen = 0
        self.updates_due = 0.0
        self.error = 0.0  # a running mean

    @property
    def weights(self) -> Weights:
        return {name: values.copy() for name, values in self.learner.averaged.items()}

    def _new_log(self) -> np.ndarray:
        logs = np.zeros(1, SAMPLE_LOG)
        logs["explore"] = code_address(explore, SAMPLE_LOG, NETWORK, BOT, MOVE_BUFFER)
        logs["noise"] = self.expert.noise
        logs["capacity"] = LOG_CAPACITY
        logs["samples"] = memory_address(self.samples)
        for rows in ("tables", "items", "others"):
            logs[rows] = memory_address(getattr(self.logged, rows))
        logs["most_items"] = self.expert.shape.most_items
        logs["most_others"] = self.expert.shape.most_others
        return logs

    def step(self, rate: float, warm_up: int = 8 * BATCH) -> None:
        """Play under the next config, then make the updates due, once the replay buffer has `warm_up` samples."""
        kept = self._store(self._play(self.next_config()))
        if self.seen < warm_up:
            return
        self.updates_due += kept * REPLAY_RATIO / BATCH
        while self.updates_due >= 1:
            self.updates_due -= 1
            chosen = self.random.integers(min(self.seen, REPLAY_CAPACITY), size=(PIECES, BATCH // PIECES))
            error = self.learner.learn([self.replay_buffer.take(piece) for piece in chosen], rate)
            self.error += max(0.01, 1 / self.learner.steps) * (error - self.error)
        self.in_training.network_memory.load(self.learner.averaged)

    def _play(self, config: Config) -> np.ndarray:
        bots = (Bot("expert", "expert", weights=self.in_training),) * config.players
        seed = FIRST_SEED + int(self.random.integers(FIRST_SEED))
        runner = MatchRunner(Match.of(config, bots, seed), MOST_GAMES, ("games", "seats"))
        used = self.in_training.log["used"]
        used[0] = 0
        ends: list[int] = []
        while used[0] < SAMPLES_PER_STEP and len(ends) < MOST_GAMES:
            runner.play_games(len(ends) + 1, 1)
            ends.append(int(used[0]))
        results = self.expert.results(runner.logged()["seats"], config.players)
        set_td_targets(self.samples, np.array(ends), results, self.expert.td_lambda)
        return self.samples[: used[0]]

    def _store(self, samples: np.ndarray) -> int:
        """Add samples to the replay buffer, with residual targets by slot. Those with exact values are left out."""
        chosen, logged, count = samples["chosen"], self.logged, len(samples)
        in_slot = chosen["slot"][:, :, None] == np.arange(SLOTS)
        in_slot &= (chosen["seats"][:, None] >> np.arange(in_slot.shape[1]) & 1 == 1)[:, :, None]
        seats = in_slot.sum(axis=1)
        residuals = (samples["target"] - chosen["baseline"]) / chosen["scale"][:, None]
        logged.targets[:count] = (residuals[:, :, None] * in_slot).sum(axis=1) / np.maximum(seats, 1)
        logged.shares[:count] = seats / np.maximum(seats.sum(axis=1, keepdims=True), 1)
        logged.item_counts[:count] = samples["items"]
        logged.other_counts[:count] = samples["others"]
        useful = np.flatnonzero(seats.any(axis=1))
        places = (self.seen + np.arange(len(useful))) % REPLAY_CAPACITY
        for name, values in vars(self.replay_buffer).items():
            values[places] = getattr(logged, name)[useful]
        self.seen += len(useful)
        return len(useful)
