"""The experiments' loops. Each plays a numbered game for each row of `results`, from game `first` on.

The seat that is experimented on moves round with the game's number. Where to fork is settled by what has
happened so far, never by how the trunk goes on, or the trunk's luck would pass for the worth of its moves.
"""

import numpy as np

from saladlab.bots.experiments.branches import (
    Kit,
    allowed_moves,
    allows,
    branch_by_habit,
    finish_branch,
    fork,
    grow_trunk,
    is_playing,
    note_result,
    open_trunk,
    trunks_move,
)
from saladlab.bots.experiments.records import NO_GIFT, NOT_NOW, PHASE_STEPS, PHASES
from saladlab.engine.jit import Record, compiled, entry_point, inlined
from saladlab.engine.loop import game_key
from saladlab.engine.pointers import call, perform
from saladlab.engine.streams import below, branch
from saladlab.limits import MAX_PLAYERS

PHASE_COUNT = len(PHASES)
OWN_STREAM = MAX_PLAYERS + 1  # after those of chance and the players


@compiled
def progress_of(kit: Kit, seat: int) -> int:
    trunk = kit.trunks[0]
    return call(kit.controls[0].progress, trunk, kit.setups[0]) if trunk.seat == seat else NOT_NOW


@compiled
def reaches_phase(kit: Kit, seat: int, phase: int) -> bool:
    """Play the trunk up to a random turn of this seat in the phase; say whether there was one."""
    target = phase * PHASE_STEPS + below(kit.controls[0], PHASE_STEPS)
    while is_playing(kit.trunks[0]):
        progress = progress_of(kit, seat)
        if progress >= target:
            return progress // PHASE_STEPS == phase
        grow_trunk(kit, trunks_move(kit))
    return False


@compiled
def hands_over_one_of(kit: Kit, cards: np.ndarray) -> bool:
    """Give the branch's mover one of these at random; say whether any could be had."""
    controls = kit.controls[0]
    start = below(controls, len(cards))
    for place in range(start, start + len(cards)):
        if call(controls.hand_over, kit.branches[0], kit.setups[0], cards[place % len(cards)]) != NO_GIFT:
            return True
    return False


@inlined
def finish_freely(kit: Kit, seat: int, result: Record) -> None:
    finish_branch(kit, seat, kit.free_play[0])
    note_result(kit.branches[0], kit.setups[0], seat, result)


@entry_point
def try_gifts(kit: Kit, first: int, cards: np.ndarray, starts: np.ndarray, results: np.ndarray) -> None:
    """By game: a branch with a gift from each group of cards, then one with none. The phase moves round too."""
    setup = kit.setups[0]
    groups = len(starts) - 1
    for row in range(len(results)):
        if kit.stop[0]:
            return
        game = first + row
        seat = game // PHASE_COUNT % setup.players
        kit.controls[0].stream = branch(game_key(setup, kit.controls[0].seed, game), OWN_STREAM)
        open_trunk(kit, game)
        if not reaches_phase(kit, seat, game % PHASE_COUNT):
            continue
        for group in range(groups + 1):
            fork(kit)
            if group == groups or hands_over_one_of(kit, cards[starts[group] : starts[group + 1]]):
                finish_freely(kit, seat, results[row, group])


@entry_point
def try_openings(kit: Kit, first: int, openings: np.ndarray, results: np.ndarray) -> None:
    """By game: each seat's result when all start with the cards planned for them."""
    setup = kit.setups[0]
    for row in range(len(results)):
        if kit.stop[0]:
            return
        open_trunk(kit, first + row)
        fork(kit)
        perform(kit.controls[0].open_with, kit.branches[0], setup, openings[row])
        finish_branch(kit, 0, kit.free_play[0])
        for seat in range(setup.players):
            if not openings[row].failed[seat]:
                note_result(kit.branches[0], setup, seat, results[row, seat])


@compiled
def fork_at_broken_habits(kit: Kit, habits: np.ndarray, move: int, results: np.ndarray) -> None:
    seat = kit.trunks[0].seat
    for place in range(len(habits)):
        if not results[place].played and not allows(kit, habits[place], move):
            fork(kit)
            finish_branch(kit, seat, habits[place])
            note_result(kit.branches[0], kit.setups[0], seat, results[place])


@entry_point
def try_habits(kit: Kit, first: int, habits: np.ndarray, results: np.ndarray) -> None:
    """By game: for each habit, a branch from the first move that breaks it, if any does; then the trunk."""
    trunk = kit.trunks[0]
    for row in range(len(results)):
        if kit.stop[0]:
            return
        seat = (first + row) % kit.setups[0].players
        open_trunk(kit, first + row)
        while is_playing(trunk):
            move = trunks_move(kit)
            if trunk.seat == seat:
                fork_at_broken_habits(kit, habits, move, results[row])
            grow_trunk(kit, move)
        note_result(trunk, kit.setups[0], seat, results[row, len(habits)])


@compiled
def has_move_for(kit: Kit, habit: Record) -> bool:
    allowed_moves(kit, kit.trunks[0], habit)
    return call(kit.controls[0].objection, kit.trunks[0], kit.setups[0], habit, kit.buffers[0].moves[0]) == 0


@compiled
def fork_at_dilemmas(kit: Kit, dilemmas: np.ndarray, results: np.ndarray) -> None:
    seat = kit.trunks[0].seat
    for place in range(len(dilemmas)):
        sides = dilemmas[place]
        if not results[place, 0].played and has_move_for(kit, sides[0]) and has_move_for(kit, sides[1]):
            for side in range(2):
                fork(kit)
                branch_by_habit(kit, sides[side])
                finish_freely(kit, seat, results[place, side])


@entry_point
def try_dilemmas(kit: Kit, first: int, dilemmas: np.ndarray, results: np.ndarray) -> None:
    """By game, phase and dilemma: a branch for either side of it, from the first time that it comes up."""
    for row in range(len(results)):
        if kit.stop[0]:
            return
        seat = (first + row) % kit.setups[0].players
        open_trunk(kit, first + row)
        while is_playing(kit.trunks[0]):
            progress = progress_of(kit, seat)
            if progress != NOT_NOW:
                fork_at_dilemmas(kit, dilemmas, results[row, progress // PHASE_STEPS])
            grow_trunk(kit, trunks_move(kit))
