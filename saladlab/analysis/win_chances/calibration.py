"""Each seat's chance to win: a multinomial logit on a game's features, fitted to expert games under the same rules."""

import json
import math
import threading
from collections.abc import Sequence
from contextlib import suppress
from pathlib import Path
from typing import Self

import numpy as np
from threadpoolctl import threadpool_limits

from saladlab.analysis.budget import Demand, games_within
from saladlab.analysis.win_chances.analyst_pool import AnalystPool, expert_match
from saladlab.analysis.win_chances.traces import Traces, trace_games
from saladlab.analysis.win_chances.waiting import expected_wait
from saladlab.bots.advice.coach import coach_of
from saladlab.bots.advice.evaluation import EVALUATION
from saladlab.engine.code_cache import cache_folder
from saladlab.engine.game import Config
from saladlab.engine.position import Position
from saladlab.runs.folders import write_atomically
from saladlab.runs.memo import digest
from saladlab.runs.progress import listener
from saladlab.stats import logit
from saladlab.stats.odds import KNOTS, by_stage, fit_weights

FIT_REVISION = 2  # raise it when the same games would give other weights
FIT_MICROSECONDS = (
    1.5e6  # for each rival: at a larger table clear favourites are rarer, so they take more games to learn
)
FEWEST_GAMES, MOST_GAMES = 900, 3000
POSITIONS_PER_GAME = 8  # that are evaluated in a typical one
MOST_POSITIONS = 20_000
TD_LAMBDA = 0.5  # the weight, in a position's target, of the next position's target against its forecast
REFITS = 2
RARE = 1e-4
NEVER = -100.0  # the log odds that nobody wins, where somebody always did
DIGITS = 4  # so that the last bits of a machine's linear algebra do not show

_KEPT = "win_chances"
_FITTED: dict[str, np.ndarray] = {}
_FITTING = threading.RLock()


