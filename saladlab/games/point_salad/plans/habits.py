"""Which moves each habit objects to, and what it adds to their values."""

from enum import IntEnum

from saladlab.bots.experiments.records import PHASE_STEPS, WHOLE_GAME
from saladlab.bots.plans.records import ALWAYS, BONUS_STEPS, EXEMPT
from saladlab.engine.bits import lowest_bit
from saladlab.engine.jit import Record, compiled, entry_point, inlined, record
from saladlab.engine.pointers import copy_record, record_at
from saladlab.engine.turns import apply_move
from saladlab.games.point_salad.bots.planner import next_rival
from saladlab.games.point_salad.experiments.gifts import cards_gone
from saladlab.games.point_salad.plans import targets
from saladlab.games.point_salad.plans.counts import CountOf, count_after, most_after
from saladlab.games.point_salad.rules.flow import add_point_card, add_vegetable
from saladlab.games.point_salad.rules.market import top_card
from saladlab.games.point_salad.rules.scoring import card_score, score, score_before_extras
from saladlab.games.point_salad.rules.state import FLIP, KEEP, NAME, VEGETABLES
from saladlab.limits import MAX_CARDS, MAX_KINDS

CARD_DATA = record(wants=("i8", MAX_CARDS))  # the kinds that raise each card's score, as a bit set
LAST_THIRD = WHOLE_GAME - PHASE_STEPS
QUOTA_DUE = WHOLE_GAME * 3 // 4  # while the piles still have cards
# What a player who chases or shuns a thing pays for each, in the deck's units.
CARD_PRICE = 4.0
VEGETABLE_PRICE = 2.0


class HabitRule(IntEnum):
    # Whether to take a point card.
    SPREAD = 1
    CARDS_FIRST = 2
    VEGETABLES_FIRST = 3
    NO_LATE_CARDS = 4
    # Which vegetables to take.
    GRAB = 5
    DENY = 6
    LEAVE = 7
    # What to flip.
    NEVER_FLIP = 8
    FLIP_LATE = 9
    FLIP_LOSERS = 10
    # About a count.
    REACH = 11
    RUSH = 12
    LIMIT = 13
    CHASE = 14
    SHUN = 15
    # About some cards.
    NEVER_TAKE = 16
    TAKE_AND_KEEP = 17
    HURRY = 18
    ANY_MOVE = 19  # for a step that only changes how the bot sees the cards


@inlined
def takes_wrong_thing(state: Record, setup: Record, habit: Record, takes_card: bool) -> bool:
    if habit.rule == HabitRule.SPREAD:
        due = habit.number * min(cards_gone(state, setup), QUOTA_DUE) // QUOTA_DUE
        return not takes_card and state.hand_size[state.seat] < due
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


@inlined
def objection_by_rule_of_thumb(state: Record, setup: Record, habit: Record, move: int) -> int:
    if state.mid_turn:
        is_about_flips = habit.rule >= HabitRule.NEVER_FLIP and not state.unnamed
        return int(is_wrong_flip(state, setup, habit, move)) if is_about_flips else EXEMPT
    if habit.rule < HabitRule.GRAB:
        return int(takes_wrong_thing(state, setup, habit, move < KEEP))
    if habit.rule < HabitRule.NEVER_FLIP and move >= VEGETABLES:
        return objection_to_take(state, setup, habit, move - VEGETABLES)
    return EXEMPT


@inlined
def objection_to_losing_card(state: Record, setup: Record, habit: Record, move: int) -> int:
    """Take the card while there is time to play for it, and do not flip it before the last turn."""
    if state.mid_turn:
        is_last_turn = state.cards_left < setup.players * setup.take_size
        return int(FLIP <= move < NAME and habit.cards[move - FLIP] != 0 and not is_last_turn)
    if cards_gone(state, setup) >= WHOLE_GAME // 2:
        return EXEMPT
    return int(move >= KEEP or habit.cards[top_card(state, move)] == 0)


