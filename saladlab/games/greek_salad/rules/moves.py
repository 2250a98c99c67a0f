"""Which moves are legal. They are numbered vegetables first, then salt, bowl, chef orders and the rest."""

import numpy as np

from saladlab.engine.bits import bit_count, lowest_bit, nth_bit
from saladlab.engine.jit import Record, compiled, inlined
from saladlab.engine.streams import below
from saladlab.games.greek_salad.rules.state import BOWL, CHEF, DRAW, KEEP, MIX, PASS, SALT, WORD_BITS, Action, Reshuffle


@compiled
def drawn_cards(state: Record, setup: Record, word: int) -> int:
    cards = 0
    for place in range(state.drawn):
        card = state.just_drawn[place]
        cards |= setup.bit[card] if setup.word[card] == word else 0
    return cards


@inlined
def eligible(state: Record, setup: Record, word: int) -> int:
    """The cards that this move may come from: the hand, or in mid-turn those just drawn."""
    return drawn_cards(state, setup, word) if state.mid_turn else state.hand[state.seat, word]


@inlined
def playable_vegetables(state: Record, setup: Record, word: int) -> int:
    fitting = setup.playable[word, state.fewer, state.order, state.top]
    return 0 if state.salted else eligible(state, setup, word) & fitting


@inlined
def tally_moves(state: Record, setup: Record) -> tuple[int, int, int, int, int]:
    """How many moves there are of each sort: vegetables, salt, bowl, chef orders, and playing no card."""
    vegetables = 0
    salts = 0
    bowls = 0
    chefs = 0
    for word in range(setup.words):
        cards = eligible(state, setup, word)
        vegetables += bit_count(playable_vegetables(state, setup, word))
        salts |= cards & setup.of_kind[Action.SALT.value, word]
        bowls |= cards & setup.of_kind[Action.BOWL.value, word]
        chefs |= cards & setup.of_kind[Action.CHEF.value, word]
    specials = (state.hand_size[state.seat] > 1) | (setup.special_finish != 0)
    unsalted = state.salted == 0
    salt = int(specials & (salts != 0) & (unsalted | (setup.salt_chain != 0)))
    bowl = int(specials & (bowls != 0) & unsalted)
    orders = 2 * setup.kinds * int(specials & (chefs != 0) & unsalted)
    no_card = (vegetables + salt + bowl + orders == 0) | (state.salted | state.mid_turn != 0)
    if setup.free_draw:
        no_card |= can_draw(state, setup)
    return vegetables, salt, bowl, orders, int(no_card)


@inlined
def can_draw(state: Record, setup: Record) -> bool:
    if state.draw_size > 0 or setup.reshuffle == Reshuffle.NONE:
        return state.draw_size > 0
    return state.salad_size > 1 or (setup.reshuffle == Reshuffle.BOTH and state.special_size > 1)


@inlined
def move_without_card(state: Record, setup: Record) -> int:
    if state.mid_turn:
        return KEEP
    if state.salted:
        return MIX
    return DRAW if can_draw(state, setup) else PASS


def count_moves(state: Record, setup: Record, moves: np.ndarray) -> int:
    vegetables, salt, bowl, orders, no_card = tally_moves(state, setup)
    return vegetables + salt + bowl + orders + no_card


def legal_moves(state: Record, setup: Record, moves: np.ndarray) -> int:
    _, salt, bowl, orders, no_card = tally_moves(state, setup)
    count = 0
    for word in range(setup.words):
        cards = playable_vegetables(state, setup, word)
        while cards:
            moves[count] = word * WORD_BITS + lowest_bit(cards)
            cards &= cards - 1
            count += 1
    moves[count] = SALT
    count += salt
    moves[count] = BOWL
    count += bowl
    for order in range(orders):
        moves[count + order] = CHEF + order
    count += orders
    moves[count] = move_without_card(state, setup)
    return count + no_card


def random_move(state: Record, setup: Record, player: Record, moves: np.ndarray) -> int:
    vegetables, salt, bowl, orders, no_card = tally_moves(state, setup)
    index = below(player, vegetables + salt + bowl + orders + no_card)
    if index < vegetables:
        word = 0
        while index >= bit_count(playable_vegetables(state, setup, word)):
            index -= bit_count(playable_vegetables(state, setup, word))
            word += 1
        return word * WORD_BITS + nth_bit(playable_vegetables(state, setup, word), index)
    index -= vegetables
    if index >= salt + bowl + orders:
        return move_without_card(state, setup)
    return SALT if index < salt else BOWL if index < salt + bowl else CHEF + index - salt - bowl
