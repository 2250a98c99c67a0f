"""What the end of a playout is worth to a search."""

from saladlab.engine.jit import Record, inlined
from saladlab.engine.rounds import WHOLE_WIN, rounds_finished, share_of_round, share_of_win

HORIZON = 200  # turns; some house rules make games that never end
CARDS_SCALE = 3.0  # the lead in cards left that is worth half of all that a lead can be


def past_horizon(state: Record, root: Record) -> bool:
    return state.turn > root.turn + HORIZON or state.round_index != root.round_index


@inlined
def reward_for_round(state: Record, setup: Record, seat: int) -> float:
    """For the round just played, by what the rules count."""
    index = rounds_finished(state) - 1
    cards = state.round_results[index, seat]
    if setup.most_wins:
        has_winner = state.round_winners[index] != 0
        return share_of_round(state, index, seat) / WHOLE_WIN if has_winner else 1.0 / (setup.players + cards)
    lead = 0.0
    for other in range(setup.players):
        lead += (state.round_results[index, other] - cards) / (setup.players - 1)
    return 0.5 + 0.5 * lead / (abs(lead) + CARDS_SCALE)


def reward(state: Record, setup: Record, seat: int) -> float:
    is_decided = state.winners != 0
    win = share_of_win(state.winners, seat) / WHOLE_WIN
    if state.round_index and (is_decided or state.round_turn == 0):
        value = reward_for_round(state, setup, seat)
        return (value + win) / 2 if is_decided else value
    return win if is_decided else 1.0 / (setup.players + state.hand_size[seat])
