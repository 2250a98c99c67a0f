"""How a variant differs from a baseline, deal by deal."""

import math
from collections.abc import Sequence
from dataclasses import dataclass, field

import numpy as np

from saladlab.analysis.entries import NO_COLUMN, Entry
from saladlab.analysis.measures.wins import sums_by_seat
from saladlab.analysis.metrics import GAP, MEAN_LENGTH, SHARE, Metric, metrics_of, seat_share
from saladlab.bots.match import Match
from saladlab.runs.chunks import Chunk, Measure
from saladlab.runs.lab import Job
from saladlab.runs.tally import Tally
from saladlab.stats.fairness import seat_comparisons
from saladlab.stats.intervals import Estimate, Means
from saladlab.stats.paired import CHANGED, SAME, UNDECIDED, Change, Paired, finding, paired_products

NO_DIFFERENCE = Estimate(0.0, 0.0, 0.0)
# For ranking changes, 1 pp of a share counts like so many percent of the length, or of any other amount.
LENGTH_DISCOUNT, AMOUNT_DISCOUNT = 8, 40


@dataclass(frozen=True, kw_only=True)
class Difference(Entry):
    """One metric under the baseline and under one variant, at one player count."""

    range_prefixes = {"difference": ""}

    players: int
    variant: str
    metric: str
    words: str = field(metadata=NO_COLUMN)  # the metric, for a sentence
    seat: int | None = field(metadata=NO_COLUMN)  # whose win share the metric is
    baseline: float
    value: float
    difference: Estimate
    unit: str
    variance_saved: float
    finding: str
    matters: bool
    judged: Estimate = field(metadata=NO_COLUMN)  # the wider range, which allows for all the answer's findings
    least: float = field(metadata=NO_COLUMN)  # the size that matters
    check_difference: Estimate | None = None
    check: str | None = None
    conclusion: str | None = None

    def is_within_reach(self, growth: float) -> bool:
        """Whether it is undecided, and `growth` times the games would decide it if it stayed as it is."""
        narrowed = self.judged.stretched(1 / math.sqrt(growth))
        return self.finding == UNDECIDED and finding(narrowed, self.least) != UNDECIDED


def size_of(change: Difference) -> float:
    """On one scale for all metrics."""
    size = abs(change.difference.value)
    if change.unit == SHARE:
        return round(size, 9)  # two seats' changes are equal
    discount = LENGTH_DISCOUNT if change.metric == MEAN_LENGTH.name else AMOUNT_DISCOUNT
    return size / max(abs(change.baseline), abs(change.value)) / discount


def _seat_shares(match: Match) -> list[Metric]:
    return [seat_share(seat) for seat in range(1, match.players + 1)]


def _metrics(match: Match) -> list[Metric]:
    """All that are compared, the seats first."""
    return [*_seat_shares(match), GAP, *metrics_of(match.game)]


def tally_pair(baseline: Chunk, variant: Chunk) -> Tally:
    """The same deals under both rules: common random numbers. Of two layers, the first is the baseline's."""
    tally = {
        "pair_wins": np.stack([sums_by_seat(chunk.by_seat("win")) for chunk in (baseline, variant)]),
        "pair_finished": np.array([chunk.finished.sum() for chunk in (baseline, variant)]),
    }
    for metric in _metrics(baseline.match):
        before, after = metric.columns(baseline), metric.columns(variant)
        tally[f"paired_{metric.name}"] = paired_products(before, after)
        tally[f"differing_{metric.name}"] = np.array(np.count_nonzero(before[:, 0] != after[:, 0]))
    return tally


PAIR = Measure(tally_pair)


def _change(metric: Metric, match: Match, tally: Tally, comparisons: int = 1, looks: int = 1) -> Change:
    """The seats' intervals hold together, whatever else they must allow for."""
    paired = Paired(Means.of(tally[f"paired_{metric.name}"]), comparisons, looks)
    if metric is GAP:
        return paired.gap_change(match.players, per=match.players)
    per = 1 if metric.per else None
    if metric.is_share:
        return paired.share_change(0, per, seat_comparisons(match.players) if metric.seat else 1)
    return paired.change(0, per, int(tally[f"differing_{metric.name}"]))


def share_half_width(match: Match, tally: Tally) -> float:
    """Of the least well known change in a seat's win share."""
    return max(_change(metric, match, tally).difference.half_width for metric in _seat_shares(match))


def count_comparisons(jobs: Sequence[Job]) -> int:
    """For a Bonferroni correction. The findings get half of the 5% for errors, and the verdicts on seats the rest."""
    return 2 * sum(seat_comparisons(job.match.players) + len(metrics_of(job.match.game)) for job in jobs)


def _is_identical(job: Job) -> bool:
    """Whether no game differed, and no further game could."""
    baseline, variant = job.matches
    return baseline == variant and not any(job.tally[f"differing_{each.name}"] for each in _metrics(baseline))


def differences(variant: str, job: Job, comparisons: int) -> list[Difference]:
    """Each has its own 95% range, but its finding rests on one that holds for all `comparisons` together."""
    return [_difference(metric, variant, job, comparisons) for metric in _metrics(job.match)]


def _difference(metric: Metric, variant: str, job: Job, comparisons: int) -> Difference:
    change = _change(metric, job.match, job.tally, looks=job.looks)
    plain, wide = change.difference, _change(metric, job.match, job.tally, comparisons, job.looks).difference
    if _is_identical(job):
        plain = wide = NO_DIFFERENCE
    least = metric.least_change(change.before)
    result = SAME if wide == NO_DIFFERENCE else finding(wide, least)
    return Difference(
        players=job.match.players,
        variant=variant,
        metric=metric.name,
        words=metric.words,
        seat=metric.seat,
        baseline=change.before,
        value=change.after,
        difference=plain,
        unit=metric.unit,
        variance_saved=change.variance_saved,
        finding=result,
        matters=result == CHANGED,
        judged=wide,
        least=least,
    )
