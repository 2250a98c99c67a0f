"""The experiments' compiled loops. Each plays a numbered game for each row of `results`, from game `first` on.

The trunk is that game as every command plays it, and a branch is a fork of it in which one thing is changed.
The seat that is experimented on moves round with the game's number. Where to fork is settled by what has
happened so far, never by how the trunk goes on, or the trunk's luck would pass for the worth of its moves.
"""

import numpy as np

from saladlab.bots.experiments.habits import allowed_moves, can_follow, play_by_habit
from saladlab.bots.experiments.records import NO_GIFT, NOT_NOW, PHASE_STEPS, PHASES
from saladlab.bots.rollouts import NO_SEAT, TO_THE_END, bots_move, fork, is_in_buffer, is_playing, play, play_on
from saladlab.engine.jit import Record, compiled, entry_point, inlined
from saladlab.engine.loop import begin, game_key, seed_players
from saladlab.engine.pointers import array_at, call, perform
from saladlab.engine.rounds import WHOLE_WIN, share_of_win
from saladlab.engine.streams import below, branch
from saladlab.limits import MAX_PLAYERS

STOP_FLAG = np.dtype(np.uint8)
PHASE_COUNT = len(PHASES)
OWN_STREAM = MAX_PLAYERS + 1  # after those of chance and the players


@entry_point
def deal_trunk(state: Record, setup: Record, seed: int, game: int) -> None:
    """Called by address, so that the deal is compiled once for all the loops."""
    begin(state, setup, game_key(setup, seed, game))


@compiled
def opens_trunk(tree: Record, setup: Record, game: int) -> bool:
    """Deal the numbered game, and say whether to play it: not once the stop flag is set."""
    key = game_key(setup, tree.seed, game)
    perform(tree.deal, tree.trunk.state, setup, tree.seed, game)
    seed_players(tree.trunk.players, key)
    tree.stream = branch(key, OWN_STREAM)
    return not array_at(tree.stop, STOP_FLAG, 1)[0]


@compiled
def note_result(state: Record, setup: Record, seat: int, result: Record) -> None:
    """Write how a seat did in a finished game of one round."""
    rivals = 0
    for other in range(setup.players):
        if other != seat:
            rivals += int(state.round_results[0, other])
    result.played = 1
    result.lead = int(state.round_results[0, seat]) - rivals / (setup.players - 1)
    result.win = share_of_win(state.winners, seat) / WHOLE_WIN
    result.even_win = 1 / setup.players if state.winners else 0.0


@inlined
def finish_branch(tree: Record, setup: Record, seat: int, result: Record) -> None:
    play_on(tree.branch, setup, TO_THE_END, NO_SEAT)
    note_result(tree.branch.state, setup, seat, result)


@compiled
def progress_of(tree: Record, setup: Record, seat: int) -> int:
    return call(tree.progress, tree.trunk.state, setup) if tree.trunk.state.seat == seat else NOT_NOW


@compiled
def reaches_phase(tree: Record, setup: Record, seat: int, phase: int) -> bool:
    """Play the trunk up to a random turn of this seat in the phase; say whether there was one."""
    target = phase * PHASE_STEPS + below(tree, PHASE_STEPS)
    while is_playing(tree.trunk):
        progress = progress_of(tree, setup, seat)
        if progress >= target:
            return progress // PHASE_STEPS == phase
        play(tree.trunk, setup, bots_move(tree.trunk, setup))
    return False


@compiled
def hands_over_one_of(tree: Record, setup: Record, cards: np.ndarray) -> bool:
    """Give the branch's mover one of these at random; say whether any could be had."""
    start = below(tree, len(cards))
    for place in range(start, start + len(cards)):
        if call(tree.hand_over, tree.branch.state, setup, cards[place % len(cards)]) != NO_GIFT:
            return True
    return False


