"""The piles and the market below them."""

from saladlab.engine.bits import bit_count, lowest_bit
from saladlab.engine.jit import Record, compiled, inlined
from saladlab.games.point_salad.rules.state import NO_CARD, EmptyPile
from saladlab.limits import MAX_PILES


@inlined
def pile_size(state: Record, pile: int) -> int:
    return state.pile_end[pile] - state.pile_top[pile]


@inlined
def top_card(state: Record, pile: int) -> int:
    return state.stock[state.pile_top[pile]] if pile_size(state, pile) else NO_CARD


@inlined
def find_stocked_piles(state: Record) -> None:
    piles = 0
    for pile in range(MAX_PILES):  # a constant count unrolls, and piles not in use are empty
        piles |= int(pile_size(state, pile) > 0) << pile
    state.stocked = piles


@inlined
def largest_pile(state: Record, setup: Record) -> int:
    largest = 0
    for pile in range(1, setup.piles):
        largest = pile if pile_size(state, pile) > pile_size(state, largest) else largest
    return largest


@inlined
def draw_top(state: Record, pile: int) -> int:
    card = state.stock[state.pile_top[pile]]
    state.pile_top[pile] += 1
    state.seen[card] = 1
    return card


@inlined
def split_into(state: Record, setup: Record, empty: int) -> None:
    largest = largest_pile(state, setup)
    size = pile_size(state, largest)
    if size >= 2:
        state.pile_end[empty] = state.pile_end[largest]
        state.pile_end[largest] = state.pile_top[largest] + (size >> 1)
        state.pile_top[empty] = state.pile_end[largest]


@compiled
def draw_for_empty_pile(state: Record, setup: Record, pile: int) -> int:
    if setup.empty_pile == EmptyPile.SPLIT:
        split_into(state, setup, pile)
    elif setup.empty_pile == EmptyPile.BOTTOM:
        pile = largest_pile(state, setup)
        if pile_size(state, pile) > 1:
            state.pile_end[pile] -= 1
            return state.stock[state.pile_end[pile]]  # its condition is never shown
    return draw_top(state, pile) if pile_size(state, pile) else NO_CARD


@inlined
def refill(state: Record, setup: Record) -> None:
    piles_have_cards = state.cards_left > bit_count(state.filled)
    empty_slots = ~state.filled & ((1 << setup.piles * setup.rows) - 1) if piles_have_cards else 0
    while empty_slots:
        slot = lowest_bit(empty_slots)
        empty_slots &= empty_slots - 1
        pile = int(setup.slot_pile[slot])
        card = draw_top(state, pile) if pile_size(state, pile) else draw_for_empty_pile(state, setup, pile)
        state.market[slot] = card
        state.filled |= int(card != NO_CARD) << slot
    find_stocked_piles(state)
    if state.stocked and state.stocked != (1 << setup.piles) - 1 and setup.empty_pile == EmptyPile.SPLIT:
        for pile in range(setup.piles):
            if not pile_size(state, pile):
                split_into(state, setup, pile)
        find_stocked_piles(state)
