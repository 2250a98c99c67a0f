"""Who follows whom, whichever way round play is going."""

from saladlab.engine.jit import Record, inlined
from saladlab.engine.turns import seat_after


@inlined
def seat_at(state: Record, setup: Record, distance: int) -> int:
    """The seat so many places on from the mover, in the direction of play, for a distance of at most one lap."""
    seat = state.seat + (setup.players - distance if state.reversed else distance)
    return seat - setup.players if seat >= setup.players else seat


@inlined
def next_seat(state: Record, setup: Record) -> int:
    return seat_at(state, setup, 1) if state.reversed else seat_after(setup, state.seat)


@inlined
def places_between(state: Record, setup: Record, seat: int, later: int) -> int:
    """How many places on from `seat`, in the direction of play, the `later` one is."""
    return (seat - later if state.reversed else later - seat) % setup.players


@inlined
def rival_chosen(state: Record, setup: Record, choice: int) -> int:
    """Rivals are numbered from the seat after the mover's, whichever way play is going."""
    return (state.seat + 1 + choice) % setup.players


@inlined
def is_skipped(state: Record, seat: int) -> bool:
    return state.skipped >> seat & 1 != 0
