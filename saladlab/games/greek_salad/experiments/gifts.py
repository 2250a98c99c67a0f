"""Handing out cards. Each exists once, so a gift comes from the draw pile and an opening is made by swaps."""

from saladlab.bots.experiments.records import NO_GIFT, NOT_NOW, WHOLE_GAME
from saladlab.engine.jit import Record, compiled, entry_point, inlined
from saladlab.engine.streams import below, swap
from saladlab.games.greek_salad.rules.piles import give

NOWHERE = -1


@inlined
def progress_with(setup: Record, cards: int) -> int:
    """Progress goes by the size of the mover's hand, since a game has no set length."""
    shed = max(setup.largest_hand - cards, 0) + 1
    return (shed * WHOLE_GAME - 1) // setup.largest_hand


@entry_point
def progress(state: Record, setup: Record) -> int:
    return NOT_NOW if state.mid_turn else progress_with(setup, int(state.hand_size[state.seat]))


@inlined
def place_in_draw_pile(state: Record, card: int) -> int:
    for place in range(state.draw_size):
        if state.draw_pile[place] == card:
            return place
    return NOWHERE


@entry_point
def hand_over(state: Record, setup: Record, card: int) -> int:
    """The pile's top card takes its place, so that the later draws are the same whichever card was given."""
    place = place_in_draw_pile(state, card)
    if place == NOWHERE:
        return NO_GIFT
    state.draw_size -= 1
    swap(state.draw_pile, place, state.draw_size)
    give(state, setup, state.seat, card)
    return card


@inlined
def holds(state: Record, setup: Record, seat: int, card: int) -> bool:
    return state.hand[seat, setup.word[card]] & setup.bit[card] != 0


@compiled
def any_card_but(state: Record, setup: Record, seat: int, kept: int) -> int:
    """A random card of a hand, or NOWHERE if it has no other."""
    chosen = NOWHERE
    seen = 0
    for card in range(setup.cards):
        if card != kept and holds(state, setup, seat, card):
            seen += 1
            if below(state, seen) == 0:
                chosen = card
    return chosen


@compiled
def swap_into_hand(state: Record, setup: Record, seat: int, card: int, kept: int) -> None:
    """A random card of the hand, other than `kept`, goes to where this card was. The start card stays."""
    if card == NO_GIFT or card == state.top or holds(state, setup, seat, card):
        return
    spare = any_card_but(state, setup, seat, kept)
    if spare == NOWHERE:
        return
    place = place_in_draw_pile(state, card)
    if place != NOWHERE:
        state.draw_pile[place] = spare
    for owner in range(setup.players):
        if owner == seat or holds(state, setup, owner, card):
            state.hand[owner, setup.word[card]] ^= setup.bit[card]
            state.hand[owner, setup.word[spare]] ^= setup.bit[spare]


@entry_point
def open_with(state: Record, setup: Record, opening: Record) -> None:
    """Where two seats are to have the same card, the later one gets it; so the order starts at a random seat."""
    start = below(state, setup.players)
    for place in range(start, start + setup.players):
        seat = place % setup.players
        first = int(opening.cards[seat, 0])
        swap_into_hand(state, setup, seat, first, NO_GIFT)
        swap_into_hand(state, setup, seat, int(opening.cards[seat, 1]), first)
    for seat in range(setup.players):
        for card in opening.cards[seat]:
            if card != NO_GIFT and not holds(state, setup, seat, card):
                opening.failed[seat] = 1
