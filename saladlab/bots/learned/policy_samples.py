"""Training samples for the policy network: self-play's positions, with what the value network made of each move."""

import math

from saladlab.bots.learned.network import BATCH
from saladlab.bots.learned.samples import copy_rows
from saladlab.engine.jit import Record, entry_point, record
from saladlab.engine.pointers import array_at

MOST_MOVES = BATCH  # in one sample; those that were valued come first

DECISION = record(
    items="i8",  # how many rows of each sort it has
    others="i8",
    codes=("i8", MOST_MOVES),  # 0 after the last move
    ratings=("f4", MOST_MOVES),
    values=("f4", MOST_MOVES),  # in units of the value network's outputs
)
DECISION_LOG = record(
    write="i8",  # the address of `log_decision`
    used="i8",
    capacity="i8",
    samples="i8",  # the address of the DECISION records, then those of their three sorts of feature rows
    tables="i8",
    items="i8",
    others="i8",
    most_items="i8",
    most_others="i8",
)


@entry_point
def log_decision(log: Record, network: Record, policy: Record, buffer: Record, count: int) -> None:
    """Log the last position in the network's batch, with the moves as `policy` describes and `buffer` values them."""
    last = network.positions - 1
    number = log.used
    log.used += 1
    sample = array_at(log.samples, DECISION, log.capacity)[number]
    copy_rows(network.table, network.tables, last, log.tables, number)
    sample.items = copy_rows(network.item_code, network.items, last, log.items, number * log.most_items)
    sample.others = copy_rows(network.other, network.others, last, log.others, number * log.most_others)
    for move in range(MOST_MOVES):
        sample.codes[move] = policy.codes[move] if move < count else 0
        sample.ratings[move] = policy.ratings[move] if move < count else 0.0
        sample.values[move] = buffer.values[move] / network.estimates[last].scale if move < count else -math.inf
