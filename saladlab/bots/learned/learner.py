"""Gradient descent on the network: a NumPy forward pass, backpropagation of a Huber loss, and the optimiser."""

from abc import ABC, abstractmethod
from collections.abc import Sequence
from dataclasses import dataclass
from typing import Any, Generic, Self, TypeVar

import numpy as np

from saladlab.bots.learned.kernel import BLOCK_WIDTH, LANES
from saladlab.bots.learned.network import ITEM_WIDTH
from saladlab.bots.learned.weights import FROM_TABLE, Weights

HUBER_DELTA = 1.0  # in units of the outputs; larger errors give no larger gradient
MOMENTUM = 0.95
WEIGHT_DECAY = 0.02
AVERAGING = 0.01  # the rate of the weights' exponential moving average
NEWTON_SCHULZ = (3.4445, -4.7750, 2.0315)  # Keller Jordan's coefficients for Muon


Layers = dict[str, tuple[np.ndarray, np.ndarray]]  # each layer's inputs, and the loss's gradient at its sums


@dataclass(frozen=True)
class Samples:
    """Positions as a network's inputs. A subclass adds what is to be learned about them."""

    tables: np.ndarray  # by sample, then feature
    items: np.ndarray  # by sample, row, then feature
    others: np.ndarray
    item_counts: np.ndarray
    other_counts: np.ndarray

    def take(self, samples: np.ndarray | slice) -> Self:
        return type(self)(**{name: values[samples] for name, values in vars(self).items()})


SampleType = TypeVar("SampleType", bound=Samples)


@dataclass(frozen=True)
class Batch(Samples):
    targets: np.ndarray  # by sample, then slot
    shares: np.ndarray  # each slot's weight in the loss: its share of the sample's seats


class PackedRows:
    """A batch's rows without their padding: every sample's first row, then every second row, and so on."""

    def __init__(self, padded: np.ndarray, counts: np.ndarray) -> None:
        self.samples = len(counts)
        self.runs: list[tuple[slice, slice | np.ndarray]] = []  # where a run of rows lies, and whose they are
        first = 0
        for row in range(max(counts.max(), 1)):
            owners = np.flatnonzero(counts > row)
            self.runs.append((slice(first, first + len(owners)), slice(None) if len(owners) == len(counts) else owners))
            first += len(owners)
        self.inputs = self.packed(padded)

    def packed(self, padded: np.ndarray) -> np.ndarray:
        return np.concatenate([padded[owners, row] for row, (_, owners) in enumerate(self.runs)])

    def unpack(self, by_row: np.ndarray, padded: np.ndarray) -> None:
        for row, (run, owners) in enumerate(self.runs):
            padded[owners, row] = by_row[run]

    def add_broadcast(self, by_row: np.ndarray, by_sample: np.ndarray) -> np.ndarray:
        for run, owners in self.runs:
            by_row[run] += by_sample[owners]
        return by_row

    def reduced(self, by_row: np.ndarray, combine: np.ufunc = np.add) -> np.ndarray:
        by_sample = np.zeros((self.samples, by_row.shape[1]), np.float32)
        for run, owners in self.runs:
            by_sample[owners] = combine(by_sample[owners], by_row[run])
        return by_sample

    def pooled(self, codes: np.ndarray) -> np.ndarray:
        return np.where(_is_summed(codes), self.reduced(codes), self.reduced(codes, np.maximum))

    def unpooled(self, codes: np.ndarray, pooled: np.ndarray, slopes: np.ndarray) -> np.ndarray:
        """Backpropagate through the pooling and the ReLU before it."""
        least = np.maximum(np.where(_is_summed(codes), 0, pooled), np.finfo(np.float32).tiny)
        by_row = np.empty_like(codes)
        for run, owners in self.runs:
            np.multiply(slopes[owners], codes[run] >= least[owners], out=by_row[run])
        return by_row


def _is_summed(codes: np.ndarray) -> np.ndarray:
    return np.arange(codes.shape[1]) % BLOCK_WIDTH < LANES


def _relu(sums: np.ndarray) -> np.ndarray:
    return np.maximum(sums, 0, out=sums)


def dense(weights: Weights, name: str, inputs: np.ndarray) -> np.ndarray:
    sums = inputs @ weights[name]
    sums += weights[f"{name}_bias"]
    return sums


def layer_gradients(layers: Layers) -> Weights:
    gradients = {name: inputs.T @ slopes for name, (inputs, slopes) in layers.items()}
    for name, (_, slopes) in layers.items():
        if name not in FROM_TABLE:
            gradients[f"{name}_bias"] = np.ones(len(slopes), np.float32) @ slopes
    return gradients


