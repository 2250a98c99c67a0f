"""Guessing the by-seat numbers that would even out the seats, from those already tried."""

from collections.abc import Mapping, Sequence
from itertools import product

import numpy as np

from saladlab.stats.worst_case import trust_in

PROPOSALS = 2  # for one bot, and one more for each further bot

Numbers = tuple[int, ...]  # one for each seat
Trials = Mapping[Numbers, np.ndarray]  # one bot's wins by seat, under each set of numbers that it has played


def _centred(values: np.ndarray) -> np.ndarray:
    return values - values.mean(axis=-1, keepdims=True)


def fit_handicaps(tried: Trials, allowed: range, level: int | None, others: Sequence[Trials] = ()) -> list[Numbers]:
    """The most promising numbers, best first for the bot that they suit least. `others` are further bots' trials.

    The model is log(share) = the bot's edge by seat + slope x its number, by weighted least squares. Proposals have
    about `level` as their median; with None, only differences matter and they start from the lowest allowed.
    """
    near = [numbers for numbers in tried if level is None or abs(np.median(numbers) - level) <= 1]
    if len(near) < 2:
        return []
    numbers, strengths, games = _observed(tried, near)
    spread = numbers - np.average(numbers, axis=0, weights=games)
    slope = (games @ (spread * strengths)).sum() / max((games @ spread**2).sum(), 1e-9)
    if abs(slope) < 1e-6:
        return []
    by_bot = [first := _edges(slope, numbers, strengths, games)]
    for trials in others:
        if played := [numbers for numbers in near if numbers in trials]:
            numbers, strengths, games = _observed(trials, played)
            by_bot.append(first + (_edges(slope, numbers, strengths, games) - first) * trust_in(games.sum()))
    edges = np.array(by_bot)
    ideal = -(edges.min(axis=0) + edges.max(axis=0)) / 2 / slope
    ideal += allowed[0] - ideal.min() if level is None else level - np.median(ideal)
    steps = np.array(list(product((0, 1), repeat=len(ideal))))
    vectors = np.concatenate([np.floor(ideal + shift) + steps for shift in (-0.5, 0.0, 0.5)]).astype(int)
    if level is None:
        vectors += allowed[0] - vectors.min(axis=1, keepdims=True)
    vectors = np.unique(vectors.clip(allowed[0], allowed[-1]), axis=0)
    if level is not None:
        vectors = vectors[abs(np.median(vectors, axis=1) - level) <= 0.5]
    misses = (_centred(edges[:, None] + slope * vectors) ** 2).sum(axis=-1).max(axis=0)
    best = np.argsort(misses.round(12), kind="stable")[: PROPOSALS + len(edges) - 1]
    return [tuple(vector) for vector in vectors[best].tolist()]


def _observed(trials: Trials, played: Sequence[Numbers]) -> tuple[np.ndarray, np.ndarray, np.ndarray]:
    """A row for each of these trials: its numbers, its seats' log shares, and its games."""
    wins = np.array([trials[numbers] for numbers in played])
    return _centred(np.array(played, float)), _centred(np.log(wins + 0.5)), wins.sum(axis=1) + 1


def _edges(slope: float, numbers: np.ndarray, strengths: np.ndarray, games: np.ndarray) -> np.ndarray:
    nearly_even = games / (0.05 + (strengths**2).mean(axis=1) ** 0.5) ** 2  # the model is best trusted there
    return np.average(strengths - slope * numbers, axis=0, weights=nearly_even)
