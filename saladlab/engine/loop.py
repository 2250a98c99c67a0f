"""The one play loop, and the entry points that let Python take it a step at a time.

Entry points take one-element arrays, which Numba unpacks several times faster than record scalars.
Where no bot searches, `tree` is None and the search is not compiled at all.
"""

import numpy as np

from saladlab.bots.policy import best_move, candidate_moves, plan
from saladlab.bots.search import Tree, search
from saladlab.engine.contract import Log, Outcome, Strategy, deal, legal_moves, make_move, random_move, rate_greedily
from saladlab.engine.jit import Record, compiled, entry_point, inlined
from saladlab.engine.logger import record_choice, record_effect, record_result
from saladlab.engine.streams import below, branch, chance
from saladlab.engine.turns import close_turn, reset_turns


@compiled
def think(state: Record, setup: Record, bot: Record, desk: Record, tree: Tree | None, stop: np.ndarray) -> int:
    count = candidate_moves(state, setup, bot, desk)
    if count == 1:
        return desk.moves[0]
    if bot.strategy == Strategy.RANDOM or (bot.error > 0 and chance(bot, bot.error)):
        return desk.moves[below(bot, count)]
    if bot.strategy == Strategy.GREEDY:
        rate_greedily(state, setup, desk, count)
    else:
        plan(state, setup, bot, desk, count)
    if tree is not None:  # noqa: SIM102  Numba drops this branch only while the test stands alone
        if bot.strategy == Strategy.ISMCTS:
            search(state, setup, bot, desk, count, tree, stop)
    return best_move(bot, desk, count)


@inlined
def choose(state: Record, setup: Record, bot: Record, desk: Record, tree: Tree | None, stop: np.ndarray) -> int:
    if bot.strategy == Strategy.RANDOM and not bot.avoid:
        return random_move(state, setup, bot)
    return think(state, setup, bot, desk, tree, stop)


@inlined
def begin(state: Record, setup: Record, bots: np.ndarray, seed: int, game: int) -> None:
    """Give chance and each bot a stream of its own, so that no bot can disturb the deal."""
    key = branch(branch(np.uint64(seed), setup.players), game)
    state.stream = branch(key, 0)
    for seat in range(setup.players):
        bots[seat].stream = branch(key, seat + 1)
    reset_turns(state)
    deal(state, setup)


@inlined
def step(state: Record, setup: Record, bots: np.ndarray, move: int, log: Log) -> None:
    cursor = log.cursor[0]
    cursor.decisions += 1
    detailed = cursor.keep_turns | cursor.keep_cards
    if detailed:
        record_choice(state, setup, move, log)
    make_move(state, setup, move)
    if detailed:
        record_effect(state, setup, move, log)
    if not state.mid_turn:
        close_turn(state, setup)
    if state.outcome != Outcome.PLAYING and cursor.keep_results:
        record_result(state, setup, bots, log)


@inlined
def has_room(setup: Record, log: Log) -> bool:
    """Whether the log can take the longest game that the rules allow."""
    cursor = log.cursor[0]
    turns_fit = cursor.turns + setup.most_turns * cursor.keep_turns <= len(log.turns)
    return turns_fit and cursor.cards + setup.most_card_rows * cursor.keep_cards <= len(log.cards)


@entry_point
def play_games(
    states: np.ndarray,
    setups: np.ndarray,
    bots: np.ndarray,
    desks: np.ndarray,
    tree: Tree | None,
    log: Log,
    stop: np.ndarray,
    seed: int,
    first: int,
    end: int,
) -> int:
    """Play games from `first` until `end`, a full log or the stop flag; return the first not played."""
    state = states[0]
    setup = setups[0]
    for game in range(first, end):
        if stop[0] or not has_room(setup, log):
            return game
        log.cursor[0].game = game
        begin(state, setup, bots, seed, game)
        while state.outcome == Outcome.PLAYING:
            move = choose(state, setup, bots[state.seat], desks[0], tree, stop)
            step(state, setup, bots, move, log)
    return end


@entry_point
def begin_game(states: np.ndarray, setups: np.ndarray, bots: np.ndarray, seed: int, game: int) -> None:
    begin(states[0], setups[0], bots, seed, game)


@entry_point
def list_moves(states: np.ndarray, setups: np.ndarray, moves: np.ndarray) -> int:
    return legal_moves(states[0], setups[0], moves)


@entry_point
def choose_move(
    states: np.ndarray, setups: np.ndarray, bots: np.ndarray, desks: np.ndarray, tree: Tree | None, stop: np.ndarray
) -> int:
    return choose(states[0], setups[0], bots[states[0].seat], desks[0], tree, stop)


@entry_point
def play_move(states: np.ndarray, setups: np.ndarray, bots: np.ndarray, move: int, log: Log) -> None:
    step(states[0], setups[0], bots, move, log)
