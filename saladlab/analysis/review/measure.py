"""A played game gone over again: each turn against the best that its player could have found, and the luck left over.

A judgement rests only on what the mover could see, so nothing later in the game can change it.
"""

from collections.abc import Sequence
from dataclasses import dataclass
from statistics import fmean

import numpy as np

from saladlab.analysis.review.results import (
    JudgedDecision,
    JudgedTurn,
    Mistake,
    OwnChance,
    Review,
    ReviewedSeat,
    ReviewedTurn,
    TurnChance,
)
from saladlab.analysis.win_chances.calibration import WinChances
from saladlab.analysis.win_chances.onlooker import chances_by_turn
from saladlab.analysis.win_chances.racing import MICROSECONDS, least_microseconds
from saladlab.analysis.win_chances.ranking import Ranking, rank_moves
from saladlab.analysis.win_chances.waiting import announce_overrun
from saladlab.engine.position import Position
from saladlab.runs.played import PlayedGame, Step
from saladlab.runs.threads import side_by_side

GAME_EFFORT = 1.0  # of ranking, shared among a typical game's turns for a first look at each
MINOR_DECISION = 0.4  # the effort for a forced move, or a choice in mid-turn, against the usual
SECOND_LOOK = 2.0  # the effort of a second look, against the first
WORTH_A_SECOND_LOOK = 0.01  # a loss
LAST_LOOK = 8.0
WORTH_A_LAST_LOOK = 0.05  # a loss that the second look leaves in doubt
CONTENDERS = 2  # the moves that meet the played one in a second look
LEAST_MISTAKE = 0.02
OPENINGS = 200  # deals that tell what a seat alone is worth


@dataclass(frozen=True)
class ChanceAccount:
    """By seat: how its chance got from the start to the end. The first four add up to the last."""

    start: np.ndarray
    own_play: np.ndarray
    rivals_play: np.ndarray
    luck: np.ndarray
    end: np.ndarray


def judge_move(position: Position, move: int, effort: float, seed: int) -> JudgedDecision:
    """Judge one move. The best of many noisy means is biased upwards, so a loss is measured again on fresh deals."""
    ranking = rank_moves(position, effort, seed, jobs=1, include=move)
    is_suspect = ranking.find(move).loss.value >= WORTH_A_SECOND_LOOK
    if is_suspect and not ranking.solved:
        contenders = [ranked.code for ranked in ranking.moves[:CONTENDERS]]
        ranking = rank_moves(position, SECOND_LOOK * effort, seed ^ 1, jobs=1, include=move, among=contenders)
        if (loss := ranking.find(move).loss).value >= WORTH_A_LAST_LOOK and loss.low <= 0:
            ranking = rank_moves(position, LAST_LOOK * effort, seed ^ 2, jobs=1, include=move, among=contenders)
    return _judgement(ranking, move, is_suspect)


def _judgement(ranking: Ranking, move: int, is_suspect: bool) -> JudgedDecision:
    played = ranking.find(move)
    best = ranking.best if played.loss.value > 0 else played
    shifts = np.subtract(played.chances, best.chances)
    shifts[ranking.position.seat - 1] = -played.loss.value
    is_mistake = is_suspect and played.loss.value >= LEAST_MISTAKE and played.loss.low > 0
    made = ranking.position.describe(move)
    return JudgedDecision(
        position=ranking.position,
        move=made,
        best=made if best is played else best.move,
        chance=best.chance,
        loss=played.loss,
        shifts=shifts,
        reason=best.reason if is_mistake else "",
        main_reason=best.main_reason if is_mistake else "",
        is_mistake=is_mistake,
    )


def judge_turns(played: PlayedGame, effort: float, jobs: int | None) -> list[JudgedTurn]:
    config, seed = played.opening.config, played.scenario.seed
    each = effort * GAME_EFFORT / config.game.typical_turns(config)

    def decide(step: Step) -> JudgedDecision:
        is_minor = step.before.state.mid_turn or len(step.before.codes()) == 1
        return judge_move(step.before, step.move, MINOR_DECISION * each if is_minor else each, seed)

    def judge(steps: Sequence[Step]) -> JudgedTurn:
        return JudgedTurn(steps[0].before.turn, steps[0].before.seat, [decide(step) for step in steps])

    return side_by_side(judge, list(played.turns()), jobs)


def account_of(played: PlayedGame, turns: Sequence[JudgedTurn], model: WinChances) -> ChanceAccount:
    """Split each seat's change in chance into play and luck, which is all that the moves do not explain."""
    own_play, rivals_play = np.zeros((2, model.players))
    for turn in turns:
        shifts = np.sum([decision.shifts for decision in turn.decisions], axis=0)
        is_mover = np.arange(1, model.players + 1) == turn.seat
        own_play += np.where(is_mover, shifts, 0)
        rivals_play += np.where(is_mover, 0, shifts)
    start, end = _before_the_deal(played, model), model.of(played.end)
    return ChanceAccount(start, own_play, rivals_play, end - start - own_play - rivals_play, end)


