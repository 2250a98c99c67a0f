"""A logit whose weights are linear splines over the stage of a game, and the calibration of its forecasts."""

from typing import NamedTuple

import numpy as np

from saladlab.stats import logit

KNOTS = np.linspace(0, 1, 5)
RIDGE = 0.05
SMOOTHNESS = 8.0  # the penalty on a weight's change from one knot to the next
GRADIENT_TOLERANCE = 0.05
TENTHS = 10


def by_stage(terms: np.ndarray, stages: np.ndarray) -> np.ndarray:
    """Share each term, by position, outcome and term, between the two knots around its position's stage."""
    nearness = np.maximum(1 - np.abs(stages[:, None] - KNOTS) / KNOTS[1], 0)
    spread = terms[..., None] * nearness[:, None, None, :]
    return spread.reshape(*terms.shape[:2], terms.shape[2] * len(KNOTS))


def fit_weights(design: np.ndarray, targets: np.ndarray, start: np.ndarray) -> np.ndarray:
    steps = np.diff(np.eye(len(KNOTS)), axis=0)
    roughness = np.kron(np.eye(len(start) // len(KNOTS)), steps.T @ steps)
    return logit.fit(design, targets, RIDGE * np.eye(len(start)) + SMOOTHNESS * roughness, start, GRADIENT_TOLERANCE)


class Tenth(NamedTuple):
    forecasts: int
    forecast: float  # their mean
    happened: float
    error: float  # the standard error of the difference, with games as the independent unit


def calibration(forecasts: np.ndarray, results: np.ndarray, games: np.ndarray) -> list[Tenth]:
    """For each tenth of the range of chances that has any: what was forecast, and what happened."""
    places = np.minimum((forecasts * TENTHS).astype(int), TENTHS - 1)
    tenths = []
    for place in np.unique(places):
        inside = places == place
        misses = results[inside] - forecasts[inside]
        by_game = np.bincount(games[inside], misses - misses.mean())
        error = np.sqrt(np.sum(by_game**2)) / len(misses)
        tenths.append(Tenth(len(misses), forecasts[inside].mean(), results[inside].mean(), error))
    return tenths
