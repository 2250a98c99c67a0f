"""Games of several deals: whose start it is, each round's result, and who wins over all of them.

A game puts these fields in its records. When a round ends it writes the round's row of `round_results`,
and calls `record_round` with the winners. Sets of seats are bit sets.
"""

from typing import Any

from saladlab.engine.bits import bit_count
from saladlab.engine.contract import NULL, LogBuffers, Outcome
from saladlab.engine.jit import Record, compiled, inlined
from saladlab.engine.logger import seat_row
from saladlab.engine.turns import seat_after
from saladlab.limits import MAX_PLAYERS

WHOLE_WIN = 840  # splits evenly among any number of players
LOWEST = -(1 << 40)
ROUND_SETUP_FIELDS = {"rounds": "i8", "most_wins": "i8"}


def round_fields(most_rounds: int, result_type: str) -> dict[str, Any]:
    """The fields that a game of several rounds adds to its state record."""
    return {
        "round_index": "i8",
        "round_turn": "i8",
        "first_seat": "i8",
        "rank": ("i4", MAX_PLAYERS),  # scratch space for `best_of`
        "rounds_won": ("i2", MAX_PLAYERS),  # in parts of WHOLE_WIN
        "round_results": (result_type, most_rounds, MAX_PLAYERS),
        "round_winners": ("i2", most_rounds),
    }


@inlined
def all_seats(setup: Record) -> int:
    return (1 << setup.players) - 1


@inlined
def reset_rounds(state: Record) -> None:
    state.round_index = 0
    state.first_seat = 0
    for seat in range(MAX_PLAYERS):
        state.rounds_won[seat] = 0


@inlined
def open_round(state: Record) -> None:
    state.seat = state.first_seat
    state.round_turn = 0
    state.lap_turn = 0


@inlined
def is_last_round(state: Record, setup: Record) -> bool:
    return state.round_index + 1 == setup.rounds or state.ended_by_rule != 0


@inlined
def move_to_next_round(state: Record, setup: Record) -> None:
    state.round_index += 1
    state.first_seat = seat_after(setup, state.first_seat)


@inlined
def rounds_finished(state: Record) -> int:
    return state.round_index + (0 if state.outcome == Outcome.PLAYING else 1)


@inlined
def share_of_win(winners: int, seat: int) -> int:
    """A seat's share when these seats win together, in parts of WHOLE_WIN."""
    if not winners >> seat & 1:
        return 0
    return WHOLE_WIN // bit_count(winners) if winners & (winners - 1) else WHOLE_WIN


@inlined
def share_of_round(state: Record, index: int, seat: int) -> int:
    return share_of_win(int(state.round_winners[index]), seat)


@compiled
def record_round(state: Record, setup: Record, winners: int) -> None:
    state.round_winners[state.round_index] = winners
    for seat in range(setup.players):
        state.rounds_won[seat] += share_of_win(winners, seat)


@inlined
def total_result(state: Record, seat: int, rounds: int) -> int:
    """The sum of a seat's results in the first `rounds` rounds."""
    total = 0
    for index in range(rounds):
        total += int(state.round_results[index, seat])
    return total


@compiled
def best_of(state: Record, setup: Record, seats: int) -> int:
    """Those of the seats with the highest `state.rank`."""
    best = LOWEST
    chosen = 0
    for seat in range(setup.players):
        rank = int(state.rank[seat]) if seats >> seat & 1 else LOWEST
        if rank > best:
            best = rank
            chosen = 0
        if rank == best:
            chosen |= 1 << seat
    return chosen


@compiled
def with_most_wins(state: Record, setup: Record, seats: int) -> int:
    for seat in range(setup.players):
        state.rank[seat] = state.rounds_won[seat]
    return best_of(state, setup, seats)


@compiled
def with_best_total(state: Record, setup: Record, sign: int) -> int:
    """The seats that lead after this round: by rounds won if those count first, then by their results' sum."""
    seats = with_most_wins(state, setup, all_seats(setup)) if setup.most_wins else all_seats(setup)
    for seat in range(setup.players):
        state.rank[seat] = sign * total_result(state, seat, state.round_index + 1)
    return best_of(state, setup, seats)


@inlined
def end_game(state: Record, winners: int) -> None:
    state.winners = winners
    state.outcome = Outcome.SHARED.value if winners & (winners - 1) else Outcome.WON.value


@inlined
def log_round_wins(state: Record, setup: Record, log: LogBuffers) -> None:
    """To keep rows small, a winner's cell holds the number of winners, and a loser's 0."""
    for index in range(setup.rounds):
        was_played = index <= state.round_index  # a rule file may end the game sooner
        winners = state.round_winners[index]
        for seat in range(setup.players):
            cell = bit_count(winners) if winners >> seat & 1 else 0
            seat_row(setup, log, seat).round_win[index] = cell if was_played else NULL


def finished_rounds(state: Record, seat: int) -> tuple[tuple[int, ...], tuple[float, ...]]:
    """A seat's result, and its share of the win, in each round that is over."""
    rounds = range(rounds_finished(state))
    results = tuple(int(state.round_results[index, seat]) for index in rounds)
    return results, tuple(share_of_round(state, index, seat) / WHOLE_WIN for index in rounds)
