"""Bot ratings: a multinomial logit on who won, with a term for each bot and each seat."""

import numpy as np

from saladlab.stats import logit
from saladlab.stats.intervals import Estimate, Means, student

RIDGE = 0.05  # keeps the rating of a bot that never wins finite


def ratings(lineups: np.ndarray, wins: Means) -> list[Estimate]:
    """Each bot's log-odds against the average bot, with intervals clustered by deal.

    `lineups` has the bot in each seat of each line-up; `wins` has a column for each of those seats and a
    row for each deal.
    """
    count, seats = lineups.shape
    bots = int(lineups.max()) + 1
    design = np.concatenate([np.eye(bots)[lineups], np.broadcast_to(np.eye(seats), (count, seats, seats))], axis=2)
    totals = wins.values.reshape(count, seats) * wins.count
    penalty = RIDGE * np.eye(bots + seats)
    terms = logit.fit(design, totals, penalty, np.zeros(bots + seats), tolerance=1e-6)
    information = logit.information(design, totals, terms) + penalty
    against_average = np.eye(bots, bots + seats) - np.append(np.full(bots, 1 / bots), np.zeros(seats))
    contrasts = np.linalg.solve(information, against_average.T).T
    influence = contrasts @ logit.scores(design, terms).reshape(count * seats, -1).T * wins.count
    # The ridge's own uncertainty counts too: it is all there is for a bot that never wins.
    variances = [wins.variance(row) for row in influence] + RIDGE * (contrasts**2).sum(axis=1)
    values = against_average @ terms
    return [student(value, variance, wins.count) for value, variance in zip(values, variances, strict=True)]
