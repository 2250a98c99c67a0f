"""Each seat's features for the win chances, as an onlooker who sees every hand finds them, and the solver's key."""

import numpy as np

from saladlab.bots.advice.solver import key_term
from saladlab.bots.policy import top_rated
from saladlab.engine.bits import lowest_bit
from saladlab.engine.contract import extra_points, legal_moves, make_move
from saladlab.engine.jit import Record, entry_point, inlined
from saladlab.engine.pointers import perform
from saladlab.engine.rounds import WHOLE_WIN, total_result
from saladlab.games.greek_salad.rules.codes import plays_card, plays_own_special
from saladlab.games.greek_salad.rules.seats import is_skipped, next_seat
from saladlab.games.greek_salad.rules.state import MIX, WORD_BITS, WORDS, Action

OUTLOOK, CARDS, SPECIALS, EASE, WAIT, SALTED, EXTRA, ROUNDS_WON, EARLIER_CARDS, LATER_ROUNDS, MIXED = range(11)
HANDS = 16  # where the hands' places start in a position's key


@inlined
def experts_choice(state: Record, setup: Record, bot: Record, buffer: Record) -> int:
    """Where in the buffer the mover's best move and its value are."""
    count = legal_moves(state, setup, buffer.moves)
    perform(bot.rate, state, setup, bot, buffer, count)
    return top_rated(buffer, 0, count)


@inlined
def write_hand_features(state: Record, setup: Record, seat: int, features: np.ndarray) -> None:
    """Write how many specials a hand has, and the share of top cards that its hardest vegetable fits."""
    vegetables = 0
    for word in range(setup.words):
        cards = state.hand[seat, word] & setup.of_kind[Action.VEGETABLE.value, word]
        while cards:
            ease = setup.ease[state.fewer, word * WORD_BITS + lowest_bit(cards)]
            features[EASE] = min(features[EASE], ease) if vegetables else ease
            vegetables += 1
            cards &= cards - 1
    features[SPECIALS] = state.hand_size[seat] - vegetables


@entry_point
def write_features(state: Record, setup: Record, bot: Record, buffer: Record, evaluation: Record) -> None:
    """The expert judges only the mover's hand, so it plays one lap, and each seat is judged on the table that it finds.

    Nothing is drawn or mixed in that lap, as an onlooker cannot know those cards. Seats after a mix are marked.
    Nor is a deck's own special played in it: its effects count in its holder's outlook.
    """
    fewest = setup.cards
    mixed = False
    for wait in range(setup.players):
        seat = state.seat
        features = evaluation.features[seat]
        features[CARDS] = state.hand_size[seat]
        write_hand_features(state, setup, seat, features)
        features[WAIT] = wait + setup.players * is_skipped(state, seat)
        features[SALTED] = state.salted
        features[MIXED] = mixed
        features[EXTRA] = extra_points(state, setup, seat)
        features[ROUNDS_WON] = state.rounds_won[seat] / WHOLE_WIN
        features[EARLIER_CARDS] = total_result(state, seat, state.round_index)
        features[LATER_ROUNDS] = setup.rounds - 1 - state.round_index
        fewest = min(fewest, state.hand_size[seat])
        features[OUTLOOK] = 1.0
        if state.hand_size[seat]:
            best = experts_choice(state, setup, bot, buffer)
            features[OUTLOOK] = buffer.values[best]
            move = buffer.moves[best]
            mixed |= move == MIX
            if plays_card(move) and not plays_own_special(move) and state.hand_size[seat] > 1:
                make_move(state, setup, move)
            else:
                state.salted = 0
        state.mid_turn = 0
        state.seat = next_seat(state, setup)
    evaluation.stage = 1 / max(fewest, 1)


@entry_point
def position_key(state: Record, setup: Record) -> int:
    key = key_term(0, state.turn) + key_term(1, state.mid_turn) + key_term(2, state.top) + key_term(3, state.fewer)
    key += key_term(4, state.order) + key_term(5, state.order_ends) + key_term(6, state.salted * state.salts)
    key += key_term(7, state.passes) + key_term(8, state.finishers) + key_term(9, state.best_finish)
    key += key_term(10, state.draw_size) + key_term(11, state.salad_size) + key_term(12, state.special_size)
    key += key_term(13, state.seat) + key_term(14, state.reversed) + key_term(15, state.skipped)
    for seat in range(setup.players):
        for word in range(setup.words):
            key += key_term(HANDS + seat * WORDS + word, state.hand[seat, word])
    return np.int64(key)  # type: ignore[return-value]
