"""Where each variant of a comparison ends up: how fair its seats are, and at what price."""

import math
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field, replace

from saladlab.analysis.compare.measure import Difference
from saladlab.analysis.entries import Entry, Row, by_players, grouped
from saladlab.analysis.measures.robustness import Check, Consensus
from saladlab.analysis.metrics import MEAN_LENGTH, Metric, prominent_metrics
from saladlab.engine.game import Game
from saladlab.runs.lab import Job
from saladlab.scenario.model import Scenario
from saladlab.stats.fairness import Fairness

BEFORE, AFTER = 0, 1  # the layers of a paired tally

VariantKey = tuple[str, int]  # a variant's name, and a player count


@dataclass(frozen=True, kw_only=True)
class Variant(Entry):
    """One variant at one player count."""

    game: Game
    players: int
    name: str
    rank: int = 0  # from 1, at this player count
    before: Fairness
    after: Fairness
    changes: Mapping[str, Difference]  # by metric
    games: int

    @property
    def length_ratio(self) -> float:
        length = self.changes[MEAN_LENGTH.name]
        return length.value / length.baseline

    @property
    def side_effects(self) -> list[Metric]:
        """The metrics that are told as its price."""
        return prominent_metrics(self.game)

    def as_row(self) -> Row:
        return {
            "players": self.players,
            "rank": self.rank,
            "variant": self.name,
            "verdict": self.after.verdict,
            "grade": self.after.grade,
            **self.after.gap.named("gap"),
            "baseline_verdict": self.before.verdict,
            "baseline_grade": self.before.grade,
            "baseline_gap": self.before.gap.value,
            "length_ratio": self.length_ratio,
            **{each.name: self.changes[each.name].value for each in self.side_effects if each is not MEAN_LENGTH},
        }


def variant_of(job: Job, changes: Sequence[Difference], margin: float, verdicts: int) -> Variant:
    """`verdicts` is how many the whole answer gives."""

    def fairness(side: int) -> Fairness:
        wins, squares = job.tally["pair_wins"][side]
        return Fairness(wins, squares, int(job.tally["pair_finished"][side]), margin, verdicts, job.looks)

    return Variant(
        game=job.match.game,
        players=job.match.players,
        name=changes[0].variant,
        before=fairness(BEFORE),
        after=fairness(AFTER),
        changes={change.metric: change for change in changes},
        games=job.done,
    )


def _unfairness(variant: Variant) -> float:
    """Sorts the fairest first, and last a variant that finished no game."""
    gap = variant.after.gap.value
    return math.inf if math.isnan(gap) else gap


def ranked(variants: Sequence[Variant]) -> list[Variant]:
    """By player count, and then the smallest gap first."""
    return [
        replace(variant, rank=rank)
        for own in by_players(variants).values()
        for rank, variant in enumerate(sorted(own, key=_unfairness), 1)
    ]


def widest_gap(variants: Sequence[Variant]) -> Variant:
    return max(variants, key=_unfairness)


def fairest_first(variants: Sequence[Variant]) -> list[list[Variant]]:
    """Each variant's player counts. A variant is as fair as it is at its worst count."""
    by_name = grouped(variants, lambda variant: variant.name)
    return sorted(by_name.values(), key=lambda own: _unfairness(widest_gap(own)))


@dataclass(frozen=True)
class Comparison:
    """Every variant against the baseline, at every player count."""

    differences: list[Difference]
    variants: list[Variant]  # at each player count, the fairest first
    shares_deals: bool
    scenarios: Sequence[Scenario]  # the baseline first
    is_unnamed: bool = False  # there is one variant, made from options
    check_bots: list[str] = field(default_factory=list)
    checks: list[Check] = field(default_factory=list)
    consensus: list[Consensus] = field(default_factory=list)

    @property
    def ranking(self) -> list[list[Variant]]:
        """Each variant with its player counts, the fairest first."""
        return fairest_first(self.variants)
