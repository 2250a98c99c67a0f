"""Train a game's shipped expert from nothing, by self-play: python benchmarks/train_expert.py point-salad

It trains in stages, each on a thousand tables of varied rules and decks; the network for three or more players
starts from the two-player one. The result replaces the game's expert.npz, which is also saved on the way.
"""

import os

os.environ["OPENBLAS_NUM_THREADS"] = "1"  # more threads only get in each other's way on matrices this small

import time
from collections.abc import Callable
from contextlib import suppress
from functools import cache
from pathlib import Path
from typing import NamedTuple

import click
import numpy as np

from saladlab.bots.learned.model import Model
from saladlab.bots.learned.training import Trainer
from saladlab.bots.learned.weights import Weights, untrained
from saladlab.engine.game import Config, Game
from saladlab.errors import InputError
from saladlab.games import get_game
from saladlab.runs.folders import write_atomically


class Stage(NamedTuple):
    network: str
    millions: float  # of positions
    rate: float  # of learning, at first; it falls to 0
    seed: int


PLAYER_COUNTS = {"duel": (2,), "crowd": (3, 3, 3, 4, 4, 4, 4, 4, 4, 5, 5, 6, 6, 6, 7, 8)}
STAGES = {
    "point-salad": [
        Stage("duel", 5, 3e-3, 1),
        Stage("crowd", 8, 3e-3, 1),
        Stage("duel", 5, 1.5e-3, 2),
        Stage("crowd", 3.6, 1.5e-3, 2),
    ],
    "greek-salad": [Stage("duel", 1.5, 3e-3, 1), Stage("crowd", 2.5, 3e-3, 1)],
}
TABLES = 1000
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


def train(game: Game, networks: dict[str, Weights], stage: Stage, out: Path) -> None:
    tables = practice_tables(game, PLAYER_COUNTS[stage.network], stage.seed)
    trainer = Trainer(game.evaluators["expert"], networks.get(stage.network, networks["duel"]), tables, stage.seed)
    lessons, began = 1e6 * stage.millions, time.process_time()
    for report in range(1, REPORTS + 1):
        while trainer.seen < lessons * report / REPORTS:
            trainer.step(stage.rate * (1 - trainer.seen / lessons))
        minutes = (time.process_time() - began) / 60
        click.echo(f"{stage.network}: {trainer.seen:,} positions, {minutes:.1f} CPU minutes, error {trainer.error:.4f}")
        networks[stage.network] = trainer.weights
        write_atomically(out, Model(game.name, {"crowd": networks["duel"]} | networks).to_bytes())


@click.command(help=__doc__)
@click.argument("game_name")
@click.option("--out", type=Path, help="Write here, in place of the package.")
@click.option("--resume", type=click.IntRange(2), help="Go on with the saved model from this stage, counted from 1.")
def main(game_name: str, out: Path | None, resume: int | None) -> None:
    game = get_game(game_name)
    expert = game.evaluators["expert"]
    out = out or expert.model_file
    networks = {"duel": untrained(expert.shape, np.random.default_rng(1))}
    if resume:
        networks = dict(expert.read_model(game, out).networks)
    for stage in STAGES[game.name][(resume or 1) - 1 :]:
        train(game, networks, stage, out)


if __name__ == "__main__":
    main()
