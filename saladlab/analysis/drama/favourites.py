"""Whether the seat with the best chance at halfway goes on to win. The expert judges, so a sample of games serves."""

import numpy as np

from saladlab.analysis.budget import Demand, games_within
from saladlab.analysis.win_chances.analyst_pool import AnalystPool, expert_match
from saladlab.analysis.win_chances.calibration import WinChances
from saladlab.bots.match import Match
from saladlab.engine.features import Feature
from saladlab.engine.game import Columns
from saladlab.engine.position import Position
from saladlab.errors import InputError
from saladlab.runs.chunks import Chunk

FEWEST_GAMES, MOST_GAMES = 100, 1000
BUDGET_MICROSECONDS = 55_000  # for each player count


def _sample_size(match: Match) -> int:
    """The sample is the games numbered up to this, however they are split into chunks."""
    reading = match.game.typical_turns(match) / 2 * match.game.reading_microseconds(match)
    demand = Demand(AnalystPool(expert_match(match)).microseconds + reading, most=MOST_GAMES, fewest=FEWEST_GAMES)
    return games_within(BUDGET_MICROSECONDS, demand, lambda games: int(round(games, -2)))


def favourite_wins(chunk: Chunk, places: np.ndarray, turns: np.ndarray) -> np.ndarray:
    """The favourite's share of the win, in those of the chunk's games at these places that are in the sample.

    Each is judged after so many turns. There are none if the games cannot be played again from their log.
    """
    if chunk.first > MOST_GAMES or Feature.ADVICE not in chunk.match.game.features:
        return np.zeros(0)
    sampled = chunk.first + places <= _sample_size(chunk.match)
    if not sampled.any():
        return np.zeros(0)
    try:
        chances = _chances_after(chunk, places[sampled], turns[sampled])
    except InputError:
        return np.zeros(0)
    return chunk.by_seat("win")[places[sampled], chances.argmax(axis=1)]


def _chances_after(chunk: Chunk, places: np.ndarray, turns: np.ndarray) -> np.ndarray:
    match, model = chunk.match, WinChances.rough(chunk.match)
    games = chunk.first + places
    first_turns = np.searchsorted(chunk.tables["turns"]["game"], games)
    card_rows = np.searchsorted(chunk.tables["cards"]["game"], [games, games + 1]).T
    with model.pool.analyst() as analyst:
        states = analyst.new_worlds(len(games))
        for index, game in enumerate(games.tolist()):
            opening = Position.dealt(match, match.seed, game)
            logged = {
                "turns": _rows(chunk.tables["turns"], first_turns[index], first_turns[index] + turns[index]),
                "cards": _rows(chunk.tables["cards"], *card_rows[index]),
            }
            moves = match.game.logged_moves(opening, logged)
            states[index : index + 1] = analyst.replay(opening, moves, np.array([len(moves)]))
    return model.of_states(states)


def _rows(columns: Columns, first: int, end: int) -> Columns:
    return {name: values[first:end] for name, values in columns.items()}
