"""A policy network's weights, and the working memory in which compiled code runs them in fixed point."""

import numpy as np

from saladlab.bots.learned.integer_kernel import CODE_WIDTH, WEIGHT_BITS
from saladlab.bots.learned.integer_network import BODY_FIELDS, SHORT_BYTES
from saladlab.bots.learned.integer_weights import IntegerMemory, fixed_point
from saladlab.bots.learned.kernel import BLOCK_ROWS
from saladlab.bots.learned.network import ITEM_WIDTH, NETWORK, OTHER_WIDTH, TRUNK_WIDTH
from saladlab.bots.learned.policy_network import CODES_WIDTH, POLICY, write_logits
from saladlab.bots.learned.weights import FROM_TABLE, InputShape, Weights
from saladlab.engine.pointers import code_address

FED_BY = {"item_again": "item_code", "trunk_roles": "trunk", "item_roles": "item_again", "other_roles": "other"}
ROLE_LAYERS = {"trunk_roles": TRUNK_WIDTH, "item_roles": ITEM_WIDTH, "other_roles": OTHER_WIDTH}  # with their inputs
LINEAR = ("table", *ROLE_LAYERS)
CODE_SHRINK = 4  # codes and their sums outgrow fixed point, so they are divided by this, and the head multiplied


def policy_layers(shape: InputShape) -> dict[str, tuple[int, int]]:
    body = {name: shape.layers[name] for name in BODY_FIELDS}
    return body | {name: (size, CODES_WIDTH) for name, size in ROLE_LAYERS.items()}


def policy_arrays(shape: InputShape) -> dict[str, tuple[int, ...]]:
    layers = policy_layers(shape)
    biases = {f"{name}_bias": (width,) for name, (_, width) in layers.items() if name not in FROM_TABLE}
    return {**layers, **biases, "head": (CODE_WIDTH,)}


def untrained_policy(shape: InputShape, values: Weights, random: np.random.Generator) -> Weights:
    """Initial weights: the body of a value network, and a random head."""
    weights = {name: np.zeros(size, np.float32) for name, size in policy_arrays(shape).items()}
    for name, array in weights.items():
        if name.removesuffix("_bias") in BODY_FIELDS:
            array[:] = values[name]
        elif not name.endswith("_bias"):
            array[:] = random.normal(0, 1 / np.sqrt(len(array)), array.shape)
    return weights


def policy_memory(shape: InputShape, weights: Weights | None) -> IntegerMemory:
    """Without weights, it has only room to describe moves."""
    memory = IntegerMemory(POLICY)
    if not weights:
        return memory
    shrunk = {name: values / CODE_SHRINK for name, values in weights.items() if name.startswith(tuple(ROLE_LAYERS))}
    weights = weights | shrunk | {"head": CODE_SHRINK * weights["head"]}
    policy = memory.records[0]
    policy.run = code_address(write_logits, POLICY, NETWORK, int)
    policy.head = memory.stored("head", fixed_point(weights["head"][None], 1 << WEIGHT_BITS), CODE_WIDTH)
    for name in policy_layers(shape):
        memory.add_layer(name, weights, FED_BY, name in LINEAR)
    codes = memory.new_array("codes", 1 + shape.most_items + shape.most_others + BLOCK_ROWS, CODES_WIDTH)
    for name, first_row in zip(ROLE_LAYERS, (0, 1, 1 + shape.most_items), strict=True):
        policy[name].outputs = codes + first_row * CODES_WIDTH * SHORT_BYTES
    return memory
