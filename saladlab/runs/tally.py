"""What is kept of a chunk of games once it has been looked at: small arrays that add up.

Arrays are summed, the shorter padded with zeros. Two kinds of key merge otherwise: `*_histogram` holds
rows of (value, count), and `*_top` the few largest rows of (value, game).
"""

import numpy as np

Tally = dict[str, np.ndarray]
TOP = 5


def histogram(values: np.ndarray) -> np.ndarray:
    lowest = int(values.min()) if values.size else 0
    counts = np.bincount(values.ravel() - lowest)
    present = np.flatnonzero(counts)
    return np.column_stack([present + lowest, counts[present]])


def top(values: np.ndarray, games: np.ndarray) -> np.ndarray:
    """The largest values; among equals, the earliest games."""
    contenders = np.flatnonzero(values >= np.partition(values, -TOP)[-TOP]) if len(values) > TOP else slice(None)
    rows = np.column_stack([values[contenders], games[contenders]])
    return rows[np.lexsort((rows[:, 1], -rows[:, 0]))[:TOP]]


def _merge(key: str, one: np.ndarray, other: np.ndarray) -> np.ndarray:
    if key.endswith("_top"):
        return top(*np.concatenate([one, other]).T)
    if key.endswith("_histogram"):
        rows = np.concatenate([one, other])
        values, places = np.unique(rows[:, 0], return_inverse=True)
        return np.column_stack([values, np.bincount(places, rows[:, 1]).astype(np.int64)])
    if np.shape(one) == np.shape(other):
        return one + other
    shorter, longer = sorted((one, other), key=len)
    return np.concatenate([longer[: len(shorter)] + shorter, longer[len(shorter) :]])


def add_tallies(total: Tally, more: Tally) -> Tally:
    return {key: _merge(key, total[key], value) if key in total else value for key, value in more.items()}
