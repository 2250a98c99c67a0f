"""How a count would grow by the end of the game if its owner paid no heed to the card being valued.

The growth is taken to be normal, cut off at what the turns and the supply allow. The numbers are rough
fits to the planner's games with the printed deck. A count is a pool of kinds (see pools.py), the point cards,
or those of one family.
"""

import math

from saladlab.engine.bits import lowest_bit
from saladlab.engine.jit import Record, compiled, inlined, record
from saladlab.games.point_salad.rules.clauses import FIRST_FAMILY, POINT_CARDS, TOTAL
from saladlab.games.point_salad.rules.scoring import family_cards
from saladlab.games.point_salad.rules.state import Flip

VEGETABLE_TURNS = 0.62  # the share of turns spent on vegetables
CARDS_PER_TURN = 0.3
CARD_VARIANCE = 0.2  # for each turn
KIND_VARIANCE, TOTAL_VARIANCE = 1.3, 0.6  # for each vegetable to come
LEAST_VARIANCE = 0.1
LEAST_APPETITE, MOST_APPETITE = 0.15, 4.0
MOST_OF_SUPPLY = 0.7

GROWTH = record(
    expected="f8",
    variance="f8",
    reversion="f8",  # how much of one more now is made up by fewer later
    stride="i8",  # 2 for a total that can only grow by twos
    fall="i8",  # the most by which the turns left can lower it (below 0 if it must grow), and raise it
    rise="i8",
    least="i8",  # the bounds of any change, the present move's included
    most="i8",
)


@inlined
def forced_turns(setup: Record, turns: float) -> float:
    """A player's last turns, on which the piles are empty and only vegetables can be taken."""
    return min(turns, setup.piles * setup.rows / (setup.take_size * setup.players))


@compiled
def expect_point_cards(state: Record, setup: Record, seat: int, turns: float, growth: Record) -> None:
    held = int(state.hand_size[seat])
    vegetables = state.vegetables[seat, TOTAL]
    time_left = turns / (turns + 5.6)
    wanted, reversion = (1.7 + 0.13 * vegetables, 0.9) if setup.flip else (2.5 + 0.04 * vegetables, 0.6)
    growth.reversion = reversion * time_left
    growth.variance = CARD_VARIANCE * turns + LEAST_VARIANCE
    growth.stride = 1
    growth.rise = math.ceil(turns - forced_turns(setup, turns) / 2) if state.stocked else 0
    growth.fall = 0 if not setup.flip else held if setup.flip == Flip.ANY else math.ceil(turns)
    growth.least = min(1 - held, 0)
    growth.most = max(setup.hand_limit - held, 0) if setup.hand_limit else state.cards_left
    mean = CARDS_PER_TURN * turns + wanted * time_left - growth.reversion * held
    growth.expected = min(max(mean, -growth.fall, growth.least), growth.rise, growth.most)


@compiled
def expect_family(state: Record, setup: Record, model: Record, seat: int, family: int, growth: Record) -> None:
    """The family's share of the point cards to come. The card being valued is not given up for its own sake."""
    expect_point_cards(state, setup, seat, model.turns, growth)
    held = family_cards(state, setup, seat, family)
    share = model.family_size[family] / setup.cards
    growth.reversion = 0.0
    growth.variance = share * (CARDS_PER_TURN + CARD_VARIANCE) * model.turns + LEAST_VARIANCE
    growth.least = min(int(seat == model.owner and family == model.family) - held, 0)
    growth.most = max(min(growth.most, model.family_size[family] - held), 0)
    growth.expected = min(share * max(growth.expected, 0.0), growth.most)


@compiled
def expect_vegetables(state: Record, setup: Record, model: Record, pool: int, is_owner: bool, growth: Record) -> None:
    """The owner leans to the kinds that its other cards pay for, and rivals have no preference."""
    supply = 0
    appetite = 0.0
    kinds = pool
    while kinds:
        kind = lowest_bit(kinds)
        kinds &= kinds - 1
        supply += state.supply[kind]
        appetite += model.appetite[kind]
    share = appetite if is_owner else supply / max(state.cards_left, 1)
    growth.expected = min(share * VEGETABLE_TURNS * setup.take_size * model.turns, MOST_OF_SUPPLY * supply)
    growth.reversion = growth.expected / max(supply, 1)
    dispersion = KIND_VARIANCE * (1 - share) + TOTAL_VARIANCE * share
    growth.variance = dispersion * growth.expected * (1 - growth.reversion) + LEAST_VARIANCE
    is_total = pool == (1 << setup.kinds) - 1
    growth.stride = setup.take_size if is_total and not setup.flip | setup.take_fewer else 1
    growth.rise = math.ceil(model.turns) * setup.take_size
    growth.fall = 0
    if is_total and not setup.take_fewer:
        growth.fall = -setup.take_size * int(forced_turns(setup, model.turns))
    growth.least = 0
    growth.most = supply


@inlined
def expect(state: Record, setup: Record, model: Record, seat: int, pool: int, is_owner: bool, growth: Record) -> None:
    if pool >> FIRST_FAMILY:
        expect_family(state, setup, model, seat, lowest_bit(pool) - FIRST_FAMILY, growth)
    elif pool >> POINT_CARDS:
        expect_point_cards(state, setup, seat, model.turns, growth)
    else:
        expect_vegetables(state, setup, model, pool, is_owner, growth)


@compiled
def set_appetite(state: Record, setup: Record, model: Record, gains: Record) -> None:
    """Each kind's share of the vegetables that the owner will take."""
    whole = 1e-9
    for kind in range(setup.kinds):
        liking = 1 + model.weights.pull * gains.slope[kind] / setup.unit
        model.appetite[kind] = state.supply[kind] * min(max(liking, LEAST_APPETITE), MOST_APPETITE)
        whole += model.appetite[kind]
    for kind in range(setup.kinds):
        model.appetite[kind] /= whole