def _before_the_deal(played: PlayedGame, model: WinChances) -> np.ndarray:
    """Each seat's mean chance over many deals: of the whole game, or of the hidden cards of its first position."""
    opening, numbers = played.opening, range(1, OPENINGS + 1)
    if played.from_position:
        openings = [opening.redealt(number) for number in numbers]
    else:
        openings = [Position.dealt(opening.config, seed=1, game=number) for number in numbers]
    return model.of_states(np.concatenate([each.states for each in openings])).mean(axis=0)


MOST_MISTAKES = 5  # that are told; the table of moves has them all
RESULT_DELAY = 0.5  # turns, which set the result apart from the judgement of the last move


def review_of(played: PlayedGame, focus: int | None, effort: float, jobs: int | None) -> Review:
    model = WinChances.fitted(played.opening.config, jobs)
    chances = _chances(played, model)
    choices = sum(len(step.before.codes()) for step in played.steps())
    announce_overrun(least_microseconds(model, choices), effort * GAME_EFFORT * MICROSECONDS, jobs)
    turns = judge_turns(played, effort, jobs)
    moves = [_move(turn) for turn in turns]
    told = _costliest([turn for turn in turns if focus in (None, turn.seat)])
    seats = _seats(played, turns, moves, model)
    own_chances = _own_chances(played, turns, seats, told)
    return Review(played, focus, moves, _mistakes(told), seats, chances, own_chances, turns, told)


def _own_chances(
    played: PlayedGame, turns: Sequence[JudgedTurn], seats: Sequence[ReviewedSeat], told: Sequence[JudgedDecision]
) -> list[OwnChance]:
    """From each seat's start to its end, by way of each turn's first decision and of every mistake."""
    ranks = {id(decision): rank for rank, decision in enumerate(told, 1)}
    first = played.opening.turn - 1
    points = [OwnChance(moment=first, seat=seat.seat, win_chance=seat.start) for seat in seats]
    for turn in turns:
        for decision, before, after in turn.moments:
            left = max(decision.chance.value - decision.loss.value, 0)
            points.append(OwnChance(moment=before, seat=turn.seat, win_chance=decision.chance.value))
            points.append(OwnChance(moment=after, seat=turn.seat, win_chance=left, mistake=ranks.get(id(decision))))
    last = first + len(turns) + RESULT_DELAY
    return points + [OwnChance(moment=last, seat=seat.seat, win_chance=seat.end) for seat in seats]


def _chances(played: PlayedGame, model: WinChances) -> list[TurnChance]:
    by_turn = chances_by_turn(played, model).tolist()
    return [
        TurnChance(turn=turn, seat=seat, win_chance=chance)
        for turn, by_seat in enumerate(by_turn, played.opening.turn - 1)
        for seat, chance in enumerate(by_seat, 1)
    ]


def _move(turn: JudgedTurn) -> ReviewedTurn:
    """A turn's row. Its best play is the played one up to the costliest decision, and then the best move there."""
    made = [str(decision.move) for decision in turn.decisions]
    losses = [decision.loss.value for decision in turn.decisions]
    worst = losses.index(max(losses))
    best = [*made[:worst], str(turn.decisions[worst].best)] if turn.loss else made
    return ReviewedTurn(
        turn=turn.turn,
        seat=turn.seat,
        move="; ".join(made),
        best="; ".join(best),
        win_chance=turn.decisions[0].chance.value,
        loss=turn.loss,
        mistake=any(decision.is_mistake for decision in turn.decisions),
    )


def _costliest(turns: Sequence[JudgedTurn]) -> list[JudgedDecision]:
    found = [decision for turn in turns for decision in turn.decisions if decision.is_mistake]
    return sorted(found, key=lambda decision: -decision.loss.value)[:MOST_MISTAKES]


def _mistakes(told: Sequence[JudgedDecision]) -> list[Mistake]:
    return [
        Mistake(
            rank=rank,
            turn=decision.position.turn,
            seat=decision.position.seat,
            move=str(decision.move),
            best=str(decision.best),
            win_chance=decision.chance.value,
            loss=decision.loss,
            reason=decision.reason,
        )
        for rank, decision in enumerate(told, 1)
    ]


def _seats(
    played: PlayedGame, turns: Sequence[JudgedTurn], moves: Sequence[ReviewedTurn], model: WinChances
) -> list[ReviewedSeat]:
    account = account_of(played, turns, model)
    seats = []
    for index in range(model.players):
        own = [move for move in moves if move.seat == index + 1]
        seats.append(
            ReviewedSeat(
                seat=index + 1,
                player=played.names[index] if played.names else "",
                turns=len(own),
                mistakes=sum(move.mistake for move in own),
                mean_loss=fmean(move.loss for move in own) if own else 0.0,
                **{part: float(by_seat[index]) for part, by_seat in vars(account).items()},
            )
        )
    return seats
