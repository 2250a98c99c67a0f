"""Who leads after each lap of the table, and whether they go on to win."""

import numpy as np

from saladlab.analysis.drama.favourites import favourite_wins
from saladlab.analysis.measures.leads import laps_of, winners_of
from saladlab.analysis.measures.wins import sums_by_seat
from saladlab.engine.game import TABLES
from saladlab.runs.chunks import Chunk, Measure
from saladlab.runs.tally import Tally, histogram


def _lead_changes(game: np.ndarray, leaders: np.ndarray, winners: np.ndarray) -> np.ndarray:
    """In each game, how often a sole leader follows a different sole leader. The winner is the last leader."""
    games = len(winners)
    game = np.concatenate([game, np.arange(games)])
    in_order = np.argsort(game, kind="stable")
    game, leaders = game[in_order], np.concatenate([leaders, winners])[in_order]
    alone = np.bitwise_count(leaders) == 1
    game, leaders = game[alone], leaders[alone]
    changed = (np.diff(leaders) != 0) & (np.diff(game) == 0)
    return np.bincount(game[1:][changed], minlength=games)


def _sums(wins: np.ndarray) -> np.ndarray:
    return np.array([wins.sum(), (wins**2).sum(), len(wins)])


def tally_drama(chunk: Chunk) -> Tally:
    """Tied leaders share the lead, as tied winners share the win."""
    game, lap, turn, leaders, is_halfway = laps_of(chunk)
    winners_by_game = winners_of(chunk)
    winners = winners_by_game[game]
    wins = np.bitwise_count(leaders & winners) / (np.bitwise_count(leaders) * np.bitwise_count(winners))
    halfway = wins[is_halfway]
    led_alone = np.bitwise_count(leaders[is_halfway]) == 1
    sums_by_lap = [np.bincount(lap, wins), np.bincount(lap, wins**2), np.bincount(lap)]
    return {
        "leader_by_lap": np.column_stack(sums_by_lap).astype(float),
        "halfway": _sums(halfway),
        "favourite": _sums(favourite_wins(chunk, game[is_halfway], turn[is_halfway])),
        "halfway_seats": sums_by_seat(chunk.by_seat("win")[game[is_halfway]]),
        "comebacks": np.array((halfway == 0).sum()),
        "wins_from_sole_lead": np.array((halfway[led_alone] > 0).sum()),
        "margin_histogram": histogram(chunk.margins[chunk.finished]),
        "changes_histogram": histogram(_lead_changes(game, leaders, winners_by_game)[chunk.finished]),
    }


DRAMA = Measure(tally_drama, TABLES)
