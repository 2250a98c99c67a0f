"""Successive halving (Jamieson and Talwalkar, 2016), for any kind of candidate.

Each round keeps the best candidates and gives them more games, so that few games are spent on poor ones.
"""

import math
from collections.abc import Callable, Iterable, Sequence
from typing import Protocol, TypeVar

from saladlab.analysis.budget import FEWEST_GAMES

ROUNDS = 3
ETA = 3  # from one round to the next, places shrink and samples grow by this factor

Entrant = TypeVar("Entrant")


class Objective(Protocol[Entrant]):
    """All that a race needs to know about its candidates."""

    def play(self, candidates: Sequence[Entrant], games: int) -> list[Entrant]:
        """Bring each up to so many games on common random numbers, and return those that could be played."""

    def ranked(self, candidates: Sequence[Entrant]) -> list[Entrant]:
        """Best first, by their games so far. Those that can no longer win may be left out."""


def sample_sizes(final_games: int) -> list[int]:
    """A candidate's games on entering a race, and then after each round."""
    return [max(math.ceil(final_games / ETA**rounds_left), FEWEST_GAMES) for rounds_left in range(ROUNDS, -1, -1)]


def race(
    objective: Objective[Entrant],
    entrants: Sequence[Entrant],
    finalists: int,
    final_games: int,
    newcomers: Callable[[Sequence[Entrant]], Iterable[Entrant]] = lambda _survivors: (),
) -> list[Entrant]:
    """Those left after the last round, best first. Every entrant must already have some games to be ranked by.

    `newcomers` is given each round's survivors, best first, and may propose more candidates to join them.
    """
    alive = entrants
    for number, games in enumerate(sample_sizes(final_games)[1:], 1):
        survivors = objective.ranked(alive)[: finalists * ETA ** (ROUNDS - number)]
        alive = objective.play(list(dict.fromkeys([*survivors, *newcomers(survivors)])), games)
    return objective.ranked(alive)
