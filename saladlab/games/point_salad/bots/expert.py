"""Point Salad's expert: a one-move lookahead over an afterstate value network, with an endgame search.

`think` (saladlab/bots/policy.py) hands `rate_expertly` the legal moves, and plays the one that it rates highest:

1. If a rule file could read hidden cards, they are redealt first (`determinized`).
2. With few cards left and none hidden, ending.py searches to the end of the round. That settles it, unless the
   search runs out of nodes or the expert is in training.
3. Otherwise the planner, a fitted heuristic (planner.py), rates every move, and a policy network keeps the few
   likely ones (shortlist.py). Often that is one, which settles it.
4. `add_afterstate` plays each on a copy of the state. encode.py turns the result, the afterstate, into features
   (features.py) and a baseline for each seat: what the planner thinks that its point cards will score.
5. The value network (saladlab/bots/learned/network.py) corrects the baselines, giving each seat's expected final
   score less the table's mean. It learned by TD(λ) self-play (training.py there); expert_bot.py loads its weights.
   It runs in fixed point, unless every move's value is asked for (`thorough`) or the model has no policy network.
6. `rate_batch` writes each move's value: the mover's expected lead over its best rival, in points (`smooth_lead`).

A take is a move that takes vegetables. Flipping a point card, or keeping them all (KEEP), is a later decision of
the same turn, made in the same way. "Duel" means two players, and "crowd" more.
"""

import math

from saladlab.bots.learned.integer_network import INTEGER_NETWORK
from saladlab.bots.learned.network import BATCH, NETWORK, NO_SLOT, add_position
from saladlab.bots.learned.samples import SAMPLE_LOG
from saladlab.bots.policy import top_rated
from saladlab.engine.contract import resample_hidden
from saladlab.engine.jit import Record, compiled, entry_point, inlined
from saladlab.engine.pointers import array_at, call, copy_record, perform, record_at
from saladlab.engine.streams import branch
from saladlab.games.point_salad.bots.encode import encode_afterstate, find_unaffected_seats, mark_known_cards
from saladlab.games.point_salad.bots.ending import (
    final_score,
    is_within_reach,
    lead_of,
    planners_move,
    play,
    round_is_done,
)
from saladlab.games.point_salad.bots.features import POINTS
from saladlab.games.point_salad.bots.portable import portable_exp, portable_log
from saladlab.games.point_salad.bots.reward import squashed
from saladlab.games.point_salad.bots.shortlist import UNTRIED, log_for_policy, planners_shortlist, policys_shortlist
from saladlab.games.point_salad.bots.workspace import WORKSPACE
from saladlab.games.point_salad.rules.state import KEEP


@compiled
def smooth_lead(state: Record, setup: Record, estimate: Record, seat: int) -> float:
    """A seat's lead over a smooth maximum (log-sum-exp) of its rivals' values, softer with more cards to come."""
    cards_in_round = setup.keep * setup.kinds + setup.keep_wild  # `keep` is how many of each kind are in play
    cards_to_come = cards_in_round * (setup.rounds - 1 - state.round_index)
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
def add_final_position(state: Record, world: Record, setup: Record, network: Record) -> None:
    estimate = network.estimates[add_position(network, 0, 0)]
    estimate.seats = (1 << setup.players) - 1
    estimate.scale = POINTS * setup.unit
    for seat in range(setup.players):
        estimate.slot[seat] = NO_SLOT
        estimate.baseline[seat] = final_score(world, state, setup, seat)


@compiled
def add_afterstate(state: Record, setup: Record, workspace: Record, move: int) -> None:
    """Finish the turn on a copy, and add the result to the network's batch.

    The planner says which vegetable each wild card becomes, and makes the flip if this may be the mover's last turn.
    Any other flip is skipped, and the network is told that one is still open (`may_flip`).
    """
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
        buffer.values[first + position] = smooth_lead(state, setup, network.estimates[position], state.seat)
    best = top_rated(buffer, first, first + network.positions) - first
    buffer.judged = first == 0  # `outlook` covers one batch only, so a second batch voids it
    for seat in range(setup.players):
        buffer.outlook[seat] = squashed(setup, smooth_lead(state, setup, network.estimates[best], seat))


@inlined
def solve_ending(state: Record, setup: Record, bot: Record, workspace: Record, buffer: Record, count: int) -> bool:
    buffer.judged = call(workspace.ending.solve, state, setup, workspace.ending, buffer, count, bot.thorough)
    for seat in range(setup.players):
        buffer.outlook[seat] = squashed(setup, lead_of(setup, workspace.ending.frames[0], seat))
    return buffer.judged != 0


@inlined
def shortlist(state: Record, setup: Record, workspace: Record, buffer: Record, count: int) -> int:
    if workspace.most_valued and not state.mid_turn:
        return policys_shortlist(state, setup, workspace, buffer, count)
    perform(workspace.ending.planner.rate, state, setup, workspace.ending.planner, buffer, count)
    return planners_shortlist(state, setup, buffer, count)


@inlined
def value_moves(state: Record, setup: Record, bot: Record, workspace: Record, buffer: Record, count: int) -> None:
    network = record_at(workspace.network, NETWORK)
    integers = record_at(workspace.integers, INTEGER_NETWORK)
    for first in range(0, count, BATCH):
        network.positions = 0
        for index in range(first, min(first + BATCH, count)):
            add_afterstate(state, setup, workspace, buffer.moves[index])
        if integers.run and not bot.thorough:
            perform(integers.run, integers, network, setup.players)
        else:
            perform(network.run, network, setup.players)
        rate_batch(state, setup, network, buffer, first)


@entry_point
def rate_expertly(real_state: Record, setup: Record, bot: Record, buffer: Record, count: int) -> None:
    workspace = record_at(bot.memory, WORKSPACE)
    network = record_at(workspace.network, NETWORK)
    state = determinized(real_state, setup, bot, workspace)
    log = record_at(workspace.log, SAMPLE_LOG)
    is_training = log.explore != 0
    is_ending = is_within_reach(state, setup)
    if is_ending and not is_training and solve_ending(state, setup, bot, workspace, buffer, count):
        return
    mark_known_cards(state, setup, workspace, 1)
    find_unaffected_seats(state, setup, workspace)
    tried = count if bot.thorough else shortlist(state, setup, workspace, buffer, count)
    for index in range(tried, count):
        buffer.values[index] = UNTRIED
    network.positions = 0
    if tried > 1 or bot.thorough:
        value_moves(state, setup, bot, workspace, buffer, tried)
    if is_training and not is_ending:
        log_for_policy(state, setup, workspace, buffer, count)
    mark_known_cards(state, setup, workspace, 0)
    if is_training and tried > 1:
        perform(log.explore, log, network, bot, buffer)
