"""Endgame search of a round's last cards, once none is hidden: depth-first max^n on each seat's final lead.

Two players get alpha-beta pruning, with the likeliest moves first and a transposition table. Flips and wild names
would multiply the tree, so the planner makes those.
"""

import math

from saladlab.bots.policy import top_rated
from saladlab.bots.records import BOT, MOVE_BUFFER
from saladlab.engine.bits import bit_count
from saladlab.engine.contract import Outcome, legal_moves
from saladlab.engine.jit import Record, compiled, entry_point, inlined, record
from saladlab.engine.pointers import array_at, copy_record, perform, record_at
from saladlab.engine.turns import advance
from saladlab.games.point_salad.bots.distinct import distinct_first, take_key
from saladlab.games.point_salad.bots.move_order import STAKES, find_stakes, sort_by_stakes
from saladlab.games.point_salad.bots.transpositions import TRANSPOSITIONS, entry_for, move_key, position_key
from saladlab.games.point_salad.rules.state import STATE
from saladlab.limits import MAX_PLAYERS

DUEL_CARDS = 9  # two players' tree can be pruned, so it may be deeper
CROWD_CARDS = 7
DUEL_CARDS_WITH_FLIPS = 7
CROWD_CARDS_WITH_FLIPS = 6
MOST_NODES = 6000
DEPTH = DUEL_CARDS + 2
FEWEST_REMEMBERED = 3  # cards left; with fewer, a position is as quick to solve as to look up
NO_BETTER = 0.25  # taken off a move that is only known to be no better than the best; leads come in halves

FRAME = record(
    buffer=MOVE_BUFFER,
    count="i8",
    tried="i8",
    best="f8",  # the mover's lead so far
    floor="f8",  # alpha and beta: leads beyond these change nothing above
    ceiling="f8",
    line="u8",  # the key of the moves that led here
    key="u8",  # and of the position, or 0 if it is not to be remembered
    scores=("f8", MAX_PLAYERS),
)
ENDING = record(
    solve="i8",  # the address of `solve`
    worlds="i8",  # the address of DEPTH states
    planner=BOT,
    spare_buffer=MOVE_BUFFER,
    frames=(FRAME, DEPTH),
    transpositions=TRANSPOSITIONS,
    stakes=STAKES,
)
# Most of a state is its lists of cards, from `stock` to `hand`. An ending changes only the front of each hand there.
STATE_BYTES = STATE.itemsize
AFTER_LISTS = STATE.fields["hand"][1] + STATE["hand"].itemsize  # type: ignore[index]
BEFORE = record(bytes=("u1", STATE.fields["stock"][1]))  # type: ignore[index]
AFTER = record(bytes=("u1", STATE_BYTES - AFTER_LISTS))


@inlined
def most_cards_solved(setup: Record) -> int:
    if setup.flip:
        return DUEL_CARDS_WITH_FLIPS if setup.players == 2 else CROWD_CARDS_WITH_FLIPS
    return DUEL_CARDS if setup.players == 2 else CROWD_CARDS


@inlined
def is_within_reach(state: Record, setup: Record) -> bool:
    on_show = bit_count(state.filled) + bit_count(state.stocked)
    return state.cards_left == on_show and on_show <= most_cards_solved(setup)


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
def copy_world(root: Record, setup: Record, ending: Record, depth: int) -> None:
    """Copy a depth's world to the next. If that has this round's cards already, most of it can stay."""
    worlds = array_at(ending.worlds, root, DEPTH)
    target, source = worlds[depth + 1], worlds[depth]
    if target.round_index != root.round_index:
        copy_record(target, source)
        return
    address = ending.worlds + depth * STATE_BYTES
    copy_record(record_at(address + STATE_BYTES, BEFORE), record_at(address, BEFORE))
    copy_record(record_at(address + STATE_BYTES + AFTER_LISTS, AFTER), record_at(address + AFTER_LISTS, AFTER))
    for seat in range(setup.players):
        for place in range(source.hand_size[seat]):
            target.hand[seat, place] = source.hand[seat, place]


@compiled
def open_frame(world: Record, setup: Record, ending: Record, frame: Record, count: int) -> None:
    """Keep the distinct moves of those in the frame's buffer; with two players, the highest stakes first."""
    frame.count = distinct_first(world, setup, frame.buffer, count)
    if setup.players == 2 and frame.count > 1:
        sort_by_stakes(world, setup, ending.stakes, frame.buffer, frame.count)


@inlined
def clear_frame(frame: Record) -> None:
    frame.count = 0
    frame.tried = 0
    frame.best = -math.inf
    frame.floor = -math.inf
    frame.ceiling = math.inf
    frame.line = 0
    frame.key = 0


