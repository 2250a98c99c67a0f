"""Playing towards a number: reaching it in time at the least cost, or staying within it."""

from saladlab.bots.plans.records import EXEMPT
from saladlab.engine.jit import Record, compiled, inlined
from saladlab.games.point_salad.plans.counts import (
    CountOf,
    count_after,
    counts_vegetables,
    is_within_reach,
    likely_gain,
    most_after,
)
from saladlab.games.point_salad.rules.state import KEEP

# Prices are in the deck's units, for each step towards the number or away from it.
REACH_PRICE = 2.0
HIGHEST_PRICE = 20.0
ROOM_PRICE = 1.5


@compiled
def objection_to_falling_short(state: Record, setup: Record, habit: Record, move: int, at_once: bool) -> int:
    """Never give up what is needed; and gain what can be gained, `at_once` or when there is no time to spare."""
    held = count_after(state, setup, habit, KEEP)
    needed = habit.number - held
    if not is_within_reach(state, setup, habit, needed):
        return EXEMPT
    after = most_after(state, setup, habit, move)
    if at_once or needed >= likely_gain(state, setup, habit):
        return max(habit.number - after, 0)
    return int(after < min(held, habit.number))


@compiled
def bonus_for_reaching(state: Record, setup: Record, habit: Record, move: int) -> float:
    """A shadow price, which rises as time runs short, so that the bot takes its cheapest chances first."""
    held = count_after(state, setup, habit, KEEP)
    needed = habit.number - held
    if needed <= 0 or not is_within_reach(state, setup, habit, needed):
        return 0.0
    pressure = needed / max(likely_gain(state, setup, habit), 1e-6)
    price = HIGHEST_PRICE
    if pressure < 1:
        price = min(REACH_PRICE * pressure * pressure / (1 - pressure), HIGHEST_PRICE)
    return price * min(most_after(state, setup, habit, move) - held, needed)


@inlined
def room_for_last_turns(state: Record, setup: Record, habit: Record) -> int:
    """Once the piles are empty there are only vegetables to take, so a limit on all of them must allow for that."""
    if habit.counted != CountOf.VEGETABLES or habit.kinds != (1 << setup.kinds) - 1 or not state.stocked:
        return 0
    lap = setup.players * setup.take_size
    return setup.take_size * ((setup.piles * setup.rows + lap - 1) // lap)


@inlined
def is_past_saving(state: Record, setup: Record, habit: Record) -> bool:
    """Nobody ever loses a vegetable."""
    return counts_vegetables(habit) and count_after(state, setup, habit, KEEP) > habit.number


@compiled
def objection_to_exceeding(state: Record, setup: Record, habit: Record, move: int) -> int:
    if is_past_saving(state, setup, habit):
        return EXEMPT
    return max(count_after(state, setup, habit, move) + room_for_last_turns(state, setup, habit) - habit.number, 0)


@compiled
def bonus_for_leaving_room(state: Record, setup: Record, habit: Record, move: int) -> float:
    """The market may later force a vegetable on the player, so room under a limit is worth keeping."""
    if not counts_vegetables(habit) or not state.stocked or is_past_saving(state, setup, habit):
        return 0.0
    held = count_after(state, setup, habit, KEEP)
    return ROOM_PRICE * (held - count_after(state, setup, habit, move)) / max(habit.number - held, 1)
