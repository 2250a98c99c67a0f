"""Whether a table's wins by seat and its scores differ from the simulation's. All its tests are one family."""

import math
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass

import numpy as np
from scipy import stats

from saladlab.analysis.entries import Entry
from saladlab.analysis.measures.wins import fairness
from saladlab.play_logs.plays import Play
from saladlab.runs.lab import Job
from saladlab.stats import exact
from saladlab.stats.fairness import seat_comparisons
from saladlab.stats.intervals import ALPHA, Estimate, Means, mean_of

CHANCE, DIFFERS, TOO_FEW = "could be chance", "differs", "too few plays"
WELL_KNOWN = 0.01  # a simulated share known this closely is taken as exact,
GAMES_TO_A_PLAY = 100  # if it also rests on this many games for each real play
SCORE_CAUTION = 2  # the tests of a mean are approximate, so they get half of their share of false findings


@dataclass(frozen=True, kw_only=True)
class PlaysVerdict(Entry):
    p_value: float
    verdict: str
    more_plays: int | None
    adjusted_p_value: float  # for every test in the answer; the verdict rests on it


@dataclass(frozen=True, kw_only=True)
class SeatWins(Entry):
    range_prefixes = {"win_share": ""}

    players: int
    seat: int
    plays: int
    wins: float
    win_share: Estimate
    simulated: Estimate
    judgement: PlaysVerdict
    standings: Mapping[str, float]  # the table's mean and the simulated one, under the game's name for them


@dataclass(frozen=True, kw_only=True)
class MeanStanding(Entry):
    players: int
    plays: int
    mean: Estimate
    simulated_mean: float
    judgement: PlaysVerdict


def differences(jobs: Sequence[Job], plays: Mapping[int, Sequence[Play]]) -> tuple[list[SeatWins], list[MeanStanding]]:
    """`plays` are by player count. Each count may bring two tests: one of its seats, and one of its scores."""
    seat_tests = sum(any(play.seats_known for play in own) for own in plays.values())
    score_tests = sum(sum(play.scores is not None for play in own) > 1 for own in plays.values())
    tests = seat_tests + score_tests
    seats = [seat for job in jobs for seat in _seat_wins(job, plays[job.match.players], tests)]
    means = [mean for job in jobs if (mean := _mean_standing(job, plays[job.match.players], tests))]
    return seats, means


def _judged(p_value: float, adjusted: float, needed: float, plays: int) -> PlaysVerdict:
    verdict = DIFFERS if adjusted <= ALPHA else CHANCE
    more_plays = None if verdict == DIFFERS or math.isnan(needed) else max(int(needed) - plays, 1)
    return PlaysVerdict(p_value=p_value, verdict=verdict, more_plays=more_plays, adjusted_p_value=min(adjusted, 1.0))


def _seat_wins(job: Job, plays: Sequence[Play], tests: int) -> Iterator[SeatWins]:
    """Seat 1 also counts the plays of which only the starter is known."""
    fair, column = fairness(job.tally), job.match.game.standing.column
    seats = max(play.seats_known for play in plays)
    comparisons = seat_comparisons(seats)
    for seat, simulated in enumerate(fair.shares[:seats]):
        known = [play for play in plays if play.seats_known > seat]
        wins = sum(play.wins[seat] for play in known if play.wins)
        scores = [play.scores[seat] for play in known if play.scores]
        share = wins / len(known)
        is_exact = simulated.half_width < WELL_KNOWN and fair.finished >= GAMES_TO_A_PLAY * len(known)
        # The simulation has its own uncertainty, so test against the nearest rate that it allows.
        rate = simulated.value if is_exact else min(max(share, simulated.low), simulated.high)
        chance = exact.chance_of(wins, len(known), rate, comparisons)
        needed = exact.plays_to_tell(simulated.value, share, comparisons * tests)
        yield SeatWins(
            players=job.match.players,
            seat=seat + 1,
            plays=len(known),
            wins=wins,
            win_share=exact.exact_share(wins, len(known), comparisons),
            simulated=simulated,
            judgement=_judged(chance, chance * tests, needed, len(known)),
            standings={
                column: float(np.mean(scores)) if scores else math.nan,
                f"simulated_{column}": float(job.tally["seat_standing"][0, seat] / job.done),
            },
        )


def _mean_standing(job: Job, plays: Sequence[Play], tests: int) -> MeanStanding | None:
    """The table's mean in each play is the unit, since the seats of one play are not independent."""
    means = np.array([play.scores for play in plays if play.scores]).reshape(-1, job.match.players).mean(axis=1)
    if not len(means):
        return None
    simulated = Means.of(job.tally["final_scores"])
    return MeanStanding(
        players=job.match.players,
        plays=len(means),
        mean=mean_of(float(means.sum()), float(means @ means), len(means)),
        simulated_mean=float(simulated.values[0]),
        judgement=_judge_means(means, simulated, SCORE_CAUTION * tests),
    )


def _judge_means(means: np.ndarray, simulated: Means, tests: int) -> PlaysVerdict:
    """A few lopsided scores can look too alike, so the gap must stand against the bots' scatter as well as theirs."""
    plays, expected = len(means), simulated.values[0]
    if plays < 2 or simulated.count < 2:
        return PlaysVerdict(p_value=math.nan, verdict=TOO_FEW, more_plays=None, adjusted_p_value=math.nan)
    spread = math.sqrt(max(simulated.covariance[0, 0], 0) * simulated.count)
    deviation = float(means.std(ddof=1)) or spread
    gap = float(means.mean() - expected)
    by_bots = exact.chance_of_mean(gap, spread, plays, simulated.count)
    by_table = by_bots
    if deviation:
        welch = stats.ttest_ind_from_stats(gap, deviation, plays, 0, spread, simulated.count, equal_var=False)
        by_table = float(welch.pvalue)
    needed = exact.plays_to_tell_means(gap, max(deviation, spread), tests)
    return _judged(by_table, max(by_table, by_bots) * tests, needed, plays)
