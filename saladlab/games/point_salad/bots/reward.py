"""What the end of a playout is worth to a search."""

import math

from saladlab.engine.jit import Record
from saladlab.games.point_salad.rules.scoring import FAR, score

MARGIN_SCALE = 10.0  # a win-or-lose reward is too noisy to search on


def past_horizon(state: Record, root: Record) -> bool:
    return state.round_index != root.round_index


def reward(state: Record, setup: Record, seat: int) -> float:
    rival = -FAR * FAR
    for other in range(setup.players):
        if other != seat:
            rival = max(rival, score(state, setup, other))
    margin = score(state, setup, seat) - rival + (state.winners >> seat & 1) - 0.5
    return 0.5 + 0.5 * math.tanh(margin / (2 * MARGIN_SCALE * setup.unit))
