"""The yardstick: OpenSpiel's C++ crazy_eights with four players, by its fastest path from Python."""

import random
import statistics
import time
from typing import Any

import pyspiel

GAME = pyspiel.load_game("crazy_eights", {"players": 4, "use_special_cards": True, "reshuffle": True})


def dealt_state(seed: int) -> Any:
    """A search cannot start on a chance node."""
    rng = random.Random(seed)
    state = GAME.new_initial_state()
    while state.is_chance_node():
        actions, chances = zip(*state.chance_outcomes(), strict=True)
        state.apply_action(rng.choices(actions, chances)[0])
    return state


def decisions_per_game(games: int = 2000) -> float:
    counts = []
    for seed in range(games):
        state = GAME.new_initial_state()
        pyspiel.evaluate_bots(
            state, [pyspiel.make_uniform_random_bot(seat, 4 * seed + seat) for seat in range(4)], seed
        )
        counts.append(sum(step.player >= 0 for step in state.full_history()))
    return statistics.mean(counts)


def _timed_searches(rollouts: int, simulations: int, searches: int) -> float:
    seconds = 0.0
    for seed in range(searches):
        state = dealt_state(seed)
        while simulations > 1 and len(state.legal_actions()) < 2:  # a search needs a choice
            seed += searches
            state = dealt_state(seed)
        bot = pyspiel.MCTSBot(
            GAME, pyspiel.RandomRolloutEvaluator(rollouts, seed), 2.0, simulations, 1000, False, seed, False
        )
        began = time.process_time()
        bot.mcts_search(state)
        seconds += time.process_time() - began
    return seconds


def random_games_per_second() -> float:
    return 300 * 10 / _timed_searches(rollouts=300, simulations=1, searches=10)


def simulations_per_second() -> float:
    return 1000 * 4 / _timed_searches(rollouts=1, simulations=1000, searches=4)
