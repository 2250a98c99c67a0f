"""The exact result of a position that hides nothing, by max^n search with a transposition table.

Each seat plays for its share of the win, then for its margin. The search is depth-first, on a stack of frames.
"""

import numpy as np

from saladlab.bots.advice.evaluation import write_result
from saladlab.engine.contract import MAX_MOVES, Outcome, legal_moves
from saladlab.engine.jit import Record, compiled, entry_point, inlined, record
from saladlab.engine.pointers import call, copy_record, perform
from saladlab.engine.streams import branch
from saladlab.limits import MAX_PLAYERS

DEEPEST = 96  # moves
TIE_BREAK = 1e-3  # what the game's own reward counts for beside a whole win
RESULT = record(key="i8", wins=("f8", MAX_PLAYERS), rewards=("f8", MAX_PLAYERS))
FRAME = record(moves=("i8", MAX_MOVES), count="i8", tried="i8", worth="f8", best=RESULT)
SEARCH = record(
    advance="i8",  # the addresses of a rollout's `advance` and of the game's `position_key`
    position_key="i8",
    any_win="i8",  # whether a seat takes the first win that it finds, whatever the margin
    nodes_left="i8",
    frames=(FRAME, DEEPEST),
)


@inlined
def key_term(place: int, value: int) -> np.uint64:
    """A position's key is a sum of these (Zobrist hashing), so it does not depend on the order of the moves."""
    return branch(np.uint64(place), value)


@compiled
def open_frame(world: Record, setup: Record, search: Record, frame: Record, table: np.ndarray) -> None:
    """List the moves to try: none if the game is over or the result is in the transposition table."""
    frame.count = 0
    frame.tried = 0
    frame.worth = -1.0
    if world.outcome != Outcome.PLAYING:
        write_result(world, setup, frame.best)
        return
    key = call(search.position_key, world, setup)
    copy_record(frame.best, table[key & (len(table) - 1)])
    if frame.best.key != key:
        frame.best.key = key
        frame.count = legal_moves(world, setup, frame.moves)


@inlined
def back_up(frame: Record, result: Record, seat: int) -> None:
    """Keep a move's result if it is the best so far for the seat that moves in this frame."""
    worth = result.wins[seat] + TIE_BREAK * result.rewards[seat]
    if worth > frame.worth:
        key = frame.best.key
        copy_record(frame.best, result)
        frame.best.key = key
        frame.worth = worth


@entry_point
def solve(worlds: np.ndarray, setups: np.ndarray, searches: np.ndarray, table: np.ndarray) -> bool:
    """Leave the first world's result in the first frame. False if there are too many lines, or one needs a shuffle."""
    search = searches[0]
    setup = setups[0]
    depth = 0
    open_frame(worlds[0], setup, search, search.frames[0], table)
    while True:
        frame = search.frames[depth]
        if frame.tried < frame.count and not (search.any_win and frame.worth >= 1):
            search.nodes_left -= 1
            if search.nodes_left < 0 or depth + 1 == DEEPEST:
                return False
            depth += 1
            copy_record(worlds[depth], worlds[depth - 1])
            perform(search.advance, worlds[depth], setup, frame.moves[frame.tried])
            frame.tried += 1
            if worlds[depth].stream != worlds[0].stream:
                return False
            open_frame(worlds[depth], setup, search, search.frames[depth], table)
            continue
        if frame.count:
            copy_record(table[frame.best.key & (len(table) - 1)], frame.best)
        if depth == 0:
            return True
        depth -= 1
        back_up(search.frames[depth], frame.best, worlds[depth].seat)
