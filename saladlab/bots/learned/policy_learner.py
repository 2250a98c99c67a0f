"""Gradient descent on the policy network: cross-entropy against the value network's ratings (policy distillation)."""

from dataclasses import dataclass

import numpy as np

from saladlab.bots.learned.integer_kernel import CODE_WIDTH
from saladlab.bots.learned.learner import Body, Optimiser, Samples, dense, layer_gradients
from saladlab.bots.learned.policy_network import CODES_WIDTH
from saladlab.bots.learned.weights import Weights

NO_MOVE = -1e4  # the logit of a place that no move fills


@dataclass(frozen=True)
class PolicyBatch(Samples):
    codes: np.ndarray  # by sample, then move: a bit set, or 0 for no move
    ratings: np.ndarray
    targets: np.ndarray  # the probability that the move should get


class PolicyPass:
    """The policy network's logits for a batch, with the activations that backpropagation needs."""

    def __init__(self, weights: Weights, batch: PolicyBatch) -> None:
        self.weights = weights
        self.body = body = Body(weights, batch)
        samples, self.first_other = len(batch.tables), 1 + batch.items.shape[1]
        codes = np.zeros((samples, self.first_other + batch.others.shape[1], CODES_WIDTH), np.float32)
        codes[:, 0] = dense(weights, "trunk_roles", body.trunk)
        body.items.unpack(dense(weights, "item_roles", body.item_again), codes[:, 1:])
        body.others.unpack(dense(weights, "other_roles", body.other), codes[:, self.first_other :])
        codes = codes.reshape(samples, -1, CODE_WIDTH)
        bits = batch.codes.astype("<i8")[:, :, None].view(np.uint8)
        self.amounts = np.unpackbits(bits, axis=2, count=codes.shape[1], bitorder="little").astype(np.float32)
        self.amounts[:, :, 0] = batch.ratings
        self.hidden = np.maximum(self.amounts @ codes, 0).reshape(-1, CODE_WIDTH)
        self.logits = np.where(batch.codes != 0, (self.hidden @ weights["head"]).reshape(samples, -1), NO_MOVE)

    def gradients(self, logits: np.ndarray) -> Weights:
        """Backpropagation from the loss's gradient at the logits."""
        hidden = logits.reshape(-1, 1) * self.weights["head"] * (self.hidden > 0)
        codes = self.amounts.transpose(0, 2, 1) @ hidden.reshape(*logits.shape, CODE_WIDTH)
        codes, body = codes.reshape(len(logits), -1, CODES_WIDTH), self.body
        layers = {
            "trunk_roles": (body.trunk, codes[:, 0].copy()),
            "item_roles": (body.item_again, body.items.packed(codes[:, 1:])),
            "other_roles": (body.other, body.others.packed(codes[:, self.first_other :])),
        }
        layers |= body.backwards(
            *(sums @ self.weights[name].T * (inputs > 0) for name, (inputs, sums) in layers.items())
        )
        return layer_gradients(layers) | {"head": logits.reshape(-1) @ self.hidden}


class PolicyLearner(Optimiser[PolicyBatch]):
    def gradients(self, batch: PolicyBatch) -> tuple[Weights, float]:
        run = PolicyPass(self.weights, batch)
        logits = run.logits - run.logits.max(axis=1, keepdims=True)
        logs = logits - np.log(np.exp(logits).sum(axis=1, keepdims=True))
        samples = len(logs)
        return run.gradients((np.exp(logs) - batch.targets) / samples), -float((batch.targets * logs).sum()) / samples
