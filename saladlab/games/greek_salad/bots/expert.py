"""Greek Salad's expert: an afterstate value network's chance of winning the round, plus a little of the planner."""

import math

from saladlab.bots.learned.network import BATCH, NETWORK, NO_SLOT
from saladlab.bots.learned.samples import SAMPLE_LOG
from saladlab.bots.policy import top_rated
from saladlab.engine.jit import Record, compiled, entry_point, inlined
from saladlab.engine.pointers import perform, record_at
from saladlab.games.greek_salad.bots.encode import WORKSPACE, encode_afterstate, find_unseen
from saladlab.games.greek_salad.bots.race import forecast_special
from saladlab.games.greek_salad.rules.codes import plays_card, plays_own_special

MARGIN = 1e-4  # in win chance: enough to put one move before another
SUREST = 0.99


@inlined
def start_estimate(state: Record, setup: Record, estimate: Record, move: int) -> None:
    wins = plays_card(move) and state.hand_size[state.seat] == 1 and not setup.equal_turns
    estimate.seats = 1 << state.seat
    estimate.scale = 1.0
    for seat in range(setup.players):
        estimate.slot[seat] = NO_SLOT if wins else 0
        estimate.baseline[seat] = 1.0 if wins else 1 / setup.players


@inlined
def with_gain(chance: float, gain: float) -> float:
    """A win chance whose log odds have risen by `gain`."""
    chance = min(max(chance, 1 - SUREST), SUREST)
    return min(chance / (chance + (1 - chance) * math.exp(-gain)), SUREST)


@compiled
def adjust_own_specials(
    state: Record, setup: Record, forecast: Record, buffer: Record, count: int, planned: int
) -> None:
    """The network cannot see their effects, so the forecast adds those, and the planner says whether to play one."""
    best = -math.inf
    for index in range(count):
        if plays_own_special(buffer.moves[index]):
            forecast_special(state, setup, forecast, buffer.moves[index])
            buffer.values[index] = with_gain(buffer.values[index], forecast.gain)
        else:
            best = max(best, buffer.values[index])
    if plays_own_special(buffer.moves[planned]):
        best = max(buffer.values[planned], best + MARGIN)
        buffer.values[planned] = best
    for index in range(count):
        if index != planned and plays_own_special(buffer.moves[index]):
            buffer.values[index] = min(buffer.values[index], best - MARGIN)


@entry_point
def rate_expertly(state: Record, setup: Record, bot: Record, buffer: Record, count: int) -> None:
    workspace = record_at(bot.memory, WORKSPACE)
    network = record_at(workspace.network, NETWORK)
    perform(workspace.planner.rate, state, setup, workspace.planner, buffer, count)
    planned = top_rated(buffer, 0, count)
    favourite = buffer.values[planned]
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
    if setup.own_specials and state.hand_size[state.seat] > 1:
        adjust_own_specials(state, setup, workspace.forecast, buffer, count, planned)
    log = record_at(workspace.log, SAMPLE_LOG)
    if log.explore and count <= BATCH:
        perform(log.explore, log, network, bot, buffer)
