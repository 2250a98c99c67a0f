"""A played game gone over again: each turn against the best that its player could have found, and the luck left over.

A judgement rests only on what the mover could see, so nothing later in the game can change it.
"""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import Any

import numpy as np

from saladlab.analysis.advise.ranking import Ranking, rank_moves
from saladlab.analysis.win_chances.calibration import WinChances
from saladlab.engine.position import Position
from saladlab.runs.played import PlayedGame, Step
from saladlab.runs.threads import side_by_side
from saladlab.stats.intervals import Estimate

GAME_EFFORT = 1.0  # of ranking, shared among a typical game's turns for a first look at each
MINOR_DECISION = 0.4  # the effort for a forced move, or a choice in mid-turn, against the usual
SECOND_LOOK = 2.0  # the effort of a second look, against the first
WORTH_A_SECOND_LOOK = 0.01  # a loss
CONTENDERS = 2  # the moves that meet the played one in a second look
LEAST_MISTAKE = 0.02
OPENINGS = 200  # deals that tell what a seat alone is worth


@dataclass(frozen=True)
class Judgement:
    """One decision, of which a turn may have several."""

    move: Any
    best: Any
    chance: Estimate  # the mover's, with the best move
    loss: Estimate
    shifts: np.ndarray  # what the move did to each seat's chance, against the best
    reason: str  # for the best move, where the played one is a mistake
    is_mistake: bool


@dataclass(frozen=True)
class JudgedTurn:
    turn: int
    seat: int
    decisions: Sequence[Judgement]

    @property
    def loss(self) -> float:
        return sum(decision.loss.value for decision in self.decisions)


@dataclass(frozen=True)
class Account:
    """By seat: how its chance got from the start to the end. The first four add up to the last."""

    start: np.ndarray
    own_play: np.ndarray
    rivals_play: np.ndarray
    luck: np.ndarray
    end: np.ndarray


def judge_move(position: Position, move: int, effort: float, seed: int) -> Judgement:
    """The best of many noisy figures flatters itself, so a loss that matters is measured again on fresh deals."""
    ranking = rank_moves(position, effort, seed, jobs=1, include=move)
    is_suspect = ranking.find(move).loss.value >= WORTH_A_SECOND_LOOK
    if is_suspect and not ranking.solved:
        contenders = [ranked.code for ranked in ranking.moves[:CONTENDERS]]
        ranking = rank_moves(position, SECOND_LOOK * effort, seed ^ 1, jobs=1, include=move, among=contenders)
    return _judgement(ranking, move, is_suspect)


def _judgement(ranking: Ranking, move: int, is_suspect: bool) -> Judgement:
    played = ranking.find(move)
    best = ranking.best if played.loss.value > 0 else played
    shifts = np.subtract(played.chances, best.chances)
    shifts[ranking.position.seat - 1] = -played.loss.value
    is_mistake = is_suspect and played.loss.value >= LEAST_MISTAKE and played.loss.low > 0
    made = ranking.position.describe(move)
    return Judgement(
        move=made,
        best=made if best is played else best.move,
        chance=best.chance,
        loss=played.loss,
        shifts=shifts,
        reason=best.reason if is_mistake else "",
        is_mistake=is_mistake,
    )


def judge_turns(played: PlayedGame, effort: float, jobs: int | None) -> list[JudgedTurn]:
    config, seed = played.opening.config, played.scenario.seed
    each = effort * GAME_EFFORT / config.game.typical_turns(config)

    def decide(step: Step) -> Judgement:
        is_minor = step.before.state.mid_turn or len(step.before.codes()) == 1
        return judge_move(step.before, step.move, MINOR_DECISION * each if is_minor else each, seed)

    def judge(steps: Sequence[Step]) -> JudgedTurn:
        return JudgedTurn(steps[0].before.turn, steps[0].before.seat, [decide(step) for step in steps])

    return side_by_side(judge, list(played.turns()), jobs)


def account_of(played: PlayedGame, turns: Sequence[JudgedTurn], model: WinChances) -> Account:
    """Luck is what the choices do not explain, the deal included."""
    own_play, rivals_play = np.zeros((2, model.players))
    for turn in turns:
        shifts = np.sum([decision.shifts for decision in turn.decisions], axis=0)
        is_mover = np.arange(1, model.players + 1) == turn.seat
        own_play += np.where(is_mover, shifts, 0)
        rivals_play += np.where(is_mover, 0, shifts)
    start, end = _before_the_deal(played, model), model.of(played.end)
    return Account(start, own_play, rivals_play, end - start - own_play - rivals_play, end)


def _before_the_deal(played: PlayedGame, model: WinChances) -> np.ndarray:
    """For a game that began at a given position, before its hidden cards were dealt."""
    opening, numbers = played.opening, range(1, OPENINGS + 1)
    if played.from_position:
        openings = [opening.redealt(number) for number in numbers]
    else:
        openings = [Position.dealt(opening.config, seed=1, game=number) for number in numbers]
    return model.of_states(np.concatenate([each.states for each in openings])).mean(axis=0)
