"""How a variant differs from a baseline, deal by deal."""

from collections.abc import Sequence
from dataclasses import dataclass, field

import numpy as np

from saladlab.analysis.entries import NO_COLUMN, Entry
from saladlab.analysis.measures.wins import sums_by_seat
from saladlab.engine.contract import Outcome
from saladlab.runs.chunks import Chunk, Measure
from saladlab.runs.lab import Job
from saladlab.runs.tally import Tally
from saladlab.stats.fairness import seat_comparisons
from saladlab.stats.intervals import Estimate, Means
from saladlab.stats.paired import CHANGED, SAME, Change, Paired, finding, paired_products

LEAST_SHARE = 0.01  # a smaller change does not matter, however certain
LEAST_FRACTION = 0.03  # the same, for a length, standing or margin
# The places of a game's other figures, which follow its seats' wins.
FINISHED, UNFINISHED, TURNS, STANDING, MARGIN, SHARED = range(6)
OTHER_METRICS = 5  # all but FINISHED; the gap follows from the seats
SHARED_WINS = "shared_wins"
NO_DIFFERENCE = Estimate(0.0, 0.0, 0.0)


@dataclass(frozen=True, kw_only=True)
class Difference(Entry):
    range_prefixes = {"difference": ""}

    players: int
    variant: str
    metric: str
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


def _per_game(chunk: Chunk) -> np.ndarray:
    figures = {
        FINISHED: chunk.finished,
        UNFINISHED: ~chunk.finished,
        TURNS: chunk.tables["games"]["turns"],
        STANDING: chunk.by_seat(chunk.match.game.standing.column).mean(axis=1),
        MARGIN: np.where(chunk.finished, chunk.margins, 0),
        SHARED: chunk.tables["games"]["outcome"] == Outcome.SHARED,
    }
    return np.column_stack([chunk.by_seat("win"), *figures.values()])


def tally_pair(baseline: Chunk, variant: Chunk) -> Tally:
    """Where an array has two layers, they are the baseline's and the variant's."""
    before, after = _per_game(baseline), _per_game(variant)
    return {
        "pair": paired_products(before, after),
        "differing": np.count_nonzero(before != after, axis=0),
        "pair_wins": np.stack([sums_by_seat(chunk.by_seat("win")) for chunk in (baseline, variant)]),
        "pair_finished": np.array([chunk.finished.sum() for chunk in (baseline, variant)]),
    }


PAIR = Measure(tally_pair)


def _seat_changes(paired: Paired, players: int) -> list[Change]:
    return [paired.share_change(seat, players + FINISHED, seat_comparisons(players)) for seat in range(players)]


def share_half_width(players: int, tally: Tally) -> float:
    """Of the least well known change in a seat's win share."""
    changes = _seat_changes(Paired(Means.of(tally["pair"])), players)
    return max(change.difference.half_width for change in changes)


def looks_at(jobs: Sequence[Job]) -> int:
    """One answer is one family. Its findings get half of the 5% for errors, and its verdicts on seats the rest."""
    return 2 * sum(seat_comparisons(job.match.players) + OTHER_METRICS for job in jobs)


def _changes(job: Job, looks: int) -> dict[str, Change]:
    """By metric, the seats first."""
    players = job.match.players
    paired, finished = Paired(Means.of(job.tally["pair"]), looks), players + FINISHED

    def amount(figure: int, per: int | None = None) -> Change:
        return paired.change(players + figure, per, int(job.tally["differing"][players + figure]))

    changes = {f"seat_{seat}_share": change for seat, change in enumerate(_seat_changes(paired, players), 1)}
    changes |= {
        "gap": paired.gap_change(players, finished),
        "length": amount(TURNS),
        "unfinished": paired.share_change(players + UNFINISHED),
        job.match.game.standing.column: amount(STANDING),
        "margin": amount(MARGIN, finished),
        SHARED_WINS: paired.share_change(players + SHARED),
    }
    baseline, variant = job.matches
    if baseline == variant and not job.tally["differing"].any():  # so no further game could differ either
        return {metric: change._replace(difference=NO_DIFFERENCE) for metric, change in changes.items()}
    return changes


def differences(variant: str, job: Job, looks: int) -> list[Difference]:
    """Each has its own 95% range, but its finding rests on one that holds for all `looks` together."""
    players, standing = job.match.players, job.match.game.standing
    units = {"length": "turns", standing.column: standing.unit, "margin": standing.unit}
    judged = _changes(job, looks)
    found = []
    for place, (metric, change) in enumerate(_changes(job, 1).items(), 1):
        least = LEAST_FRACTION * abs(change.before) if metric in units else LEAST_SHARE
        wide = judged[metric].difference
        result = SAME if wide == NO_DIFFERENCE else finding(wide, least)
        found.append(
            Difference(
                players=players,
                variant=variant,
                metric=metric,
                seat=place if place <= players else None,
                baseline=change.before,
                value=change.after,
                difference=change.difference,
                unit=units.get(metric, "share"),
                variance_saved=change.variance_saved,
                finding=result,
                matters=result == CHANGED,
                judged=wide,
                least=least,
            )
        )
    return found
