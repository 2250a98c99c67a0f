"""The expert: its network's chance of winning the round after each move, with a nudge from the planner."""

from saladlab.bots.learned.lessons import NOTEBOOK
from saladlab.bots.learned.network import BATCH, NETWORK, NO_SLOT
from saladlab.engine.jit import Record, entry_point, inlined
from saladlab.engine.pointers import perform, record_at
from saladlab.games.greek_salad.bots.describe import MIND, describe, note_unseen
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
    mind = record_at(bot.memory, MIND)
    network = record_at(mind.network, NETWORK)
    perform(mind.planner.rate, state, setup, mind.planner, buffer, count)
    favourite = buffer.values[0]
    for index in range(count):
        favourite = max(favourite, buffer.values[index])
    note_unseen(state, setup, mind)
    for first in range(0, count, BATCH):
        network.positions = 0
        for index in range(first, min(first + BATCH, count)):
            describe(state, setup, mind, buffer.moves[index])
            start_estimate(state, setup, network.estimates[index - first], buffer.moves[index])
        perform(network.run, network, setup.players)
        for position in range(network.positions):
            nudge = mind.nudge * max(buffer.values[first + position] - favourite, -20.0)
            buffer.values[first + position] = network.estimates[position].value[state.seat] + nudge
    notebook = record_at(mind.notebook, NOTEBOOK)
    if notebook.study and count <= BATCH:
        perform(notebook.study, notebook, network, bot, buffer)
