"""The search for remedies that serve a group of player counts: every lever alone, then in pairs, then a race."""

import math
from collections import Counter
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass, field
from itertools import combinations
from typing import NamedTuple

import numpy as np

from saladlab.analysis.budget import FEWEST_GAMES
from saladlab.analysis.entries import grouped
from saladlab.analysis.fix.panel import AS_IT_IS, SURELY, Bots, Counts, Merit, Panel, Remedy
from saladlab.analysis.search.rule_changes import Dial, Tweak, in_full, spread
from saladlab.analysis.search.trials import Trial
from saladlab.stats.handicaps import propose
from saladlab.stats.worst_case import edges


class Stage(NamedTuple):
    games: int  # the most for one candidate
    seconds: float  # nominal, on one core, for each player count


ALONE = Stage(5000, 9)
REFINING = Stage(5000, 1)
EVERY_PAIR = Stage(500, 3.5)
LIKELY_PAIRS = Stage(1500, 8)
HEATS = ((48, Stage(3000, 11)), (20, Stage(7000, 12)), (10, Stage(15_000, 13)))  # with the places in each
AUDITION = Stage(2500, 13)
REFINEMENTS, PROPOSALS = 2, 2
MOST_LIKELY_PAIRS = 110
RUNNERS_UP = 3  # places for remedies that are not close, in case none is


def varied(merits: Mapping[Remedy, Merit], places: int) -> list[Remedy]:
    """The best of every kind before the second best of any, with a few places for remedies that are not close."""
    seen: Counter[tuple[bool, str]] = Counter()
    order = {}
    for remedy in sorted(merits, key=merits.__getitem__):
        group = (merits[remedy].is_far, remedy[0].kind)
        order[remedy] = (merits[remedy].is_far, seen[group], merits[remedy])
        seen[group] += 1
    close = sum(not merit.is_far for merit in merits.values())
    return sorted(order, key=order.__getitem__)[: min(places, close + RUNNERS_UP)]


