"""The multinomial logit: the chance of each outcome of a case is the softmax of its weighted terms.

A `design` is indexed by case, outcome and term, and `counts` by case and outcome.
"""

import numpy as np
from scipy import special


def probabilities(design: np.ndarray, weights: np.ndarray) -> np.ndarray:
    return special.softmax(design @ weights, axis=1)


def scores(design: np.ndarray, weights: np.ndarray) -> np.ndarray:
    """The gradient of each outcome's log-probability."""
    return design - probabilities(design, weights)[:, None, :] @ design


def information(design: np.ndarray, counts: np.ndarray, weights: np.ndarray) -> np.ndarray:
    """The Fisher information, which is also the Hessian of the log loss."""
    expected = counts.sum(axis=1, keepdims=True) * probabilities(design, weights)
    scaled = (scores(design, weights) * np.sqrt(expected)[..., None]).reshape(-1, len(weights))
    return scaled.T @ scaled


def fit(design: np.ndarray, counts: np.ndarray, penalty: np.ndarray, start: np.ndarray, tolerance: float) -> np.ndarray:
    """The weights that minimise the log loss plus a quadratic `penalty`, to within `tolerance` in its gradient."""
    from scipy import optimize  # slow to import, and most commands fit nothing

    def loss_and_gradient(weights: np.ndarray) -> tuple[float, np.ndarray]:
        logs = special.log_softmax(design @ weights, axis=1)
        surplus = counts.sum(axis=1, keepdims=True) * np.exp(logs) - counts
        loss = weights @ penalty @ weights / 2 - np.sum(counts * logs)
        return loss, np.tensordot(surplus, design) + penalty @ weights

    def hessian(weights: np.ndarray) -> np.ndarray:
        return information(design, counts, weights) + penalty

    options = {"gtol": tolerance, "initial_trust_radius": 100}  # the loss is convex, so whole Newton steps mostly hold
    return optimize.minimize(loss_and_gradient, start, method="trust-exact", jac=True, hess=hessian, options=options).x
