"""Does it match our table?"""

import math
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass
from pathlib import Path
from typing import Unpack

import numpy as np
from scipy import stats

from saladlab.analysis.answer import Answer, Question, Words
from saladlab.analysis.entries import Entry, by_players
from saladlab.analysis.measures.plays import Play, SkippedRow, read_plays
from saladlab.analysis.measures.standings import SCORES, SEATS
from saladlab.analysis.measures.wins import fairness, play
from saladlab.analysis.wording import plots, tables
from saladlab.analysis.wording.tables import Column, Table
from saladlab.engine.game import Standing
from saladlab.errors import InputError
from saladlab.runs.lab import Job, Lab
from saladlab.runs.sources import Source, open_source
from saladlab.scenario.settings import Settings
from saladlab.stats import exact
from saladlab.stats.fairness import seat_comparisons
from saladlab.stats.intervals import ALPHA, Estimate, Means, mean_of
from saladlab.words import counted, percent, player_counts

CHANCE, DIFFERS = "could be chance", "differs"
WELL_KNOWN = 0.01  # a simulated share known this closely is taken as exact
MOST_PLAYS = 10_000  # that any table could add


@dataclass(frozen=True, kw_only=True)
class Judgement(Entry):
    p_value: float
    verdict: str
    more_plays: int | None


@dataclass(frozen=True, kw_only=True)
class SeatWins(Entry):
    range_prefixes = {"win_share": ""}

    players: int
    seat: int
    plays: int
    wins: float
    win_share: Estimate
    simulated: Estimate
    judgement: Judgement
    standings: Mapping[str, float]  # the table's mean and the simulated one, under the game's name for them


@dataclass(frozen=True, kw_only=True)
class MeanStanding(Entry):
    players: int
    plays: int
    mean: Estimate
    simulated_mean: float
    judgement: Judgement


@dataclass(frozen=True)
class Playtests:
    standing: Standing
    seats: list[SeatWins]
    means: list[MeanStanding]
    skipped: list[SkippedRow]
    counts_left_out: set[int]
    has_shared_wins: bool


def playtests(file: str | Path, against: Source, **settings: Unpack[Settings]) -> Answer:
    """A table's own plays beside the simulation. Tables: `playtests`, `scores` and `skipped`."""
    scenario = open_source(against, **settings)
    plays, skipped = read_plays(file, scenario.game.standing)
    logged = {len(one.wins) for one in plays}
    counts = sorted(logged.intersection(scenario.fixed_players or logged))
    if not counts:
        first = f" Row {skipped[0].row}: {skipped[0].reason}" if skipped else ""
        wanted = f" with {player_counts(scenario.player_counts)}" if plays else ""
        raise InputError(f"{file} has no usable play{wanted}.{first}")
    scenario = scenario.changed(players=counts)
    with Lab(settings) as lab:
        jobs = play(lab, scenario, [SEATS, SCORES])
    seats: list[SeatWins] = []
    means = []
    for job in jobs:
        own = [one for one in plays if len(one.wins) == job.match.players]
        seats += _seat_wins(job, own)
        if mean := _mean_standing(job, own):
            means.append(mean)
    has_shared_wins = any(0 < win < 1 for one in plays for win in one.wins)
    found = Playtests(scenario.game.standing, seats, means, skipped, logged - set(counts), has_shared_wins)
    command = scenario.command("playtests", before_source=[str(file), "--against"])
    return QUESTION.answer(found, scenario, jobs, command=command)


def _judged(chance: float, needed: float, plays: int) -> Judgement:
    if chance <= ALPHA:
        return Judgement(p_value=chance, verdict=DIFFERS, more_plays=None)
    more_plays = None if math.isnan(needed) else max(int(needed) - plays, 1)
    return Judgement(p_value=chance, verdict=CHANCE, more_plays=more_plays)


def _seat_wins(job: Job, plays: Sequence[Play]) -> Iterator[SeatWins]:
    players, fair = job.match.players, fairness(job.tally)
    if not fair.finished:
        raise InputError(f"no simulated game with {players} players was finished, so there is nothing to compare with.")
    comparisons, column = seat_comparisons(players), job.match.game.standing.column
    scores = np.array([one.scores for one in plays if one.scores]).reshape(-1, players)
    for seat, simulated in enumerate(fair.shares):
        wins = sum(one.wins[seat] for one in plays)
        # The simulation has its own uncertainty, so test against the nearest rate that it allows.
        nearest = min(max(wins / len(plays), simulated.low), simulated.high)
        rate = simulated.value if simulated.half_width < WELL_KNOWN else nearest
        chance = exact.chance_of(wins, len(plays), rate, comparisons)
        needed = exact.plays_to_tell(simulated.value, wins / len(plays), comparisons)
        yield SeatWins(
            players=players,
            seat=seat + 1,
            plays=len(plays),
            wins=wins,
            win_share=exact.exact_share(wins, len(plays), comparisons),
            simulated=simulated,
            judgement=_judged(chance, needed, len(plays)),
            standings={
                column: float(scores[:, seat].mean()) if len(scores) else math.nan,
                f"simulated_{column}": float(job.tally["seat_standing"][0, seat] / job.done),
            },
        )


