"""Which moves are legal. They are listed vegetables first, then the specials by kind, then any that plays no card."""

import numpy as np

from saladlab.engine.bits import bit_count, lowest_bit, nth_bit
from saladlab.engine.jit import Record, compiled, inlined
from saladlab.engine.streams import below
from saladlab.games.greek_salad.rules.codes import FIRST_MOVE
from saladlab.games.greek_salad.rules.seats import is_skipped
from saladlab.games.greek_salad.rules.state import (
    DRAW,
    FIRST_OWN,
    KEEP,
    MIX,
    PASS,
    SKIPPED,
    WORD_BITS,
    Reshuffle,
)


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
def loses_turn(state: Record) -> bool:
    return state.skipped != 0 and is_skipped(state, state.seat)


@inlined
def kinds_among(setup: Record, cards: int, word: int, first: int, end: int) -> int:
    """Which of the kinds from `first` up to `end` are among these cards, as a bit set."""
    kinds = 0
    for kind in range(first, end):
        kinds |= int(cards & setup.of_kind[kind, word] != 0) << kind
    return kinds


@inlined
def moves_of_kind(setup: Record, kinds: int, kind: int) -> int:
    return (kinds >> kind & 1) * setup.choices[kind]


@inlined
def tally_moves(state: Record, setup: Record) -> tuple[int, int, int]:
    """How many vegetables may be played, which kinds of special (a bit set), and whether playing no card is a move.

    Here and below the printed kinds have a loop of their own, which the compiler unrolls.
    """
    if loses_turn(state):
        return 0, 0, 1
    vegetables = 0
    kinds = 0
    for word in range(setup.words):
        cards = eligible(state, setup, word)
        vegetables += bit_count(playable_vegetables(state, setup, word))
        kinds |= kinds_among(setup, cards, word, 1, FIRST_OWN)
        if setup.own_specials:
            kinds |= own_kinds_among(setup, cards, word)
    may_shed = (state.hand_size[state.seat] > 1) | (setup.special_finish != 0)
    kinds &= setup.may_play[state.salted] * int(may_shed)
    no_card = (vegetables + kinds == 0) | (state.salted | state.mid_turn != 0)
    if setup.free_draw:
        no_card |= can_draw(state, setup)
    return vegetables, kinds, int(no_card)


@compiled
def own_kinds_among(setup: Record, cards: int, word: int) -> int:
    return kinds_among(setup, cards, word, FIRST_OWN, FIRST_OWN + setup.own_specials)


@inlined
def count_special_moves(setup: Record, kinds: int) -> int:
    count = 0
    for kind in range(1, FIRST_OWN):
        count += moves_of_kind(setup, kinds, kind)
    own = kinds >> FIRST_OWN
    while own:
        count += setup.choices[FIRST_OWN + lowest_bit(own)]
        own &= own - 1
    return count


@inlined
def list_kind(setup: Record, kinds: int, kind: int, moves: np.ndarray, count: int) -> int:
    """Add a kind's moves, if it is among `kinds`, to the `count` listed so far; return the new count."""
    choices = moves_of_kind(setup, kinds, kind)
    moves[count] = FIRST_MOVE[kind]
    choice = 1
    while choice < choices:
        moves[count + choice] = FIRST_MOVE[kind] + choice
        choice += 1
    return count + choices


@inlined
def can_draw(state: Record, setup: Record) -> bool:
    if state.draw_size > 0 or setup.reshuffle == Reshuffle.NONE:
        return state.draw_size > 0
    return state.salad_size > 1 or (setup.reshuffle == Reshuffle.BOTH and state.special_size > 1)


@inlined
def move_without_card(state: Record, setup: Record) -> int:
    if state.mid_turn:
        return KEEP
    if loses_turn(state):
        return SKIPPED
    if state.salted:
        return MIX
    return DRAW if can_draw(state, setup) else PASS


@inlined
def nth_special_move(setup: Record, kinds: int, index: int) -> int:
    """The printed kinds are passed over without a branch, which a random index would mispredict."""
    kind = 1
    for printed in range(1, FIRST_OWN - 1):
        choices = moves_of_kind(setup, kinds, printed)
        is_later = int((kind == printed) & (index >= choices))
        index -= is_later * choices
        kind += is_later
    while index >= moves_of_kind(setup, kinds, kind):
        index -= moves_of_kind(setup, kinds, kind)
        kind += 1
    return int(FIRST_MOVE[kind]) + index


def count_moves(state: Record, setup: Record, moves: np.ndarray) -> int:
    vegetables, kinds, no_card = tally_moves(state, setup)
    return vegetables + count_special_moves(setup, kinds) + no_card


def legal_moves(state: Record, setup: Record, moves: np.ndarray) -> int:
    if loses_turn(state):
        moves[0] = SKIPPED
        return 1
    _, kinds, no_card = tally_moves(state, setup)
    count = 0
    for word in range(setup.words):
        cards = playable_vegetables(state, setup, word)
        while cards:
            moves[count] = word * WORD_BITS + lowest_bit(cards)
            cards &= cards - 1
            count += 1
    for kind in range(1, FIRST_OWN):
        count = list_kind(setup, kinds, kind, moves, count)
    own = kinds >> FIRST_OWN
    while own:
        count = list_kind(setup, kinds, FIRST_OWN + lowest_bit(own), moves, count)
        own &= own - 1
    moves[count] = move_without_card(state, setup)
    return count + no_card


def random_move(state: Record, setup: Record, player: Record, moves: np.ndarray) -> int:
    vegetables, kinds, no_card = tally_moves(state, setup)
    specials = count_special_moves(setup, kinds)
    index = below(player, vegetables + specials + no_card)
    if index < vegetables:
        word = 0
        while index >= bit_count(playable_vegetables(state, setup, word)):
            index -= bit_count(playable_vegetables(state, setup, word))
            word += 1
        return word * WORD_BITS + nth_bit(playable_vegetables(state, setup, word), index)
    index -= vegetables
    if index >= specials:
        return move_without_card(state, setup)
    return nth_special_move(setup, kinds, index)
