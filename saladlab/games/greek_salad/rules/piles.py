"""Moving cards between the hands and the piles."""

from saladlab.engine.jit import Record, compiled, inlined
from saladlab.engine.streams import shuffle
from saladlab.games.greek_salad.rules.state import NO_CARD, WORDS, Reshuffle


@inlined
def give(state: Record, setup: Record, seat: int, card: int) -> None:
    state.hand[seat, setup.word[card]] |= setup.bit[card]
    state.hand_size[seat] += 1


@inlined
def take_from_hand(state: Record, setup: Record, card: int) -> None:
    state.hand[state.seat, setup.word[card]] &= ~setup.bit[card]
    state.hand_size[state.seat] -= 1
    state.played = card


@inlined
def add_to_salad(state: Record, setup: Record, card: int) -> None:
    state.salad[state.salad_size] = card
    state.salad_size += 1
    state.in_salad[setup.word[card]] |= setup.bit[card]
    state.top = card


@inlined
def return_to_draw_pile(state: Record, pile: Record, size: int) -> int:
    """Move all but the top card; return the pile's new size."""
    for place in range(size - 1):
        state.draw_pile[state.draw_size] = pile[place]
        state.draw_size += 1
        state.batch[pile[place]] = state.reshuffles + 1
    pile[0] = pile[max(size - 1, 0)]
    return min(size, 1)


@compiled
def reshuffle(state: Record, setup: Record) -> None:
    state.salad_size = return_to_draw_pile(state, state.salad, state.salad_size)
    if setup.reshuffle == Reshuffle.BOTH:
        state.special_size = return_to_draw_pile(state, state.specials, state.special_size)
    for word in range(WORDS):
        state.in_salad[word] = setup.bit[state.top] if word == setup.word[state.top] else 0
    state.reshuffles += state.draw_size > 0
    shuffle(state, state.draw_pile, state.draw_size)


@inlined
def draw_card(state: Record, setup: Record, seat: int) -> int:
    """The card that the seat drew, or NO_CARD if there is none even after a reshuffle."""
    if state.draw_size == 0 and setup.reshuffle != Reshuffle.NONE:
        reshuffle(state, setup)
    if state.draw_size == 0:
        return NO_CARD
    state.draw_size -= 1
    card = int(state.draw_pile[state.draw_size])
    give(state, setup, seat, card)
    return card


@inlined
def draw_cards(state: Record, setup: Record, count: int) -> None:
    for _ in range(count):
        card = draw_card(state, setup, state.seat)
        if card == NO_CARD:
            return
        state.just_drawn[state.drawn] = card
        state.drawn += 1


@compiled
def hand_out(state: Record, setup: Record, rival: int, count: int) -> None:
    """Make a rival draw, unless they have gone out."""
    for _ in range(count if state.hand_size[rival] else 0):
        card = draw_card(state, setup, rival)
        if card == NO_CARD:
            return
        state.just_drawn[state.drawn + state.handed] = card
        state.handed_to[state.handed] = rival
        state.handed += 1
