"""The distinct moves of a position in order of their chance to win, judged only by what the mover can know."""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from functools import partial
from typing import Any

import numpy as np

from saladlab.analysis.entries import grouped
from saladlab.analysis.win_chances.calibration import WinChances
from saladlab.analysis.win_chances.racing import Codes, MoveRace, RankedMove, exactly
from saladlab.bots.advice.coach import coach_of
from saladlab.bots.advice.typed import guesses_at
from saladlab.engine.position import Position
from saladlab.errors import InputError

EVERY_MARGIN_NODES = 100_000
NODES = 4_000_000  # at an effort of 1


@dataclass(frozen=True)
class Ranking:
    position: Position
    moves: Sequence[RankedMove]  # best first
    solved: bool  # every line was searched to the end, so the chances are exact
    confirmed: bool = False  # the leading moves were played out to the end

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
    coach = coach_of(position.config.game)
    groups = [tuple(codes) for codes in grouped(position.codes(), partial(coach.canonical_key, position)).values()]
    if among is not None:
        wanted = {*map(position.code, among), *included}
        groups = [codes for codes in groups if wanted.intersection(codes)]
    model = WinChances.fitted(position.config, jobs)
    solved = _solved(model, position, groups, effort)
    kept = [index for index, group in enumerate(groups) if set(included).intersection(group)]
    moves = solved or MoveRace(model, position, groups, effort, seed, jobs).run(kept)
    return Ranking(position, sorted(moves, key=lambda move: move.sort_key, reverse=True), bool(solved))


def _solved(model: WinChances, position: Position, groups: list[Codes], effort: float) -> list[RankedMove] | None:
    """Exact values, or None if cards are hidden or the tree is too large even for a search that ignores margins."""
    if len(guesses_at(position)) > 1 or not model.coach.hides_nothing(position):
        return None
    codes = [group[0] for group in groups]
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
        RankedMove(position, group, exactly(shares[seat]), exactly(loss), tuple(shares), 0, (shares[seat], reward))
        for group, reward, shares, loss in zip(groups, rewards.tolist(), wins.tolist(), losses.tolist(), strict=True)
    ]
