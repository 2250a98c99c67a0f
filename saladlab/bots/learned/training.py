"""Self-play: the network plays itself, and learns from where its own values turned out wrong."""

from collections.abc import Callable

import numpy as np

from saladlab.bots.bot import Bot
from saladlab.bots.learned.expert import Expert, Pupil
from saladlab.bots.learned.learner import Batch, Learner
from saladlab.bots.learned.lessons import LESSON, NOTEBOOK, explore, set_targets
from saladlab.bots.learned.network import NETWORK, SLOTS
from saladlab.bots.learned.weights import Shape, Weights, Workspace
from saladlab.bots.match import Match
from saladlab.bots.records import BOT, MOVE_BUFFER
from saladlab.bots.runner import MatchRunner
from saladlab.engine.game import Config
from saladlab.engine.pointers import code_address, memory_address

FIRST_SEED = 1 << 40  # training uses seeds from here upwards, and no others
BUFFER = 120_000
BATCH = 1024
PIECES = 4
USES = 2  # how often a lesson is learned from, on average
SITTING = 1024  # lessons played at one table before moving on
ROOM = 4 * SITTING
MOST_GAMES = SITTING // 4


def _empty_batch(shape: Shape, size: int) -> Batch:
    return Batch(
        tables=np.zeros((size, shape.size("table")), np.float32),
        items=np.zeros((size, shape.most_items, shape.size("item")), np.float32),
        others=np.zeros((size, shape.most_others, shape.size("other")), np.float32),
        item_counts=np.zeros(size, np.int64),
        other_counts=np.zeros(size, np.int64),
        targets=np.zeros((size, SLOTS), np.float32),
        shares=np.zeros((size, SLOTS), np.float32),
    )


class Trainer:
    """`next_config` supplies each table. One seed gives the same lessons and, with one BLAS, the same weights."""

    def __init__(self, expert: Expert, weights: Weights, next_config: Callable[[], Config], seed: int) -> None:
        self.expert = expert
        self.next_config = next_config
        self.random = np.random.default_rng(seed)
        self.learner = Learner(weights, expert.shape.centred)
        self.buffer = _empty_batch(expert.shape, BUFFER)
        self.fresh = _empty_batch(expert.shape, ROOM)
        self.lessons = np.zeros(ROOM, LESSON)
        self.pupil = Pupil(Workspace(expert.shape, weights), self._new_notebook())
        self.seen = 0
        self.owed = 0.0  # steps of learning
        self.error = 0.0  # a running mean

    @property
    def weights(self) -> Weights:
        return {name: values.copy() for name, values in self.learner.averaged.items()}

    def _new_notebook(self) -> np.ndarray:
        notebooks = np.zeros(1, NOTEBOOK)
        notebooks["study"] = code_address(explore, NOTEBOOK, NETWORK, BOT, MOVE_BUFFER)
        notebooks["noise"] = self.expert.noise
        notebooks["room"] = ROOM
        notebooks["lessons"] = memory_address(self.lessons)
        for rows in ("tables", "items", "others"):
            notebooks[rows] = memory_address(getattr(self.fresh, rows))
        notebooks["most_items"] = self.expert.shape.most_items
        notebooks["most_others"] = self.expert.shape.most_others
        return notebooks

    def step(self, rate: float, warm_up: int = 8 * BATCH) -> None:
        """Play one sitting and learn as much as it is worth, once the buffer has `warm_up` lessons."""
        kept = self._keep(self._play(self.next_config()))
        if self.seen < warm_up:
            return
        self.owed += kept * USES / BATCH
        while self.owed >= 1:
            self.owed -= 1
            chosen = self.random.integers(min(self.seen, BUFFER), size=(PIECES, BATCH // PIECES))
            error = self.learner.learn([self.buffer.picked(piece) for piece in chosen], rate)
            self.error += max(0.01, 1 / self.learner.steps) * (error - self.error)
        self.pupil.workspace.load(self.learner.averaged)

    def _play(self, config: Config) -> np.ndarray:
        bots = (Bot("expert", "expert", weights=self.pupil),) * config.players
        seed = FIRST_SEED + int(self.random.integers(FIRST_SEED))
        table = MatchRunner(Match.of(config, bots, seed), MOST_GAMES, ("games", "seats"))
        used = self.pupil.notebook["used"]
        used[0] = 0
        ends: list[int] = []
        while used[0] < SITTING and len(ends) < MOST_GAMES:
            table.play_games(len(ends) + 1, 1)
            ends.append(int(used[0]))
        results = self.expert.results(table.logged()["seats"], config.players)
        set_targets(self.lessons, np.array(ends), results, self.expert.trust)
        return self.lessons[: used[0]]

    def _keep(self, lessons: np.ndarray) -> int:
        """Move to the buffer those whose position had no exact value."""
        chosen, fresh, count = lessons["chosen"], self.fresh, len(lessons)
        in_slot = chosen["slot"][:, :, None] == np.arange(SLOTS)
        in_slot &= (chosen["seats"][:, None] >> np.arange(in_slot.shape[1]) & 1 == 1)[:, :, None]
        seats = in_slot.sum(axis=1)
        residuals = (lessons["target"] - chosen["baseline"]) / chosen["scale"][:, None]
        fresh.targets[:count] = (residuals[:, :, None] * in_slot).sum(axis=1) / np.maximum(seats, 1)
        fresh.shares[:count] = seats / np.maximum(seats.sum(axis=1, keepdims=True), 1)
        fresh.item_counts[:count] = lessons["items"]
        fresh.other_counts[:count] = lessons["others"]
        useful = np.flatnonzero(seats.any(axis=1))
        places = (self.seen + np.arange(len(useful))) % BUFFER
        for name, values in vars(self.buffer).items():
            values[places] = getattr(fresh, name)[useful]
        self.seen += len(useful)
        return len(useful)
