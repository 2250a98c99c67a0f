"""Greek Salad's expert: an afterstate value network's chance of winning the round, plus a little of the planner."""

from saladlab.bots.learned.network import BATCH, NETWORK, NO_SLOT
from saladlab.bots.learned.samples import SAMPLE_LOG
from saladlab.bots.policy import top_rated
from saladlab.engine.jit import Record, entry_point, inlined
from saladlab.engine.pointers import perform, record_at
from saladlab.games.greek_salad.bots.encode import WORKSPACE, encode_afterstate, find_unseen
from saladlab.games.greek_salad.bots.greedy import plays_card


@inlined
def start_estimate(state: Record, setup: Record, estimate: Record, move: int) -> None:
    wins = plays_card(move) and state.hand_size[state.seat] == 1 and not setup.equal_turns
    estimate.seats = 1 << state.seat
    estimate.scale = 1.0
    for seat in range(setup.players):
        estimate.slot[seat] = NO_SLOT if wins else 0
        estimate.baseline[seat] = 1.0 if wins else 1 / setup.players


@entry_point
def rate_expertly(state: Record, setup: Record, bot: Record, buffer: Record, count: int) -> None:
    workspace = record_at(bot.memory, WORKSPACE)
    network = record_at(workspace.network, NETWORK)
    perform(workspace.planner.rate, state, setup, workspace.planner, buffer, count)
    favourite = buffer.values[top_rated(buffer, 0, count)]
    find_unseen(state, setup, workspace)
    for first in range(0, count, BATCH):
        network.positions = 0
        for index in range(first, min(first + BATCH, count)):
            encode_afterstate(state, setup, workspace, buffer.moves[index])
            start_estimate(state, setup, network.estimates[index - first], buffer.moves[index])
        perform(network.run, network, setup.players)
        for position in range(network.positions):
            penalty = workspace.planner_weight * max(buffer.values[first + position] - favourite, -20.0)
            buffer.values[first + position] = network.estimates[position].value[state.seat] + penalty
    log = record_at(workspace.log, SAMPLE_LOG)
    if log.explore and count <= BATCH:
        perform(log.explore, log, network, bot, buffer)
