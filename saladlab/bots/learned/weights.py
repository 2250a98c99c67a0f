"""A network's weights, and the working memory in which compiled code runs them."""

from dataclasses import dataclass
from typing import Any

import numpy as np

from saladlab.bots.learned.kernel import BLOCK_ROWS, BLOCK_WIDTH, FLOAT
from saladlab.bots.learned.network import (
    BATCH,
    BYTES,
    ITEM_WIDTH,
    MOST_ROWS,
    NETWORK,
    OTHER_WIDTH,
    POOLED_WIDTH,
    SLOTS,
    TOP_WIDTH,
    TRUNK_WIDTH,
    evaluate,
)
from saladlab.engine.jit import record
from saladlab.engine.pointers import code_address, memory_address

Weights = dict[str, np.ndarray]
CACHE_LINE = 64
# The columns of the table's outputs that each of these layers starts from, in place of a bias.
FROM_TABLE = {
    "item_code": slice(0, ITEM_WIDTH),
    "other": slice(ITEM_WIDTH, POOLED_WIDTH),
    "trunk": slice(POOLED_WIDTH, POOLED_WIDTH + TRUNK_WIDTH),
}
FED_BY = {"item_again": "item_code", "top": "trunk", "head": "top"}
LINEAR = ("table", "head")


def features(plain: str, by_slot: str = "", **arrays: int) -> np.dtype:
    """A row's record. `plain` names single features, `by_slot` those with a number for each slot of seats."""
    lengths = dict.fromkeys(by_slot.split(), SLOTS) | arrays
    return record(**dict.fromkeys(plain.split(), "f4"), **{name: ("f4", length) for name, length in lengths.items()})


@dataclass(frozen=True)
class InputShape:
    """A game's network inputs: the float32 record of each sort of row, and the most rows in one position."""

    table: np.dtype
    item: np.dtype
    other: np.dtype
    most_items: int
    most_others: int
    centred: bool
    has_policy: bool = False  # whether a policy network reads the same rows

    def size(self, row: str) -> int:
        return getattr(self, row).itemsize // BYTES

    @property
    def layers(self) -> dict[str, tuple[int, int]]:
        return {
            "table": (self.size("table"), POOLED_WIDTH + TRUNK_WIDTH),
            "item_code": (self.size("item"), ITEM_WIDTH),
            "item_again": (ITEM_WIDTH, ITEM_WIDTH),
            "other": (self.size("other"), OTHER_WIDTH),
            "trunk": (POOLED_WIDTH, TRUNK_WIDTH),
            "top": (TRUNK_WIDTH, TOP_WIDTH),
            "head": (TOP_WIDTH, SLOTS),
        }

    @property
    def arrays(self) -> dict[str, tuple[int, ...]]:
        biases = {f"{name}_bias": (width,) for name, (_, width) in self.layers.items() if name not in FROM_TABLE}
        return {**self.layers, **biases}


def untrained(shape: InputShape, random: np.random.Generator) -> Weights:
    """Random initial weights. The head starts at zero, so at first the baselines alone decide."""
    weights = {name: np.zeros(size, np.float32) for name, size in shape.arrays.items()}
    for name, (size, width) in shape.layers.items():
        if name != "head":
            weights[name][:] = random.normal(0, (0.5 if name == "trunk" else 1) / np.sqrt(size), (size, width))
    return weights


def aligned(rows: int, width: int, dtype: np.dtype) -> np.ndarray:
    """A vector that straddles two cache lines takes twice as long to load."""
    spare = np.zeros(rows * width + CACHE_LINE // dtype.itemsize, dtype)
    first = -memory_address(spare) % CACHE_LINE // dtype.itemsize
    return spare[first : first + rows * width].reshape(rows, width)


def most_rows(layer: str) -> int:
    """In a whole batch, with room for a last block that is not full."""
    return BLOCK_ROWS + BATCH * (MOST_ROWS if layer in ("item_code", "item_again", "other") else 1)


class NetworkMemory:
    """Weights and activations laid out for compiled code. `records` holds one NETWORK, which points into `arrays`."""

    def __init__(self, shape: InputShape, weights: Weights) -> None:
        self.records = np.zeros(1, NETWORK)
        self.arrays: dict[str, np.ndarray] = {}
        network = self.records[0]
        network.run = code_address(evaluate, NETWORK, int)
        network.centred = shape.centred
        for name, (size, width) in shape.layers.items():
            self._lay_out(network[name], name, size, max(width, BLOCK_WIDTH))
        self.load(weights)

    def _new(self, name: str, rows: int, width: int) -> int:
        self.arrays[name] = aligned(rows, width, FLOAT)
        return memory_address(self.arrays[name])

    def _lay_out(self, layer: Any, name: str, size: int, width: int) -> None:
        rows = most_rows(name)
        network = self.records[0]
        layer.inputs_each = size
        layer.width = width
        layer.weights = self._new(name, size, width)
        layer.outputs = self._new(f"{name}_outputs", rows, width)
        layer.inputs = network[FED_BY[name]].outputs if name in FED_BY else self._new(f"{name}_inputs", rows, size)
        layer.floor = -np.inf if name in LINEAR else 0
        if name in FROM_TABLE:
            layer.starts = network.table.outputs + FROM_TABLE[name].start * BYTES
            layer.start_stride = network.table.width * BYTES
        else:
            layer.starts = self._new(f"{name}_bias", 1, width)

    def load(self, weights: Weights) -> None:
        for name, values in weights.items():
            self.arrays[name][:, : values.shape[-1]] = values