@compiled
def is_ahead(state: Record, setup: Record) -> bool:
    own = score(state, setup, state.seat)
    rivals_level = 0
    for seat in range(setup.players):
        rivals_level += seat != state.seat and score(state, setup, seat) >= own
    return rivals_level == 0


@compiled
def objection_to_ending(state: Record, setup: Record, habit: Record, move: int) -> int:
    """Where a rule file can end the game: least for a move that ends it in a win, and most for one that loses."""
    if not setup.rule_ends:
        return EXEMPT
    world = record_at(habit.scratch, state)
    copy_record(world, state)
    while True:
        apply_move(world, setup, move)
        if not world.mid_turn:
            break
        move = NAME if world.unnamed else KEEP
    if not world.ended_by_rule:
        return 1
    return 0 if is_ahead(world, setup) else 2


@inlined
def is_awake(state: Record, setup: Record, habit: Record) -> bool:
    if habit.while_holding == ALWAYS:
        return True
    holds = False
    for place in range(state.hand_size[state.seat]):
        holds |= setup.label[state.hand[state.seat, place]] == habit.while_holding
    return holds


@entry_point
def objection(state: Record, setup: Record, habit: Record, move: int) -> int:
    if not is_awake(state, setup, habit):
        return EXEMPT
    if habit.rule < HabitRule.REACH:
        return objection_by_rule_of_thumb(state, setup, habit, move)
    if habit.rule <= HabitRule.RUSH:
        return targets.objection_to_falling_short(state, setup, habit, move, habit.rule == HabitRule.RUSH)
    if habit.rule == HabitRule.LIMIT:
        return targets.objection_to_exceeding(state, setup, habit, move)
    if habit.rule == HabitRule.NEVER_TAKE:
        return int(move < KEEP and habit.cards[top_card(state, move)] != 0)
    if habit.rule == HabitRule.TAKE_AND_KEEP:
        return objection_to_losing_card(state, setup, habit, move)
    if habit.rule == HabitRule.HURRY:
        return objection_to_ending(state, setup, habit, move)
    return EXEMPT


@inlined
def price_of_each(setup: Record, habit: Record) -> float:
    if habit.counted >= CountOf.POINTS:
        return 1 / setup.unit
    return CARD_PRICE if habit.counted == CountOf.CARDS else VEGETABLE_PRICE


@inlined
def bonus_in_units(state: Record, setup: Record, habit: Record, move: int) -> float:
    if habit.rule == HabitRule.REACH:
        return targets.bonus_for_reaching(state, setup, habit, move)
    if habit.rule == HabitRule.LIMIT:
        return targets.bonus_for_leaving_room(state, setup, habit, move)
    if habit.rule == HabitRule.HURRY:  # a point card takes fewer cards off the table than vegetables do
        return -CARD_PRICE if move < KEEP and is_ahead(state, setup) else 0.0
    if habit.rule == HabitRule.CHASE:
        gained = most_after(state, setup, habit, move) - count_after(state, setup, habit, KEEP)
        return price_of_each(setup, habit) * gained
    if habit.rule == HabitRule.SHUN:
        gained = count_after(state, setup, habit, move) - count_after(state, setup, habit, KEEP)
        return -price_of_each(setup, habit) * gained
    return 0.0


@entry_point
def bonus(state: Record, setup: Record, habit: Record, move: int) -> int:
    if not is_awake(state, setup, habit):
        return 0
    return int(bonus_in_units(state, setup, habit, move) * setup.unit * BONUS_STEPS)


@entry_point
def reimagine(state: Record, setup: Record) -> None:
    """Take up every point card afresh, since the state keeps sums of what they say."""
    for seat in range(setup.players):
        cards = int(state.hand_size[seat])
        state.hand_size[seat] = 0
        state.complex_cards[seat] = 0
        state.races[seat] = 0
        for kind in range(MAX_KINDS):
            state.rates[seat, kind] = 0
        for place in range(cards):
            add_point_card(state, setup, seat, int(state.hand[seat, place]))