class WinChances:
    """An onlooker's chances: every hand counts, but not the order of any pile. They hold if all play as the expert.

    What they leave of 1 is the chance that the game ends unfinished.
    """

    def __init__(self, config: Config, jobs: int | None = None) -> None:
        self.pool = AnalystPool(expert_match(config))
        self.coach = coach_of(config.game)
        self.players = config.players
        self._jobs = jobs
        self._weights: np.ndarray | None = None

    @classmethod
    def fitted(cls, config: Config, jobs: int | None = None) -> Self:
        """The model for these rules. It is fitted when first needed, and cached with the compiled code."""
        if _KEPT not in vars(config):
            vars(config)[_KEPT] = cls(config, jobs)
        return vars(config)[_KEPT]

    @classmethod
    def rough(cls, config: Config) -> Self:
        """A model with the game's usual weights and no fit. It says who is likeliest to win, but is not calibrated."""
        model = cls(config)
        model._weights = model._usual_weights(NEVER)
        return model

    def _usual_weights(self, nobody: float) -> np.ndarray:
        names = self.coach.terms(self.pool.match, np.zeros(1, EVALUATION)["features"])
        return np.repeat([*(self.coach.usual_weights.get(name, 0.0) for name in names), nobody], len(KNOTS))

    def of(self, position: Position) -> np.ndarray:
        """Each seat's chance."""
        return self.of_states(position.states)[0]

    def of_states(self, states: np.ndarray) -> np.ndarray:
        """The chances by state and seat."""
        with self.pool.analyst() as analyst:
            return self.of_evaluations(analyst.evaluate(np.ascontiguousarray(states)))

    def along(self, opening: Position, codes: Sequence[int], at: Sequence[int] | None = None) -> np.ndarray:
        """Each seat's chance after each number of moves in `at`, or by default after every number from 0."""
        stops, places = np.unique(np.arange(len(codes) + 1) if at is None else np.array(at, int), return_inverse=True)
        if len(stops) and not 0 <= stops[0] <= stops[-1] <= len(codes):
            raise ValueError(f"a game of {len(codes)} moves has stops from 0 to {len(codes)}")
        with self.pool.analyst() as analyst:
            return self.of_evaluations(analyst.evaluate(analyst.replay(opening, codes, stops)))[places]

    def of_evaluations(self, evaluations: np.ndarray) -> np.ndarray:
        chances = evaluations["wins"][:, : self.players].copy()
        going = evaluations["over"] == 0
        if going.any():
            chances[going] = logit.probabilities(self._design(evaluations[going]), self.weights)[:, : self.players]
        return chances

    def _design(self, evaluations: np.ndarray) -> np.ndarray:
        """The logit's design matrix. Its outcomes are the seats and then nobody, whose one term is a constant."""
        own = np.stack(
            [*self.coach.terms(self.pool.match, evaluations["features"][:, : self.players]).values()], axis=-1
        )
        terms = np.zeros((len(evaluations), self.players + 1, own.shape[-1] + 1))
        terms[:, :-1, :-1] = own - own.mean(axis=1, keepdims=True)
        terms[:, -1, -1] = 1
        return by_stage(terms, evaluations["stage"])

    @property
    def weights(self) -> np.ndarray:
        with _FITTING:
            if self._weights is None:
                match = self.pool.match
                key = digest([FIT_REVISION, self.coach.revision, match.players, match.identity])
                if key not in _FITTED:
                    _FITTED[key] = self._recalled_or_fitted(key)
                self._weights = _FITTED[key]
            return self._weights

    def _recalled_or_fitted(self, key: str) -> np.ndarray:
        folder = cache_folder()
        path = folder / f"chances-{key}.json" if folder else None
        if path and (stored := _read_weights(path, len(self._usual_weights(NEVER)))) is not None:
            return stored
        demand = Demand(self.pool.game_microseconds, most=MOST_GAMES, fewest=FEWEST_GAMES)
        games = games_within(FIT_MICROSECONDS * (self.players - 1), demand, round)
        wait = expected_wait(games * self.pool.game_microseconds, self._jobs)
        listener.get().note(
            f"Playing {games:,} games to fit the win chances to these settings. This is done once."
            + (f" It may take {wait}." if wait else "")
        )
        traces = trace_games(self.pool, games, POSITIONS_PER_GAME, self._jobs)
        with threadpool_limits(1):
            weights = self._fit(traces).round(DIGITS)
        if path:
            with suppress(OSError):
                write_atomically(path, _as_stored(weights.tolist()))
        return weights

    def _fit(self, traces: Traces) -> np.ndarray:
        """Fit to the games' results and then, if games are few, to TD(λ) returns, which are less noisy."""
        going = traces.evaluations["over"] == 0
        wins = traces.results[:, : self.players]
        results = np.column_stack([wins, np.maximum(1 - wins.sum(axis=1), 0).round(DIGITS)])
        design = self._design(traces.evaluations[going])
        some = slice(None, None, 1 + len(design) // MOST_POSITIONS)
        start = self._usual_weights(nobody=math.log(results[:, -1].mean() + RARE))
        weights = fit_weights(design[some], results[going][some], start)
        for _ in range(REFITS if traces.games[-1] < self.coach.enough_games else 0):
            forecasts = results.copy()
            forecasts[going] = logit.probabilities(design, weights)
            weights = fit_weights(design[some], _lambda_returns(forecasts, going)[going][some], weights)
        if not results[:, -1].any():
            weights[-len(KNOTS) :] = NEVER
        return weights


def _lambda_returns(forecasts: np.ndarray, going: np.ndarray) -> np.ndarray:
    """Each row's TD(λ) target, worked backwards from the end of its game."""
    targets = forecasts.copy()
    rows = np.flatnonzero(~going) - 1
    while len(rows := rows[(rows >= 0) & going[rows]]):
        targets[rows] = (1 - TD_LAMBDA) * forecasts[rows + 1] + TD_LAMBDA * targets[rows + 1]
        rows = rows - 1
    return targets


def _as_stored(weights: list[float]) -> bytes:
    return json.dumps({"weights": weights, "digest": digest(weights)}).encode()


def _read_weights(path: Path, count: int) -> np.ndarray | None:
    """None unless the file is just as a fit wrote it."""
    try:
        stored = path.read_bytes()
        weights = [float(weight) for weight in json.loads(stored)["weights"]]
        is_intact = len(weights) == count and stored == _as_stored(weights)
    except (OSError, ValueError, TypeError, KeyError, OverflowError, RecursionError):
        return None
    return np.array(weights) if is_intact else None
