"""What point cards score, and who wins."""

import numpy as np

from saladlab.engine.bits import bit_count
from saladlab.engine.contract import Outcome
from saladlab.engine.jit import Record, compiled, inlined
from saladlab.games.point_salad.rules.forms import Form
from saladlab.games.point_salad.rules.state import TOTAL, TieBreak
from saladlab.limits import MAX_CARDS, MAX_KINDS, MAX_SET_SIZE

# QUOTIENT[need, held] is held // need; looking it up is several times faster than dividing.
QUOTIENT = (np.arange(MAX_CARDS + 4) // np.arange(MAX_SET_SIZE + 1).clip(1)[:, None]).astype(np.int16)
FAR = 1 << 20
USUAL_TERMS = 3  # shorter sets repeat their terms, so that one unrolled loop scores nearly every set


@inlined
def is_race(setup: Record, card: int) -> bool:
    return (setup.form[card] == Form.MOST) | (setup.form[card] == Form.FEWEST)


@inlined
def lead(state: Record, setup: Record, seat: int, kind: int, sign: int) -> int:
    """By how many the seat has more (sign 1) or fewer (sign -1) of a kind than its closest rival."""
    rival = -FAR
    for other in range(setup.players):
        rival = max(rival, sign * int(state.vegetables[other, kind]) if other != seat else -FAR)
    return sign * int(state.vegetables[seat, kind]) - rival


@inlined
def parity_score(setup: Record, card: int, held: int) -> int:
    points = setup.second_number[card] if held & 1 else setup.points[card]
    return points if held or setup.zero_is_even else 0


@inlined
def sets_allowed(state: Record, setup: Record, seat: int, card: int, term: int) -> int:
    return QUOTIENT[setup.term_need[card, term], state.vegetables[seat, setup.term_kind[card, term]]]


@inlined
def complete_sets(state: Record, setup: Record, seat: int, card: int) -> int:
    sets = MAX_CARDS
    for term in range(USUAL_TERMS):
        sets = min(sets, sets_allowed(state, setup, seat, card, term))
    for term in range(USUAL_TERMS, setup.terms[card]):
        sets = min(sets, sets_allowed(state, setup, seat, card, term))
    return sets


@inlined
def kinds_held(state: Record, setup: Record, seat: int, least: int) -> int:
    kinds = 0
    for kind in range(MAX_KINDS):
        kinds += int(state.vegetables[seat, kind] >= least)
    return kinds


@inlined
def rated_score(rates: np.ndarray, owner: int, state: Record, seat: int) -> int:
    points = 0
    for kind in range(MAX_KINDS):
        points += int(rates[owner, kind]) * int(state.vegetables[seat, kind])
    return points


@compiled
def card_score(state: Record, setup: Record, seat: int, card: int) -> int:
    form = setup.form[card]
    points = int(setup.points[card])
    kind = setup.term_kind[card, 0]
    if form == Form.SET:
        return points * complete_sets(state, setup, seat, card)
    if form == Form.PER_VEGETABLE:
        return rated_score(setup.rates, card, state, seat)
    if form == Form.PARITY:
        return parity_score(setup, card, state.vegetables[seat, kind])
    if is_race(setup, card):
        sign = 1 if form == Form.MOST else -1
        return points if lead(state, setup, seat, kind, sign) >= setup.lead_needed else 0
    if form == Form.MISSING:
        return points * (setup.kinds - kinds_held(state, setup, seat, 1))
    if form == Form.TYPES_WITH:
        return points * kinds_held(state, setup, seat, setup.second_number[card])
    return points


@compiled
def score(state: Record, setup: Record, seat: int) -> int:
    """The seat's total if the game ended now."""
    points = state.banked[seat] + rated_score(state.rates, seat, state, seat)
    for place in range(state.complex_cards[seat]):
        points += card_score(state, setup, seat, state.hand[seat, place])
    return points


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
