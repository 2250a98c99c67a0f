"""Which moves each rule of thumb objects to. A habit about specials has their kinds in `number`, as a bit set."""

from enum import IntEnum

from saladlab.bots.experiments.records import EXEMPT
from saladlab.engine.bits import bit_count
from saladlab.engine.jit import Record, entry_point, inlined
from saladlab.engine.turns import seat_after
from saladlab.games.greek_salad.bots.greedy import must_shed_specials, plays_card
from saladlab.games.greek_salad.rules.flow import kind_played
from saladlab.games.greek_salad.rules.state import DRAW, NO_ORDER, SALT, ChefLasts

NEARLY_OUT = 2  # cards
EASE_STEPS = 1 << 20


class HabitRule(IntEnum):
    RUSH = 1
    HOLD = 2
    AMBUSH = 3  # hold until the next player is nearly out, and then rush
    NEVER_ANSWER = 4
    NEVER_DRAW = 5
    VEGETABLE = 6
    # Which vegetable to play.
    HARDEST = 7
    EASIEST = 8
    BLOCK = 9


@inlined
def objection_about_specials(state: Record, setup: Record, habit: Record, move: int) -> int:
    is_meant = plays_card(move) and habit.number >> kind_played(move) & 1 == 1
    is_threatened = state.hand_size[seat_after(setup, state.seat)] <= NEARLY_OUT
    if habit.rule == HabitRule.RUSH or (habit.rule == HabitRule.AMBUSH and is_threatened):
        return int(not is_meant)
    if must_shed_specials(state, setup) or not (is_meant or move < SALT):
        return EXEMPT
    return int(is_meant)


@inlined
def unseen_answers(state: Record, setup: Record, card: int) -> int:
    """How many of the vegetables that the next player might hold would fit on this one."""
    order = NO_ORDER if setup.chef_lasts == ChefLasts.ONE_CARD else state.order
    count = 0
    for word in range(setup.words):
        seen = state.hand[state.seat, word] | state.in_salad[word]
        count += bit_count(setup.playable[word, state.fewer, order, card] & ~seen)
    return count


@inlined
def objection_to_vegetable(state: Record, setup: Record, habit: Record, card: int) -> int:
    if habit.rule == HabitRule.BLOCK:
        return unseen_answers(state, setup, card)
    ease = int(setup.ease[state.fewer, card] * EASE_STEPS)
    return ease if habit.rule == HabitRule.HARDEST else -ease


@entry_point
def objection(state: Record, setup: Record, habit: Record, move: int) -> int:
    if habit.rule <= HabitRule.AMBUSH:
        return objection_about_specials(state, setup, habit, move)
    if habit.rule == HabitRule.NEVER_ANSWER:
        return int(state.salted != 0 and move == SALT)
    if habit.rule == HabitRule.NEVER_DRAW:
        return int(move == DRAW)
    if habit.rule == HabitRule.VEGETABLE:
        return int(move >= SALT)
    return objection_to_vegetable(state, setup, habit, move) if move < SALT else EXEMPT
