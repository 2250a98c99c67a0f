"""Rollouts: forking a game, determinization, and playing on with built-in bots.

A rollout is a record that holds a game in progress and the bots at its table. It reaches the rules by address, so
they are compiled once for all the loops that use it. A world is a whole state, hidden cards included.
"""

import numpy as np

from saladlab.bots.match import Match
from saladlab.bots.records import BOT, MOVE_BUFFER
from saladlab.bots.seating import Seating
from saladlab.engine.contract import Outcome, legal_moves, resample_hidden
from saladlab.engine.jit import Record, compiled, entry_point, inlined, record
from saladlab.engine.loop import choose
from saladlab.engine.pointers import call, code_address, copy_record, perform
from saladlab.engine.streams import branch
from saladlab.engine.turns import advance
from saladlab.limits import MAX_PLAYERS

TO_THE_END = 1 << 40  # turns
NO_SEAT = -1


@entry_point
def _list_moves(state: Record, setup: Record, buffer: Record) -> int:
    return legal_moves(state, setup, buffer.moves)


@entry_point
def _choose_move(state: Record, setup: Record, player: Record, buffer: Record) -> int:
    return choose(state, setup, player, buffer)


@entry_point
def _advance(state: Record, setup: Record, move: int) -> None:
    advance(state, setup, move)


def new_rollout(match: Match, seating: Seating, reseeds: bool = False) -> np.ndarray:
    """An array of one rollout, with no game in it yet. It points into the seating, which the caller must keep.

    With `reseeds`, the bots take their random numbers from the state, so that a world always plays on alike.
    """
    state, setup = match.game.records.state, match.setup.dtype
    addresses = dict.fromkeys(("list_moves", "choose_move", "advance"), "i8")
    rollouts = np.zeros(
        1, record(state=state, players=(BOT, MAX_PLAYERS), buffer=MOVE_BUFFER, reseeds="i8", **addresses)
    )
    rollouts["players"][0, : match.players] = seating.records
    rollouts["reseeds"] = reseeds
    rollouts["list_moves"] = code_address(_list_moves, state, setup, MOVE_BUFFER)
    rollouts["choose_move"] = code_address(_choose_move, state, setup, BOT, MOVE_BUFFER)
    rollouts["advance"] = code_address(_advance, state, setup, int)
    return rollouts


@inlined
def is_playing(rollout: Record) -> bool:
    return rollout.state.outcome == Outcome.PLAYING


@inlined
def fill_buffer(rollout: Record, setup: Record) -> int:
    """Put the legal moves in the rollout's buffer, and return how many there are."""
    return call(rollout.list_moves, rollout.state, setup, rollout.buffer)


@inlined
def is_in_buffer(rollout: Record, count: int, move: int) -> bool:
    found = False
    for index in range(count):
        found |= rollout.buffer.moves[index] == move
    return found


@compiled
def bots_move(rollout: Record, setup: Record) -> int:
    """The move that the mover's bot chooses."""
    player = rollout.players[rollout.state.seat]
    if rollout.reseeds:
        player.stream = branch(rollout.state.stream, rollout.state.turn)
    return call(rollout.choose_move, rollout.state, setup, player, rollout.buffer)


@inlined
def play(rollout: Record, setup: Record, move: int) -> None:
    perform(rollout.advance, rollout.state, setup, move)


@compiled
def play_on(rollout: Record, setup: Record, until_turn: int, until_seat: int) -> int:
    """Let the bots play until the game ends, that turn comes or that seat is to move; return how many moves it took."""
    moves = 0
    while is_playing(rollout) and rollout.state.turn < until_turn and rollout.state.seat != until_seat:
        play(rollout, setup, bots_move(rollout, setup))
        moves += 1
    return moves


@compiled
def fork(copy: Record, original: Record, setup: Record) -> None:
    """The copy gets the same hidden cards and random streams, so the two share their luck (common random numbers)."""
    copy_record(copy.state, original.state)
    for seat in range(setup.players):
        copy_record(copy.players[seat], original.players[seat])


@entry_point
def determinize(
    worlds: np.ndarray, setups: np.ndarray, rollouts: np.ndarray, guesses: np.ndarray, move: int, seed: int, first: int
) -> None:
    """Fill each world with a guess at the state, deal afresh what the mover cannot know, and make the move.

    Worlds are numbered from `first`, and one number gives the same deal for every move (common random numbers).
    """
    for index in range(len(worlds)):
        world = worlds[index]
        copy_record(world, guesses[(first + index) % len(guesses)])
        world.stream = branch(np.uint64(seed), first + index)
        resample_hidden(world, setups[0])
        perform(rollouts[0].advance, world, setups[0], move)


@entry_point
def play_worlds_on(worlds: np.ndarray, setups: np.ndarray, rollouts: np.ndarray, until_turns: np.ndarray) -> int:
    """Play each world on, in place, until its own turn; return how many moves that took in all."""
    rollout = rollouts[0]
    moves = 0
    for index in range(len(worlds)):
        copy_record(rollout.state, worlds[index])
        moves += play_on(rollout, setups[0], until_turns[index], NO_SEAT)
        copy_record(worlds[index], rollout.state)
    return moves


@entry_point
def replay(worlds: np.ndarray, setups: np.ndarray, rollouts: np.ndarray, moves: np.ndarray, stops: np.ndarray) -> int:
    """Play the moves, and save a world after each number of them in `stops`; return how many were legal."""
    rollout = rollouts[0]
    played = 0
    for index in range(len(stops)):
        while played < stops[index]:
            if not (is_playing(rollout) and is_in_buffer(rollout, fill_buffer(rollout, setups[0]), moves[played])):
                return played
            play(rollout, setups[0], moves[played])
            played += 1
        copy_record(worlds[index], rollout.state)
    return played
