"""The effects of like cards taken together, and the test for one that is not like the rest."""

from collections.abc import Sequence

import numpy as np

from saladlab.stats.effects import Effects, averaged
from saladlab.stats.intervals import critical_z


def pooled(cards: Effects, members: np.ndarray, yardstick: np.ndarray) -> Effects:
    """Each row of `members` against the mean of `yardstick`. A row lies wholly inside the yardstick, or outside."""
    own, rest = _means(cards, members), _means(cards, yardstick & ~members)
    alone = (rest.deals == 0) & (members & yardstick).any(axis=1) & (own.deals > 0)
    with np.errstate(divide="ignore", invalid="ignore"):
        share_of_rest = rest.deals / (cards.deals @ yardstick)
        values = share_of_rest * (own.values - rest.values)
        # Cards that happened to win seldom have a small variance too, and would look surely worse than the rest.
        own_variances = np.maximum(own.variances, rest.variances * rest.deals / own.deals)
        variances = share_of_rest**2 * (own_variances + rest.variances)
    return Effects(np.where(alone, 0, values), np.where(alone, 0, variances), own.deals)


def _means(cards: Effects, members: np.ndarray) -> Effects:
    """As if each card had been measured in games of its own, which holds for any difference between such means.

    The cards share their games, and one's gain is the others' loss. That takes its share of the deals off each
    card's variance, and it is put back here.
    """
    values, deals = np.nan_to_num(cards.values), members @ cards.deals
    with np.errstate(divide="ignore", invalid="ignore"):
        others_share = 1 - cards.deals / cards.deals.sum()
        scatter = np.nan_to_num(cards.variances * cards.deals * (cards.deals - 1) / others_share, posinf=0)
        means = members @ (cards.deals * values) / deals
        between = (members * (values - means[:, None]) ** 2) @ cards.deals
        variances = (members @ scatter + between) / (deals * (deals - 1))
    return Effects(means, np.where(deals > 1, variances, np.nan), deals)


def standing_apart(experiments: Sequence[Effects], groups: np.ndarray, least: float) -> set[int]:
    """The cards that differ from the rest of their group by `least` or more, in one experiment or on average.

    Each row of `groups` marks one's cards. Where all are truly alike, any is named at most one time in twenty.
    """
    shared = [group for group in groups if group.sum() > 1]
    looks = sum(group.sum() for group in shared) * (len(experiments) + 1)
    apart: set[int] = set()
    for group in shared:
        remaining = group.copy()
        while remaining.sum() > 1:
            oddness = _oddness(experiments, remaining, least)
            if oddness.max() <= critical_z(looks):
                break
            oddest = int(np.flatnonzero(remaining)[oddness.argmax()])
            apart.add(oddest)
            remaining[oddest] = False
    return apart


def _oddness(experiments: Sequence[Effects], group: np.ndarray, least: float) -> np.ndarray:
    """Each card's largest distance from its group's mean, in standard errors, among those that are large enough."""
    singles = np.eye(len(group), dtype=bool)[group]
    differences = [pooled(cards, singles, group) for cards in experiments]
    distances = [
        np.where(abs(each.values) >= least, abs(each.values) / each.errors, 0)
        for each in [*differences, averaged(differences)]
    ]
    return np.max(distances, axis=0)