@inlined
def recall(world: Record, setup: Record, ending: Record, frame: Record) -> bool:
    """Settle a frame from the transposition table, if that knows enough of it."""
    if setup.players > 2 or world.cards_left < FEWEST_REMEMBERED:
        return False
    key = position_key(world, setup, frame.line)
    entry = entry_for(ending.transpositions, key)
    if entry.low < entry.high and entry.low < frame.ceiling and entry.high > frame.floor:
        frame.key = key
        return False
    frame.scores[world.seat] = entry.low if entry.low >= frame.ceiling else entry.high
    frame.scores[1 - world.seat] = 0.0
    return True


@inlined
def remember(ending: Record, frame: Record) -> None:
    entry = entry_for(ending.transpositions, frame.key)
    if frame.best > frame.floor:
        entry.low = frame.best
    if frame.best < frame.ceiling:
        entry.high = frame.best


@inlined
def play_to_choice(world: Record, root: Record, setup: Record, ending: Record, frame: Record, move: int) -> int:
    """Play a move, the rest of its turn and any forced ones. List the next moves; there are 0 if the round is over."""
    count = 1
    while count == 1:
        frame.line += move_key(world, setup, move)
        play(world, setup, move)
        if round_is_done(world, root):
            return 0
        if world.mid_turn:
            move = planners_move(world, setup, ending)
        else:
            count = legal_moves(world, setup, frame.buffer.moves)
            move = frame.buffer.moves[0]
    return count


@inlined
def step_down(root: Record, setup: Record, ending: Record, depth: int, may_prune: bool) -> None:
    """Play the frame's next move, and open the frame below it."""
    worlds = array_at(ending.worlds, root, DEPTH)
    world = worlds[depth + 1]
    frame = ending.frames[depth]
    below = ending.frames[depth + 1]
    copy_world(root, setup, ending, depth)
    clear_frame(below)
    below.line = frame.line
    count = play_to_choice(world, root, setup, ending, below, frame.buffer.moves[frame.tried])
    if not count:
        for seat in range(setup.players):
            below.scores[seat] = final_score(world, root, setup, seat)
        return
    if may_prune:
        floor = max(frame.floor, frame.best)
        moves_again = world.seat == worlds[depth].seat
        below.floor = floor if moves_again else -frame.ceiling
        below.ceiling = frame.ceiling if moves_again else -floor
    if not recall(world, setup, ending, below):
        open_frame(world, setup, ending, below, count)


@inlined
def step_up(root: Record, setup: Record, ending: Record, depth: int) -> None:
    """Back up the finished child frame's scores to this one, and note the mover's lead after that move."""
    frame = ending.frames[depth]
    below = ending.frames[depth + 1]
    if below.key:
        remember(ending, below)
    lead = lead_of(setup, below, array_at(ending.worlds, root, DEPTH)[depth].seat)
    frame.buffer.values[frame.tried] = lead
    frame.tried += 1
    if lead > frame.best:
        frame.best = lead
        for seat in range(setup.players):
            frame.scores[seat] = below.scores[seat]


@inlined
def open_root(state: Record, setup: Record, ending: Record, buffer: Record, count: int) -> None:
    worlds = array_at(ending.worlds, state, DEPTH)
    copy_record(worlds[0], state)
    for depth in range(1, DEPTH):
        worlds[depth].round_index = -1  # so that its first copy is a whole one
    ending.transpositions.search += 1
    if setup.players == 2:
        find_stakes(worlds[0], setup, ending.stakes)
    top = ending.frames[0]
    clear_frame(top)
    for index in range(count):
        top.buffer.moves[index] = buffer.moves[index]
    open_frame(state, setup, ending, top, count)


@inlined
def write_leads(state: Record, setup: Record, top: Record, buffer: Record, count: int, was_pruned: bool) -> None:
    best = top_rated(top.buffer, 0, top.count)
    for tried in range(top.count):
        lead = top.buffer.values[tried] - (NO_BETTER if was_pruned and tried != best else 0.0)
        key = take_key(state, setup, top.buffer.moves[tried])
        for index in range(count):
            if take_key(state, setup, buffer.moves[index]) == key:
                buffer.values[index] = lead


@entry_point
def solve(state: Record, setup: Record, ending: Record, buffer: Record, count: int, thorough: int) -> int:
    """Write each move's final lead in the move buffer; unless `thorough`, only the best one's is sure to be exact.

    Returns 0, with nothing written, if the tree is too large.
    """
    open_root(state, setup, ending, buffer, count)
    depth = 0
    nodes = 0
    while True:
        frame = ending.frames[depth]
        if frame.tried < frame.count and frame.best < frame.ceiling:
            nodes += 1
            if nodes > MOST_NODES or depth + 1 == DEPTH:
                return 0
            step_down(state, setup, ending, depth, setup.players == 2 and (depth > 0 or not thorough))
            depth += 1
        elif depth:
            depth -= 1
            step_up(state, setup, ending, depth)
        else:
            write_leads(state, setup, frame, buffer, count, setup.players == 2 and not thorough)
            return 1
