"""What self-play keeps of each decision: the position chosen, and what it and the best one seemed worth."""

import math

import numpy as np

from saladlab.bots.learned.choice import top_rated
from saladlab.bots.learned.kernel import FLOAT
from saladlab.bots.learned.network import BYTES, ESTIMATE, NO_SLOT
from saladlab.engine.jit import Record, compiled, entry_point, inlined, record
from saladlab.engine.pointers import array_at, copy_record
from saladlab.engine.streams import below, chance
from saladlab.limits import MAX_PLAYERS

WILD_SHARE = 0.1  # of decisions, on which the noise is WILD_NOISE times as large
WILD_NOISE = 5.0
STEPS = 1 << 20

LESSON = record(
    items="i8",
    others="i8",
    chosen=ESTIMATE,
    best=("f8", MAX_PLAYERS),
    target=("f8", MAX_PLAYERS),
)
NOTEBOOK = record(
    study="i8",  # the address of `explore`, or 0 outside self-play
    noise="f8",
    used="i8",
    room="i8",
    lessons="i8",  # the addresses of each lesson, and of its rows
    tables="i8",
    items="i8",
    others="i8",
    most_items="i8",
    most_others="i8",
)


@compiled
def copy_rows(layer: Record, group: Record, position: int, notes: int, first_note: int) -> int:
    rows = group.first[position + 1] - group.first[position]
    size = layer.inputs_each
    given = array_at(layer.inputs + group.first[position] * size * BYTES, FLOAT, rows * size)
    kept = array_at(notes + first_note * size * BYTES, FLOAT, rows * size)
    for index in range(rows * size):
        kept[index] = given[index]
    return rows


@inlined
def keep_lesson(notebook: Record, network: Record, chosen: int, best: int) -> None:
    number = notebook.used
    notebook.used += 1
    lesson = array_at(notebook.lessons, LESSON, notebook.room)[number]
    copy_rows(network.table, network.tables, chosen, notebook.tables, number)
    lesson.items = copy_rows(network.item_code, network.items, chosen, notebook.items, number * notebook.most_items)
    lesson.others = copy_rows(network.other, network.others, chosen, notebook.others, number * notebook.most_others)
    copy_record(lesson.chosen, network.estimates[chosen])
    for seat in range(MAX_PLAYERS):
        lesson.best[seat] = network.estimates[best].value[seat]


@entry_point
def explore(notebook: Record, network: Record, bot: Record, buffer: Record) -> None:
    """Pick among the batch, which holds the buffer's first moves, with Gumbel noise; keep the lesson."""
    noise = notebook.noise * network.estimates[0].scale * (WILD_NOISE if chance(bot, WILD_SHARE) else 1.0)
    best = top_rated(buffer, 0, network.positions)
    chosen = 0
    highest = -math.inf
    for index in range(network.positions):
        noisy = buffer.values[index] - noise * math.log(-math.log((below(bot, STEPS) + 0.5) / STEPS))
        if noisy > highest:
            highest = noisy
            chosen = index
    buffer.values[chosen] = math.inf
    if notebook.used < notebook.room:
        keep_lesson(notebook, network, chosen, best)


@inlined
def shares_slot(estimate: Record, seat: int, players: int) -> bool:
    """The network then values only the seats' mean, so what it says of this one must not be learned from."""
    for other in range(players):
        if other != seat and estimate.seats >> other & 1 and estimate.slot[other] == estimate.slot[seat] != NO_SLOT:
            return True
    return False


@entry_point
def set_targets(lessons: np.ndarray, ends: np.ndarray, results: np.ndarray, trust: float) -> None:
    """TD(λ) returns, each game's back from its result, with λ as `trust`. A choice of noise is not held against it."""
    for game in range(len(ends)):
        following = results[game]
        for number in range(ends[game] - 1, ends[game - 1] - 1 if game else -1, -1):
            lesson = lessons[number]
            for seat in range(len(following)):
                if lesson.chosen.seats >> seat & 1:
                    lesson.target[seat] = following[seat]
                    carried = 1.0 if shares_slot(lesson.chosen, seat, len(following)) else trust
                    following[seat] = lesson.best[seat] + carried * (following[seat] - lesson.chosen.value[seat])
