"""Which moves each rule of thumb objects to."""

from enum import IntEnum

from saladlab.bots.experiments.records import EXEMPT, PHASE_STEPS, WHOLE_GAME
from saladlab.engine.bits import lowest_bit
from saladlab.engine.jit import Record, compiled, entry_point, inlined, record
from saladlab.engine.pointers import record_at
from saladlab.games.point_salad.bots.planner import next_rival
from saladlab.games.point_salad.experiments.gifts import cards_gone
from saladlab.games.point_salad.rules.flow import add_vegetable
from saladlab.games.point_salad.rules.scoring import card_score, score_before_extras
from saladlab.games.point_salad.rules.state import FLIP, KEEP, VEGETABLES
from saladlab.limits import MAX_CARDS

CARD_DATA = record(wants=("i8", MAX_CARDS))  # the kinds that raise each card's score, as a bit set
LAST_THIRD = WHOLE_GAME - PHASE_STEPS
QUOTA_DUE = WHOLE_GAME * 3 // 4  # while the piles still have cards


class HabitRule(IntEnum):
    AT_MOST = 1
    AT_LEAST = 2
    CARDS_FIRST = 3
    VEGETABLES_FIRST = 4
    NO_LATE_CARDS = 5
    # Which vegetables to take.
    GRAB = 6
    DENY = 7
    LEAVE = 8
    # What to flip.
    NEVER_FLIP = 9
    FLIP_LATE = 10
    FLIP_LOSERS = 11


@inlined
def takes_wrong_thing(state: Record, setup: Record, habit: Record, takes_card: bool) -> bool:
    held = int(state.hand_size[state.seat])
    if habit.rule == HabitRule.AT_MOST:
        return takes_card and held >= habit.number
    if habit.rule == HabitRule.AT_LEAST:
        return not takes_card and held < habit.number * min(cards_gone(state, setup), QUOTA_DUE) // QUOTA_DUE
    if habit.rule == HabitRule.NO_LATE_CARDS:
        return takes_card and cards_gone(state, setup) >= LAST_THIRD
    return state.turns_taken[state.seat] < habit.number and takes_card == (habit.rule == HabitRule.VEGETABLES_FIRST)


@inlined
def add_from_market(state: Record, setup: Record, seat: int, slots: int, amount: int) -> None:
    while slots:
        add_vegetable(state, seat, setup.vegetable[state.market[lowest_bit(slots)]], amount)
        slots &= slots - 1


@compiled
def score_with(state: Record, setup: Record, seat: int, slots: int) -> int:
    add_from_market(state, setup, seat, slots, 1)
    points = score_before_extras(state, setup, seat)
    add_from_market(state, setup, seat, slots, -1)
    return points


@inlined
def kinds_wanted(state: Record, card_data: Record, seat: int) -> int:
    kinds = 0
    for place in range(state.hand_size[seat]):
        kinds |= card_data.wants[state.hand[seat, place]]
    return kinds


@compiled
def taken_from_rival(state: Record, setup: Record, card_data: Record, slots: int) -> int:
    """How many of these vegetables the next player wants and the mover does not."""
    theirs = kinds_wanted(state, card_data, next_rival(state, setup)) & ~kinds_wanted(state, card_data, state.seat)
    count = 0
    while slots:
        count += theirs >> int(setup.vegetable[state.market[lowest_bit(slots)]]) & 1
        slots &= slots - 1
    return count


@inlined
def objection_to_take(state: Record, setup: Record, habit: Record, slots: int) -> int:
    if habit.rule == HabitRule.LEAVE:
        return taken_from_rival(state, setup, record_at(habit.card_data, CARD_DATA), slots)
    seat = state.seat if habit.rule == HabitRule.GRAB else next_rival(state, setup)
    return -score_with(state, setup, seat, slots)


@inlined
def is_wrong_flip(state: Record, setup: Record, habit: Record, move: int) -> bool:
    if habit.rule == HabitRule.FLIP_LOSERS:
        return move == KEEP or card_score(state, setup, state.seat, move - FLIP) >= 0
    return move != KEEP and (habit.rule == HabitRule.NEVER_FLIP or cards_gone(state, setup) < LAST_THIRD)


@entry_point
def objection(state: Record, setup: Record, habit: Record, move: int) -> int:
    if state.mid_turn:
        is_about_flips = habit.rule >= HabitRule.NEVER_FLIP and not state.unnamed
        return int(is_wrong_flip(state, setup, habit, move)) if is_about_flips else EXEMPT
    if habit.rule < HabitRule.GRAB:
        return int(takes_wrong_thing(state, setup, habit, move < KEEP))
    if habit.rule < HabitRule.NEVER_FLIP and move >= VEGETABLES:
        return objection_to_take(state, setup, habit, move - VEGETABLES)
    return EXEMPT
