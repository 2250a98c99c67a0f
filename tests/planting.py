"""Play replaced by seeded draws from known win shares, so that a search can be held to the truth."""

import zlib

import numpy as np

from saladlab.analysis.metrics import metrics_of
from saladlab.runs.lab import Lab
from saladlab.runs.tally import add_tallies
from saladlab.stats.intervals import cross_products

EDGE_RULE = """
EDGE = 60  # Points for the first seat.

def extra_points(game, player):
    return EDGE if player.seat == 1 else 0
"""


def plant_shares(monkeypatch, shares, turns=lambda match: 20, shared=lambda match: 0, means=lambda match: {}):
    """Each argument is a function of the match. Returns a list that gains each match and its games as played.

    `means` gives a metric's mean and its standard deviation from game to game, by its name.
    """
    played = []

    def run(_lab, jobs):
        for job in jobs:
            match, games = job.match, job.games - job.done
            settings = zlib.crc32(repr([match.rules.changes(), match.bots[0].name]).encode())
            rng = np.random.default_rng([match.seed, settings, job.done])
            wins = rng.multinomial(games, shares(match))
            tally = {
                "games": np.array(games),
                "finished": np.array(games),
                "wins": np.array([wins, wins], float),
                "outcomes": np.array([games, 0, 0, 0]),
                "turns_histogram": np.array([[turns(match), games]]),
            }
            figures = {"length": (turns(match), 0), "shared_wins": (shared(match), 0), **means(match)}
            for metric in metrics_of(match.game):
                tally[metric.key] = _sums(rng, games, *figures.get(metric.name, (0, 0)))
            job.tally = add_tallies(job.tally, tally)
            played.append((match, games))

    monkeypatch.setattr(Lab, "run", run)
    return played


def _sums(rng, games, mean, spread):
    """What a metric would tally of so many games."""
    sums = games * cross_products(np.array([[rng.normal(mean, spread / max(games, 1) ** 0.5), 1]]))
    sums[1, 1] += games * spread**2
    return sums


def tilted(players, edge):
    """The first seat wins so much more than an even share, at the cost of the last."""
    shares = np.full(players, 1 / players)
    shares[[0, -1]] += np.clip(edge, -1 / players, 1 / players) * np.array([1, -1])
    return shares
