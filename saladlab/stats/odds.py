"""A multinomial logit whose weights change smoothly with the stage of a game, and how to check such chances."""

from typing import NamedTuple

import numpy as np

KNOTS = np.linspace(0, 1, 5)
RIDGE = 0.05
SMOOTHNESS = 8.0  # the penalty on a weight's change from one knot to the next
MOST_STEPS = 30
CLOSE_ENOUGH = 1e-3
TENTHS = 10


def by_stage(terms: np.ndarray, stages: np.ndarray) -> np.ndarray:
    """Share each term, by position, outcome and term, between the two knots around its position's stage."""
    nearness = np.maximum(1 - np.abs(stages[:, None] - KNOTS) / KNOTS[1], 0)
    spread = terms[..., None] * nearness[:, None, None, :]
    return spread.reshape(*terms.shape[:2], terms.shape[2] * len(KNOTS))


def chances_from(design: np.ndarray, weights: np.ndarray) -> np.ndarray:
    odds = np.einsum("pot,t->po", design, weights)
    odds = np.exp(odds - odds.max(axis=1, keepdims=True))
    return odds / odds.sum(axis=1, keepdims=True)


def _penalty(size: int) -> np.ndarray:
    steps = np.diff(np.eye(len(KNOTS)), axis=0)
    return RIDGE * np.eye(size) + SMOOTHNESS * np.kron(np.eye(size // len(KNOTS)), steps.T @ steps)


def fit_weights(design: np.ndarray, targets: np.ndarray, start: np.ndarray) -> np.ndarray:
    """Newton's method on the penalised log loss, halving any step that makes it worse."""
    penalty = _penalty(len(start))

    def loss(weights: np.ndarray) -> float:
        logs = np.log(np.maximum(chances_from(design, weights), np.finfo(float).tiny))
        return float(weights @ penalty @ weights / 2 - np.sum(targets * logs))

    weights, least = start, loss(start)
    for _ in range(MOST_STEPS):
        chances = chances_from(design, weights)
        centred = design - chances[:, None, :] @ design
        centred *= np.sqrt(chances)[..., None]
        scaled = centred.reshape(-1, len(weights))
        slope = (chances - targets).ravel() @ design.reshape(scaled.shape) + penalty @ weights
        step = np.linalg.solve(scaled.T @ scaled + penalty, slope)
        while (tried := loss(weights - step)) > least and np.abs(step).max() > CLOSE_ENOUGH:
            step /= 2
        weights, least = weights - step, tried
        if slope @ step < CLOSE_ENOUGH * len(weights):
            break
    return weights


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
