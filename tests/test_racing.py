"""Successive halving, on candidates that are not rule changes."""

from dataclasses import dataclass, field

import numpy as np

from saladlab.analysis.search.racing import race, sample_sizes


@dataclass
class HighestWinRate:
    """A candidate is its own true chance to win. One above 1 cannot be played."""

    seed: int = 0
    games: dict = field(default_factory=dict)

    def play(self, candidates, games):
        playable = [chance for chance in candidates if chance <= 1]
        self.games |= dict.fromkeys(playable, games)
        return playable

    def ranked(self, candidates):
        def win_rate(chance):
            return (np.random.default_rng([self.seed, round(1000 * chance)]).random(self.games[chance]) < chance).mean()

        return sorted(candidates, key=win_rate, reverse=True)


def winners(objective, chances, **options):
    return race(objective, objective.play(chances, sample_sizes(5400)[0]), 2, 5400, **options)


def test_the_best_of_many_wins_on_a_fraction_of_the_games():
    chances = [*np.linspace(0.3, 0.5, 99), 0.55]
    objectives = [HighestWinRate(seed) for seed in range(20)]
    assert sum(winners(objective, chances)[0] == 0.55 for objective in objectives) >= 19
    assert all(sum(objective.games.values()) < 0.1 * len(chances) * 5400 for objective in objectives)


def test_newcomers_join_each_round_unless_they_cannot_be_played():
    finalists = winners(HighestWinRate(), [0.1, 0.25], newcomers=lambda survivors: [survivors[0] + 0.25, 2])
    assert finalists == [1, 0.75, 0.5]
