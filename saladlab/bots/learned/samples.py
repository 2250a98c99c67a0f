"""Training samples: self-play's exploration, the log of the afterstates that it chose, and their TD(λ) targets."""

import math

import numpy as np

from saladlab.bots.learned.kernel import FLOAT
from saladlab.bots.learned.network import BYTES, ESTIMATE, NO_SLOT
from saladlab.bots.policy import top_rated
from saladlab.engine.jit import Record, compiled, entry_point, inlined, record
from saladlab.engine.pointers import array_at, copy_record
from saladlab.engine.streams import below, chance
from saladlab.limits import MAX_PLAYERS

LOUD_SHARE = 0.1  # of decisions, on which the noise is LOUD_FACTOR times as large
LOUD_FACTOR = 5.0
STEPS = 1 << 20

SAMPLE = record(
    items="i8",  # how many rows of each sort it has
    others="i8",
    chosen=ESTIMATE,  # of the move played
    best=("f8", MAX_PLAYERS),  # each seat's value after the top-rated move
    target=("f8", MAX_PLAYERS),
)
SAMPLE_LOG = record(
    explore="i8",  # the address of `explore`, or 0 outside self-play
    noise="f8",
    used="i8",
    capacity="i8",
    samples="i8",  # the address of the SAMPLE records, then those of their three sorts of feature rows
    tables="i8",
    items="i8",
    others="i8",
    most_items="i8",
    most_others="i8",
)


@compiled
def copy_rows(layer: Record, group: Record, position: int, destination: int, first_row: int) -> int:
    rows = group.first[position + 1] - group.first[position]
    size = layer.inputs_each
    given = array_at(layer.inputs + group.first[position] * size * BYTES, FLOAT, rows * size)
    kept = array_at(destination + first_row * size * BYTES, FLOAT, rows * size)
    for index in range(rows * size):
        kept[index] = given[index]
    return rows


@inlined
def log_sample(log: Record, network: Record, chosen: int, best: int) -> None:
    number = log.used
    log.used += 1
    sample = array_at(log.samples, SAMPLE, log.capacity)[number]
    copy_rows(network.table, network.tables, chosen, log.tables, number)
    sample.items = copy_rows(network.item_code, network.items, chosen, log.items, number * log.most_items)
    sample.others = copy_rows(network.other, network.others, chosen, log.others, number * log.most_others)
    copy_record(sample.chosen, network.estimates[chosen])
    for seat in range(MAX_PLAYERS):
        sample.best[seat] = network.estimates[best].value[seat]


@entry_point
def explore(log: Record, network: Record, bot: Record, buffer: Record) -> None:
    """Softmax exploration by the Gumbel-max trick, over the moves in the network's batch. Logs the one chosen."""
    noise = log.noise * network.estimates[0].scale * (LOUD_FACTOR if chance(bot, LOUD_SHARE) else 1.0)
    best = top_rated(buffer, 0, network.positions)
    chosen = 0
    highest = -math.inf
    for index in range(network.positions):
        noisy = buffer.values[index] - noise * math.log(-math.log((below(bot, STEPS) + 0.5) / STEPS))
        if noisy > highest:
            highest = noisy
            chosen = index
    buffer.values[chosen] = math.inf
    if log.used < log.capacity:
        log_sample(log, network, chosen, best)


@inlined
def shares_slot(estimate: Record, seat: int, players: int) -> bool:
    """Whether another seat has the same output. That predicts only their mean, so it is no value to bootstrap from."""
    for other in range(players):
        if other != seat and estimate.seats >> other & 1 and estimate.slot[other] == estimate.slot[seat] != NO_SLOT:
            return True
    return False


@entry_point
def set_td_targets(samples: np.ndarray, ends: np.ndarray, results: np.ndarray, td_lambda: float) -> None:
    """TD(λ) returns, backwards from each game's result. What an exploratory move seemed to cost is added back."""
    for game in range(len(ends)):
        returns = results[game]
        for number in range(ends[game] - 1, ends[game - 1] - 1 if game else -1, -1):
            sample = samples[number]
            for seat in range(len(returns)):
                if sample.chosen.seats >> seat & 1:
                    sample.target[seat] = returns[seat]
                    carried = 1.0 if shares_slot(sample.chosen, seat, len(returns)) else td_lambda
                    returns[seat] = sample.best[seat] + carried * (returns[seat] - sample.chosen.value[seat])
