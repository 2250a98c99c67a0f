"""Train a game's shipped expert from nothing, by self-play: python benchmarks/train_expert.py point-salad

It trains in stages, each on a thousand configs of varied rules and decks; a new network starts from the one that
was trained last. The result replaces the game's expert.npz, which is also saved on the way.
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

from saladlab import deal
from saladlab.bots.learned.model import NETWORKS, Model
from saladlab.bots.learned.training import Trainer
from saladlab.bots.learned.weights import Weights, untrained
from saladlab.engine.game import Config, Game
from saladlab.errors import InputError
from saladlab.games import get_game
from saladlab.runs.folders import write_atomically


class TrainingStage(NamedTuple):
    network: str
    players: tuple[int, ...]  # drawn from with equal chance
    millions: float  # of positions
    rate: float  # of learning, at first; it falls to 0
    seed: int
    usual: float = 0.0  # the share of configs that is set aside for the default rules and deck


ANY_CROWD = (3, 3, 3, 4, 4, 4, 4, 4, 4, 5, 5, 6, 6, 6, 7, 8)
FEW = (3, 4, 4, 4, 4)
STAGES = {
    "point-salad": [
        TrainingStage("duel", (2,), 5, 3e-3, 1),
        TrainingStage("crowd", ANY_CROWD, 8, 3e-3, 1),
        TrainingStage("duel", (2,), 5, 1.5e-3, 2),
        TrainingStage("crowd", ANY_CROWD, 3.6, 1.5e-3, 2),
        TrainingStage("few", FEW, 12, 2e-3, 3, usual=0.65),
        TrainingStage("duel", (2,), 8, 2e-3, 3, usual=0.65),
        TrainingStage("few", FEW, 3.5, 6e-4, 4, usual=0.85),
    ],
    "greek-salad": [
        TrainingStage("duel", (2,), 1.5, 3e-3, 1),
        TrainingStage("crowd", ANY_CROWD, 2.5, 3e-3, 1),
        TrainingStage("few", (3, 4), 0.6, 1e-3, 2),
    ],
}
CONFIGS = 1000
REPORTS = 20


def training_configs(game: Game, stage: TrainingStage) -> Callable[[], Config]:
    order = np.random.default_rng(stage.seed)

    @cache
    def numbered(number: int) -> Config:
        random = np.random.default_rng([stage.seed, number])
        if number < stage.usual * CONFIGS:
            return deal(game.name, players=int(random.choice(stage.players))).config
        while True:
            with suppress(InputError):
                config = game.evaluators["expert"].training_config(game, int(random.choice(stage.players)), random)
                _ = config.setup  # building it is the check
                return config

    return lambda: numbered(int(order.integers(CONFIGS)))


def train(game: Game, networks: dict[str, Weights], stage: TrainingStage, out: Path) -> None:
    trainer = Trainer(game.evaluators["expert"], networks[stage.network], training_configs(game, stage), stage.seed)
    samples, began = 1e6 * stage.millions, time.process_time()
    for report in range(1, REPORTS + 1):
        while trainer.seen < samples * report / REPORTS:
            trainer.step(stage.rate * (1 - trainer.seen / samples))
        minutes = (time.process_time() - began) / 60
        click.echo(f"{stage.network}: {trainer.seen:,} positions, {minutes:.1f} CPU minutes, error {trainer.error:.4f}")
        networks[stage.network] = trainer.weights
        write_atomically(out, Model(game.name, networks).to_bytes())


@click.command(help=__doc__)
@click.argument("game_name")
@click.option("--out", type=Path, help="Write here, in place of the package.")
@click.option("--resume", type=click.IntRange(2), help="Go on with the saved model from this stage, counted from 1.")
def main(game_name: str, out: Path | None, resume: int | None) -> None:
    game = get_game(game_name)
    expert = game.evaluators["expert"]
    out = out or expert.model_file
    stages = STAGES[game.name]
    networks = dict.fromkeys(NETWORKS, untrained(expert.shape, np.random.default_rng(1)))
    if resume:
        networks = dict(expert.read_model(game, out).networks)
    for place in range((resume or 1) - 1, len(stages)):
        stage, earlier = stages[place], [each.network for each in stages[:place]]
        if earlier and stage.network not in earlier:
            networks[stage.network] = networks[earlier[-1]]
        train(game, networks, stage, out)


if __name__ == "__main__":
    main()
