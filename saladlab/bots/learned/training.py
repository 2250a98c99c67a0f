"""Self-play reinforcement learning: a value network learns by TD(λ), and its policy network learns to agree with it."""

from collections.abc import Callable
from typing import Any

import numpy as np

from saladlab.bots.learned.expert import Expert
from saladlab.bots.learned.learner import Learner
from saladlab.bots.learned.policy_learner import PolicyLearner
from saladlab.bots.learned.replay import Replay, ReplaySizes
from saladlab.bots.learned.sampler import Sampler
from saladlab.bots.learned.weights import Weights
from saladlab.engine.game import Config

REPLAY_CAPACITY = 120_000
BATCH = 1024
PIECES = 4
REPLAY_RATIO = 2
POLICY_REPLAY_RATIO = 1
SAMPLES_PER_STEP = 1024  # played under one config before moving on
LOG_CAPACITY = 4 * SAMPLES_PER_STEP


class Trainer:
    """Trains a value network, and a policy network if given one. One seed, with one BLAS, gives the same weights."""

    def __init__(
        self,
        expert: Expert,
        weights: Weights,
        next_config: Callable[[], Config],
        seed: int,
        policy: Weights | None = None,
    ) -> None:
        self.next_config = next_config
        self.random = np.random.default_rng(seed)
        self.sampler = Sampler(expert, weights, LOG_CAPACITY, LOG_CAPACITY if policy else 0)
        self.value = self._replay(Learner(weights, expert.shape.centred), REPLAY_RATIO)
        self.policy = self._replay(PolicyLearner(policy), POLICY_REPLAY_RATIO) if policy else None

    def _replay(self, learner: Any, ratio: float) -> Replay[Any]:
        return Replay(learner, ReplaySizes(REPLAY_CAPACITY, BATCH, PIECES, ratio), self.random)

    def step(self, rate: float, warm_up: int = 8 * BATCH) -> None:
        """Play under the next config, then make the updates due, once the replay buffer has `warm_up` samples."""
        self.value.add(self.sampler.play(self.next_config(), self.random, SAMPLES_PER_STEP), rate, warm_up)
        self.sampler.network_memory.load(self.value.learner.averaged)
        if self.policy:
            self.policy.add(self.sampler.policy_batch(), rate, warm_up)
