"""How seats end up: their turns, their standing, and the ties between them."""

import numpy as np

from saladlab.analysis.measures.wins import sums_by_seat
from saladlab.engine.contract import Outcome
from saladlab.runs.chunks import Chunk, Measure
from saladlab.runs.tally import Tally, histogram
from saladlab.stats.intervals import cross_products


def tally_seats(chunk: Chunk) -> Tally:
    game, games = chunk.match.game, chunk.tables["games"]
    shared = games["outcome"] == Outcome.SHARED
    level = games[game.tie_column] if game.tie_column else shared
    return {
        "seat_turns": sums_by_seat(chunk.by_seat("turns")),
        "seat_standing": sums_by_seat(chunk.by_seat(game.standing.column)),
        "shared": np.array(shared.sum()),
        "tie_broken": np.array((level & ~shared).sum()),
    }


def tally_scores(chunk: Chunk) -> Tally:
    values = chunk.by_seat(chunk.match.game.standing.column)
    return {"score_histogram": histogram(values), "table_score": cross_products(values.mean(axis=1))}


SEATS = Measure(tally_seats)
SCORES = Measure(tally_scores)
