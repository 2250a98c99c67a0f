"""Forking a game, and playing the branch out freely or by a habit.

The trunk is the numbered game as every command plays it. A branch starts with the trunk's hidden cards and
random streams, so it differs only through what the experiment changed.
"""

from typing import NamedTuple

import numpy as np

from saladlab.bots.experiments.records import EXEMPT
from saladlab.engine.contract import Outcome
from saladlab.engine.jit import Record, compiled, inlined, record
from saladlab.engine.loop import game_key, seed_players
from saladlab.engine.pointers import call, copy_record, perform
from saladlab.engine.rounds import WHOLE_WIN, share_of_win
from saladlab.engine.streams import below

CONTROLS = record(
    seed="i8",
    stream="u8",  # for choosing moments and cards
    # The addresses of the engine's steps, and of the experimenter's.
    **dict.fromkeys(("open_game", "lay_out_moves", "choose_freely", "play_unlogged"), "i8"),
    **dict.fromkeys(("progress", "hand_over", "open_with", "objection"), "i8"),
)


class Kit(NamedTuple):
    """All but `players` and `doubles` hold one element."""

    controls: np.ndarray
    setups: np.ndarray
    trunks: np.ndarray
    branches: np.ndarray
    players: np.ndarray
    doubles: np.ndarray  # the players of the branch
    buffers: np.ndarray
    free_play: np.ndarray  # a habit with no rule
    stop: np.ndarray


@compiled
def open_trunk(kit: Kit, game: int) -> None:
    controls = kit.controls[0]
    perform(controls.open_game, kit.trunks[0], kit.setups[0], controls.seed, game)
    seed_players(kit.players, game_key(kit.setups[0], controls.seed, game))


@inlined
def is_playing(state: Record) -> bool:
    return state.outcome == Outcome.PLAYING


@compiled
def trunks_move(kit: Kit) -> int:
    trunk = kit.trunks[0]
    return call(kit.controls[0].choose_freely, trunk, kit.setups[0], kit.players[trunk.seat], kit.buffers[0])


@compiled
def grow_trunk(kit: Kit, move: int) -> None:
    perform(kit.controls[0].play_unlogged, kit.trunks[0], kit.setups[0], move)


@compiled
def fork(kit: Kit) -> None:
    copy_record(kit.branches[0], kit.trunks[0])
    for seat in range(len(kit.players)):
        copy_record(kit.doubles[seat], kit.players[seat])


@compiled
def allowed_moves(kit: Kit, state: Record, habit: Record) -> int:
    """Leave in the move buffer the moves that a habit allows, and return how many: at least one."""
    controls = kit.controls[0]
    buffer = kit.buffers[0]
    count = call(controls.lay_out_moves, state, kit.setups[0], buffer)
    least = -EXEMPT
    for index in range(count):
        objection = call(controls.objection, state, kit.setups[0], habit, buffer.moves[index])
        buffer.values[index] = objection
        if objection != EXEMPT:
            least = min(least, objection)
    kept = 0
    for index in range(count):
        if buffer.values[index] <= least:
            buffer.moves[kept] = buffer.moves[index]
            kept += 1
    return kept


@compiled
def allows(kit: Kit, habit: Record, move: int) -> bool:
    """Whether a habit allows this move in the trunk."""
    found = False
    for index in range(allowed_moves(kit, kit.trunks[0], habit)):
        found |= kit.buffers[0].moves[index] == move
    return found


@compiled
def branch_by_habit(kit: Kit, habit: Record) -> None:
    """The branch's mover plays what it thinks best of the moves that the habit allows."""
    branch = kit.branches[0]
    player = kit.doubles[branch.seat]
    buffer = kit.buffers[0]
    count = allowed_moves(kit, branch, habit)
    if player.decide:
        move = call(player.decide, branch, kit.setups[0], player, buffer, count)
    else:
        move = buffer.moves[below(player, count)]
    perform(kit.controls[0].play_unlogged, branch, kit.setups[0], move)


@compiled
def finish_branch(kit: Kit, seat: int, habit: Record) -> None:
    """One seat keeps to the habit, and the others play freely."""
    controls = kit.controls[0]
    branch = kit.branches[0]
    while is_playing(branch):
        if habit.rule and branch.seat == seat:
            branch_by_habit(kit, habit)
        else:
            move = call(controls.choose_freely, branch, kit.setups[0], kit.doubles[branch.seat], kit.buffers[0])
            perform(controls.play_unlogged, branch, kit.setups[0], move)


@compiled
def note_result(state: Record, setup: Record, seat: int, result: Record) -> None:
    """Of a finished game of one round."""
    rivals = 0
    for other in range(setup.players):
        if other != seat:
            rivals += int(state.round_results[0, other])
    result.played = 1
    result.lead = int(state.round_results[0, seat]) - rivals / (setup.players - 1)
    result.win = share_of_win(state.winners, seat) / WHOLE_WIN
    result.even_win = 1 / setup.players if state.winners else 0.0
