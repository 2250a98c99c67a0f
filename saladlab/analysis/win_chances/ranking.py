"""The distinct moves of a position in order of their chance to win, judged only by what the mover can know."""

from collections.abc import Hashable, Iterable, Sequence
from dataclasses import dataclass, field
from functools import cached_property
from typing import Any

import numpy as np

from saladlab.analysis.win_chances.calibration import WinChances
from saladlab.analysis.win_chances.racing import MoveRace, MoveValue, exactly
from saladlab.bots.advice.coach import coach_of
from saladlab.bots.advice.typed import guesses_at
from saladlab.engine.position import Position
from saladlab.errors import InputError
from saladlab.stats.intervals import Estimate

MOST_PHRASES = 4
EVERY_MARGIN_NODES = 100_000
NODES = 4_000_000  # at an effort of 1


@dataclass(frozen=True)
class RankedMove:
    position: Position = field(repr=False)
    codes: tuple[int, ...]  # of all the moves that leave the same table
    chance: Estimate  # the mover's
    loss: Estimate  # against the best move, on the same deals
    chances: tuple[float, ...]  # of every seat
    playouts: int

    @property
    def code(self) -> int:
        return self.codes[0]

    @property
    def move(self) -> Any:
        return self.position.describe(self.code)

    @cached_property
    def effects(self) -> list[str]:
        """What the move does, in phrases such as 'completes 2 sets'."""
        return coach_of(self.position.config.game).reasons(self.position, self.code)[:MOST_PHRASES]

    @property
    def reason(self) -> str:
        return "; ".join(self.effects)


@dataclass(frozen=True)
class Ranking:
    position: Position
    moves: Sequence[RankedMove]  # best first
    solved: bool  # every line was searched to the end, so the chances are exact

    @property
    def best(self) -> RankedMove:
        return self.moves[0]

    def find(self, move: Any) -> RankedMove:
        """The entry of a legal move, or of its number."""
        code = self.position.code(move)
        for ranked in self.moves:
            if code in ranked.codes:
                return ranked
        raise InputError(f"'{self.position.describe(code)}' is not among the moves that were ranked.")


def rank_moves(
    position: Position,
    effort: float = 1.0,
    seed: int = 0,
    jobs: int | None = None,
    include: Any = None,
    among: Iterable[Any] | None = None,
) -> Ranking:
    """Rank all moves, or those `among`. Time grows with `effort`. The move to `include` never drops out."""
    if position.over:
        raise InputError("there is no move to advise on: the game is over.")
    included = [] if include is None else [position.code(include)]
    groups = _distinct_moves(position)
    if among is not None:
        wanted = {*map(position.code, among), *included}
        groups = [codes for codes in groups if wanted.intersection(codes)]
    model = WinChances.fitted(position.config, jobs)
    codes = [group[0] for group in groups]
    move_values = _solved(model, position, codes, effort)
    solved = move_values is not None
    if move_values is None:
        kept = [index for index, group in enumerate(groups) if set(included).intersection(group)]
        move_values = MoveRace(model, position, codes, effort, seed, jobs).run(kept)
    order = sorted(range(len(groups)), key=lambda index: move_values[index].sort_key, reverse=True)
    return Ranking(position, [RankedMove(position, groups[index], *move_values[index][1:]) for index in order], solved)


def _distinct_moves(position: Position) -> list[tuple[int, ...]]:
    coach = coach_of(position.config.game)
    groups: dict[Hashable, list[int]] = {}
    for code in position.codes():
        groups.setdefault(coach.canonical_key(position, code), []).append(code)
    return [tuple(codes) for codes in groups.values()]


def _solved(model: WinChances, position: Position, codes: list[int], effort: float) -> list[MoveValue] | None:
    """Exact values, or None if cards are hidden or the tree is too large even for a search that ignores margins."""
    if len(guesses_at(position)) > 1 or not model.coach.hides_nothing(position):
        return None
    with model.pool.analyst() as analyst:
        results = analyst.solve(position, codes, EVERY_MARGIN_NODES, any_win=False)
        if results is None:
            results = analyst.solve(position, codes, round(NODES * effort), any_win=True)
    if results is None:
        return None
    seat = position.seat - 1
    wins = results["wins"][:, : model.players]
    rewards = results["rewards"][:, seat]
    losses = np.max(wins[:, seat]) - wins[:, seat]
    return [
        MoveValue((shares[seat], reward), exactly(shares[seat]), exactly(loss), tuple(shares), 0)
        for reward, shares, loss in zip(rewards.tolist(), wins.tolist(), losses.tolist(), strict=True)
    ]
