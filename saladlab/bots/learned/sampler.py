"""Plays self-play games with a value network, and turns their logs into samples for it and for a policy network."""

from typing import Any

import numpy as np

from saladlab.bots.bot import Bot
from saladlab.bots.learned.expert import Expert, NetworkInTraining
from saladlab.bots.learned.learner import Batch
from saladlab.bots.learned.network import NETWORK, SLOTS
from saladlab.bots.learned.policy_learner import PolicyBatch
from saladlab.bots.learned.policy_network import POLICY
from saladlab.bots.learned.policy_samples import DECISION, DECISION_LOG, log_decision
from saladlab.bots.learned.samples import SAMPLE, SAMPLE_LOG, explore, set_td_targets
from saladlab.bots.learned.weights import InputShape, NetworkMemory, Weights
from saladlab.bots.match import Match
from saladlab.bots.records import BOT, MOVE_BUFFER
from saladlab.bots.runner import MatchRunner
from saladlab.engine.game import Config
from saladlab.engine.pointers import code_address, memory_address

FIRST_SEED = 1 << 40  # training uses seeds from here upwards, and no others
TEMPERATURE = 0.1  # of the softmax that turns moves' values into the policy's targets, in units of the outputs


class Logbook:
    """A log's record, and the arrays that it points to."""

    def __init__(self, log: np.dtype, sample: np.dtype, shape: InputShape, capacity: int) -> None:
        self.records = np.zeros(1, log)
        self.arrays = {
            "samples": np.zeros(capacity, sample),
            "tables": np.zeros((capacity, shape.size("table")), np.float32),
            "items": np.zeros((capacity, shape.most_items, shape.size("item")), np.float32),
            "others": np.zeros((capacity, shape.most_others, shape.size("other")), np.float32),
        }
        for name, array in self.arrays.items():
            self.records[name] = memory_address(array)
        self.records["capacity"] = capacity
        self.records["most_items"] = shape.most_items
        self.records["most_others"] = shape.most_others

    @property
    def samples(self) -> np.ndarray:
        return self.arrays["samples"][: self.records["used"][0]]

    def inputs(self) -> dict[str, np.ndarray]:
        """The fields of `Samples`."""
        samples = self.samples
        rows = {name: self.arrays[name][: len(samples)] for name in ("tables", "items", "others")}
        return rows | {"item_counts": samples["items"], "other_counts": samples["others"]}


class Sampler:
    """The capacities are the most samples, for each sort of network, that one call can log."""

    def __init__(self, expert: Expert, weights: Weights, capacity: int, policy_capacity: int) -> None:
        self.expert = expert
        self.network_memory = NetworkMemory(expert.shape, weights)
        self.afterstates = Logbook(SAMPLE_LOG, SAMPLE, expert.shape, capacity)
        self.afterstates.records["explore"] = code_address(explore, SAMPLE_LOG, NETWORK, BOT, MOVE_BUFFER)
        self.afterstates.records["noise"] = expert.noise
        self.decisions = Logbook(DECISION_LOG, DECISION, expert.shape, policy_capacity)
        if policy_capacity:
            write = code_address(log_decision, DECISION_LOG, NETWORK, POLICY, MOVE_BUFFER, int)
            self.decisions.records["write"] = write

    def _runner(self, config: Config, random: np.random.Generator, games: int, tables: Any) -> MatchRunner:
        self.afterstates.records["used"] = self.decisions.records["used"] = 0
        in_training = NetworkInTraining(self.network_memory, self.afterstates.records, self.decisions.records)
        bots = (Bot("expert", "expert", weights=in_training),) * config.players
        return MatchRunner(Match.of(config, bots, FIRST_SEED + int(random.integers(FIRST_SEED))), games, tables)

    def play(self, config: Config, random: np.random.Generator, wanted: int) -> Batch:
        """Play whole games until about so many afterstates are logged, and give them their TD(λ) targets."""
        most_games = wanted // 4
        runner = self._runner(config, random, most_games, ("games", "seats"))
        ends = [0]
        while ends[-1] < wanted and len(ends) <= most_games:
            runner.play_games(len(ends), 1)
            ends.append(len(self.afterstates.samples))
        results = self.expert.results(runner.logged()["seats"], config.players)
        set_td_targets(self.afterstates.samples, np.array(ends[1:]), results, self.expert.td_lambda)
        return self._value_batch()

    def play_for_policy(self, config: Config, random: np.random.Generator, games: int) -> PolicyBatch:
        self._runner(config, random, games, ()).play_games(1, games)
        return self.policy_batch()

    def _value_batch(self) -> Batch:
        """With residual targets by slot. Samples whose values are exact are left out."""
        samples = self.afterstates.samples
        chosen = samples["chosen"]
        in_slot = chosen["slot"][:, :, None] == np.arange(SLOTS)
        in_slot &= (chosen["seats"][:, None] >> np.arange(in_slot.shape[1]) & 1 == 1)[:, :, None]
        seats = in_slot.sum(axis=1)
        residuals = (samples["target"] - chosen["baseline"]) / chosen["scale"][:, None]
        targets = (residuals[:, :, None] * in_slot).sum(axis=1) / np.maximum(seats, 1)
        shares = seats / np.maximum(seats.sum(axis=1, keepdims=True), 1)
        batch = Batch(**self.afterstates.inputs(), targets=targets.astype(np.float32), shares=shares.astype(np.float32))
        return batch.take(np.flatnonzero(seats.any(axis=1)))

    def policy_batch(self) -> PolicyBatch:
        """The decisions of the games that were played last."""
        samples = self.decisions.samples
        odds = np.exp((samples["values"] - samples["values"].max(axis=1, keepdims=True)) / TEMPERATURE)
        targets = odds / odds.sum(axis=1, keepdims=True)
        batch = PolicyBatch(
            **self.decisions.inputs(), codes=samples["codes"], ratings=samples["ratings"], targets=targets
        )
        return batch.take(np.arange(len(samples)))  # a copy, since the log is used again
