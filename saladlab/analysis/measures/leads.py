"""Who leads after each lap of the table, and whether the leaders at halfway win."""

from typing import NamedTuple

import numpy as np

from saladlab.engine.contract import NULL
from saladlab.runs.chunks import Chunk


class Laps(NamedTuple):
    """An entry for each lap that a finished game outlasted."""

    game: np.ndarray  # its place in the chunk
    lap: np.ndarray  # from 0
    turn: np.ndarray  # that ended the lap
    leaders: np.ndarray  # as bits
    is_halfway: np.ndarray


def laps_of(chunk: Chunk) -> Laps:
    turns = chunk.tables["turns"]
    rows = np.flatnonzero(turns["leaders"] != NULL)
    game = turns["game"][rows] - chunk.first
    before_the_end = chunk.finished[game] & (turns["turn"][rows] < chunk.tables["games"]["turns"][game])
    rows, game = rows[before_the_end], game[before_the_end]
    leaders = turns["leaders"][rows].astype(np.int64) + 1  # the log has no code for the empty set of seats
    laps = np.bincount(game, minlength=chunk.count)
    lap = np.arange(len(game)) - (laps.cumsum() - laps)[game]
    return Laps(game, lap, turns["turn"][rows], leaders, lap == (laps[game] - 1) // 2)


def winners_of(chunk: Chunk) -> np.ndarray:
    """Each game's winners, as bits."""
    return (chunk.by_seat("win") > 0) @ (1 << np.arange(chunk.match.players))


def won_from_behind(chunk: Chunk) -> np.ndarray:
    """For each game, 1 if no winner led at halfway, and NaN if it has no halfway or no end."""
    laps, from_behind = laps_of(chunk), np.full(chunk.count, np.nan)
    games = laps.game[laps.is_halfway]
    from_behind[games] = laps.leaders[laps.is_halfway] & winners_of(chunk)[games] == 0
    return from_behind
