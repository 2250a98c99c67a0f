"""The expert: it tries the planner's likelier moves, and asks its network how each would leave every seat.

A move's value is the lead, in points, that the mover can expect at the end.
"""

import math

from saladlab.bots.learned.choice import top_rated
from saladlab.bots.learned.lessons import NOTEBOOK
from saladlab.bots.learned.network import BATCH, NETWORK, NO_SLOT, add_position
from saladlab.engine.contract import resample_hidden
from saladlab.engine.jit import Record, compiled, entry_point, inlined
from saladlab.engine.pointers import array_at, copy_record, perform, record_at
from saladlab.engine.streams import branch, swap
from saladlab.games.point_salad.bots.describe import describe, note_known_cards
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
from saladlab.games.point_salad.bots.mind import MIND
from saladlab.games.point_salad.bots.reward import squashed
from saladlab.games.point_salad.rules.state import KEEP

DUEL_TAKES = 12
CROWD_TAKES = 8  # with more rivals, fewer takes are worth making for denial alone
MOST_FLIPS = 3
# A move that the planner puts this far behind, in the deck's units, is not tried.
HOPELESS_DUEL_TAKE = 7.0
HOPELESS_CROWD_TAKE = 4.5
HOPELESS_FLIP = 6.0
UNTRIED = -1e6
STEPS = 64


@inlined
def portable_exp(power: float) -> float:
    """Close to exp, from operations that every processor rounds alike."""
    value = max(1 + power / STEPS, 0.0)
    for _ in range(6):
        value *= value
    return value


@inlined
def portable_log(value: float) -> float:
    for _ in range(6):
        value = math.sqrt(value)
    return (value - 1) * STEPS


@compiled
def margin(state: Record, setup: Record, estimate: Record, seat: int) -> float:
    """A seat's lead over its best rival, where any rival within about `doubt` points may yet turn out the best."""
    cards_to_come = (setup.keep * setup.kinds + setup.keep_wild) * (setup.rounds - 1 - state.round_index)
    if setup.most_wins:
        cards_to_come = 0  # only this round can be won
    if estimate.slot[seat] != NO_SLOT:
        cards_to_come += state.cards_left
    doubt = setup.unit * (3 + 0.15 * cards_to_come) if cards_to_come else 0.01
    best = -math.inf
    for other in range(setup.players):
        if other != seat:
            best = max(best, estimate.value[other])
    rivals = 0.0
    for other in range(setup.players):
        if other != seat:
            rivals += portable_exp((estimate.value[other] - best) / doubt)
    return estimate.value[seat] - best - doubt * portable_log(rivals)


@inlined
def bring_forward(buffer: Record, index: int, place: int) -> None:
    swap(buffer.moves, index, place)
    swap(buffer.values, index, place)


@inlined
def hopeless_value(state: Record, setup: Record, buffer: Record, kept: int, count: int) -> float:
    """A flip is held against keeping, and a take against the best of all moves."""
    if state.mid_turn:
        return buffer.values[0] - HOPELESS_FLIP * setup.unit if kept else UNTRIED
    behind = HOPELESS_DUEL_TAKE if setup.players == 2 else HOPELESS_CROWD_TAKE
    return buffer.values[top_rated(buffer, 0, count)] - behind * setup.unit


@compiled
def shortlist(state: Record, setup: Record, buffer: Record, count: int) -> int:
    """Put first every point card, or keeping, then the planner's best distinct others; return how many that is."""
    kept = 0
    for index in range(count):
        if buffer.moves[index] <= KEEP or state.unnamed:
            bring_forward(buffer, index, kept)
            kept += 1
    takes = DUEL_TAKES if setup.players == 2 else CROWD_TAKES
    room = kept + (MOST_FLIPS if state.mid_turn else takes)
    hopeless = hopeless_value(state, setup, buffer, kept, count)
    while kept < min(room, count):
        best = top_rated(buffer, kept, count)
        if buffer.values[best] <= hopeless:
            break
        bring_forward(buffer, best, kept)
        key = take_key(state, setup, buffer.moves[kept])
        kept += 1
        for index in range(kept, count):
            if take_key(state, setup, buffer.moves[index]) == key:
                buffer.values[index] = UNTRIED
    return kept


