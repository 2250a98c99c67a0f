"""How each seat stands, to an onlooker who sees every hand, and the key of a position that hides nothing."""

import numpy as np

from saladlab.bots.advice.records import mark
from saladlab.engine.bits import lowest_bit
from saladlab.engine.contract import extra_points, legal_moves
from saladlab.engine.jit import Record, entry_point, inlined
from saladlab.engine.pointers import perform
from saladlab.engine.rounds import WHOLE_WIN, total_result
from saladlab.games.greek_salad.rules.state import WORD_BITS, WORDS, Action

OUTLOOK, CARDS, SPECIALS, EASE, WAIT, SALTED, EXTRA, ROUNDS_WON, EARLIER_CARDS, LATER_ROUNDS = range(10)
HANDS = 16  # the first of their places in a key


@inlined
def best_value(state: Record, setup: Record, bot: Record, buffer: Record) -> float:
    count = legal_moves(state, setup, buffer.moves)
    perform(bot.rate, state, setup, bot, buffer, count)
    best = buffer.values[0]
    for index in range(count):
        best = max(best, buffer.values[index])
    return best


@inlined
def weigh_hand(state: Record, setup: Record, seat: int, signs: np.ndarray) -> None:
    """Its specials, and the share of tops that its hardest vegetable fits."""
    vegetables = 0
    for word in range(setup.words):
        cards = state.hand[seat, word] & setup.of_kind[Action.VEGETABLE.value, word]
        while cards:
            ease = setup.ease[state.fewer, word * WORD_BITS + lowest_bit(cards)]
            signs[EASE] = min(signs[EASE], ease) if vegetables else ease
            vegetables += 1
            cards &= cards - 1
    signs[SPECIALS] = state.hand_size[seat] - vegetables


@entry_point
def write_clues(state: Record, setup: Record, bot: Record, buffer: Record, clues: Record) -> None:
    """The expert judges only the mover's hand, so each seat in turn is put to it as if it were to move."""
    mover = state.seat
    fewest = setup.cards
    for wait in range(setup.players):
        seat = (mover + wait) % setup.players
        signs = clues.signs[seat]
        state.seat = seat
        signs[OUTLOOK] = best_value(state, setup, bot, buffer) if state.hand_size[seat] else 1.0
        signs[CARDS] = state.hand_size[seat]
        weigh_hand(state, setup, seat, signs)
        signs[WAIT] = wait
        signs[SALTED] = state.salted
        signs[EXTRA] = extra_points(state, setup, seat)
        signs[ROUNDS_WON] = state.rounds_won[seat] / WHOLE_WIN
        signs[EARLIER_CARDS] = total_result(state, seat, state.round_index)
        signs[LATER_ROUNDS] = setup.rounds - 1 - state.round_index
        fewest = min(fewest, state.hand_size[seat])
        state.mid_turn = 0
        state.salted = 0
    clues.stage = 1 / max(fewest, 1)


@entry_point
def table_key(state: Record, setup: Record) -> int:
    key = mark(0, state.turn) + mark(1, state.mid_turn) + mark(2, state.top) + mark(3, state.fewer)
    key += mark(4, state.order) + mark(5, state.order_ends) + mark(6, state.salted * state.salts)
    key += mark(7, state.passes) + mark(8, state.finishers) + mark(9, state.best_finish)
    key += mark(10, state.draw_size) + mark(11, state.salad_size) + mark(12, state.special_size)
    for seat in range(setup.players):
        for word in range(setup.words):
            key += mark(HANDS + seat * WORDS + word, state.hand[seat, word])
    return np.int64(key)  # type: ignore[return-value]