@entry_point
def try_gifts(
    trees: np.ndarray, setups: np.ndarray, first: int, cards: np.ndarray, starts: np.ndarray, results: np.ndarray
) -> None:
    """By game: a branch with a gift from each group of cards, then one with none. The phase moves round too."""
    tree = trees[0]
    setup = setups[0]
    groups = len(starts) - 1
    for row in range(len(results)):
        game = first + row
        seat = game // PHASE_COUNT % setup.players
        if not opens_trunk(tree, setup, game):
            return
        if not reaches_phase(tree, setup, seat, game % PHASE_COUNT):
            continue
        for group in range(groups + 1):
            fork(tree.branch, tree.trunk, setup)
            if group == groups or hands_over_one_of(tree, setup, cards[starts[group] : starts[group + 1]]):
                finish_branch(tree, setup, seat, results[row, group])


@entry_point
def try_openings(trees: np.ndarray, setups: np.ndarray, first: int, openings: np.ndarray, results: np.ndarray) -> None:
    """By game: each seat's result when all start with the cards planned for them."""
    tree = trees[0]
    setup = setups[0]
    for row in range(len(results)):
        if not opens_trunk(tree, setup, first + row):
            return
        perform(tree.open_with, tree.trunk.state, setup, openings[row])
        play_on(tree.trunk, setup, TO_THE_END, NO_SEAT)
        for seat in range(setup.players):
            if not openings[row].failed[seat]:
                note_result(tree.trunk.state, setup, seat, results[row, seat])


@compiled
def fork_at_broken_habits(tree: Record, setup: Record, habits: np.ndarray, move: int, results: np.ndarray) -> None:
    """For each habit that the trunk's move is the first to break, play a branch in which the mover keeps to it."""
    seat = tree.trunk.state.seat
    for place in range(len(habits)):
        if results[place].played or is_in_buffer(tree.trunk, allowed_moves(tree.trunk, setup, habits[place]), move):
            continue
        fork(tree.branch, tree.trunk, setup)
        while is_playing(tree.branch):
            play_by_habit(tree.branch, setup, habits[place])
            play_on(tree.branch, setup, TO_THE_END, seat)
        note_result(tree.branch.state, setup, seat, results[place])


@entry_point
def try_habits(trees: np.ndarray, setups: np.ndarray, first: int, habits: np.ndarray, results: np.ndarray) -> None:
    """By game: for each habit, a branch from the first move that breaks it, if any does; then the trunk."""
    trunk = trees[0].trunk
    setup = setups[0]
    for row in range(len(results)):
        seat = (first + row) % setup.players
        if not opens_trunk(trees[0], setup, first + row):
            return
        while is_playing(trunk):
            move = bots_move(trunk, setup)
            if trunk.state.seat == seat:
                fork_at_broken_habits(trees[0], setup, habits, move, results[row])
            play(trunk, setup, move)
        note_result(trunk.state, setup, seat, results[row, len(habits)])


@compiled
def fork_at_dilemmas(tree: Record, setup: Record, dilemmas: np.ndarray, results: np.ndarray) -> None:
    for place in range(len(dilemmas)):
        sides = dilemmas[place]
        is_new = not results[place, 0].played
        if is_new and can_follow(tree.trunk, setup, sides[0]) and can_follow(tree.trunk, setup, sides[1]):
            for side in range(2):
                fork(tree.branch, tree.trunk, setup)
                play_by_habit(tree.branch, setup, sides[side])
                finish_branch(tree, setup, tree.trunk.state.seat, results[place, side])


@entry_point
def try_dilemmas(trees: np.ndarray, setups: np.ndarray, first: int, dilemmas: np.ndarray, results: np.ndarray) -> None:
    """By game, phase and dilemma: a branch for either side of it, from the first time that it comes up."""
    tree = trees[0]
    setup = setups[0]
    for row in range(len(results)):
        seat = (first + row) % setup.players
        if not opens_trunk(tree, setup, first + row):
            return
        while is_playing(tree.trunk):
            progress = progress_of(tree, setup, seat)
            if progress != NOT_NOW:
                fork_at_dilemmas(tree, setup, dilemmas, results[row, progress // PHASE_STEPS])
            play(tree.trunk, setup, bots_move(tree.trunk, setup))
