"""Point Salad's expert: a one-move lookahead over an afterstate value network, with an endgame search.

`think` (saladlab/bots/policy.py) hands `rate_expertly` the legal moves, and plays the one that it rates highest:

1. If a rule file could read hidden cards, they are redealt first (`determinized`).
2. With few cards left and none hidden, ending.py searches to the end of the round, and that settles it.
3. Otherwise the planner, a fitted heuristic (planner.py), rates every move, and `shortlist` keeps the likely ones.
4. `add_afterstate` plays each on a copy of the state. encode.py turns the result, the afterstate, into features
   (features.py) and a baseline for each seat: what the planner thinks that its point cards will score.
5. The network (saladlab/bots/learned/network.py) corrects the baselines, giving each seat's expected final score
   less the table's mean. It learned by TD(λ) self-play (training.py there); expert_bot.py loads its weights.
6. `rate_batch` writes each move's value: the mover's expected lead over its best rival, in points (`margin`).

A take is a move that takes vegetables. Flipping a point card, or keeping them all (KEEP), is a later decision of
the same turn, made in the same way. "Duel" means two players, and "crowd" more.
"""

import math

from saladlab.bots.learned.network import BATCH, NETWORK, NO_SLOT, add_position
from saladlab.bots.learned.samples import SAMPLE_LOG
from saladlab.bots.policy import top_rated
from saladlab.engine.contract import resample_hidden
from saladlab.engine.jit import Record, compiled, entry_point, inlined
from saladlab.engine.pointers import array_at, copy_record, perform, record_at
from saladlab.engine.streams import branch, swap
from saladlab.games.point_salad.bots.encode import encode_afterstate, mark_known_cards
from saladlab.games.point_salad.bots.ending import (
    final_score,
    is_within_reach,
    lead_of,
    planners_move,
    play,
    round_is_done,
    solve,
    take_key,
)
from saladlab.games.point_salad.bots.features import POINTS
from saladlab.games.point_salad.bots.portable import portable_exp, portable_log
from saladlab.games.point_salad.bots.reward import squashed
from saladlab.games.point_salad.bots.workspace import WORKSPACE
from saladlab.games.point_salad.rules.state import KEEP

DUEL_TAKES = 12  # the most on a shortlist
CROWD_TAKES = 8  # with more rivals, fewer takes are worth making for denial alone
MOST_FLIPS = 3
# A move that the planner puts this far behind, in the deck's units, is not tried.
DUEL_TAKE_CUTOFF = 7.0
CROWD_TAKE_CUTOFF = 4.5
FLIP_CUTOFF = 6.0
UNTRIED = -1e6


@compiled
def margin(state: Record, setup: Record, estimate: Record, seat: int) -> float:
    """A seat's lead over a smooth maximum (log-sum-exp) of its rivals' values, softer with more cards to come."""
    cards_to_come = (setup.keep * setup.kinds + setup.keep_wild) * (setup.rounds - 1 - state.round_index)
    if setup.most_wins:
        cards_to_come = 0  # only this round can be won
    if estimate.slot[seat] != NO_SLOT:
        cards_to_come += state.cards_left
    softness = setup.unit * (3 + 0.15 * cards_to_come) if cards_to_come else 0.01
    best = -math.inf
    for other in range(setup.players):
        if other != seat:
            best = max(best, estimate.value[other])
    rivals = 0.0
    for other in range(setup.players):
        if other != seat:
            rivals += portable_exp((estimate.value[other] - best) / softness)
    return estimate.value[seat] - best - softness * portable_log(rivals)


@inlined
def bring_forward(buffer: Record, index: int, place: int) -> None:
    swap(buffer.moves, index, place)
    swap(buffer.values, index, place)


@inlined
def cutoff_value(state: Record, setup: Record, buffer: Record, kept: int, count: int) -> float:
    """The planner's rating that a move must beat: near KEEP's for a flip, and near the best move's for a take."""
    if state.mid_turn:
        return buffer.values[0] - FLIP_CUTOFF * setup.unit if kept else UNTRIED
    behind = DUEL_TAKE_CUTOFF if setup.players == 2 else CROWD_TAKE_CUTOFF
    return buffer.values[top_rated(buffer, 0, count)] - behind * setup.unit


