"""The bookkeeping of a turn that every game shares."""

from saladlab.engine.contract import Outcome, make_move, pass_turn
from saladlab.engine.jit import Record, inlined
from saladlab.engine.pointers import call
from saladlab.limits import MAX_PLAYERS


@inlined
def reset_turns(state: Record) -> None:
    state.seat = 0
    state.turn = 0
    state.lap_turn = 0
    state.mid_turn = 0
    state.winners = 0
    state.ended_by_rule = 0
    state.outcome = Outcome.PLAYING.value
    for seat in range(MAX_PLAYERS):
        state.turns_taken[seat] = 0


@inlined
def apply_move(state: Record, setup: Record, move: int) -> None:
    """The game's `pass_turn` must heed `ended_by_rule`. It is settled here so that the log can see it too."""
    make_move(state, setup, move)
    if setup.rule_ends and not state.mid_turn:
        state.ended_by_rule = call(setup.rule_ends, state, setup, state.seat)


@inlined
def close_turn(state: Record, setup: Record) -> None:
    state.turn += 1
    state.turns_taken[state.seat] += 1
    state.lap_turn = state.lap_turn + 1 if state.lap_turn + 1 < setup.players else 0
    pass_turn(state, setup)


@inlined
def advance(state: Record, setup: Record, move: int) -> None:
    """Play a move without logging it."""
    apply_move(state, setup, move)
    if not state.mid_turn:
        close_turn(state, setup)


@inlined
def seat_after(setup: Record, seat: int) -> int:
    return seat + 1 if seat + 1 < setup.players else 0
