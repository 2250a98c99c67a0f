"""Each seat's features for the win chances, from the expert's outlook, and the solver's key."""

import math

import numpy as np

from saladlab.bots.advice.solver import key_term
from saladlab.engine.bits import bit_count
from saladlab.engine.contract import legal_moves
from saladlab.engine.jit import Record, entry_point, inlined
from saladlab.engine.pointers import perform
from saladlab.engine.rounds import WHOLE_WIN, all_seats
from saladlab.games.point_salad.bots.ending import is_within_reach
from saladlab.games.point_salad.rules.flow import next_seat
from saladlab.games.point_salad.rules.market import top_card
from saladlab.limits import MAX_PILES, MAX_PLAYERS

LEAD, RELATIVE_LEAD, FAR_OFF, ROUND_LEFT, SOLVED, MOVES_NOW, ROUNDS_WON, BANKED, LATER_STARTS = range(9)
IN_FOCUS = 3  # of more than MOST_TOLD_APART seats, the expert tells apart only so many from the mover on
MOST_TOLD_APART = 4
LEAST_CHANCE = 1e-4
# Where each part's places start in a position's key.
TURN, MID_TURN, TOPS, COLUMNS = 0, 1, 2, 2 + MAX_PILES
HANDS = COLUMNS + MAX_PILES
HOLDINGS = HANDS + MAX_PLAYERS


@inlined
def ask_expert(state: Record, setup: Record, bot: Record, buffer: Record) -> None:
    """Have the expert write each seat's outlook in the buffer. With one candidate move, it must be `thorough`."""
    buffer.judged = False
    perform(bot.rate, state, setup, bot, buffer, legal_moves(state, setup, buffer.moves))
    if not buffer.judged:
        bot.thorough = True
        perform(bot.rate, state, setup, bot, buffer, 1)
        bot.thorough = False


@inlined
def log_odds(buffer: Record, seat: int) -> float:
    outlook = min(max(buffer.outlook[seat], LEAST_CHANCE), 1 - LEAST_CHANCE)
    return math.log(outlook / (1 - outlook))


@inlined
def write_relative_leads(state: Record, setup: Record, bot: Record, buffer: Record, evaluation: Record) -> None:
    """Each seat's log odds less the mean. For seats far from moving, the expert is asked as if their turn had come."""
    is_crowded = setup.players > MOST_TOLD_APART and not is_within_reach(state, setup)
    looked_at = 0
    while looked_at != all_seats(setup):
        seat = next_seat(state, setup, 0)
        place = bit_count(looked_at)
        if not looked_at >> seat & 1:
            if is_crowded and place and place % IN_FOCUS == 0:
                state.seat = seat
                state.mid_turn = 0
                state.unnamed = 0
                ask_expert(state, setup, bot, buffer)
            evaluation.features[seat, FAR_OFF] = is_crowded and place >= IN_FOCUS
            for other in range(setup.players):
                evaluation.features[seat, RELATIVE_LEAD] += (
                    log_odds(buffer, seat) - log_odds(buffer, other)
                ) / setup.players
        looked_at |= 1 << seat
        state.round_turn += 1


@entry_point
def write_features(state: Record, setup: Record, bot: Record, buffer: Record, evaluation: Record) -> None:
    ask_expert(state, setup, bot, buffer)
    later_rounds = setup.rounds - 1 - state.round_index
    round_left = state.cards_left / (setup.keep * setup.kinds + setup.keep_wild)
    evaluation.stage = 1 - np.sqrt((round_left + later_rounds) / setup.rounds)
    for seat in range(setup.players):
        features = evaluation.features[seat]
        features[LEAD] = log_odds(buffer, seat)
        features[ROUND_LEFT] = round_left
        features[SOLVED] = later_rounds == 0 and is_within_reach(state, setup)
        features[MOVES_NOW] = seat == state.seat
        features[ROUNDS_WON] = state.rounds_won[seat] / WHOLE_WIN
        features[BANKED] = state.banked[seat] / setup.unit
    for later in range(1, later_rounds + 1):
        evaluation.features[(state.first_seat + later) % setup.players, LATER_STARTS] += 1
    write_relative_leads(state, setup, bot, buffer, evaluation)


@entry_point
def position_key(state: Record, setup: Record) -> int:
    """Market columns are told apart only while a pile is left to refill them."""
    key = key_term(TURN, state.turn) + key_term(MID_TURN, 2 * state.unnamed + state.mid_turn)
    for pile in range(setup.piles):
        key += key_term(TOPS + pile, top_card(state, pile))
    for slot in range(setup.piles * setup.rows):
        if state.filled >> slot & 1:
            column = int(setup.slot_pile[slot]) if state.stocked else 0
            key += key_term(COLUMNS + column, setup.vegetable[state.market[slot]])
    for seat in range(setup.players):
        for place in range(state.hand_size[seat]):
            key += key_term(HANDS + seat, state.hand[seat, place])
        for kind in range(setup.kinds):
            key += key_term(HOLDINGS + seat * setup.kinds + kind, state.vegetables[seat, kind])
    return np.int64(key)  # type: ignore[return-value]
