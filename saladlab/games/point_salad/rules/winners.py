"""Who wins a round, and the game."""

from saladlab.engine.jit import Record, compiled, inlined
from saladlab.engine.rounds import all_seats, best_of, end_game, record_round, total_result, with_best_total
from saladlab.games.point_salad.rules.clauses import TOTAL
from saladlab.games.point_salad.rules.scoring import score
from saladlab.games.point_salad.rules.state import TieBreak


@inlined
def tie_rank(state: Record, setup: Record, seat: int) -> int:
    if setup.tie_break == TieBreak.LAST_MOVER:
        return state.last_turn[seat]
    if setup.tie_break == TieBreak.LATER_SEAT:
        return seat + (setup.players if seat < state.first_seat else 0)
    if setup.tie_break == TieBreak.MOST_VEGETABLES:
        return state.vegetables[seat, TOTAL]
    return 0


@compiled
def break_tie(state: Record, setup: Record, seats: int) -> int:
    if not seats & (seats - 1):
        return seats
    for seat in range(setup.players):
        state.rank[seat] = tie_rank(state, setup, seat)
    return best_of(state, setup, seats)


@inlined
def score_round(state: Record, setup: Record) -> None:
    """The seat bonus is part of the first round's points."""
    for seat in range(setup.players):
        points = score(state, setup, seat) - total_result(state, seat, state.round_index)
        state.round_results[state.round_index, seat] = points
        state.rank[seat] = points
    record_round(state, setup, break_tie(state, setup, best_of(state, setup, all_seats(setup))))


@inlined
def declare_winners(state: Record, setup: Record) -> None:
    leaders = with_best_total(state, setup, 1)
    state.tied = leaders & (leaders - 1) != 0
    end_game(state, break_tie(state, setup, leaders))
