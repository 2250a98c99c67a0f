"""Train a game's shipped expert from nothing, by self-play: python benchmarks/train_expert.py point-salad

The two-player network is trained first, and the one for larger tables starts from it. Each sees a few hundred
tables of varied rules and decks. The result replaces the game's expert.npz, which is also saved on the way.
"""

import os

os.environ["OPENBLAS_NUM_THREADS"] = "1"  # more threads only get in each other's way on matrices this small

import time
from collections.abc import Callable
from contextlib import suppress
from functools import cache
from pathlib import Path

import click
import numpy as np

from saladlab.bots.learned.model import NETWORKS, Model
from saladlab.bots.learned.training import Trainer
from saladlab.bots.learned.weights import Weights, untrained
from saladlab.engine.game import Config, Game
from saladlab.errors import InputError
from saladlab.games import get_game
from saladlab.runs.folders import write_atomically

PLAYER_COUNTS = {"duel": (2,), "crowd": (3, 3, 3, 4, 4, 4, 4, 4, 4, 5, 5, 6, 6, 6, 7, 8)}
MILLIONS = {"point-salad": {"duel": 10.0, "crowd": 10.0}, "greek-salad": {"duel": 10.0, "crowd": 10.0}}
TABLES = 1000
RATE = 3e-3
REPORTS = 20


def practice_tables(game: Game, counts: tuple[int, ...], seed: int) -> Callable[[], Config]:
    order = np.random.default_rng(seed)

    @cache
    def table(number: int) -> Config:
        random = np.random.default_rng([seed, number])
        while True:
            with suppress(InputError):
                config = game.evaluators["expert"].practice(game, int(random.choice(counts)), random)
                _ = config.setup  # building it is the check
                return config

    return lambda: table(int(order.integers(TABLES)))


def train(trainer: Trainer, lessons: float, rate: float, save: Callable[[Weights], None]) -> None:
    began = time.process_time()
    for report in range(1, REPORTS + 1):
        while trainer.seen < lessons * report / REPORTS:
            trainer.step(rate * (1 - trainer.seen / lessons))
        minutes = (time.process_time() - began) / 60
        click.echo(f"{trainer.seen:>12,} positions, {minutes:5.1f} CPU minutes, error {trainer.error:.4f}", err=True)
        save(trainer.weights)


@click.command(help=__doc__)
@click.argument("game_name")
@click.option("--only", type=click.Choice(NETWORKS), help="Train one network, and keep the other.")
@click.option("--start", type=Path, help="Go on from this model, in place of starting from nothing.")
@click.option("--millions", type=float, help="Positions for each network, in place of the usual.")
@click.option("--rate", default=RATE, show_default=True)
@click.option("--seed", default=1, show_default=True)
@click.option("--out", type=Path, help="Write here, in place of the package.")
def main(
    game_name: str,
    only: str | None,
    start: Path | None,
    millions: float | None,
    rate: float,
    seed: int,
    out: Path | None,
) -> None:
    game = get_game(game_name)
    expert = game.evaluators["expert"]
    networks = dict.fromkeys(NETWORKS, untrained(expert.shape, np.random.default_rng(seed)))
    if start:
        networks = dict(expert.read_model(game, start).networks)
    for name in [only] if only else NETWORKS:

        def save(weights: Weights, name: str = name) -> None:
            networks[name] = weights
            if name == "duel" and not start:
                networks["crowd"] = weights
            write_atomically(out or expert.model_file, Model(game.name, networks).to_bytes())

        trainer = Trainer(expert, networks[name], practice_tables(game, PLAYER_COUNTS[name], seed), seed)
        train(trainer, 1e6 * (millions or MILLIONS[game.name][name]), rate, save)


if __name__ == "__main__":
    main()
