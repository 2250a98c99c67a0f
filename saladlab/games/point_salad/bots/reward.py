"""What the end of a playout is worth to a search."""

import math

from saladlab.engine.contract import Outcome
from saladlab.engine.jit import Record, inlined
from saladlab.engine.rounds import WHOLE_WIN, rounds_finished, share_of_win
from saladlab.games.point_salad.rules.scoring import FAR, score

MARGIN_SCALE = 10.0  # a win-or-lose reward is too noisy to search on


def past_horizon(state: Record, root: Record) -> bool:
    return state.round_index != root.round_index


@inlined
def squashed(setup: Record, margin: float) -> float:
    return 0.5 + 0.5 * math.tanh(margin / (2 * MARGIN_SCALE * setup.unit))


@inlined
def reward_for_round(state: Record, setup: Record, seat: int) -> float:
    """Where rounds won count: the margin in the round just played and, after the last, the win too."""
    index = rounds_finished(state) - 1
    rival = -FAR * FAR
    for other in range(setup.players):
        if other != seat:
            rival = max(rival, state.round_results[index, other])
    value = squashed(setup, state.round_results[index, seat] - rival + (state.round_winners[index] >> seat & 1) - 0.5)
    if state.outcome == Outcome.PLAYING:
        return value
    return (value + share_of_win(state.winners, seat) / WHOLE_WIN) / 2


def reward(state: Record, setup: Record, seat: int) -> float:
    if setup.most_wins and setup.rounds > 1 and rounds_finished(state):
        return reward_for_round(state, setup, seat)
    rival = -FAR * FAR
    for other in range(setup.players):
        if other != seat:
            rival = max(rival, score(state, setup, other))
    return squashed(setup, score(state, setup, seat) - rival + (state.winners >> seat & 1) - 0.5)
