"""What a table writes down after a game, for the games that were played to the end."""

import numpy as np

from saladlab.runs.chunks import Chunk, Measure
from saladlab.runs.tally import Tally
from saladlab.stats.intervals import cross_products


def level_and_spread(scores: np.ndarray) -> np.ndarray:
    """For each game's row of scores: their mean, and their standard deviation. Neither needs seats."""
    return np.column_stack([scores.mean(axis=1), scores.std(axis=1)])


def tally_final_scores(chunk: Chunk) -> Tally:
    scores = chunk.by_seat(chunk.match.game.standing.column)[chunk.finished]
    turns = chunk.tables["games"]["turns"][chunk.finished]
    return {
        "final_scores": cross_products(level_and_spread(scores)),
        "finished_turns": np.array(turns.sum(dtype=np.int64)),
    }


FINAL_SCORES = Measure(tally_final_scores)
