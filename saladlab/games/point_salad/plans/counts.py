"""The things that a plan can count, what a move does to them, and how many more there is still time to get."""

from enum import IntEnum

from saladlab.engine.bits import lowest_bit
from saladlab.engine.contract import extra_points
from saladlab.engine.jit import Record, compiled, inlined
from saladlab.engine.pointers import copy_record, record_at
from saladlab.games.point_salad.bots.greedy import apply_move
from saladlab.games.point_salad.rules.flow import add_point_card, flip_card
from saladlab.games.point_salad.rules.market import top_card
from saladlab.games.point_salad.rules.scoring import score_before_extras
from saladlab.games.point_salad.rules.state import FLIP, KEEP, NAME

SUPPLY_SHARE = 0.6  # of a kind still to come, what one player who wants nothing else can get
NEW_TYPES_A_TURN = 0.7


class CountOf(IntEnum):
    CARDS = 0  # the point cards in a habit's `cards`
    VEGETABLES = 1  # of the kinds in a habit's `kinds`
    TYPES = 2
    ONE_KIND = 3  # whichever the player is best placed to collect
    POINTS = 4
    EXTRA_POINTS = 5


@inlined
def best_placed_kind(state: Record, setup: Record) -> int:
    best = 0
    most = -1.0
    for kind in range(setup.kinds):
        prospect = state.vegetables[state.seat, kind] + SUPPLY_SHARE * state.supply[kind]
        if prospect > most:
            best = kind
            most = prospect
    return best


@inlined
def kinds_counted(state: Record, setup: Record, habit: Record) -> int:
    return 1 << best_placed_kind(state, setup) if habit.counted == CountOf.ONE_KIND else habit.kinds


@inlined
def count_vegetables(state: Record, habit: Record, kinds: int) -> int:
    count = 0
    while kinds:
        held = int(state.vegetables[state.seat, lowest_bit(kinds)])
        count += min(held, 1) if habit.counted == CountOf.TYPES else held
        kinds &= kinds - 1
    return count


@inlined
def count_cards(state: Record, habit: Record) -> int:
    count = 0
    for place in range(state.hand_size[state.seat]):
        count += int(habit.cards[state.hand[state.seat, place]])
    return count


@compiled
def points_after(state: Record, setup: Record, habit: Record, move: int) -> int:
    """Only the mover's holdings change, so no hidden card comes into view."""
    world = record_at(habit.scratch, state)
    copy_record(world, state)
    if move < KEEP:
        add_point_card(world, setup, state.seat, top_card(state, move))
    elif FLIP <= move < NAME:
        flip_card(world, setup, state.seat, move - FLIP)
    else:
        apply_move(world, setup, move, 1)
    if habit.counted == CountOf.EXTRA_POINTS:
        return extra_points(world, setup, state.seat)
    return score_before_extras(world, setup, state.seat)


@compiled
def count_after(state: Record, setup: Record, habit: Record, move: int) -> int:
    """The mover's count once this move is made. KEEP gives the count as it stands."""
    if habit.counted >= CountOf.POINTS:
        return points_after(state, setup, habit, move)
    if habit.counted == CountOf.CARDS:
        if move < KEEP:
            return count_cards(state, habit) + int(habit.cards[top_card(state, move)])
        return count_cards(state, habit) - (int(habit.cards[move - FLIP]) if FLIP <= move < NAME else 0)
    kinds = kinds_counted(state, setup, habit)
    if move <= KEEP:
        return count_vegetables(state, habit, kinds)
    apply_move(state, setup, move, 1)
    count = count_vegetables(state, habit, kinds)
    apply_move(state, setup, move, -1)
    return count


@inlined
def counts_vegetables(habit: Record) -> bool:
    return CountOf.VEGETABLES <= habit.counted <= CountOf.ONE_KIND


@compiled
def most_after(state: Record, setup: Record, habit: Record, move: int) -> int:
    """As `count_after`, for a player who wants more: a point card may be taken for the vegetable on its back."""
    if move < KEEP and setup.flip and counts_vegetables(habit):
        return count_after(state, setup, habit, FLIP + int(top_card(state, move)))
    return count_after(state, setup, habit, move)


@inlined
def own_turns_left(state: Record, setup: Record) -> float:
    """Counting this one, unless its take is over, if everyone takes vegetables."""
    return state.cards_left / (setup.players * setup.take_size) + 0.5 - state.mid_turn


@inlined
def card_turns_left(state: Record, setup: Record) -> float:
    """The fewest turns on which the mover can still take a point card: rivals may empty the piles fast."""
    in_piles = max(state.cards_left - setup.piles * setup.rows, 0)
    lap = 1 + (setup.players - 1) * setup.take_size
    return float((in_piles + lap - 1 - state.mid_turn * (lap - 1)) // lap)


@inlined
def supply_of(state: Record, kinds: int) -> int:
    supply = 0
    while kinds:
        supply += state.supply[lowest_bit(kinds)]
        kinds &= kinds - 1
    return supply


@compiled
def likely_gain(state: Record, setup: Record, habit: Record) -> float:
    """How many more a player who wants nothing else can count on getting."""
    if habit.counted == CountOf.CARDS:
        wanted = 0
        for card in range(setup.cards):
            wanted += int(habit.cards[card])
        return card_turns_left(state, setup) * min(setup.piles * wanted / setup.cards, 1.0)
    turns = max(own_turns_left(state, setup), 0.0)
    if habit.counted == CountOf.TYPES:
        return turns * NEW_TYPES_A_TURN
    if habit.counted >= CountOf.POINTS:
        return 0.0
    return min(SUPPLY_SHARE * supply_of(state, kinds_counted(state, setup, habit)), turns * setup.take_size)


@compiled
def is_within_reach(state: Record, setup: Record, habit: Record, needed: int) -> bool:
    """Whether so many more could still be had, with luck."""
    turns = state.cards_left // setup.players + 1
    if habit.counted == CountOf.CARDS:
        return needed <= turns
    if habit.counted >= CountOf.POINTS:
        return True
    by_flips = int(state.hand_size[state.seat]) if setup.flip else 0
    return needed <= min(supply_of(state, kinds_counted(state, setup, habit)), turns * setup.take_size) + by_flips
