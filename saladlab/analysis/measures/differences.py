"""How a variant differs from a baseline, deal by deal."""

from dataclasses import dataclass, field

import numpy as np

from saladlab.analysis.entries import NO_COLUMN, Entry
from saladlab.runs.chunks import Chunk, Measure
from saladlab.runs.lab import Job
from saladlab.runs.tally import Tally
from saladlab.stats.fairness import seat_comparisons
from saladlab.stats.intervals import Estimate, Means
from saladlab.stats.paired import Change, Paired, paired_products

LEAST_SHARE = 0.01  # a smaller change does not matter, however certain
LEAST_FRACTION = 0.03  # the same, for a length, standing or margin
# The places of a game's other figures, which follow its seats' wins.
FINISHED, UNFINISHED, TURNS, STANDING, MARGIN = range(5)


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
    matters: bool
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
    }
    return np.column_stack([chunk.by_seat("win"), *figures.values()])


def tally_pair(baseline: Chunk, variant: Chunk) -> Tally:
    return {"pair": paired_products(_per_game(baseline), _per_game(variant))}


PAIR = Measure(tally_pair)


def _seat_changes(paired: Paired, players: int) -> list[Change]:
    return [paired.change(seat, players + FINISHED, seat_comparisons(players)) for seat in range(players)]


def share_half_width(players: int, tally: Tally) -> float:
    """Of the least well known change in a seat's win share."""
    changes = _seat_changes(Paired(Means.of(tally["pair"])), players)
    return max(change.difference.half_width for change in changes)


def differences(variant: str, job: Job) -> list[Difference]:
    players, standing = job.match.players, job.match.game.standing
    paired = Paired(Means.of(job.tally["pair"]))

    def entry(metric: str, unit: str, change: Change, seat: int | None = None) -> Difference:
        least = LEAST_SHARE if unit == "share" else LEAST_FRACTION * abs(change.before)
        return Difference(
            players=players,
            variant=variant,
            metric=metric,
            seat=seat,
            baseline=change.before,
            value=change.after,
            difference=change.difference,
            unit=unit,
            variance_saved=change.variance_saved,
            matters=change.difference.excludes_zero and abs(change.difference.value) >= least,
            least=least,
        )

    seats = enumerate(_seat_changes(paired, players), 1)
    return [
        *(entry(f"seat_{seat}_share", "share", change, seat) for seat, change in seats),
        entry("gap", "share", paired.gap_change(players, players + FINISHED)),
        entry("length", "turns", paired.change(players + TURNS)),
        entry("unfinished", "share", paired.change(players + UNFINISHED)),
        entry(standing.column, standing.unit, paired.change(players + STANDING)),
        entry("margin", standing.unit, paired.change(players + MARGIN, players + FINISHED)),
    ]
