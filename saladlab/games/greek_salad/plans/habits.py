"""Which moves each habit objects to. One about some cards has them in `cards`, and their specials in `kinds` too."""

from enum import IntEnum

from saladlab.bots.plans.records import EXEMPT
from saladlab.engine.bits import bit_count, lowest_bit
from saladlab.engine.contract import extra_points
from saladlab.engine.jit import Record, compiled, entry_point, inlined
from saladlab.engine.pointers import copy_record, record_at
from saladlab.engine.turns import apply_move
from saladlab.games.greek_salad.bots.greedy import must_shed_specials
from saladlab.games.greek_salad.rules.codes import kind_played, order_given, plays_card, plays_vegetable
from saladlab.games.greek_salad.rules.seats import next_seat
from saladlab.games.greek_salad.rules.state import DRAW, KEEP, NO_ORDER, SALT, WORD_BITS, ChefLasts

NEARLY_OUT = 2  # cards
EASE_STEPS = 1 << 20


class HabitRule(IntEnum):
    # When to play some cards.
    DUMP = 1
    HOLD = 2
    AMBUSH = 3  # hold until the next player is nearly out, and then dump
    HOARD = 4
    # How many of them to have.
    REACH = 5
    LIMIT = 6
    # By where a move would lead.
    HURRY = 7
    EXTRA_POINTS = 8
    # Which sort of move.
    NEVER_ANSWER = 9
    NEVER_DRAW = 10
    VEGETABLE = 11
    ORDER = 12
    # Which vegetable to play.
    HARDEST = 13
    EASIEST = 14
    BLOCK = 15
    # Which order to give.
    SUITING_ORDER = 16
    BLOCKING_ORDER = 17


@inlined
def amount_played(habit: Record, move: int) -> int:
    """How much the card that a move plays counts for this habit."""
    if plays_vegetable(move):
        return int(habit.cards[move])
    return habit.kinds >> kind_played(move) & 1 if plays_card(move) else 0


@inlined
def objection_to_timing(state: Record, setup: Record, habit: Record, move: int) -> int:
    is_meant = amount_played(habit, move) > 0
    if habit.rule == HabitRule.HOARD:
        return int(is_meant)
    is_threatened = state.hand_size[next_seat(state, setup)] <= NEARLY_OUT
    if habit.rule == HabitRule.DUMP or (habit.rule == HabitRule.AMBUSH and is_threatened):
        return int(not is_meant)
    if must_shed_specials(state, setup) or not (is_meant or plays_vegetable(move)):
        return EXEMPT
    return int(is_meant)


@inlined
def unseen_answers(state: Record, setup: Record, card: int, order: int) -> int:
    """How many of the vegetables that the next player might hold would fit on this one, under this order."""
    count = 0
    for word in range(setup.words):
        seen = state.hand[state.seat, word] | state.in_salad[word]
        count += bit_count(setup.playable[word, state.fewer, order, card] & ~seen)
    return count


@inlined
def objection_to_vegetable(state: Record, setup: Record, habit: Record, card: int) -> int:
    if habit.rule == HabitRule.BLOCK:
        order = NO_ORDER if setup.chef_lasts == ChefLasts.ONE_CARD else state.order
        return unseen_answers(state, setup, card, order)
    ease = int(setup.ease[state.fewer, card] * EASE_STEPS)
    return ease if habit.rule == HabitRule.HARDEST else -ease


@inlined
def objection_to_order(state: Record, setup: Record, habit: Record, order: int) -> int:
    if habit.rule == HabitRule.BLOCKING_ORDER:
        return unseen_answers(state, setup, state.top, order)
    obeying = 0
    for word in range(setup.words):
        obeying += bit_count(state.hand[state.seat, word] & setup.obeys[order, word])
    return -obeying


@inlined
def objection_to_count(state: Record, setup: Record, habit: Record, move: int) -> int:
    """A draw counts as one more, since it may bring one."""
    count = int(move == DRAW) - amount_played(habit, move)
    for word in range(setup.words):
        cards = state.hand[state.seat, word]
        while cards:
            count += int(habit.cards[word * WORD_BITS + lowest_bit(cards)])
            cards &= cards - 1
    return max(habit.number - count if habit.rule == HabitRule.REACH else count - habit.number, 0)


@inlined
def cards_against(state: Record, setup: Record, seat: int) -> int:
    """The fewest win."""
    return int(state.hand_size[seat]) - extra_points(state, setup, seat)


@compiled
def objection_to_outcome(state: Record, setup: Record, habit: Record, move: int) -> int:
    """For HURRY: least for a move that ends the game in a win, and most for one that ends it otherwise."""
    world = record_at(habit.scratch, state)
    copy_record(world, state)
    while True:
        apply_move(world, setup, move)
        if not world.mid_turn:
            break
        move = KEEP
    own = cards_against(world, setup, state.seat)
    if habit.rule == HabitRule.EXTRA_POINTS:
        return own
    if not world.ended_by_rule and world.hand_size[state.seat]:
        return 1
    for seat in range(setup.players):
        if seat != state.seat and cards_against(world, setup, seat) < own + world.ended_by_rule:
            return 2
    return 0


@entry_point
def objection(state: Record, setup: Record, habit: Record, move: int) -> int:
    if habit.rule <= HabitRule.HOARD:
        return objection_to_timing(state, setup, habit, move)
    if habit.rule <= HabitRule.LIMIT:
        return objection_to_count(state, setup, habit, move)
    if habit.rule <= HabitRule.EXTRA_POINTS:
        return objection_to_outcome(state, setup, habit, move)
    if habit.rule == HabitRule.ORDER:
        return EXEMPT if order_given(move) == NO_ORDER else int(order_given(move) != habit.number)
    if habit.rule >= HabitRule.SUITING_ORDER:
        return EXEMPT if order_given(move) == NO_ORDER else objection_to_order(state, setup, habit, order_given(move))
    if habit.rule == HabitRule.NEVER_ANSWER:
        return int(state.salted != 0 and move == SALT)
    if habit.rule == HabitRule.NEVER_DRAW:
        return int(move == DRAW)
    if habit.rule == HabitRule.VEGETABLE:
        return int(not plays_vegetable(move))
    return objection_to_vegetable(state, setup, habit, move) if plays_vegetable(move) else EXEMPT
