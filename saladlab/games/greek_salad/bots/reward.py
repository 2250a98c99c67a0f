"""What the end of a playout is worth to a search."""

from saladlab.engine.contract import Outcome
from saladlab.engine.jit import Record

HORIZON = 200  # turns; some house rules make games that never end


def past_horizon(state: Record, root: Record) -> bool:
    return state.turn > root.turn + HORIZON


def reward(state: Record, setup: Record, seat: int) -> float:
    if state.outcome == Outcome.WON:
        return float(state.winners >> seat & 1)
    return 1.0 / (setup.players + state.hand_size[seat])
