"""How a variant differs from a baseline, deal by deal."""

import math
from collections.abc import Sequence
from dataclasses import dataclass, field
from functools import partial

import numpy as np

from saladlab.analysis.entries import NO_COLUMN, Entry
from saladlab.analysis.measures.wins import sums_by_seat
from saladlab.analysis.metric_choice import MetricChoice
from saladlab.analysis.metrics import GAP, MEAN_LENGTH, SHARE, Metric, MetricInfo, seat_share, tables_for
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
PLAY_DISCOUNT = 10  # and like so many pp of a metric of play that was not asked for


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
    info: MetricInfo = field(metadata=NO_COLUMN)
    is_asked: bool = field(metadata=NO_COLUMN)  # the user named the metric
    is_aside: bool = field(metadata=NO_COLUMN)  # a metric of play that was not asked for: no games are played for it
    check_difference: Estimate | None = None
    check: str | None = None
    conclusion: str | None = None

    def is_within_reach(self, growth: float) -> bool:
        """Whether it is undecided, and `growth` times the games would decide it if it stayed as it is."""
        narrowed = self.judged.stretched(1 / math.sqrt(growth))
        return self.finding == UNDECIDED and not self.is_aside and finding(narrowed, self.least) != UNDECIDED


def size_of(change: Difference) -> float:
    """On one scale for all metrics, on which those that were asked for are the largest."""
    size = abs(change.difference.value)
    if change.is_asked and not change.info.is_of_seats:
        return 1 + size / (max(abs(change.baseline), abs(change.value)) or 1)
    if change.is_aside:
        return size / PLAY_DISCOUNT
    if change.unit == SHARE:
        return round(size, 9)  # two seats' changes are equal
    discount = LENGTH_DISCOUNT if change.metric == MEAN_LENGTH.name else AMOUNT_DISCOUNT
    return size / max(abs(change.baseline), abs(change.value)) / discount


def _seat_shares(match: Match) -> list[Metric]:
    return [seat_share(seat) for seat in range(1, match.players + 1)]


def _metrics(match: Match, choice: MetricChoice) -> list[Metric]:
    """All that are compared, the seats first."""
    return [*_seat_shares(match), GAP, *choice.measured]


def tally_pair(choice: MetricChoice, baseline: Chunk, variant: Chunk, *seated: Chunk) -> Tally:
    """The same deals under both rules: common random numbers. Of two layers, the first is the baseline's.

    `seated` are the baseline's `seatings_for` the metrics, and then the variant's.
    """
    tally = {
        "pair_wins": np.stack([sums_by_seat(chunk.by_seat("win")) for chunk in (baseline, variant)]),
        "pair_finished": np.array([chunk.finished.sum() for chunk in (baseline, variant)]),
    }
    half = len(seated) // 2
    for metric in _metrics(baseline.match, choice):
        before, after = metric.columns(baseline, *seated[:half]), metric.columns(variant, *seated[half:])
        tally[f"paired_{metric.name}"] = paired_products(before, after)
        differs = before != after if metric.is_ratio and not metric.is_of_seats else before[:, :1] != after[:, :1]
        tally[f"differing_{metric.name}"] = np.array(np.count_nonzero(differs.any(axis=1)))
    return tally


def pair_measure(choice: MetricChoice) -> Measure:
    names = " ".join(f"paired_{metric.name}" for metric in choice.measured)
    return Measure(partial(tally_pair, choice), tables_for(choice.measured), names)


def _change(metric: Metric, match: Match, tally: Tally, comparisons: int = 1, looks: int = 1) -> Change:
    """The seats' intervals hold together, whatever else they must allow for."""
    paired = Paired(Means.of(tally[f"paired_{metric.name}"]), comparisons, looks)
    if metric is GAP:
        return paired.gap_change(match.players, per=match.players)
    per = 1 if metric.is_ratio else None
    if metric.is_share:
        return paired.share_change(0, per, seat_comparisons(match.players) if metric.seat else 1)
    return paired.change(0, per, int(tally[f"differing_{metric.name}"]))


def share_half_width(match: Match, tally: Tally) -> float:
    """Of the least well known change in a seat's win share."""
    return max(_change(metric, match, tally).difference.half_width for metric in _seat_shares(match))


def count_comparisons(jobs: Sequence[Job], choice: MetricChoice) -> int:
    """For a Bonferroni correction. The findings get half of the 5% for errors, and the verdicts on seats the rest."""
    return 2 * sum(seat_comparisons(job.match.players) + len(choice.measured) for job in jobs)


def _is_identical(job: Job) -> bool:
    """Whether no game differed, and no further game could."""
    baseline, variant, *_ = job.matches
    return baseline == variant and not any(count for key, count in job.tally.items() if key.startswith("differing_"))


def differences(variant: str, job: Job, comparisons: int, choice: MetricChoice) -> list[Difference]:
    """Each has its own 95% range, but its finding rests on one that holds for all `comparisons` together."""
    asked = {metric.name for metric in choice.asked}
    return [_difference(each, variant, job, comparisons, each.name in asked) for each in _metrics(job.match, choice)]


def _difference(metric: Metric, variant: str, job: Job, comparisons: int, is_asked: bool) -> Difference:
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
        info=metric.info,
        is_asked=is_asked,
        is_aside=metric.needs_turns and not is_asked,
    )
