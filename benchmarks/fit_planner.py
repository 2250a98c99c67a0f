"""Fit a planner's weights by self-play: python benchmarks/fit_planner.py point-salad

CMA-ES proposes weights. Each candidate sits at tables of the current mean, in every seat, on the same
deals as the other candidates, over several player counts and rule sets. Fitting uses seeds from
FIRST_SEED upwards and no others. The result replaces the game's planner.json.
"""

import json
from concurrent.futures import ThreadPoolExecutor
from typing import Any

import click
import cma
import numpy as np

from saladlab.bots.bot import Bot
from saladlab.bots.match import Match
from saladlab.bots.runner import MatchRunner
from saladlab.engine.game import Game
from saladlab.games import get_game

FIRST_SEED = 1_000_000
POPULATION = 32
PLAYER_COUNTS = {"duel": (2,), "crowd": (3, 4, 6)}
RULE_SETS: dict[str, list[dict[str, Any]]] = {
    "point-salad": [{}, {}, {"flip": "once", "tie_break": "later-seat"}, {"starting_cards": 1, "take_fewer": True}],
    "greek-salad": [{}, {}, {"draw": "free", "play_after_draw": True}, {"step": 2, "chef_lasts": "one-card"}],
}
GAMES_PER_CANDIDATE = {"point-salad": 2400, "greek-salad": 24_000}
MARGIN_SCALE = {"point-salad": 15.0, "greek-salad": 1.5}
POSITIVE = ("pace", "patience", "parity_patience", "race_spread")
# Only the ratios of a linear rating matter; the search's prior needs it to keep one scale.
FIXED_LENGTH = {"greek-salad": 10.0}

# Each weight's first guess, and the size of a step worth trying.
FIRST_GUESSES = {
    "point-salad": {
        "pace": (0.8, 0.15), "patience": (3, 0.8), "set_credit": (1.2, 0.25), "surplus_credit": (0.35, 0.15),
        "run_slope": (0.7, 0.2), "set_slope": (0.9, 0.2), "parity_patience": (2, 0.6), "parity_skill": (0.3, 0.3),
        "race_spread": (0.8, 0.4), "most_hope": (0, 0.8), "fewest_hope": (0, 0.8), "missing_decay": (1, 0.2),
        "types_credit": (1, 0.2), "types_slope": (0.8, 0.3), "future_turns": (0.9, 0.2), "future_soon": (0.8, 0.6),
        "synergy": (0.15, 0.06), "steering": (0.1, 0.06), "dodging": (0.1, 0.15), "vegetable_bias": (2.5, 0.8),
        "focus": (0, 0.2), "card_bias": (4, 2), "card_early": (0, 2), "card_turns": (-1, 0.4),
        "card_crowding": (0, 0.3), "denial": (0.8, 0.25), "offer_denial": (0.2, 0.12), "unknown_offer": (5, 3),
        "unknown_vegetable": (1.5, 1), "keep_offer": (0.15, 0.1), "flip_bias": (-3, 1.5),
    },
    "greek-salad": {
        "ease": (2, 1), "other_ease": (1.5, 1), "cover": (3, 1.5), "late_cover": (-1, 1.5), "follow": (0.2, 0.4),
        "follow_count": (0, 0.15), "block": (0, 1), "block_threat": (2.5, 1), "lasting_block": (0, 0.6),
        "order_fit": (1.5, 0.6), "salt": (-2, 0.7), "salt_threat": (1, 1), "bowl": (-1.2, 0.6), "chef": (-2.5, 0.6),
        "special_load": (0, 0.6), "last_special": (-0.3, 0.5), "stranded": (-6, 2), "no_card": (-5, 1),
    },
}  # fmt: skip


def fitness(game: Game, tables: list[Match], candidate: Bot, incumbent: Bot) -> float:
    """The mean squashed margin over the best rival, which is far less noisy than wins alone."""
    results = []
    for match in tables:
        count = GAMES_PER_CANDIDATE[game.name] // len(tables) // match.players
        for seat in range(match.players):
            bots = [candidate if place == seat else incumbent for place in range(match.players)]
            runner = MatchRunner(match.with_bots(bots), count, ("games", "seats"))
            runner.play_games(1 + seat * count, count)
            standings = game.standing.sign * runner.logged()["seats"][game.standing.column].reshape(count, -1)
            margins = standings[:, seat] - np.delete(standings, seat, axis=1).max(axis=1)
            results.append(np.tanh(margins / MARGIN_SCALE[game.name]).mean())
    return float(np.mean(results))


def fit(game: Game, counts: tuple[int, ...], generations: int, pool: ThreadPoolExecutor) -> dict[str, float]:
    names = list(FIRST_GUESSES[game.name])
    guess, step = np.array(list(FIRST_GUESSES[game.name].values())).T

    def weights(position: np.ndarray) -> dict[str, float]:
        vector = guess + step * position
        if game.name in FIXED_LENGTH:
            vector *= FIXED_LENGTH[game.name] / np.linalg.norm(vector)
        values = dict(zip(names, vector.tolist(), strict=True))
        return {name: max(abs(value), 0.01) if name in POSITIVE else value for name, value in values.items()}

    search = cma.CMAEvolutionStrategy(np.zeros(len(names)), 1.0, {"popsize": POPULATION, "seed": 1, "verbose": -9})
    means = []
    for generation in range(generations):
        incumbent = Bot("incumbent", weights=weights(search.mean))
        tables = [
            Match(game, players, game.rules(**rules), game.read_deck(), (incumbent,) * players, seed)
            for seed, rules in enumerate(RULE_SETS[game.name], FIRST_SEED + 10 * generation)
            for players in counts
        ]
        positions = search.ask()
        candidates = [Bot("candidate", weights=weights(position)) for position in positions]
        futures = [pool.submit(fitness, game, tables, candidate, incumbent) for candidate in candidates]
        search.tell(positions, [-future.result() for future in futures])
        means.append(search.mean.copy())
        click.echo(f"{counts} generation {generation + 1}: step size {search.sigma:.2f}", err=True)
    settled = np.mean(means[-max(generations // 4, 1) :], axis=0)  # averages out the noise of the last steps
    return {name: round(value, 3) for name, value in weights(settled).items()}


@click.command(help=__doc__)
@click.argument("game_name")
@click.option("--generations", default=80, show_default=True)
@click.option("--jobs", default=2, show_default=True)
def main(game_name: str, generations: int, jobs: int) -> None:
    game = get_game(game_name)
    with ThreadPoolExecutor(jobs) as pool:
        fitted = {group: fit(game, counts, generations, pool) for group, counts in PLAYER_COUNTS.items()}
    game.evaluators["planner"].weights_file.write_text(json.dumps(fitted, indent=2) + "\n", encoding="utf-8")


if __name__ == "__main__":
    main()
