"""Who wins."""

from saladlab.engine.bits import bit_count
from saladlab.engine.contract import Outcome
from saladlab.engine.jit import Record, compiled, inlined
from saladlab.games.point_salad.rules.clauses import TOTAL
from saladlab.games.point_salad.rules.scoring import FAR, score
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
def declare_winners(state: Record, setup: Record) -> None:
    best_score = -FAR * FAR
    best_rank = 0
    for seat in range(setup.players):
        points = score(state, setup, seat)
        rank = tie_rank(state, setup, seat)
        if points >= best_score:
            state.tied = points == best_score
            if points > best_score or rank > best_rank:
                state.winners = 0
                best_score = points
                best_rank = rank
            if rank == best_rank:
                state.winners |= 1 << seat
    state.outcome = Outcome.WON.value if bit_count(state.winners) == 1 else Outcome.SHARED.value