@dataclass
class Search:
    panel: Panel
    counts: Counts
    effort: float  # 1, or less where few games were asked for
    kinds: dict[str, float] = field(default_factory=dict)  # the least gap that each kind reaches with one rule

    def finalists(self, dials: Sequence[Dial], tweaks: Sequence[Tweak]) -> list[Remedy]:
        """Best first, as the quick bots see them."""
        panel = self.panel
        alone = panel.distinct([(tweak,) for tweak in tweaks if tweak.serves(self.counts)], self.counts)
        alone = self._play([AS_IT_IS, *alone], ALONE)[1:]
        for _ in range(REFINEMENTS):
            finer = [(tweak,) for dial in dials for tweak in self._finer(dial, alone) if tweak.serves(self.counts)]
            alone = panel.distinct([*alone, *self._play(finer, REFINING)], self.counts)
        for kind, own in grouped(alone, lambda remedy: remedy[0].kind).items():
            self.kinds[kind] = min(panel.gap(remedy, self.counts) for remedy in own)
        alive = [*alone, *self._pairs(alone)]
        for places, stage in HEATS:
            chosen = self._best(self._contenders(alive), places)
            alive = self._play(self._with_close_parts(chosen), stage, panel.quick_tables(self.counts[0]))
        return self._best(list(filter(self._needs_each_rule, alive)), len(alive))

    def _best(self, remedies: Sequence[Remedy], places: int) -> list[Remedy]:
        return varied({remedy: self.panel.outlook(remedy, self.counts) for remedy in remedies}, places)

    def _contenders(self, remedies: Sequence[Remedy]) -> list[Remedy]:
        """Without the pairs that could not beat one rule of their kind even if they left no gap."""
        bars = self._bars([remedy for remedy in remedies if len(remedy) == 1])
        return [
            remedy
            for remedy in remedies
            if len(remedy) == 1 or self.panel.mean_price(remedy, self.counts) < bars.get(remedy[0].kind, math.inf)
        ]

    def _bars(self, alone: Sequence[Remedy]) -> dict[str, float]:
        """By kind, the score that its best single rule is all but sure of."""
        panel, counts = self.panel, self.counts
        return {
            kind: min(
                panel.merit(panel.gap(each, counts) + panel.luck(each, counts), panel.mean_price(each, counts)).score
                for each in own
            )
            for kind, own in grouped(alone, lambda remedy: remedy[0].kind).items()
        }

    def audition(self, remedies: Sequence[Remedy]) -> None:
        """Let the slow bots try these too."""
        quick = self.panel.quick_tables(self.counts[0])
        self._play(remedies, AUDITION, [bots for bots in self.panel.tables if bots not in quick])

    def _play(self, remedies: Sequence[Remedy], stage: Stage, tables: Sequence[Bots] | None = None) -> list[Remedy]:
        """Return those that are playable. One that is several times as long gets fewer games."""
        panel = self.panel
        tables = panel.tables[:1] if tables is None else tables
        wanted: dict[Trial, int] = {}
        for players in self.counts if remedies and tables else ():
            lengths = [self._length(remedy, players) for remedy in remedies]
            seconds = sum(panel.seconds(players, bots) for bots in tables) * sum(map(math.sqrt, lengths))
            for remedy, length in zip(remedies, lengths, strict=True):
                games = min(stage.games * self.effort, stage.seconds / seconds / math.sqrt(length))
                wanted |= {panel.trial(remedy, players, bots): max(int(games), FEWEST_GAMES) for bots in tables}
        panel.trials.play(wanted)
        return [remedy for remedy in remedies if panel.is_playable(remedy, self.counts)]

    def _length(self, remedy: Remedy, players: int) -> int:
        """How many of today's games one of its games costs, as far as its rules' own games tell."""
        known = [(tweak,) for tweak in remedy if self.panel.is_playable((tweak,), (players,))]
        return max(round(math.prod(self.panel.price(part, players).length_ratio for part in known)), 1)

    def _finer(self, dial: Dial, alone: Sequence[Remedy]) -> list[Tweak]:
        """More settings of a rule that has too many to try them all."""
        tried = [tweak for (tweak,) in alone if tweak.rule == dial.rule.name]
        if tried and dial.rule.form == "by-seat" and len(self.counts) == 1:
            return [dial.set_to(numbers, self.counts) for numbers in self._fitted(dial, tried)]
        if not (tried and dial.is_wide):
            return []
        best = min(tried, key=lambda tweak: self.panel.gap((tweak,), self.counts)).value(self.counts[0])
        numbers = [tweak.value(self.counts[0]) for tweak in tried]
        below = max((number for number in numbers if number < best), default=best)
        above = min((number for number in numbers if number > best), default=best)
        return [dial.set_to(number, self.counts) for number in spread(below, above)]

    def _fitted(self, dial: Dial, tried: Sequence[Tweak]) -> Sequence[tuple[int, ...]]:
        (players,) = self.counts
        level = dial.level(players)
        numbers = np.array([in_full(dial.rule, tweak.value(players), players) for tweak in tried])
        wins = np.array([self.panel.tally((tweak,), players)["wins"][0] for tweak in tried])
        near = np.full(len(tried), True) if level is None else abs(np.median(numbers, axis=1) - level) <= 1
        return propose(numbers[near], wins[near], dial.rule.search, level)[:PROPOSALS] if near.any() else []

    def _pairs(self, alone: Sequence[Remedy]) -> list[Remedy]:
        """Every two rules get a glance, since effects need not add up. The likeliest pairs then get a longer look."""
        forecasts = dict(self._forecasts([tweak for (tweak,) in alone]))
        by_rules = grouped(forecasts, lambda pair: frozenset(tweak.rule for tweak in pair))
        glanced = self._play([min(pairs, key=forecasts.__getitem__) for pairs in by_rules.values()], EVERY_PAIR)
        merits = forecasts | {pair: min(self.panel.outlook(pair, self.counts), forecasts[pair]) for pair in glanced}
        bars = self._bars(alone)
        prices = {pair: self.panel.mean_price(pair, self.counts) for pair in glanced}
        open_to_win = {
            pair: merit for pair, merit in merits.items() if prices.get(pair, merit.price) < bars[pair[0].kind]
        }
        return self._play(varied(open_to_win, MOST_LIKELY_PAIRS), LIKELY_PAIRS)

    def _forecasts(self, tweaks: Sequence[Tweak]) -> Iterator[tuple[Remedy, Merit]]:
        """Each pair's merit if effects and prices add up. The kind that does more by itself leads."""
        panel = self.panel
        present = self._edges(AS_IT_IS)
        shifts = {tweak: self._edges((tweak,)) - present for tweak in tweaks}
        prices = {tweak: panel.mean_price((tweak,), self.counts) for tweak in tweaks}
        luck = panel.luck(AS_IT_IS, self.counts)
        ordered = sorted(tweaks, key=lambda tweak: (self.kinds[tweak.kind], panel.gap((tweak,), self.counts)))
        for one, other in combinations(ordered, 2):
            if one.rule != other.rule:
                gap = float(np.abs(present + shifts[one] + shifts[other]).max())
                yield (one, other), panel.merit(gap, prices[one] + prices[other], luck)

    def _edges(self, remedy: Remedy) -> np.ndarray:
        return np.concatenate([edges(self.panel.by_bot(remedy, players)[0]) for players in self.counts])

    def _with_close_parts(self, remedies: Sequence[Remedy]) -> list[Remedy]:
        """A rule that might do by itself stays in for as long as a pair that has it."""
        parts = [(tweak,) for remedy in remedies for tweak in remedy]
        return list(dict.fromkeys([*remedies, *(part for part in parts if self.panel.is_close(part, self.counts))]))

    def _needs_each_rule(self, remedy: Remedy) -> bool:
        """A pair must be clearly fairer, or cheaper, than either half, and not join two kinds that each would do."""
        if len(remedy) == 1:
            return True
        panel, counts = self.panel, self.counts
        if remedy[0].kind != remedy[1].kind and self.kinds[remedy[1].kind] <= panel.margin / 2:
            return False
        parts = [part for part in (remedy[:1], remedy[1:]) if panel.is_playable(part, counts)]
        doubt = panel.luck(remedy, counts)
        if not panel.is_close(remedy, counts):  # its halves left the race early, and are only roughly known
            doubt = SURELY * max(panel.luck(each, counts) for each in (remedy, *parts))
        reach = max(panel.gap(remedy, counts) + doubt, panel.margin / 2)
        price = panel.mean_price(remedy, counts)
        return all(panel.gap(part, counts) > reach or panel.mean_price(part, counts) > price for part in parts)
