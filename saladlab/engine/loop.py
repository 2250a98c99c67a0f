"""The one play loop, and the entry points that let Python take it a step at a time.

Entry points take one-element arrays, which Numba unpacks several times faster than record scalars.
A buffer is where a player's moves are laid out for it.
"""

import numpy as np

from saladlab.engine.contract import LogBuffers, Outcome, deal, legal_moves, random_move, resample_hidden
from saladlab.engine.jit import Record, entry_point, inlined
from saladlab.engine.logger import record_choice, record_effect, record_result
from saladlab.engine.pointers import call
from saladlab.engine.streams import branch
from saladlab.engine.turns import apply_move, close_turn, reset_turns


@inlined
def choose(state: Record, setup: Record, player: Record, buffer: Record) -> int:
    if not player.decide:
        return random_move(state, setup, player, buffer.moves)
    return call(player.decide, state, setup, player, buffer, legal_moves(state, setup, buffer.moves))


@inlined
def game_key(setup: Record, seed: int, game: int) -> np.uint64:
    """Chance and each player branch a stream of their own from this, so that no player can disturb the deal."""
    return branch(branch(np.uint64(seed), setup.players), game)


@inlined
def begin(state: Record, setup: Record, key: np.uint64) -> None:
    state.stream = branch(key, 0)
    reset_turns(state)
    deal(state, setup)


@inlined
def seed_players(players: np.ndarray, key: np.uint64) -> None:
    for seat in range(len(players)):
        players[seat].stream = branch(key, seat + 1)


@inlined
def step(state: Record, setup: Record, move: int, log: LogBuffers) -> None:
    cursor = log.cursor[0]
    cursor.decisions += 1
    detailed = cursor.keep_turns | cursor.keep_cards
    if detailed:
        record_choice(state, setup, move, log)
    apply_move(state, setup, move)
    if detailed:
        record_effect(state, setup, move, log)
    if not state.mid_turn:
        close_turn(state, setup)
    if state.outcome != Outcome.PLAYING and cursor.keep_results:
        record_result(state, setup, log)


@inlined
def has_room(setup: Record, log: LogBuffers) -> bool:
    """Whether the log can take the longest game that the rules allow."""
    cursor = log.cursor[0]
    turns_fit = cursor.turns + setup.most_turns * cursor.keep_turns <= len(log.turns)
    return turns_fit and cursor.cards + setup.most_card_rows * cursor.keep_cards <= len(log.cards)


@entry_point
def play_games(
    states: np.ndarray,
    setups: np.ndarray,
    players: np.ndarray,
    buffers: np.ndarray,
    log: LogBuffers,
    stop: np.ndarray,
    seed: int,
    first: int,
    end: int,
) -> int:
    """Play games from `first` until `end`, a full log or the stop flag; return the first not played."""
    state = states[0]
    setup = setups[0]
    for game in range(first, end):
        if stop[0] or not has_room(setup, log):
            return game
        log.cursor[0].game = game
        key = game_key(setup, seed, game)
        seed_players(players, key)
        begin(state, setup, key)
        while state.outcome == Outcome.PLAYING:
            step(state, setup, choose(state, setup, players[state.seat], buffers[0]), log)
    return end


@entry_point
def begin_game(states: np.ndarray, setups: np.ndarray, seed: int, game: int) -> None:
    begin(states[0], setups[0], game_key(setups[0], seed, game))


@entry_point
def list_moves(states: np.ndarray, setups: np.ndarray, moves: np.ndarray) -> int:
    return legal_moves(states[0], setups[0], moves)


@entry_point
def choose_move(states: np.ndarray, setups: np.ndarray, players: np.ndarray, buffers: np.ndarray) -> int:
    return choose(states[0], setups[0], players[states[0].seat], buffers[0])


@entry_point
def play_move(states: np.ndarray, setups: np.ndarray, move: int, log: LogBuffers) -> None:
    step(states[0], setups[0], move, log)


@entry_point
def redeal(states: np.ndarray, setups: np.ndarray, seed: int) -> None:
    states[0].stream = branch(np.uint64(seed), states[0].turn)
    resample_hidden(states[0], setups[0])
