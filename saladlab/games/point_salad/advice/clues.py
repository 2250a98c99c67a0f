"""How each seat stands, as the expert sees it, and the key of a position that hides nothing."""

import math

import numpy as np

from saladlab.bots.advice.records import mark
from saladlab.engine.bits import bit_count
from saladlab.engine.contract import legal_moves
from saladlab.engine.jit import Record, entry_point, inlined
from saladlab.engine.pointers import perform
from saladlab.engine.rounds import WHOLE_WIN, all_seats
from saladlab.games.point_salad.bots.ending import is_within_reach
from saladlab.games.point_salad.rules.flow import next_seat
from saladlab.games.point_salad.rules.market import top_card
from saladlab.limits import MAX_PILES, MAX_PLAYERS

LEAD, CLOSE_UP, FAR_OFF, ROUND_LEFT, SOLVED, MOVES_NOW, ROUNDS_WON, BANKED, LATER_STARTS = range(9)
IN_FOCUS = 3  # of more than MOST_TOLD_APART seats, the expert tells apart only so many from the mover on
MOST_TOLD_APART = 4
SUREST = 1e-4
# The first of each range of places in a key.
TURN, MID_TURN, TOPS, COLUMNS = 0, 1, 2, 2 + MAX_PILES
HANDS = COLUMNS + MAX_PILES
HOLDINGS = HANDS + MAX_PLAYERS


@inlined
def ask_expert(state: Record, setup: Record, bot: Record, buffer: Record) -> None:
    """Left with one move worth trying, it says nothing of the outlook unless pressed."""
    buffer.judged = False
    perform(bot.rate, state, setup, bot, buffer, legal_moves(state, setup, buffer.moves))
    if not buffer.judged:
        bot.thorough = True
        perform(bot.rate, state, setup, bot, buffer, 1)
        bot.thorough = False


@inlined
def lead_of(buffer: Record, seat: int) -> float:
    outlook = min(max(buffer.outlook[seat], SUREST), 1 - SUREST)
    return math.log(outlook / (1 - outlook))


@inlined
def look_closely(state: Record, setup: Record, bot: Record, buffer: Record, clues: Record) -> None:
    """Each seat against the mean. Those far from moving are put to the expert again, as if their turn had come."""
    in_doubt = setup.players > MOST_TOLD_APART and not is_within_reach(state, setup)
    looked_at = 0
    while looked_at != all_seats(setup):
        seat = next_seat(state, setup, 0)
        place = bit_count(looked_at)
        if not looked_at >> seat & 1:
            if in_doubt and place and place % IN_FOCUS == 0:
                state.seat = seat
                state.mid_turn = 0
                state.unnamed = 0
                ask_expert(state, setup, bot, buffer)
            clues.signs[seat, FAR_OFF] = in_doubt and place >= IN_FOCUS
            for other in range(setup.players):
                clues.signs[seat, CLOSE_UP] += (lead_of(buffer, seat) - lead_of(buffer, other)) / setup.players
        looked_at |= 1 << seat
        state.round_turn += 1


@entry_point
def write_clues(state: Record, setup: Record, bot: Record, buffer: Record, clues: Record) -> None:
    ask_expert(state, setup, bot, buffer)
    later_rounds = setup.rounds - 1 - state.round_index
    round_left = state.cards_left / (setup.keep * setup.kinds + setup.keep_wild)
    clues.stage = 1 - np.sqrt((round_left + later_rounds) / setup.rounds)
    for seat in range(setup.players):
        signs = clues.signs[seat]
        signs[LEAD] = lead_of(buffer, seat)
        signs[ROUND_LEFT] = round_left
        signs[SOLVED] = later_rounds == 0 and is_within_reach(state, setup)
        signs[MOVES_NOW] = seat == state.seat
        signs[ROUNDS_WON] = state.rounds_won[seat] / WHOLE_WIN
        signs[BANKED] = state.banked[seat] / setup.unit
    for later in range(1, later_rounds + 1):
        clues.signs[(state.first_seat + later) % setup.players, LATER_STARTS] += 1
    look_closely(state, setup, bot, buffer, clues)


@entry_point
def table_key(state: Record, setup: Record) -> int:
    """A column matters only while a pile is left to fill it."""
    key = mark(TURN, state.turn) + mark(MID_TURN, 2 * state.unnamed + state.mid_turn)
    for pile in range(setup.piles):
        key += mark(TOPS + pile, top_card(state, pile))
    for slot in range(setup.piles * setup.rows):
        if state.filled >> slot & 1:
            column = int(setup.slot_pile[slot]) if state.stocked else 0
            key += mark(COLUMNS + column, setup.vegetable[state.market[slot]])
    for seat in range(setup.players):
        for place in range(state.hand_size[seat]):
            key += mark(HANDS + seat, state.hand[seat, place])
        for kind in range(setup.kinds):
            key += mark(HOLDINGS + seat * setup.kinds + kind, state.vegetables[seat, kind])
    return np.int64(key)  # type: ignore[return-value]
