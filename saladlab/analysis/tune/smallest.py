"""After the race for the fairest: the least change that is fair at the margin."""

import math
from collections.abc import Iterator
from dataclasses import dataclass, field

import numpy as np

from saladlab.analysis.measures.wins import fairness
from saladlab.analysis.tune.race import OPENING, STAGES, Race, Values, shortfall
from saladlab.stats.fairness import seat_comparisons
from saladlab.stats.intervals import critical_z

SHARES = (OPENING, *(share for share, _ in STAGES))
HOPELESS = 2  # standard errors past the largest gap that could still be shown to be fair
WIDEST_USEFUL = 0.75  # of the margin: with wider intervals, hardly anything can be shown to be fair
SURELY_SHORT = 2  # a shortfall that more games will not mend
MEDIAN_SETTLES = 0.2  # the share of the games from which any shortfall is believed


@dataclass
class Descent:
    race: Race
    margin: float
    settled: dict[Values, bool] = field(default_factory=dict)

    def smallest(self, fairest: Values) -> list[Values]:
        """The fair ones met on the way down, least first. Failing those, the least that looks fair in a full sample."""
        race = self.race
        if self._is_fair(race.present):
            return [race.present]
        if self._final_reach <= WIDEST_USEFUL * self.margin:
            path = [fairest]
            while smaller := self._smaller_and_fair(path[0]):
                path.insert(0, smaller)
            if self._is_fair(path[0]):
                return path
        hopeful = [values for values in race.playable(race.entered) if self._looks_fair(values)]
        return [min([fairest, *hopeful], key=self._order)]

    def _error(self, games: int) -> float:
        share = 1 / self.race.players
        return math.sqrt(share * (1 - share) / max(games, 1))

    @property
    def _final_reach(self) -> float:
        """Of a seat's interval, in a full sample."""
        return critical_z(seat_comparisons(self.race.players)) * self._error(self.race.games_at(SHARES[-1]))

    def _order(self, values: Values) -> tuple[tuple[int, int], float]:
        return self.race.size(values), self.race.first_looks[values]

    def _smaller_and_fair(self, best: Values) -> Values | None:
        race = self.race
        race.play(list(self._neighbours(best)), OPENING)
        smaller = [values for values in race.playable(race.entered) if race.size(values) < race.size(best)]
        return next(filter(self._is_fair, sorted(smaller, key=self._order)), None)

    def _neighbours(self, values: Values) -> Iterator[Values]:
        """With one seat's number, or every seat's, a step up or down and nearer to the present ones."""
        race = self.race
        if not race.by_seat:
            return
        steps = np.vstack([np.eye(race.players, dtype=int), np.ones(race.players, int)])
        for numbers in (values[-1] + np.vstack([steps, -steps])).tolist():
            neighbour = (*values[:-1], tuple(numbers))
            if set(numbers) <= set(race.allowed) and race.size(neighbour) < race.size(values):
                yield neighbour

    def _is_fair(self, values: Values) -> bool:
        if values not in self.settled:
            self.settled[values] = self._settle(values)
        return self.settled[values]

    def _settle(self, values: Values) -> bool:
        """Play on until it is shown to be fair, or plainly will not be. An early look must clear a higher bar."""
        for share in SHARES:
            if not self.race.play([values], share):
                return False
            tally = self.race.tally(values)
            found = fairness(tally, self.margin, tables=1 if share == SHARES[-1] else len(SHARES))
            short = shortfall(tally, self.race.window)
            if not short and found.verdict == "fair":
                return True
            if short > (0 if share >= MEDIAN_SETTLES else SURELY_SHORT):
                return False
            if found.gap.value - HOPELESS * self._error(found.finished) > self.margin - self._final_reach:
                return False
        return False

    def _looks_fair(self, values: Values) -> bool:
        tally = self.race.tally(values)
        is_full = tally["games"] >= self.race.games_at(SHARES[-1])
        return bool(is_full) and not shortfall(tally, self.race.window) and fairness(tally).gap.value <= self.margin
