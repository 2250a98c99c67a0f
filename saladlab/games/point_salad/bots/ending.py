"""Endgame search of a round's last cards, once none is hidden: depth-first max^n on each seat's final lead.

Two players get shallow alpha-beta pruning. Flips and wild names would multiply the tree, so the planner makes those.
"""

import math

from saladlab.bots.policy import top_rated
from saladlab.bots.records import BOT, MOVE_BUFFER
from saladlab.engine.bits import bit_count, lowest_bit
from saladlab.engine.contract import Outcome, legal_moves
from saladlab.engine.jit import Record, compiled, inlined, record
from saladlab.engine.pointers import array_at, copy_record, perform
from saladlab.engine.turns import advance
from saladlab.games.point_salad.rules.state import VEGETABLES
from saladlab.limits import MAX_PLAYERS

DUEL_CARDS = 9  # two players' tree can be pruned, so it may be deeper
CROWD_CARDS = 7
DUEL_CARDS_WITH_FLIPS = 7
CROWD_CARDS_WITH_FLIPS = 6
MOST_NODES = 6000
DEPTH = DUEL_CARDS + 2

FRAME = record(buffer=MOVE_BUFFER, count="i8", tried="i8", best="f8", scores=("f8", MAX_PLAYERS))
ENDING = record(
    worlds="i8",  # the address of DEPTH states
    planner=BOT,
    spare_buffer=MOVE_BUFFER,
    frames=(FRAME, DEPTH),
)


@inlined
def most_cards_solved(setup: Record) -> int:
    if setup.flip:
        return DUEL_CARDS_WITH_FLIPS if setup.players == 2 else CROWD_CARDS_WITH_FLIPS
    return DUEL_CARDS if setup.players == 2 else CROWD_CARDS


@inlined
def is_within_reach(state: Record, setup: Record) -> bool:
    on_show = bit_count(state.filled) + bit_count(state.stocked)
    return state.cards_left == on_show and on_show <= most_cards_solved(setup)


@inlined
def take_key(state: Record, setup: Record, move: int) -> int:
    """A canonical key, equal for takes of the same kinds (from the same columns, while those refill)."""
    if move < VEGETABLES:
        return -move - 1
    key = 0
    slots = move - VEGETABLES
    while slots:
        slot = lowest_bit(slots)
        slots &= slots - 1
        key += 1 << (2 * int(setup.vegetable[state.market[slot]]))
        key += 1 << (20 + 2 * int(setup.slot_pile[slot])) if state.stocked else 0
    return key


@compiled
def planners_move(world: Record, setup: Record, ending: Record) -> int:
    buffer = ending.spare_buffer
    count = legal_moves(world, setup, buffer.moves)
    perform(ending.planner.rate, world, setup, ending.planner, buffer, count)
    return buffer.moves[top_rated(buffer, 0, count)]


@compiled
def play(world: Record, setup: Record, move: int) -> None:
    """`advance`, compiled once here so that it is not inlined into each of the expert's callers."""
    advance(world, setup, move)


@inlined
def round_is_done(world: Record, root: Record) -> bool:
    return world.outcome != Outcome.PLAYING or world.round_index != root.round_index


@inlined
def final_score(world: Record, root: Record, setup: Record, seat: int) -> float:
    """Earlier rounds count unless only rounds won do. Half a point stands for the tie-break."""
    earlier = root.banked[seat] if root.round_index and not setup.most_wins else 0
    won = world.round_winners[root.round_index] >> seat & 1
    return earlier + world.round_results[root.round_index, seat] + 0.5 * won


@compiled
def lead_of(setup: Record, frame: Record, seat: int) -> float:
    rival = -math.inf
    for other in range(setup.players):
        if other != seat:
            rival = max(rival, frame.scores[other])
    return frame.scores[seat] - rival


@inlined
def list_distinct_moves(world: Record, setup: Record, frame: Record) -> None:
    buffer = frame.buffer
    frame.count = 0
    for index in range(legal_moves(world, setup, buffer.moves)):
        key = take_key(world, setup, buffer.moves[index])
        is_new = True
        for earlier in range(frame.count):
            is_new &= buffer.values[earlier] != key
        buffer.moves[frame.count] = buffer.moves[index]
        buffer.values[frame.count] = key
        frame.count += is_new


@inlined
def step_down(root: Record, setup: Record, ending: Record, depth: int) -> None:
    """Play the frame's next move, and open the frame below it."""
    worlds = array_at(ending.worlds, root, DEPTH)
    world = worlds[depth + 1]
    frame = ending.frames[depth]
    copy_record(world, worlds[depth])
    play(world, setup, frame.buffer.moves[frame.tried])
    while world.mid_turn and not round_is_done(world, root):
        play(world, setup, planners_move(world, setup, ending))
    below = ending.frames[depth + 1]
    below.tried = 0
    below.count = 0
    below.best = -math.inf
    if round_is_done(world, root):
        for seat in range(setup.players):
            below.scores[seat] = final_score(world, root, setup, seat)
    else:
        list_distinct_moves(world, setup, below)


@inlined
def step_up(root: Record, setup: Record, ending: Record, depth: int) -> float:
    """Back up the finished child frame's scores to this one, and return the mover's lead after that move."""
    frame = ending.frames[depth]
    below = ending.frames[depth + 1]
    lead = lead_of(setup, below, array_at(ending.worlds, root, DEPTH)[depth].seat)
    frame.tried += 1
    if lead > frame.best:
        frame.best = lead
        for seat in range(setup.players):
            frame.scores[seat] = below.scores[seat]
    return lead


@inlined
def is_refuted(root: Record, setup: Record, ending: Record, depth: int) -> bool:
    """The alpha-beta cutoff, for two players: whether the previous mover already has a better move than this line."""
    worlds = array_at(ending.worlds, root, DEPTH)
    is_reply = setup.players == 2 and worlds[depth].seat != worlds[depth - 1].seat
    return is_reply and -ending.frames[depth].best < ending.frames[depth - 1].best


@compiled
def solve(state: Record, setup: Record, ending: Record, buffer: Record, count: int, thorough: bool) -> bool:
    """Write each move's final lead in the move buffer; unless `thorough`, a worse move's may be too high.

    Returns False, with the values overwritten, if the tree is too large.
    """
    copy_record(array_at(ending.worlds, state, DEPTH)[0], state)
    top = ending.frames[0]
    for index in range(count):
        top.buffer.moves[index] = buffer.moves[index]
    top.count = count
    top.tried = 0
    top.best = -math.inf
    depth = 0
    nodes = 0
    while top.tried < count:
        frame = ending.frames[depth]
        may_prune = depth > (1 if thorough else 0)
        if frame.tried < frame.count and not (may_prune and is_refuted(state, setup, ending, depth)):
            nodes += 1
            if nodes > MOST_NODES or depth + 1 == DEPTH:
                return False
            step_down(state, setup, ending, depth)
            depth += 1
        else:
            depth -= 1
            lead = step_up(state, setup, ending, depth)
            if depth == 0:
                buffer.values[top.tried - 1] = lead
    return True