@compiled
def shortlist(state: Record, setup: Record, buffer: Record, count: int) -> int:
    """Bring forward the point cards (or KEEP, or all wild names), then the best distinct others; return how many."""
    kept = 0
    for index in range(count):
        if buffer.moves[index] <= KEEP or state.unnamed:
            bring_forward(buffer, index, kept)
            kept += 1
    takes = DUEL_TAKES if setup.players == 2 else CROWD_TAKES
    room = kept + (MOST_FLIPS if state.mid_turn else takes)
    cutoff = cutoff_value(state, setup, buffer, kept, count)
    while kept < min(room, count):
        best = top_rated(buffer, kept, count)
        if buffer.values[best] <= cutoff:
            break
        bring_forward(buffer, best, kept)
        key = take_key(state, setup, buffer.moves[kept])
        kept += 1
        for index in range(kept, count):
            if take_key(state, setup, buffer.moves[index]) == key:
                buffer.values[index] = UNTRIED
    return kept


@inlined
def add_final_position(state: Record, world: Record, setup: Record, network: Record) -> None:
    estimate = network.estimates[add_position(network, 0, 0)]
    estimate.seats = (1 << setup.players) - 1
    estimate.scale = POINTS * setup.unit
    for seat in range(setup.players):
        estimate.slot[seat] = NO_SLOT
        estimate.baseline[seat] = final_score(world, state, setup, seat)


@compiled
def add_afterstate(state: Record, setup: Record, workspace: Record, move: int) -> None:
    """Batch the position after a move. The planner names wilds and makes a last turn's flip; other flips are a flag."""
    world = array_at(workspace.worlds, state, 2)[1]
    copy_record(world, state)
    may_flip = False
    while True:
        play(world, setup, move)
        if not world.mid_turn or world.turn != state.turn:
            break
        may_flip = not world.unnamed and world.cards_left >= setup.players
        move = KEEP if may_flip else planners_move(world, setup, workspace.ending)
    if round_is_done(world, state):
        add_final_position(state, world, setup, record_at(workspace.network, NETWORK))
    else:
        encode_afterstate(world, setup, workspace, state.seat, may_flip)


@inlined
def determinized(state: Record, setup: Record, bot: Record, workspace: Record) -> Record:
    """The state, with hidden cards redealt if a rule file might read them. The features themselves ignore them."""
    if not setup.rule_moves | setup.rule_points | setup.rule_ends:
        return state
    world = record_at(workspace.worlds, state)
    copy_record(world, state)
    world.stream = branch(bot.stream, state.turn)
    resample_hidden(world, setup)
    return world


@compiled
def rate_batch(state: Record, setup: Record, network: Record, buffer: Record, first: int) -> None:
    for position in range(network.positions):
        buffer.values[first + position] = margin(state, setup, network.estimates[position], state.seat)
    best = top_rated(buffer, first, first + network.positions) - first
    buffer.judged = first == 0
    for seat in range(setup.players):
        buffer.outlook[seat] = squashed(setup, margin(state, setup, network.estimates[best], seat))


@inlined
def solve_ending(state: Record, setup: Record, bot: Record, workspace: Record, buffer: Record, count: int) -> bool:
    buffer.judged = solve(state, setup, workspace.ending, buffer, count, bot.thorough != 0)
    for seat in range(setup.players):
        buffer.outlook[seat] = squashed(setup, lead_of(setup, workspace.ending.frames[0], seat))
    return buffer.judged != 0


@entry_point
def rate_expertly(real_state: Record, setup: Record, bot: Record, buffer: Record, count: int) -> None:
    workspace = record_at(bot.memory, WORKSPACE)
    network = record_at(workspace.network, NETWORK)
    state = determinized(real_state, setup, bot, workspace)
    log = record_at(workspace.log, SAMPLE_LOG)
    if is_within_reach(state, setup) and not log.explore and solve_ending(state, setup, bot, workspace, buffer, count):
        return
    tried = count
    if not bot.thorough:
        perform(workspace.ending.planner.rate, state, setup, workspace.ending.planner, buffer, count)
        tried = shortlist(state, setup, buffer, count)
    for index in range(tried, count):
        buffer.values[index] = UNTRIED
    if tried == 1 and not bot.thorough:
        return
    mark_known_cards(state, setup, workspace, 1)
    for first in range(0, tried, BATCH):
        network.positions = 0
        for index in range(first, min(first + BATCH, tried)):
            add_afterstate(state, setup, workspace, buffer.moves[index])
        perform(network.run, network, setup.players)
        rate_batch(state, setup, network, buffer, first)
    mark_known_cards(state, setup, workspace, 0)
    if log.explore:
        perform(log.explore, log, network, bot, buffer)
