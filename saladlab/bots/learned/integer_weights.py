"""Weights rounded to fixed point (post-training quantization), and the memory in which compiled code runs them."""

from collections.abc import Mapping

import numpy as np

from saladlab.bots.learned.integer_kernel import LARGEST, ONE, SHORT, WEIGHT_BITS
from saladlab.bots.learned.integer_network import HEAD_GAIN, INTEGER_NETWORK, SHORT_BYTES, evaluate_in_integers
from saladlab.bots.learned.kernel import BLOCK_WIDTH
from saladlab.bots.learned.network import NETWORK
from saladlab.bots.learned.weights import FED_BY, FROM_TABLE, LINEAR, InputShape, Weights, aligned, most_rows
from saladlab.engine.pointers import code_address, memory_address


def fixed_point(values: np.ndarray, one: int) -> np.ndarray:
    return np.clip(np.rint(values * one), -LARGEST, LARGEST).astype(SHORT)


class IntegerMemory:
    """`records` holds one record of a network's layers, which points into `arrays`. At first it is blank."""

    def __init__(self, dtype: np.dtype) -> None:
        self.records = np.zeros(1, dtype)
        self.arrays: dict[str, np.ndarray] = {}

    def new_array(self, name: str, rows: int, width: int) -> int:
        self.arrays[name] = aligned(rows, width, SHORT)
        return memory_address(self.arrays[name])

    def stored(self, name: str, values: np.ndarray, width: int) -> int:
        """Rows of values, padded to the width."""
        address = self.new_array(name, len(values), width)
        self.arrays[name][:, : values.shape[1]] = values
        return address

    def add_layer(self, name: str, weights: Weights, fed_by: Mapping[str, str], is_linear: bool) -> None:
        network = self.records[0]
        layer = network[name]
        size, width = len(weights[name]), max(weights[name].shape[1], BLOCK_WIDTH)
        layer.inputs_each = size
        layer.width = width
        layer.floor = -LARGEST if is_linear else 0
        rounded = fixed_point(weights[name], 1 << WEIGHT_BITS)
        pairs = np.stack([rounded[::2], rounded[1::2]], axis=2).reshape(size // 2, -1)
        layer.weights = self.stored(name, pairs, 2 * width)
        layer.outputs = self.new_array(f"{name}_outputs", most_rows(name), width)
        if name in fed_by:
            layer.inputs = network[fed_by[name]].outputs
        else:
            layer.inputs = self.new_array(f"{name}_inputs", most_rows(name), size)
        if name in FROM_TABLE:
            layer.starts = network.table.outputs + FROM_TABLE[name].start * SHORT_BYTES
            layer.start_stride = network.table.width * SHORT_BYTES
        else:
            layer.starts = self.stored(f"{name}_bias", fixed_point(weights[f"{name}_bias"][None], ONE), width)


def value_memory(shape: InputShape, weights: Weights | None) -> IntegerMemory:
    memory = IntegerMemory(INTEGER_NETWORK)
    if weights:
        memory.records["run"] = code_address(evaluate_in_integers, INTEGER_NETWORK, NETWORK, int)
        weights = weights | {name: HEAD_GAIN * weights[name] for name in ("head", "head_bias")}
        for name in shape.layers:
            memory.add_layer(name, weights, FED_BY, name in LINEAR)
    return memory
