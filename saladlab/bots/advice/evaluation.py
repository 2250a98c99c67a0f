"""Static evaluation of worlds: the result of a finished game, or else the features from which win chances follow."""

import numpy as np

from saladlab.bots.records import reward
from saladlab.engine.contract import Outcome
from saladlab.engine.jit import Record, compiled, entry_point, record
from saladlab.engine.pointers import copy_record, perform
from saladlab.engine.rounds import WHOLE_WIN, share_of_win
from saladlab.limits import MAX_PLAYERS

MAX_FEATURES = 11
EVALUATION = record(
    over="i8",
    wins=("f8", MAX_PLAYERS),  # each seat's share, once the game is over
    rewards=("f8", MAX_PLAYERS),  # and what that end is worth to a search, which may go by the margin
    stage="f8",  # from 0 at the deal to 1 at the end
    features=("f8", MAX_PLAYERS, MAX_FEATURES),  # the game's own numbers for each seat
)


@compiled
def write_result(state: Record, setup: Record, result: Record) -> None:
    for seat in range(setup.players):
        result.wins[seat] = share_of_win(state.winners, seat) / WHOLE_WIN
        result.rewards[seat] = reward(state, setup, seat)


@entry_point
def evaluate(
    worlds: np.ndarray, setups: np.ndarray, rollouts: np.ndarray, write_features: int, found: np.ndarray
) -> None:
    """`write_features` is the address of the game's `Coach.write_features`, which is given a copy of each world."""
    rollout = rollouts[0]
    for index in range(len(worlds)):
        found[index].over = worlds[index].outcome != Outcome.PLAYING
        if found[index].over:
            write_result(worlds[index], setups[0], found[index])
        else:
            copy_record(rollout.state, worlds[index])
            rollout.players[0].stream = np.uint64(0)
            perform(write_features, rollout.state, setups[0], rollout.players[0], rollout.buffer, found[index])