def _mean_standing(job: Job, plays: Sequence[Play]) -> MeanStanding | None:
    """The table's mean in each play is the unit, since the seats of one play are not independent."""
    means = np.array([np.mean(one.scores) for one in plays if one.scores])
    if len(means) < 2:
        return None
    simulated = Means.of(job.tally["table_score"])
    expected = float(simulated.values[0])
    spread = math.sqrt(max(simulated.covariance[0, 0], 0) * simulated.count)
    deviation = float(means.std(ddof=1)) or spread
    test = stats.ttest_ind_from_stats(
        means.mean(), deviation, len(means), expected, spread, simulated.count, equal_var=False
    )
    needed = exact.plays_to_tell_means(means.mean() - expected, deviation)
    return MeanStanding(
        players=job.match.players,
        plays=len(means),
        mean=mean_of(means.sum(), (means**2).sum(), len(means)),
        simulated_mean=expected,
        judgement=_judged(float(test.pvalue), needed, len(means)),
    )


def _words(found: Playtests) -> Words:
    findings, cautions = [], []
    for players, seats in by_players(found.seats).items():
        findings.append(_seat_sentence(min(seats, key=_most_surprising_first)))
        findings += [_mean_sentence(mean, found.standing.unit) for mean in found.means if mean.players == players]
    if found.skipped:
        findings.append(f"Skipped {counted(len(found.skipped), 'row')}; the reasons are listed below.")
    if found.counts_left_out:
        counts = player_counts(found.counts_left_out)
        cautions.append(f"Plays with {counts} are left out: the simulation does not cover them.")
    if found.has_shared_wins:
        cautions.append("Tied plays with no single marked winner count as shared wins.")
    return Words(findings, cautions=cautions)


def _most_surprising_first(seat: SeatWins) -> tuple[float, float]:
    """Rounded, because the two seats of a duel are equally surprising."""
    distance = abs(seat.win_share.value - seat.simulated.value)
    return round(seat.judgement.p_value, 9), -round(distance, 9)


def _conclusion(judgement: Judgement) -> str:
    if judgement.verdict == DIFFERS:
        return "That is more than chance would explain."
    if judgement.more_plays is None or judgement.more_plays > MOST_PLAYS:
        return "That could be chance, and is too close for any table to tell."
    more_plays = counted(judgement.more_plays, "more play")
    return f"That could be chance; about {more_plays} would tell, if the difference is real."


def _seat_sentence(seat: SeatWins) -> str:
    return (
        f"{seat.players} players: seat {seat.seat} won {seat.wins:.4g} of {counted(seat.plays, 'play')} "
        f"({percent(seat.win_share.value, 0)}), against {percent(seat.simulated.value, 0)} in the simulation. "
        f"{_conclusion(seat.judgement)}"
    )


def _mean_sentence(mean: MeanStanding, unit: str) -> str:
    return (
        f"{mean.players} players: your table ends with {mean.mean.value:.1f} {unit} a player, "
        f"against {mean.simulated_mean:.1f} for the bots. {_conclusion(mean.judgement)}"
    )


def _tables(found: Playtests) -> list[Table]:
    judged = [tables.VERDICT, Column("more_plays", tables.COUNT)]
    wins = [Column("plays"), Column("wins"), tables.WIN_SHARE, Column("simulated", tables.SHARE)]
    means = [Column("plays"), tables.MEAN, Column("simulated_mean", tables.AMOUNT, "Simulated")]
    return [
        Table("playtests", found.seats, "Wins by seat", [tables.PLAYERS, tables.SEAT, *wins, *judged]),
        Table("scores", found.means, "At the end", [tables.PLAYERS, *means, *judged]),
        Table("skipped", found.skipped, "Skipped rows", [Column("row"), Column("play"), Column("reason")]),
    ]


def playtests_plot(found: Playtests) -> plots.Plot:
    seats = found.seats
    extent = "more" if any(seat.judgement.verdict == DIFFERS for seat in seats) else "no more"
    plays = sum(seat.plays for seat in seats if seat.seat == 1)
    return plots.SeatBars(
        name="playtests",
        finding=f"Your table's wins by seat differ from the simulation by {extent} than chance",
        key=plots.EVEN_SHARE_KEY,
        entries=seats,
        seats=[(seat.players, seat.seat) for seat in seats],
        series=[
            plots.Series([seat.win_share for seat in seats], f"Your table ({plays:,} plays)", plots.Look(plots.ORANGE)),
            plots.Series([seat.simulated for seat in seats], "Simulated", plots.Look(plots.BLUE)),
        ],
    )


def _charts(found: Playtests) -> list[plots.Plot]:
    return [playtests_plot(found)]


QUESTION = Question("playtests", "Does it match our table?", _words, _tables, _charts)
