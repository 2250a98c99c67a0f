"""Memory that one chunk hands on to the next.

A large array is otherwise made of fresh pages, and clearing those takes the system a tenth of random play's time.
"""

import threading
import weakref
from collections import defaultdict

import numpy as np

LARGEST_KEPT = 1 << 26  # bytes


class _Spares(threading.local):
    """Each thread's own, so that they go when its pool is closed."""

    def __init__(self) -> None:
        self.by_size: defaultdict[int, list[np.ndarray]] = defaultdict(list)


_SPARES = _Spares()


def reused_array(length: int, dtype: np.dtype) -> np.ndarray:
    """As `np.empty`. Its memory is used again only when the array and every view of it have gone."""
    size = 1 << (int(length) * dtype.itemsize).bit_length()
    if size > LARGEST_KEPT:
        return np.empty(length, dtype)
    spares = _SPARES.by_size[size]
    memory = spares.pop() if spares else np.empty(size, np.uint8)
    array = np.frombuffer(memory.data, dtype, length)
    weakref.finalize(array, spares.append, memory)
    return array
