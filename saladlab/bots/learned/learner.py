"""Fitting the network to lessons: the same layers again in NumPy, with their gradients, and the optimiser."""

from collections.abc import Sequence
from dataclasses import dataclass

import numpy as np

from saladlab.bots.learned.kernel import BLOCK_WIDTH, LANES
from saladlab.bots.learned.network import ITEM_WIDTH
from saladlab.bots.learned.weights import FROM_TABLE, Weights

HUBER = 1.0  # errors past this, in units of the outputs, count no further
MOMENTUM = 0.95
DECAY = 0.02
AVERAGING = 0.01
NEWTON_SCHULZ = (3.4445, -4.7750, 2.0315)  # Keller Jordan's coefficients for Muon


@dataclass(frozen=True)
class Batch:
    tables: np.ndarray  # by lesson, then feature
    items: np.ndarray  # by lesson, row, then feature
    others: np.ndarray
    item_counts: np.ndarray
    other_counts: np.ndarray
    targets: np.ndarray  # by lesson, then slot
    shares: np.ndarray  # how much of the lesson's seats each slot stands for

    def picked(self, lessons: np.ndarray) -> "Batch":
        return Batch(**{name: values[lessons] for name, values in vars(self).items()})


class Rows:
    """The rows that a batch really has, packed: every lesson's first, then every second, and so on."""

    def __init__(self, padded: np.ndarray, counts: np.ndarray) -> None:
        self.lessons = len(counts)
        self.runs: list[tuple[slice, slice | np.ndarray]] = []  # where a run of rows lies, and whose they are
        first = 0
        for row in range(max(counts.max(), 1)):
            owners = np.flatnonzero(counts > row)
            self.runs.append((slice(first, first + len(owners)), slice(None) if len(owners) == len(counts) else owners))
            first += len(owners)
        self.inputs = np.concatenate([padded[owners, row] for row, (_, owners) in enumerate(self.runs)])

    def add_spread(self, by_row: np.ndarray, by_lesson: np.ndarray) -> np.ndarray:
        for run, owners in self.runs:
            by_row[run] += by_lesson[owners]
        return by_row

    def reduced(self, by_row: np.ndarray, combine: np.ufunc = np.add) -> np.ndarray:
        by_lesson = np.zeros((self.lessons, by_row.shape[1]), np.float32)
        for run, owners in self.runs:
            by_lesson[owners] = combine(by_lesson[owners], by_row[run])
        return by_lesson

    def pooled(self, codes: np.ndarray) -> np.ndarray:
        return np.where(_is_summed(codes), self.reduced(codes), self.reduced(codes, np.maximum))

    def unpooled(self, codes: np.ndarray, pooled: np.ndarray, slopes: np.ndarray) -> np.ndarray:
        """Back through the pooling and the ReLU before it."""
        least = np.maximum(np.where(_is_summed(codes), 0, pooled), np.finfo(np.float32).tiny)
        by_row = np.empty_like(codes)
        for run, owners in self.runs:
            np.multiply(slopes[owners], codes[run] >= least[owners], out=by_row[run])
        return by_row


def _is_summed(codes: np.ndarray) -> np.ndarray:
    return np.arange(codes.shape[1]) % BLOCK_WIDTH < LANES


def _relu(sums: np.ndarray) -> np.ndarray:
    return np.maximum(sums, 0, out=sums)


