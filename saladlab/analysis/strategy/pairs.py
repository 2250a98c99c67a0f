"""Which cards help or hurt each other: each seat starts, at random, with a pair, with one card or with neither."""

from collections.abc import Sequence
from dataclasses import dataclass
from itertools import combinations_with_replacement

import numpy as np

from saladlab.analysis.entries import Entry, grouped
from saladlab.analysis.strategy.experiment import Experiment, PatternGroup
from saladlab.bots.experiments.records import NO_GIFT
from saladlab.bots.experiments.runner import ExperimentRunner
from saladlab.bots.match import Match
from saladlab.runs.tally import Tally
from saladlab.stats.claims import ClaimJudge, Mean, VerdictWords
from saladlab.stats.intervals import Estimate
from saladlab.stats.synergy import Synergies, arm_moments

SYNERGY = VerdictWords("helps", "clashes", "neutral")
MOST_PATTERNS = 60  # a deck with more is paired by family, since no pair of its patterns would get enough games
PAIR_SHARE, SINGLE_SHARE, NEITHER_SHARE = 0.62, 0.26, 0.12  # of the seats


@dataclass(frozen=True, kw_only=True)
class Pair(Entry):
    range_prefixes = {"synergy": ""}

    players: int
    pattern: str
    other: str
    overlap: str
    synergy: Estimate
    finding: str
    example: str
    other_example: str
    games: int


@dataclass(frozen=True, kw_only=True)
class Partner(Entry):
    """A pattern with any other card that overlaps it in one way."""

    range_prefixes = {"synergy": ""}

    players: int
    pattern: str
    overlap: str
    synergy: Estimate
    finding: str


@dataclass(frozen=True, kw_only=True)
class Overlap(Entry):
    """Any two cards that overlap in one way."""

    range_prefixes = {"synergy": ""}

    players: int
    overlap: str
    meaning: str
    synergy: Estimate
    finding: str


@dataclass(frozen=True)
class PairCell:
    """The pairs of physical cards that have these two patterns, and overlap in this way."""

    pattern: str
    other: str
    overlap: str
    pairs: np.ndarray


def _cells(groups: Sequence[PatternGroup], overlaps: np.ndarray) -> list[PairCell]:
    cells = []
    for one, other in combinations_with_replacement(groups, 2):
        pairs = np.stack(np.meshgrid(one.cards, other.cards, indexing="ij"), axis=-1).reshape(-1, 2)
        if one is other:
            pairs = pairs[pairs[:, 0] < pairs[:, 1]]
        ways = overlaps[pairs[:, 0], pairs[:, 1]]
        cells += [PairCell(one.name, other.name, way, pairs[ways == way]) for way in np.unique(ways).tolist()]
    return cells


def _by_family(groups: Sequence[PatternGroup]) -> list[PatternGroup]:
    return [
        PatternGroup(family, family, np.concatenate([group.cards for group in own]))
        for family, own in grouped(groups, lambda group: group.family).items()
    ]


class Openings(Experiment):
    """A factorial experiment. All cells get equally many trials, and so do all patterns alone, whatever their size."""

    subject = "pairs"
    share = 0.4

    def __init__(self, match: Match) -> None:
        super().__init__(match)
        groups = self.groups if len(self.groups) <= MOST_PATTERNS else _by_family(self.groups)
        self.cells = _cells(groups, self.experimenter.overlaps(match))
        self.sizes = np.array([len(cell.pairs) for cell in self.cells])
        alone = np.zeros(len(self.cards))
        for group in groups:
            alone[group.cards] = SINGLE_SHARE / len(groups) / len(group.cards)
        singles = [(card, NO_GIFT) for card in range(len(self.cards))]
        # Every start that a seat can be given, with its arm and its chance.
        self.starts = np.concatenate([*(cell.pairs for cell in self.cells), singles, [(NO_GIFT, NO_GIFT)]])
        starts_by_arm = [*self.sizes, *np.ones(len(singles) + 1, int)]
        self.arms = np.repeat(np.arange(len(starts_by_arm)), starts_by_arm)
        paired = np.repeat(PAIR_SHARE / len(self.cells) / self.sizes, self.sizes)
        self.chances = np.concatenate([paired, alone, [NEITHER_SHARE]])
        self.length = 1.0
        self.comparisons = len(self.cells) + len(self._by_partner()) + len(self._by_overlap())

    def tally(self, first: int, count: int, stop: np.ndarray | None) -> Tally:
        random = np.random.default_rng([self.match.seed, self.match.players, first])
        chosen = random.choice(len(self.starts), (count, self.match.players), p=self.chances)
        values = self.values(ExperimentRunner(self.match, first, count, stop).openings(self.starts[chosen]))
        return {"arms": arm_moments(self.arms[chosen], values, self.arms[-1] + 1)}

    def _by_partner(self) -> dict[tuple[str, str], list[int]]:
        places: dict[tuple[str, str], list[int]] = {}
        for place, cell in enumerate(self.cells):
            for pattern in dict.fromkeys((cell.pattern, cell.other)):
                places.setdefault((pattern, cell.overlap), []).append(place)
        return dict(sorted(places.items()))

    def _by_overlap(self) -> dict[str, list[int]]:
        places = grouped(range(len(self.cells)), lambda place: self.cells[place].overlap)
        return {overlap: places[overlap] for overlap in self.experimenter.overlap_words if overlap in places}

    def _pooled(self, tally: Tally, pools: Sequence[Sequence[int]]) -> list[Mean]:
        members = [np.bincount(cell.pairs.ravel(), minlength=len(self.cards)) / len(cell.pairs) for cell in self.cells]
        synergies = Synergies(tally["arms"], np.array(members), self.effect_scale.swing)
        return [synergies.pooled(np.array(cells), self.sizes[list(cells)]) for cells in pools]

    def means(self, tally: Tally) -> list[Mean]:
        return self._pooled(tally, [[place] for place in range(len(self.cells))])

    def entries(self, tally: Tally, judge: ClaimJudge) -> list[Entry]:
        return [*self._pairs(tally, judge), *self._partners(tally, judge), *self._overlaps(tally, judge)]

    def _pairs(self, tally: Tally, judge: ClaimJudge) -> list[Pair]:
        return [
            Pair(
                players=self.match.players,
                pattern=cell.pattern,
                other=cell.other,
                overlap=cell.overlap,
                synergy=judge.estimate(mean),
                finding=judge.verdict(mean, SYNERGY),
                example=self.cards[cell.pairs[0, 0]].label,
                other_example=self.cards[cell.pairs[0, 1]].label,
                games=mean.trials,
            )
            for cell, mean in zip(self.cells, self.means(tally), strict=True)
        ]

    def _partners(self, tally: Tally, judge: ClaimJudge) -> list[Partner]:
        pools = self._by_partner()
        return [
            Partner(
                players=self.match.players,
                pattern=pattern,
                overlap=overlap,
                synergy=judge.estimate(mean),
                finding=judge.verdict(mean, SYNERGY),
            )
            for (pattern, overlap), mean in zip(pools, self._pooled(tally, list(pools.values())), strict=True)
        ]

    def _overlaps(self, tally: Tally, judge: ClaimJudge) -> list[Overlap]:
        pools = self._by_overlap()
        return [
            Overlap(
                players=self.match.players,
                overlap=overlap,
                meaning=self.experimenter.overlap_words[overlap],
                synergy=judge.estimate(mean),
                finding=judge.verdict(mean, SYNERGY),
            )
            for overlap, mean in zip(pools, self._pooled(tally, list(pools.values())), strict=True)
        ]
