"""Train a game's shipped expert: python benchmarks/train_expert.py point-salad

It keeps the value networks of the game's expert.npz, and teaches each a new policy network. With --values it first
trains those again too, from nothing. Every stage is self-play on a thousand configs of varied rules and decks. The
result replaces expert.npz.
"""

import os

os.environ["OPENBLAS_NUM_THREADS"] = "1"  # more threads only get in each other's way on matrices this small

import time
from collections.abc import Callable, Iterator
from contextlib import suppress
from functools import cache
from pathlib import Path
from typing import NamedTuple

import click
import numpy as np

from saladlab import deal
from saladlab.bots.learned.model import NETWORKS, Model, policy_of
from saladlab.bots.learned.policy_learner import PolicyLearner
from saladlab.bots.learned.policy_weights import untrained_policy
from saladlab.bots.learned.replay import Replay, ReplaySizes
from saladlab.bots.learned.sampler import Sampler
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
VALUE_STAGES = {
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
POLICY_STAGES = {
    "point-salad": [
        TrainingStage("few", (3, 4, 4), 2, 3e-3, 5, usual=0.25),
        TrainingStage("duel", (2,), 1.1, 2e-3, 6),
        TrainingStage("crowd", (5, 5, 6, 6, 6, 7, 8), 0.4, 1e-3, 7),
    ],
    "greek-salad": [],
}
POLICY_SIZES = ReplaySizes(capacity=200_000, batch=1024, pieces=4, ratio=2)
DECISIONS_PER_CONFIG = 700  # roughly, each time that it is drawn
POLICY_WARM_UP = 20_000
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


def train_values(game: Game, networks: dict[str, Weights], stage: TrainingStage, scale: float) -> Weights:
    trainer = Trainer(game.evaluators["expert"], networks[stage.network], training_configs(game, stage), stage.seed)
    for rate in rates(stage, scale, trainer.value):
        trainer.step(rate)
    return trainer.value.weights


def rates(stage: TrainingStage, scale: float, replay: Replay) -> Iterator[float]:
    """The learning rate for each step, until the stage has seen its positions."""
    positions, began = 1e6 * stage.millions * scale, time.process_time()
    for report in range(1, REPORTS + 1):
        while replay.seen < positions * report / REPORTS:
            yield stage.rate * (1 - replay.seen / positions)
        seconds = time.process_time() - began
        click.echo(f"{stage.network}: {replay.seen:,} positions, {seconds:.0f} CPU seconds, error {replay.error:.4f}")


def train_policy(game: Game, values: Weights, policy: Weights, stage: TrainingStage, scale: float) -> Weights:
    next_config, random = training_configs(game, stage), np.random.default_rng([stage.seed, CONFIGS])
    sampler = Sampler(game.evaluators["expert"], values, 0, 2 * DECISIONS_PER_CONFIG)
    replay = Replay(PolicyLearner(policy), POLICY_SIZES, random)
    for rate in rates(stage, scale, replay):
        config = next_config()
        games = int(DECISIONS_PER_CONFIG / game.typical_turns(config)) + 1
        replay.add(sampler.play_for_policy(config, random, games), rate, int(POLICY_WARM_UP * min(scale, 1)))
    return replay.weights


def with_new_values(game: Game, out: Path, resume: int | None, scale: float) -> dict[str, Weights]:
    """A new network starts from the one that was trained last. The model is saved after each stage."""
    expert, stages = game.evaluators["expert"], VALUE_STAGES[game.name]
    networks = dict.fromkeys(NETWORKS, untrained(expert.shape, np.random.default_rng(1)))
    if resume:
        networks = {name: expert.read_model(game, out).networks[name] for name in NETWORKS}
    for place in range((resume or 1) - 1, len(stages)):
        stage, earlier = stages[place], [each.network for each in stages[:place]]
        if earlier and stage.network not in earlier:
            networks[stage.network] = networks[earlier[-1]]
        networks[stage.network] = train_values(game, networks, stage, scale)
        write_atomically(out, Model(game.name, networks).to_bytes())
    return networks


def add_policies(game: Game, networks: dict[str, Weights], out: Path, scale: float) -> None:
    """The first starts from its value network's body, and the others from the first."""
    first = None
    for stage in POLICY_STAGES[game.name]:
        values = networks[stage.network]
        start = first or untrained_policy(game.evaluators["expert"].shape, values, np.random.default_rng(stage.seed))
        networks[policy_of(stage.network)] = train_policy(game, values, start, stage, scale)
        first = first or networks[policy_of(stage.network)]
        write_atomically(out, Model(game.name, networks).to_bytes())


@click.command(help=__doc__)
@click.argument("game_name")
@click.option("--out", type=Path, help="Write here, in place of the package.")
@click.option("--values", is_flag=True, help="Train the value networks too, from nothing.")
@click.option("--resume", type=click.IntRange(2), help="Go on with the saved value networks from this stage, from 1.")
@click.option("--scale", type=click.FloatRange(0, min_open=True), default=1.0, help="Multiply each stage's length.")
def main(game_name: str, out: Path | None, values: bool, resume: int | None, scale: float) -> None:
    game = get_game(game_name)
    expert = game.evaluators["expert"]
    out = out or expert.model_file
    if values or resume:
        networks = with_new_values(game, out, resume, scale)
    elif POLICY_STAGES[game.name]:
        networks = {name: expert.shipped_model(game).networks[name] for name in NETWORKS}
    else:
        raise click.UsageError(f"{game.title}'s expert has only value networks. Give --values.")
    add_policies(game, networks, out, scale)


if __name__ == "__main__":
    main()