class Body:
    """The activations of the layers up to the trunk, which value and policy networks both have."""

    def __init__(self, weights: Weights, batch: Samples) -> None:
        self.weights = weights
        self.tables = batch.tables
        self.items = items = PackedRows(batch.items, batch.item_counts)
        self.others = others = PackedRows(batch.others, batch.other_counts)
        table = dense(weights, "table", batch.tables)
        self.item = _relu(
            items.add_broadcast(items.inputs @ weights["item_code"], table[:, FROM_TABLE["item_code"]].copy())
        )
        self.item_again = _relu(dense(weights, "item_again", self.item))
        self.other = _relu(others.add_broadcast(others.inputs @ weights["other"], table[:, FROM_TABLE["other"]].copy()))
        self.pooled = np.hstack([items.pooled(self.item_again), others.pooled(self.other)])
        self.trunk = _relu(self.pooled @ weights["trunk"] + table[:, FROM_TABLE["trunk"]])

    def backwards(self, trunk: np.ndarray, item_again: Any = 0, other: Any = 0) -> Layers:
        """Backpropagation from the gradients that later layers send to the sums of these three."""
        weights = self.weights
        pooled = trunk @ weights["trunk"].T
        item_again += self.items.unpooled(self.item_again, self.pooled[:, :ITEM_WIDTH], pooled[:, :ITEM_WIDTH].copy())
        other += self.others.unpooled(self.other, self.pooled[:, ITEM_WIDTH:], pooled[:, ITEM_WIDTH:].copy())
        item = item_again @ weights["item_again"].T
        item *= self.item > 0
        return {
            "trunk": (self.pooled, trunk),
            "item_again": (self.item, item_again),
            "item_code": (self.items.inputs, item),
            "other": (self.others.inputs, other),
            "table": (self.tables, np.hstack([self.items.reduced(item), self.others.reduced(other), trunk])),
        }


class ForwardPass:
    """The value network's outputs for a batch, with the activations that backpropagation needs."""

    def __init__(self, weights: Weights, batch: Batch) -> None:
        self.weights = weights
        self.body = Body(weights, batch)
        self.top = _relu(dense(weights, "top", self.body.trunk))
        self.outputs = dense(weights, "head", self.top)

    def gradients(self, head: np.ndarray) -> Weights:
        """Backpropagation. `head` is the loss's gradient at the outputs; each local, at a layer's pre-activations."""
        top = head @ self.weights["head"].T * (self.top > 0)
        trunk = top @ self.weights["top"].T * (self.body.trunk > 0)
        return layer_gradients({"head": (self.top, head), "top": (self.body.trunk, top)} | self.body.backwards(trunk))


def _centred(errors: np.ndarray, shares: np.ndarray) -> np.ndarray:
    return errors - (errors * shares).sum(axis=1, keepdims=True)


def _orthogonal(matrix: np.ndarray) -> np.ndarray:
    """Newton-Schulz orthogonalization: the matrix with all its singular values near 1."""
    if matrix.shape[0] > matrix.shape[1]:
        return _orthogonal(matrix.T).T
    linear, cubic, quintic = NEWTON_SCHULZ
    matrix = matrix / (np.linalg.norm(matrix) + 1e-12)
    for _ in range(5):
        square = matrix @ matrix.T
        matrix = linear * matrix + (cubic * square + quintic * square @ square) @ matrix
    return matrix


class Optimiser(ABC, Generic[SampleType]):
    """Muon for the hidden layers and Adam for the rest. `averaged`, a moving average of `weights`, is what plays."""

    def __init__(self, weights: Weights) -> None:
        self.weights = {name: values.copy() for name, values in weights.items()}
        self.averaged = {name: values.copy() for name, values in weights.items()}
        self.momentum = {name: np.zeros_like(values) for name, values in weights.items()}
        self.squares = {name: np.zeros_like(values) for name, values in weights.items()}
        self.steps = 0

    @abstractmethod
    def gradients(self, batch: SampleType) -> tuple[Weights, float]:
        """The loss's gradients, and the error to report."""

    def learn(self, pieces: Sequence[SampleType], rate: float) -> float:
        """Take one step, and return the mean error before it. Small pieces stay in the processor's cache."""
        gradients, errors = zip(*map(self.gradients, pieces), strict=True)
        self.steps += 1
        averaging = max(AVERAGING, 10 / (self.steps + 9))
        for name, weights in self.weights.items():
            gradient = np.mean([each[name] for each in gradients], axis=0)
            weights -= rate * (self._direction(name, gradient) + WEIGHT_DECAY * weights)
            self.averaged[name] += averaging * (weights - self.averaged[name])
        return float(np.mean(errors))

    def _direction(self, name: str, gradient: np.ndarray) -> np.ndarray:
        momentum, squares = self.momentum[name], self.squares[name]
        momentum += (1 - MOMENTUM) * (gradient - momentum)
        if gradient.ndim == 2 and name != "head":
            ahead = MOMENTUM * momentum + (1 - MOMENTUM) * gradient
            return _orthogonal(ahead) * (0.2 * max(gradient.shape) ** 0.5)
        squares += max(0.01, 1 / self.steps) * (gradient**2 - squares)
        return momentum / (np.sqrt(squares) + 1e-8)


class Learner(Optimiser[Batch]):
    """Fits a value network. Its error is the mean squared one."""

    def __init__(self, weights: Weights, centred: bool) -> None:
        super().__init__(weights)
        self.centred = centred

    def gradients(self, batch: Batch) -> tuple[Weights, float]:
        run = ForwardPass(self.weights, batch)
        errors = run.outputs - batch.targets
        if self.centred:
            errors = _centred(errors, batch.shares)
        slopes = np.clip(errors, -HUBER_DELTA, HUBER_DELTA)
        if self.centred:  # again, or clipping would push all outputs one way without end
            slopes = _centred(slopes, batch.shares)
        return run.gradients(slopes * batch.shares / len(slopes)), float((errors**2 * batch.shares).sum(axis=1).mean())
