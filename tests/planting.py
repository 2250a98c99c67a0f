"""Play replaced by seeded draws from known win shares, so that a search can be held to the truth."""

import zlib

import numpy as np

from saladlab.analysis.metrics import metrics_of
from saladlab.runs.lab import Lab
from saladlab.runs.tally import add_tallies
from saladlab.stats.intervals import cross_products


def plant_shares(monkeypatch, shares, turns=lambda match: 20, shared=lambda match: 0):
    """Each argument is a function of the match. Returns a list that gains each match and its games as played."""
    played = []

    def run(_lab, jobs):
        for job in jobs:
            match, games = job.match, job.games - job.done
            settings = zlib.crc32(repr([match.rules.changes(), match.bots[0].name]).encode())
            wins = np.random.default_rng([match.seed, settings, job.done]).multinomial(games, shares(match))
            tally = {
                "games": np.array(games),
                "finished": np.array(games),
                "wins": np.array([wins, wins], float),
                "outcomes": np.array([games, 0, 0, 0]),
                "turns_histogram": np.array([[turns(match), games]]),
            }
            means = {"length": turns(match), "shared_wins": shared(match)}
            for metric in metrics_of(match.game):
                tally[f"metric_{metric.name}"] = games * cross_products(np.array([[means.get(metric.name, 0), 1]]))
            job.tally = add_tallies(job.tally, tally)
            played.append((match, games))

    monkeypatch.setattr(Lab, "run", run)
    return played


def tilted(players, edge):
    """The first seat wins so much more than an even share, at the cost of the last."""
    shares = np.full(players, 1 / players)
    shares[[0, -1]] += np.clip(edge, -1 / players, 1 / players) * np.array([1, -1])
    return shares
