"""Counts the games in which a rule file changes something: refuses a move, gives points at the end, or ends a round."""

from dataclasses import replace

import numpy as np

from saladlab.bots.match import Match
from saladlab.bots.rollouts import bots_move, is_playing, new_rollout
from saladlab.bots.seating import Seating, new_stop_flag
from saladlab.engine.contract import extra_points, legal_moves, own_legal_moves
from saladlab.engine.jit import Record, compiled, entry_point, record
from saladlab.engine.loop import begin, game_key, seed_players
from saladlab.engine.pointers import call
from saladlab.engine.turns import apply_move, close_turn
from saladlab.rule_files.file import RuleFile

EFFECTS = ("refuses", "scores", "ends")
TRIGGER = record(**dict.fromkeys(EFFECTS, "i8"))


@compiled
def gives_points(state: Record, probe: Record) -> bool:
    gives = False
    for seat in range(probe.players):
        gives |= extra_points(state, probe, seat) != 0
    return gives


@compiled
def watch_game(rollout: Record, setup: Record, probe: Record, round_index: np.ndarray, seen: Record) -> None:
    """`probe` is the setup with the one rule file that is watched."""
    state = rollout.state
    moves = rollout.buffer.moves
    while is_playing(rollout):
        if probe.rule_moves and not seen.refuses:
            first = own_legal_moves(state, probe, moves)
            only = moves[0]
            seen.refuses = legal_moves(state, probe, moves) != first or moves[0] != only
        apply_move(state, setup, bots_move(rollout, setup))
        if state.mid_turn:
            continue
        if probe.rule_ends:
            seen.ends |= call(probe.rule_ends, state, probe, state.seat) != 0
        scores = gives_points(state, probe)
        playing_round = round_index[0]
        close_turn(state, setup)
        seen.scores |= scores and (not is_playing(rollout) or round_index[0] != playing_round)


@entry_point
def watch_games(
    rollouts: np.ndarray, setups: np.ndarray, round_index: np.ndarray, seed: int, first: int, seen: np.ndarray
) -> None:
    for row in range(len(seen)):
        key = game_key(setups[0], seed, first + row)
        seed_players(rollouts[0].players, key)
        begin(rollouts[0].state, setups[0], key)
        watch_game(rollouts[0], setups[0], setups[1], round_index, seen[row])


def watch_rule(match: Match, file: RuleFile, first: int, count: int) -> np.ndarray:
    """A TRIGGER for each of these numbered games."""
    seating = Seating(match, match.bots, new_stop_flag())
    rollouts = new_rollout(match, seating)
    states = rollouts["state"]
    round_index = states["round_index"] if "round_index" in (states.dtype.names or ()) else np.zeros(1, np.int64)
    setups = np.zeros(2, match.setup.dtype)
    setups[:1], setups[1:] = match.setup, replace(match, rule_files=(file,)).setup
    seen = np.zeros(count, TRIGGER)
    watch_games(rollouts, setups, round_index, match.seed, first, seen)
    return seen
