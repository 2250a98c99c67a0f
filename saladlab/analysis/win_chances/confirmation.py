"""Confirming a ranking: its leading moves race again on fresh deals, and this time every playout runs to the end.

A short playout leans on the fitted chance, whose error does not shrink with more playouts. A full one has no such
error but far more noise, so only a few finalists get them, and mostly the leader and its closest challengers (LUCB).
"""

import math
from collections.abc import Sequence
from dataclasses import replace
from statistics import fmean

from saladlab.analysis.win_chances.calibration import WinChances
from saladlab.analysis.win_chances.racing import FIRST_PLAYOUTS, MoveRace, RankedMove, variance_of_mean
from saladlab.analysis.win_chances.ranking import Ranking
from saladlab.bots.rollouts import TO_THE_END
from saladlab.stats.intervals import Estimate

EFFORT = 7.5  # against that of the short look
MOST_SEMIFINALISTS = 14
MOST_FINALISTS = 6
FEWEST_PLAYOUTS = 150  # of a finalist; fewer would be less sure than the short look
OPENING_SHARE = 0.25  # of the budget, which all finalists share alike
STAGES = 12  # after that
CLOSE = 1.2  # standard errors behind the leader, within which a move plays in the next stage
SETTLED = 3.5  # and beyond which every challenger must be, for the race to stop early
SECOND_DEALS, FRESH_DEALS = 1 << 39, 1 << 40  # each flips a bit of the seed


def confirmed(ranking: Ranking, effort: float, seed: int, jobs: int | None) -> Ranking:
    """The ranking as it was, if its best move has no close rival or the effort buys too few full playouts."""
    close = [move for move in ranking.moves if move.loss.low <= 0]
    if ranking.solved or len(close) < 2:
        return ranking
    model = WinChances.fitted(ranking.position.config, jobs)

    def race_of(moves: Sequence[RankedMove]) -> MoveRace:
        codes = [move.codes for move in moves]
        return MoveRace(model, ranking.position, codes, EFFORT * effort, seed ^ FRESH_DEALS, jobs, TO_THE_END)

    pilot = race_of([ranking.best])
    pilot.play([0], FIRST_PLAYOUTS)
    playouts = min(pilot.playouts_left, pilot.most / EFFORT * MOST_FINALISTS)
    places = min(int(playouts / FEWEST_PLAYOUTS), MOST_FINALISTS)
    if places < 2:
        return ranking
    if len(close) > places:
        close = close[:MOST_SEMIFINALISTS]
        codes = [move.codes for move in close]
        close = _after_second_look(MoveRace(model, ranking.position, codes, effort, seed ^ SECOND_DEALS, jobs), close)
    finalists = close[:places]
    results = _run(race_of(finalists), playouts)
    return replace(ranking, moves=_merged(ranking.moves, finalists, results), confirmed=True)


def _after_second_look(race: MoveRace, moves: Sequence[RankedMove]) -> list[RankedMove]:
    """Best first, by both looks. All get as many short playouts, since the first look may drop a good move early."""
    everyone = range(len(moves))
    race.play(everyone, FIRST_PLAYOUTS)
    race.play(everyone, min(int(race.playouts_left / len(moves)), race.most))

    def pooled(index: int) -> float:
        first, second = moves[index], race.movers_chances(index)
        return (first.chance.value * first.playouts + second.sum()) / (first.playouts + len(second))

    return [moves[index] for index in sorted(everyone, key=pooled, reverse=True)]


def _run(race: MoveRace, playouts: float) -> list[RankedMove]:
    everyone = range(len(race.codes))
    race.play(everyone, max(int(OPENING_SHARE * playouts / len(everyone)), FEWEST_PLAYOUTS))
    for stages_left in range(STAGES, 0, -1):
        leader = max(everyone, key=lambda index: race.movers_chances(index).mean())
        behind = {index: _errors_behind(race, leader, index) for index in everyone if index != leader}
        if (least := min(behind.values())) > SETTLED:
            break
        running = [leader, *(index for index, errors in behind.items() if errors <= max(least, CLOSE))]
        left = min(race.playouts_left, playouts - sum(map(len, race.chances)))
        race.play(running, int(left / stages_left / len(running)))
    return race.entries(max(everyone, key=lambda index: len(race.chances[index])))


def _errors_behind(race: MoveRace, leader: int, index: int) -> float:
    led, own = race.movers_chances(leader), race.movers_chances(index)
    variance = variance_of_mean(led) + variance_of_mean(own) + 1 / len(own) ** 2  # a few may all end alike
    return float(led.mean() - own.mean()) / math.sqrt(variance)


def _merged(
    moves: Sequence[RankedMove], finalists: Sequence[RankedMove], results: Sequence[RankedMove]
) -> list[RankedMove]:
    """Every move, best first. The odds of the others change as the finalists' did on average, to stay comparable."""
    before, after = (fmean(move.chance.value for move in group) for group in (finalists, results))
    best = max(move.chance.value for move in results)
    looked_at = {move.code: move for move in finalists}
    merged = [replace(move, playouts=move.playouts + looked_at[move.code].playouts) for move in results]
    merged += [_rescaled(move, before, after, best) for move in moves if move.code not in looked_at]
    return sorted(merged, key=lambda move: move.sort_key, reverse=True)


def _rescaled(move: RankedMove, before: float, after: float, best: float) -> RankedMove:
    def moved(chance: float) -> float:
        wins, losses = chance * after * (1 - before), (1 - chance) * (1 - after) * before
        return wins / (wins + losses) if wins + losses else chance

    old = move.chance
    value = min(moved(old.value) if old.half_width else old.value, best)
    low, high = (moved(old.low), moved(old.high)) if old.half_width else (value, value)
    loss = best - value
    return replace(
        move,
        chance=Estimate(value, min(low, old.low, value), max(high, old.high, value)),
        loss=Estimate(loss, max(loss - move.loss.half_width, -1.0), min(loss + move.loss.half_width, 1.0)),
        sort_key=(value, -1.0, old.value),  # behind any finalist of the same chance
    )
