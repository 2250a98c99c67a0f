"""How long games last, and how often a turn offers no choice."""

from dataclasses import dataclass

import numpy as np

from saladlab.analysis.entries import Entry
from saladlab.engine.contract import Outcome
from saladlab.runs.chunks import Chunk, Measure
from saladlab.runs.tally import Tally, histogram, top
from saladlab.stats.intervals import UNKNOWN, Distribution, Estimate, Means, cross_products, rare_share

QUANTILES = {"median": 0.5, "p90": 0.9, "p99": 0.99}


def tally_length(chunk: Chunk) -> Tally:
    games = chunk.tables["games"]
    stalled_rounds = games.get(chunk.match.game.stalled_rounds_column or "", 0)
    return {
        "turns_histogram": histogram(games["turns"]),
        "outcomes": np.bincount(games["outcome"], minlength=len(Outcome)),
        "with_stalled_round": np.array(np.count_nonzero(stalled_rounds * chunk.finished)),
        "longest_top": top(games["turns"], games["game"]),
    }


def tally_choices(chunk: Chunk) -> Tally:
    turns = chunk.tables["turns"]
    forced = np.bincount(turns["game"][turns["legal_moves"] == 1] - chunk.first, minlength=chunk.count)
    return {"choices": cross_products(np.column_stack([forced, chunk.tables["games"]["turns"]]))}


LENGTH = Measure(tally_length, ("games",))
CHOICES = Measure(tally_choices, ("games", "turns"))


@dataclass(frozen=True, kw_only=True)
class Turns(Entry):
    """Game length. Unfinished games count at the length they reached, so a cap makes the mean a lower bound."""

    mean: Estimate
    median: Estimate
    p90: Estimate
    p99: Estimate
    unfinished: Estimate
    stalemate: float
    capped: float


def quantile(tally: Tally, level: float) -> Estimate:
    return Distribution.of(tally["turns_histogram"]).quantile(level, int(tally["outcomes"][Outcome.CAPPED]))


def turns_of(tally: Tally) -> Turns:
    games = int(tally["games"])
    stalemates = int(tally["outcomes"][Outcome.STALEMATE])
    capped = int(tally["outcomes"][Outcome.CAPPED])
    return Turns(
        mean=Distribution.of(tally["turns_histogram"]).mean,
        **{name: quantile(tally, level) for name, level in QUANTILES.items()},
        unfinished=rare_share(stalemates + capped, games),
        stalemate=stalemates / games,
        capped=capped / games,
    )


def forced_share(tally: Tally) -> Estimate:
    """Of all turns, those with a single legal move. Unknown without a turn log."""
    if "choices" not in tally:
        return UNKNOWN
    forced_turns, all_turns = np.eye(2, dtype=int)
    return Means.of(tally["choices"]).share(forced_turns, all_turns)