@inlined
def add_result(state: Record, world: Record, setup: Record, network: Record) -> None:
    estimate = network.estimates[add_position(network, 0, 0)]
    estimate.seats = (1 << setup.players) - 1
    estimate.scale = POINTS * setup.unit
    for seat in range(setup.players):
        estimate.slot[seat] = NO_SLOT
        estimate.baseline[seat] = final_score(world, state, setup, seat)


@compiled
def try_move(state: Record, setup: Record, mind: Record, move: int) -> None:
    """The planner names wild cards and makes a last turn's flip; an earlier flip is left to the network."""
    world = array_at(mind.worlds, state, 2)[1]
    copy_record(world, state)
    may_flip = False
    while True:
        play(world, setup, move)
        if not world.mid_turn or world.turn != state.turn:
            break
        may_flip = not world.unnamed and world.cards_left >= setup.players
        move = KEEP if may_flip else planners_move(world, setup, mind.ending)
    if round_is_done(world, state):
        add_result(state, world, setup, record_at(mind.network, NETWORK))
    else:
        describe(world, setup, mind, state.seat, may_flip)


@inlined
def without_secrets(state: Record, setup: Record, bot: Record, mind: Record) -> Record:
    """Features ignore the cards that a move turns up, but a rule file might not."""
    if not setup.rule_moves | setup.rule_points | setup.rule_ends:
        return state
    world = record_at(mind.worlds, state)
    copy_record(world, state)
    world.stream = branch(bot.stream, state.turn)
    resample_hidden(world, setup)
    return world


@compiled
def judge_batch(state: Record, setup: Record, network: Record, buffer: Record, first: int) -> None:
    for position in range(network.positions):
        buffer.values[first + position] = margin(state, setup, network.estimates[position], state.seat)
    best = top_rated(buffer, first, first + network.positions) - first
    buffer.judged = first == 0
    for seat in range(setup.players):
        buffer.outlook[seat] = squashed(setup, margin(state, setup, network.estimates[best], seat))


@inlined
def solve_ending(state: Record, setup: Record, bot: Record, mind: Record, buffer: Record, count: int) -> bool:
    buffer.judged = solve(state, setup, mind.ending, buffer, count, bot.thorough != 0)
    for seat in range(setup.players):
        buffer.outlook[seat] = squashed(setup, lead_of(setup, mind.ending.frames[0], seat))
    return buffer.judged != 0


@entry_point
def rate_expertly(real_state: Record, setup: Record, bot: Record, buffer: Record, count: int) -> None:
    mind = record_at(bot.memory, MIND)
    network = record_at(mind.network, NETWORK)
    state = without_secrets(real_state, setup, bot, mind)
    notebook = record_at(mind.notebook, NOTEBOOK)
    if is_within_reach(state, setup) and not notebook.study and solve_ending(state, setup, bot, mind, buffer, count):
        return
    tried = count
    if not bot.thorough:
        perform(mind.ending.planner.rate, state, setup, mind.ending.planner, buffer, count)
        tried = shortlist(state, setup, buffer, count)
    for index in range(tried, count):
        buffer.values[index] = UNTRIED
    if tried == 1 and not bot.thorough:
        return
    note_known_cards(state, setup, mind, 1)
    for first in range(0, tried, BATCH):
        network.positions = 0
        for index in range(first, min(first + BATCH, tried)):
            try_move(state, setup, mind, buffer.moves[index])
        perform(network.run, network, setup.players)
        judge_batch(state, setup, network, buffer, first)
    note_known_cards(state, setup, mind, 0)
    if notebook.study:
        perform(notebook.study, notebook, network, bot, buffer)
