"""Picks the few moves that the expert values, and brings them to the front of the move buffer.

The policy network picks what to take. The planner's wider shortlist serves where that network has nothing to go on:
flips and wild names, rule files that score or end the game, self-play, and models that have no policy network.
"""

from saladlab.bots.learned.network import NETWORK
from saladlab.bots.learned.policy_network import POLICY, ROLES
from saladlab.bots.learned.policy_samples import DECISION_LOG, MOST_MOVES
from saladlab.bots.policy import top_rated
from saladlab.engine.bits import lowest_bit
from saladlab.engine.jit import Record, compiled, inlined
from saladlab.engine.pointers import perform, record_at
from saladlab.engine.streams import swap
from saladlab.games.point_salad.bots.distinct import distinct_first, take_key
from saladlab.games.point_salad.bots.encode import encode_afterstate
from saladlab.games.point_salad.bots.features import SHAPE
from saladlab.games.point_salad.rules.market import top_card
from saladlab.games.point_salad.rules.state import KEEP, VEGETABLES

DUEL_TAKES = 12  # the most on a shortlist
CROWD_TAKES = 8  # with more rivals, fewer takes are worth making for denial alone
MOST_FLIPS = 3
# A move that the planner puts this far behind, in the deck's units, is not tried.
DUEL_TAKE_CUTOFF = 7.0
CROWD_TAKE_CUTOFF = 4.5
FLIP_CUTOFF = 6.0
UNTRIED = -1e6

# The numbers of the policy network's codes: those of any move, then each kind's three, then each pile's.
ANY_TAKE, ANY_POINT_CARD = 1, 2
TAKEN, TAKEN_AGAIN, REFILLED = range(ROLES, 2 * ROLES)
DRAWN, EMPTIED, EMPTIED_AGAIN = range(ROLES * (1 + SHAPE.most_items), ROLES * (2 + SHAPE.most_items))
# The policy's mistakes cost most late in a round. With so many cards left for each player, half the gap is allowed.
HALF_GAP_CARDS = 3.5
LOWEST_RATING = -4.0  # as a feature


@inlined
def bring_forward(buffer: Record, index: int, place: int) -> None:
    swap(buffer.moves, index, place)
    swap(buffer.values, index, place)


@inlined
def cutoff_value(state: Record, setup: Record, buffer: Record, listed: int, count: int) -> float:
    """The planner's rating that a move must beat: near KEEP's for a flip, and near the best move's for a take."""
    if state.mid_turn:
        return buffer.values[0] - FLIP_CUTOFF * setup.unit if listed else UNTRIED
    behind = DUEL_TAKE_CUTOFF if setup.players == 2 else CROWD_TAKE_CUTOFF
    return buffer.values[top_rated(buffer, 0, count)] - behind * setup.unit


@inlined
def is_always_tried(state: Record, move: int) -> bool:
    """Taking a point card and declining a flip, whose codes come first; and any vegetable for a wild card to become."""
    return move <= KEEP or state.unnamed != 0


@compiled
def planners_shortlist(state: Record, setup: Record, buffer: Record, count: int) -> int:
    """Bring forward the moves that are always tried, then the planner's best distinct others; return how many."""
    listed = 0
    for index in range(count):
        if is_always_tried(state, buffer.moves[index]):
            bring_forward(buffer, index, listed)
            listed += 1
    takes = DUEL_TAKES if setup.players == 2 else CROWD_TAKES
    room = listed + (MOST_FLIPS if state.mid_turn else takes)
    cutoff = cutoff_value(state, setup, buffer, listed, count)
    while listed < min(room, count):
        best = top_rated(buffer, listed, count)
        if buffer.values[best] <= cutoff:
            break
        bring_forward(buffer, best, listed)
        key = take_key(state, setup, buffer.moves[listed])
        listed += 1
        for index in range(listed, count):
            if take_key(state, setup, buffer.moves[index]) == key:
                buffer.values[index] = UNTRIED
    return listed


@inlined
def codes_of(state: Record, setup: Record, move: int) -> int:
    """A move as the policy network sees it. Wild cards have no row, and so no code."""
    if move < KEEP:
        return 1 << ANY_POINT_CARD | 1 << (DRAWN + ROLES * move)
    codes = 1 << ANY_TAKE
    slots = move - VEGETABLES
    while slots:
        slot = lowest_bit(slots)
        slots &= slots - 1
        kind = int(setup.vegetable[state.market[slot]])
        pile = int(setup.slot_pile[slot])
        codes |= int(kind < setup.kinds) << (TAKEN + ROLES * kind + (codes >> (TAKEN + ROLES * kind) & 1))
        codes |= 1 << (EMPTIED + ROLES * pile + (codes >> (EMPTIED + ROLES * pile) & 1))
        if state.stocked >> pile & 1:
            refill = int(setup.vegetable[top_card(state, pile)])
            codes |= int(refill < setup.kinds) << (REFILLED + ROLES * refill)
    return codes


@compiled
def describe_decision(state: Record, setup: Record, workspace: Record, buffer: Record, count: int) -> int:
    """Write the policy network's inputs, with the position last in the batch; return how many moves are distinct."""
    policy = record_at(workspace.policy, POLICY)
    count = distinct_first(state, setup, buffer, count)
    perform(workspace.ending.planner.rate, state, setup, workspace.ending.planner, buffer, count)
    best = buffer.values[top_rated(buffer, 0, count)]
    for index in range(count):
        policy.codes[index] = codes_of(state, setup, buffer.moves[index])
        policy.ratings[index] = max((buffer.values[index] - best) * workspace.per_point, LOWEST_RATING)
    encode_afterstate(state, setup, workspace, state.seat, False)
    return count


@compiled
def policys_shortlist(state: Record, setup: Record, workspace: Record, buffer: Record, count: int) -> int:
    """Bring forward the likeliest moves, best first, with their logits as values; return how many."""
    policy = record_at(workspace.policy, POLICY)
    network = record_at(workspace.network, NETWORK)
    network.positions = 0
    count = describe_decision(state, setup, workspace, buffer, count)
    perform(policy.run, policy, network, count)
    for index in range(count):
        buffer.values[index] = policy.logits[index]
    gap = workspace.widest_gap / (1 + state.cards_left / (HALF_GAP_CARDS * setup.players))
    listed = 0
    while listed < min(workspace.most_valued, count):
        bring_forward(buffer, top_rated(buffer, listed, count), listed)
        if buffer.values[listed] < buffer.values[0] - gap:
            break
        listed += 1
    return listed


@compiled
def log_for_policy(state: Record, setup: Record, workspace: Record, buffer: Record, count: int) -> None:
    """In self-play, log a decision whose shortlist has been valued. The network's batch is left as it was."""
    log = record_at(workspace.decision_log, DECISION_LOG)
    if log.used == log.capacity or state.mid_turn:
        return
    network = record_at(workspace.network, NETWORK)
    spare = workspace.ending.spare_buffer
    for index in range(count):
        spare.moves[index] = buffer.moves[index]
    count = describe_decision(state, setup, workspace, spare, count)
    perform(log.write, log, network, record_at(workspace.policy, POLICY), buffer, min(count, MOST_MOVES))
    network.positions -= 1
