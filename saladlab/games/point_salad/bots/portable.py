"""A pair of inverse functions close to exp and log, from operations that every processor rounds alike."""

import math

from saladlab.engine.jit import inlined

STEPS = 64


@inlined
def portable_exp(power: float) -> float:
    value = max(1 + power / STEPS, 0.0)
    for _ in range(6):
        value *= value
    return value


@inlined
def portable_log(value: float) -> float:
    for _ in range(6):
        value = math.sqrt(value)
    return (value - 1) * STEPS
