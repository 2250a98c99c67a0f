"""Guessing the by-seat numbers that would even out the seats, from those already tried."""

from collections.abc import Mapping
from itertools import product

import numpy as np

PROPOSALS = 2

Numbers = tuple[int, ...]  # one for each seat


def _centred(values: np.ndarray) -> np.ndarray:
    return values - values.mean(axis=-1, keepdims=True)


def fit_handicaps(tried: Mapping[Numbers, np.ndarray], allowed: range, level: int | None) -> list[Numbers]:
    """The most promising numbers, best first, from the wins by seat under each set that was tried.

    The model is log(share) = the seat's own edge + slope x its number, by weighted least squares. Proposals have about
    `level` as their median; with None, only differences matter and they start from the lowest allowed.
    """
    near = [numbers for numbers in tried if level is None or abs(np.median(numbers) - level) <= 1]
    if len(near) < 2:
        return []
    wins = np.array([tried[numbers] for numbers in near])
    numbers, strengths = _centred(np.array(near, float)), _centred(np.log(wins + 0.5))
    games = wins.sum(axis=1) + 1
    spread = numbers - np.average(numbers, axis=0, weights=games)
    slope = (games @ (spread * strengths)).sum() / max((games @ spread**2).sum(), 1e-9)
    if abs(slope) < 1e-6:
        return []
    nearly_even = games / (0.05 + (strengths**2).mean(axis=1) ** 0.5) ** 2  # the model is best trusted there
    edges = np.average(strengths - slope * numbers, axis=0, weights=nearly_even)
    ideal = -edges / slope
    ideal += allowed[0] - ideal.min() if level is None else level - np.median(ideal)
    steps = np.array(list(product((0, 1), repeat=len(ideal))))
    vectors = np.concatenate([np.floor(ideal + shift) + steps for shift in (-0.5, 0.0, 0.5)]).astype(int)
    if level is None:
        vectors += allowed[0] - vectors.min(axis=1, keepdims=True)
    vectors = np.unique(vectors.clip(allowed[0], allowed[-1]), axis=0)
    if level is not None:
        vectors = vectors[abs(np.median(vectors, axis=1) - level) <= 0.5]
    misses = (_centred(edges + slope * vectors) ** 2).sum(axis=1)
    return [tuple(vector) for vector in vectors[np.argsort(misses.round(12), kind="stable")[:PROPOSALS]].tolist()]
