"""Fresh games for the present rules and for each remedy on the short list, within a fixed cost."""

import math
from collections.abc import Sequence
from dataclasses import dataclass

from saladlab.analysis.budget import FEWEST_GAMES, USUAL_GAMES
from saladlab.analysis.fix.panel import AS_IT_IS, Bots, Panel, Remedy
from saladlab.analysis.search.trials import Trial
from saladlab.stats.fairness import verdict_on
from saladlab.stats.intervals import POWER_Z, critical_z
from saladlab.stats.worst_case import gap_past_luck, worst_gap

# Nominal seconds of one core, for each player count.
PRESENT_SECONDS, DOUBT_SECONDS, REMEDY_SECONDS = 5, 20, 42
MOST_GAMES, DOUBT_GAMES = 100_000, 40_000
PARTIAL_GAMES = 4000  # for a remedy that is not close to fair
LEAST_ROOM = 0.2  # of the margin: a remedy nearer to it than this is too dear to settle
CAUTION = 0.7  # of the room that the search saw, which was chosen for being wide
FIRST_WEIGHTS, LATER_WEIGHT, PARTIAL_WEIGHT = (4, 3), 2, 0.5


@dataclass(frozen=True)
class Claim:
    """On one bot's time."""

    remedy: Remedy
    games: int
    length: float = 1  # of its games, against today's
    weight: float = 1


def share_out(claims: Sequence[Claim], games: float) -> dict[Remedy, int]:
    """The time of so many of today's games, by weight. What one claim does not need goes to the others."""
    shares = {}
    weight = sum(claim.weight for claim in claims)
    for claim in sorted(claims, key=lambda claim: claim.games * claim.length / claim.weight):
        granted = min(claim.games, games * claim.weight / weight / claim.length)
        shares[claim.remedy] = min(claim.games, max(int(float(f"{granted:.2g}")), FEWEST_GAMES))
        games -= granted * claim.length
        weight -= claim.weight
    return shares


@dataclass(frozen=True)
class Confirmation:
    """Every size is set before the games that it is for, except where the present rules are left undecided."""

    panel: Panel  # on the fresh seed
    games: int | None  # as asked
    is_exact: bool  # every bot plays that many, whatever they cost

    def needs_remedy(self, players: int) -> bool:
        """Play the present rules. In doubt the quick bots play on, and then the slow ones."""
        panel = self.panel
        self._play(players, [Claim(AS_IT_IS, self.games or USUAL_GAMES)], PRESENT_SECONDS, panel.tables)
        quick = panel.quick_tables(players)
        for games, tables in ((PARTIAL_GAMES, quick), (DOUBT_GAMES, quick), (DOUBT_GAMES, panel.tables)):
            if self._verdict(players) == "undecided" and panel.tally(AS_IT_IS, players)["finished"]:
                self._play(players, [Claim(AS_IT_IS, games)], DOUBT_SECONDS, tables, is_asked=False)
        if not all(each.finished for each in panel.by_bot(AS_IT_IS, players)):
            return False
        verdict = self._verdict(players)
        if verdict == "undecided":
            return gap_past_luck(panel.by_bot(AS_IT_IS, players)) > panel.margin
        return verdict == "unfair"

    def confirm(self, players: int, remedies: Sequence[Remedy], search: Panel) -> None:
        claims = [self._claim(remedy, place, players, search) for place, remedy in enumerate(remedies)]
        self._play(players, claims, REMEDY_SECONDS, self.panel.tables)

    def _verdict(self, players: int) -> str:
        return verdict_on(worst_gap(self.panel.by_bot(AS_IT_IS, players)), self.panel.margin)

    def _claim(self, remedy: Remedy, place: int, players: int, search: Panel) -> Claim:
        """The games that should show it to be fair, if its gap is as the search saw it."""
        length = search.price(remedy, players).length_ratio
        if not search.is_close(remedy, (players,)):
            return Claim(remedy, self.games or PARTIAL_GAMES, length, PARTIAL_WEIGHT)
        first = search.by_bot(remedy, players)[0]
        room = max(CAUTION * (search.margin - search.gap(remedy, (players,))), LEAST_ROOM * search.margin)
        needed = (critical_z(first.comparisons) + POWER_Z) ** 2 * first.fair_share * (1 - first.fair_share) / room**2
        weight = FIRST_WEIGHTS[place] if place < len(FIRST_WEIGHTS) else LATER_WEIGHT
        return Claim(remedy, self.games or min(max(int(needed), PARTIAL_GAMES), MOST_GAMES), length, weight)

    def _play(
        self, players: int, claims: Sequence[Claim], seconds: float, tables: Sequence[Bots], is_asked: bool = True
    ) -> None:
        """The summed variance is least when each bot's time goes as the root of its cost."""
        panel = self.panel
        seconds *= max((self.games or 0) / USUAL_GAMES, 1)
        roots = {bots: math.sqrt(panel.seconds(players, bots)) for bots in tables}
        wanted: dict[Trial, int] = {}
        for bots, root in roots.items():
            shares = share_out(claims, seconds / sum(roots.values()) / root)
            if is_asked and self.games and (self.is_exact or bots == panel.tables[0]):
                shares = dict.fromkeys(shares, self.games)
            wanted |= {panel.trial(remedy, players, bots): games for remedy, games in shares.items()}
        panel.trials.play(wanted)
