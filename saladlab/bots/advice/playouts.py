"""Arrays of states, dealt, played on and judged in compiled code."""

import numpy as np

from saladlab.bots.records import reward
from saladlab.engine.contract import Outcome, legal_moves, resample_hidden
from saladlab.engine.jit import Record, compiled, entry_point, inlined
from saladlab.engine.loop import choose
from saladlab.engine.pointers import copy_record, perform
from saladlab.engine.rounds import WHOLE_WIN, share_of_win
from saladlab.engine.streams import branch
from saladlab.engine.turns import advance


@entry_point
def play(state: Record, setup: Record, move: int) -> None:
    """Called by address, so that the rules are compiled once for all advice."""
    advance(state, setup, move)


@entry_point
def sample_worlds(
    worlds: np.ndarray, setups: np.ndarray, guesses: np.ndarray, rules: int, move: int, seed: int, first: int
) -> None:
    """Deal what the mover cannot know, and make the move. A world's number gives the same deal for every move."""
    for index in range(len(worlds)):
        world = worlds[index]
        copy_record(world, guesses[(first + index) % len(guesses)])
        world.stream = branch(np.uint64(seed), first + index)
        resample_hidden(world, setups[0])
        perform(rules, world, setups[0], move)


@entry_point
def play_on(
    worlds: np.ndarray, setups: np.ndarray, bots: np.ndarray, buffers: np.ndarray, rules: int, until: np.ndarray
) -> int:
    """Let one bot play every seat until each world has had so many turns; return how many moves that took."""
    moves = 0
    for index in range(len(worlds)):
        world = worlds[index]
        while world.outcome == Outcome.PLAYING and world.turn < until[index]:
            bots[0].stream = branch(world.stream, world.turn)
            perform(rules, world, setups[0], choose(world, setups[0], bots[0], buffers[0]))
            moves += 1
    return moves


@inlined
def is_legal(state: Record, setup: Record, move: int, buffer: Record) -> bool:
    found = False
    if state.outcome == Outcome.PLAYING:
        for index in range(legal_moves(state, setup, buffer.moves)):
            found |= buffer.moves[index] == move
    return found


@entry_point
def replay(
    worlds: np.ndarray, setups: np.ndarray, buffers: np.ndarray, rules: int, moves: np.ndarray, stops: np.ndarray
) -> int:
    """Each world after the first becomes the first, played on to its stop; return how many moves were legal."""
    played = 0
    for index in range(len(stops)):
        world = worlds[index + 1]
        copy_record(world, worlds[index])
        while played < stops[index]:
            if not is_legal(world, setups[0], moves[played], buffers[0]):
                return played
            perform(rules, world, setups[0], moves[played])
            played += 1
    return played


@compiled
def write_result(state: Record, setup: Record, result: Record) -> None:
    for seat in range(setup.players):
        result.wins[seat] = share_of_win(state.winners, seat) / WHOLE_WIN
        result.rewards[seat] = reward(state, setup, seat)


@entry_point
def judge(
    worlds: np.ndarray,
    setups: np.ndarray,
    bots: np.ndarray,
    buffers: np.ndarray,
    write_clues: int,
    spare: np.ndarray,
    clues: np.ndarray,
) -> None:
    for index in range(len(worlds)):
        clues[index].over = worlds[index].outcome != Outcome.PLAYING
        if clues[index].over:
            write_result(worlds[index], setups[0], clues[index])
        else:
            copy_record(spare[0], worlds[index])
            bots[0].stream = np.uint64(0)
            perform(write_clues, spare[0], setups[0], bots[0], buffers[0], clues[index])
