"""The two-player ending's move ordering: alpha-beta prunes most when it tries the best move first."""

from saladlab.engine.bits import lowest_bit
from saladlab.engine.jit import Record, compiled, inlined, record
from saladlab.engine.streams import swap
from saladlab.games.point_salad.rules.flow import add_vegetable
from saladlab.games.point_salad.rules.market import top_card
from saladlab.games.point_salad.rules.scoring import card_score, score_before_extras
from saladlab.games.point_salad.rules.state import VEGETABLES
from saladlab.limits import MAX_KINDS, MAX_PILES

DENIAL = 0.7  # the weight of the rival's gain in a move's stake
# What one more of each kind, and each pile's card, would score for each seat when the search begins.
STAKES = record(of_kind=("f8", 2, MAX_KINDS + 1), of_pile=("f8", 2, MAX_PILES))


@compiled
def find_stakes(world: Record, setup: Record, stakes: Record) -> None:
    for seat in range(setup.players):
        now = score_before_extras(world, setup, seat)
        for kind in range(setup.kinds):
            if world.supply[kind]:
                add_vegetable(world, seat, kind, 1)
                stakes.of_kind[seat, kind] = score_before_extras(world, setup, seat) - now
                add_vegetable(world, seat, kind, -1)
        for pile in range(setup.piles):
            if world.stocked >> pile & 1:
                stakes.of_pile[seat, pile] = card_score(world, setup, seat, top_card(world, pile))


@inlined
def stake_of(world: Record, setup: Record, stakes: Record, move: int) -> float:
    """What a move would have gained the mover, and denied the rival, when the search began."""
    seat = world.seat
    if move < MAX_PILES:
        return stakes.of_pile[seat, move] + DENIAL * stakes.of_pile[1 - seat, move]
    stake = 0.0
    slots = max(move - VEGETABLES, 0)
    while slots:
        kind = setup.vegetable[world.market[lowest_bit(slots)]]
        pile = setup.slot_pile[lowest_bit(slots)]
        if world.stocked >> pile & 1:  # its point card becomes a vegetable
            stake += DENIAL * stakes.of_pile[1 - seat, pile]
        slots &= slots - 1
        stake += stakes.of_kind[seat, kind] + DENIAL * stakes.of_kind[1 - seat, kind]
    return stake


@inlined
def sort_by_stakes(world: Record, setup: Record, stakes: Record, buffer: Record, count: int) -> None:
    """Insertion sort, highest first."""
    for index in range(count):
        buffer.values[index] = stake_of(world, setup, stakes, buffer.moves[index])
        place = index
        while place and buffer.values[place] > buffer.values[place - 1]:
            swap(buffer.moves, place, place - 1)
            swap(buffer.values, place, place - 1)
            place -= 1