class Pass:
    """The network's outputs for a batch, with all that its gradients need."""

    def __init__(self, weights: Weights, batch: Batch) -> None:
        self.weights = weights
        self.tables = batch.tables
        self.items = items = Rows(batch.items, batch.item_counts)
        self.others = others = Rows(batch.others, batch.other_counts)
        table = batch.tables @ weights["table"] + weights["table_bias"]
        self.item = _relu(
            items.add_spread(items.inputs @ weights["item_code"], table[:, FROM_TABLE["item_code"]].copy())
        )
        self.item_again = self._dense("item_again", self.item)
        self.other = _relu(others.add_spread(others.inputs @ weights["other"], table[:, FROM_TABLE["other"]].copy()))
        self.pooled = np.hstack([items.pooled(self.item_again), others.pooled(self.other)])
        self.trunk = _relu(self.pooled @ weights["trunk"] + table[:, FROM_TABLE["trunk"]])
        self.top = self._dense("top", self.trunk)
        self.outputs = self.top @ weights["head"] + weights["head_bias"]

    def _dense(self, name: str, inputs: np.ndarray) -> np.ndarray:
        sums = inputs @ self.weights[name]
        sums += self.weights[f"{name}_bias"]
        return _relu(sums)

    def gradients(self, head: np.ndarray) -> Weights:
        """`head` is the slope of the loss at the outputs; each name below is the slope at that layer's sums."""
        weights = self.weights
        top = head @ weights["head"].T * (self.top > 0)
        trunk = top @ weights["top"].T * (self.trunk > 0)
        pooled = trunk @ weights["trunk"].T
        item_again = self.items.unpooled(self.item_again, self.pooled[:, :ITEM_WIDTH], pooled[:, :ITEM_WIDTH].copy())
        other = self.others.unpooled(self.other, self.pooled[:, ITEM_WIDTH:], pooled[:, ITEM_WIDTH:].copy())
        item = item_again @ weights["item_again"].T
        item *= self.item > 0
        table = np.hstack([self.items.reduced(item), self.others.reduced(other), trunk])
        layers = {
            "head": (self.top, head),
            "top": (self.trunk, top),
            "trunk": (self.pooled, trunk),
            "item_again": (self.item, item_again),
            "item_code": (self.items.inputs, item),
            "other": (self.others.inputs, other),
            "table": (self.tables, table),
        }
        gradients = {name: inputs.T @ slopes for name, (inputs, slopes) in layers.items()}
        for name, (_, slopes) in layers.items():
            if name not in FROM_TABLE:
                gradients[f"{name}_bias"] = np.ones(len(slopes), np.float32) @ slopes
        return gradients


def _centred(errors: np.ndarray, shares: np.ndarray) -> np.ndarray:
    return errors - (errors * shares).sum(axis=1, keepdims=True)


def _orthogonal(matrix: np.ndarray) -> np.ndarray:
    """The matrix with all its singular values near 1."""
    if matrix.shape[0] > matrix.shape[1]:
        return _orthogonal(matrix.T).T
    linear, cubic, quintic = NEWTON_SCHULZ
    matrix = matrix / (np.linalg.norm(matrix) + 1e-12)
    for _ in range(5):
        square = matrix @ matrix.T
        matrix = linear * matrix + (cubic * square + quintic * square @ square) @ matrix
    return matrix


class Learner:
    """Muon for the hidden layers and Adam for the rest. `averaged` is steadier than `weights`, and is what plays."""

    def __init__(self, weights: Weights, centred: bool) -> None:
        self.centred = centred
        self.weights = {name: values.copy() for name, values in weights.items()}
        self.averaged = {name: values.copy() for name, values in weights.items()}
        self.momentum = {name: np.zeros_like(values) for name, values in weights.items()}
        self.squares = {name: np.zeros_like(values) for name, values in weights.items()}
        self.steps = 0

    def learn(self, pieces: Sequence[Batch], rate: float) -> float:
        """Take one step, and return the mean squared error before it. Small pieces stay in the processor's cache."""
        gradients, errors = zip(*map(self._gradients, pieces), strict=True)
        self.steps += 1
        averaging = max(AVERAGING, 10 / (self.steps + 9))
        for name, weights in self.weights.items():
            gradient = np.mean([each[name] for each in gradients], axis=0)
            weights -= rate * (self._direction(name, gradient) + DECAY * weights)
            self.averaged[name] += averaging * (weights - self.averaged[name])
        return float(np.mean(errors))

    def _gradients(self, batch: Batch) -> tuple[Weights, float]:
        run = Pass(self.weights, batch)
        errors = run.outputs - batch.targets
        if self.centred:
            errors = _centred(errors, batch.shares)
        slopes = np.clip(errors, -HUBER, HUBER)
        if self.centred:  # again, or clipping would push all outputs one way without end
            slopes = _centred(slopes, batch.shares)
        return run.gradients(slopes * batch.shares / len(slopes)), float((errors**2 * batch.shares).sum(axis=1).mean())

    def _direction(self, name: str, gradient: np.ndarray) -> np.ndarray:
        momentum, squares = self.momentum[name], self.squares[name]
        momentum += (1 - MOMENTUM) * (gradient - momentum)
        if gradient.ndim == 2 and name != "head":
            ahead = MOMENTUM * momentum + (1 - MOMENTUM) * gradient
            return _orthogonal(ahead) * (0.2 * max(gradient.shape) ** 0.5)
        squares += max(0.01, 1 / self.steps) * (gradient**2 - squares)
        return momentum / (np.sqrt(squares) + 1e-8)
