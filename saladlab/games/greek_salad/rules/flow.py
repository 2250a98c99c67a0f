"""The course of a game: dealing, playing, drawing, running dry and the end."""

from saladlab.engine.bits import bit_count, lowest_bit
from saladlab.engine.contract import Outcome, extra_points
from saladlab.engine.jit import Record, compiled, inlined
from saladlab.engine.logger import leaders
from saladlab.engine.streams import below, shuffle, swap
from saladlab.engine.turns import seat_after
from saladlab.games.greek_salad.rules.moves import eligible, tally_moves
from saladlab.games.greek_salad.rules.state import (
    BOWL,
    CHEF,
    DRAW,
    KEEP,
    MIX,
    NO_CARD,
    NO_ORDER,
    PASS,
    SALT,
    WORD_BITS,
    WORDS,
    Action,
    ChefLasts,
    Reshuffle,
)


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
def deal_hands(state: Record, setup: Record) -> None:
    for card in range(setup.cards):
        state.draw_pile[card] = card
    shuffle(state, state.draw_pile, setup.cards)
    left = setup.cards
    for seat in range(setup.players):
        state.hand_size[seat] = 0
        for word in range(WORDS):
            state.hand[seat, word] = 0
    for lap in range(setup.largest_hand):
        for seat in range(setup.players):
            if lap < setup.hand_size[seat]:
                left -= 1
                give(state, setup, seat, state.draw_pile[left])
    state.draw_size = left


@compiled
def deal(state: Record, setup: Record) -> None:
    place = -1
    while place < 0:
        deal_hands(state, setup)
        place = state.draw_size - 1
        while place >= 0 and state.draw_pile[place] >= setup.vegetables:
            place -= 1
    state.draw_size -= 1
    swap(state.draw_pile, place, state.draw_size)
    if place < state.draw_size:
        shuffle(state, state.draw_pile, state.draw_size)  # the specials turned up go back in
    state.start_card = state.draw_pile[state.draw_size]
    state.salad_size = 0
    state.special_size = 0
    for word in range(WORDS):
        state.in_salad[word] = 0
    for card in range(setup.cards):
        state.batch[card] = 0
    add_to_salad(state, setup, state.start_card)
    state.fewer = 0
    state.order = NO_ORDER
    state.order_ends = 0
    state.salted = 0
    state.passes = 0
    state.reshuffles = 0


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
def draw_cards(state: Record, setup: Record, count: int) -> None:
    for _ in range(count):
        if state.draw_size == 0 and setup.reshuffle != Reshuffle.NONE:
            reshuffle(state, setup)
        if state.draw_size == 0:
            return
        state.draw_size -= 1
        card = state.draw_pile[state.draw_size]
        give(state, setup, state.seat, card)
        state.just_drawn[state.drawn] = card
        state.drawn += 1


@inlined
def kind_played(move: int) -> int:
    """The kind of card that a move plays, for a move that plays one."""
    return 0 if move < SALT else min(move - SALT + 1, Action.CHEF.value)


@inlined
def play_special(state: Record, setup: Record, move: int) -> None:
    kind = kind_played(move)
    word = 0
    while not eligible(state, setup, word) & setup.of_kind[kind, word]:
        word += 1
    card = word * WORD_BITS + lowest_bit(eligible(state, setup, word) & setup.of_kind[kind, word])
    take_from_hand(state, setup, card)
    state.specials[state.special_size] = card
    state.special_size += 1
    state.salted = move == SALT
    state.fewer ^= move == BOWL
    state.order = move - CHEF if move >= CHEF else NO_ORDER
    state.order_ends = state.turn + setup.players


@inlined
def mix(state: Record) -> None:
    """Only the top of the salad ever matters, so a shuffle is one swap."""
    swap(state.salad, below(state, state.salad_size), state.salad_size - 1)
    state.top = state.salad[state.salad_size - 1]
    state.salted = 0


def make_move(state: Record, setup: Record, move: int) -> None:
    if not state.mid_turn:
        state.drawn = 0
    state.played = NO_CARD
    state.passes = state.passes + 1 if move == PASS else 0
    if move < SALT:
        take_from_hand(state, setup, move)
        add_to_salad(state, setup, move)
        if setup.chef_lasts == ChefLasts.ONE_CARD:
            state.order = NO_ORDER
    elif move in (DRAW, MIX):
        if move == MIX:
            mix(state)
        draw_cards(state, setup, setup.salt_penalty if move == MIX else setup.draw_count)
    elif move != PASS and move != KEEP:
        play_special(state, setup, move)
    state.mid_turn = setup.play_after_draw and move == DRAW
    if state.mid_turn:
        vegetables, salt, bowl, orders, _ = tally_moves(state, setup)
        state.mid_turn = vegetables + salt + bowl + orders > 0
    if setup.chef_lasts == ChefLasts.ONE_ROUND and state.turn >= state.order_ends and not state.mid_turn:
        state.order = NO_ORDER


def pass_turn(state: Record, setup: Record) -> None:
    if state.hand_size[state.seat] == 0 or state.ended_by_rule:
        state.winners = leaders(state, setup)
        state.outcome = Outcome.WON.value if bit_count(state.winners) == 1 else Outcome.SHARED.value
    elif state.passes == setup.players:
        state.outcome = Outcome.STALEMATE.value
    elif state.turn == setup.max_turns:
        state.outcome = Outcome.CAPPED.value
    else:
        state.seat = seat_after(setup, state.seat)


def standing(state: Record, setup: Record, seat: int) -> int:
    return extra_points(state, setup, seat) - state.hand_size[seat]
