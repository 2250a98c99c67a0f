"""Does it match our table?"""

import math
import shlex
from collections.abc import Sequence
from pathlib import Path
from typing import Unpack

import numpy as np
from scipy import stats

from saladlab.analysis.answer import Answer, Row, new_answer
from saladlab.analysis.measures.plays import Play, read_plays
from saladlab.analysis.measures.wins import fairness, play
from saladlab.analysis.questions.scores import SCORES
from saladlab.analysis.questions.seats import SEATS
from saladlab.errors import InputError
from saladlab.runs.lab import Job, Lab
from saladlab.runs.sources import Source, open_source
from saladlab.scenario.settings import Settings
from saladlab.stats import exact
from saladlab.stats.fairness import seat_comparisons
from saladlab.stats.intervals import ALPHA, Means, mean_of
from saladlab.words import counted, percent, player_counts

CHANCE, DIFFERS = "could be chance", "differs"


def playtests(file: str | Path, against: Source, **settings: Unpack[Settings]) -> Answer:
    """A table's own plays beside the simulation. Tables: `playtests`, `scores` and `skipped`."""
    scenario = open_source(against, **settings)
    plays, skipped = read_plays(file, scenario.game.standing)
    logged = {len(one.wins) for one in plays}
    counts = sorted(logged.intersection(scenario.fixed_players or logged))
    if not counts:
        first = f" Row {skipped[0]['row']}: {skipped[0]['reason']}" if skipped else ""
        wanted = f" with {player_counts(scenario.player_counts)}" if plays else ""
        raise InputError(f"{file} has no usable play{wanted}.{first}")
    scenario = scenario.changed(players=counts)
    with Lab(settings) as lab:
        jobs = play(lab, scenario, [SEATS, SCORES])
    answer = new_answer("playtests", scenario, jobs, {"playtests": [], "scores": [], "skipped": skipped})
    answer.command = scenario.command("playtests").replace(
        " playtests ", f" playtests {shlex.quote(str(file))} --against ", 1
    )
    for job in jobs:
        own = [one for one in plays if len(one.wins) == job.match.players]
        seats, scores = _seat_rows(job, own), _score_rows(job, own)
        answer.rows["playtests"] += seats
        answer.rows["scores"] += scores
        answer.findings += [
            _seat_sentence(seats),
            *(_score_sentence(row, scenario.game.standing.unit) for row in scores),
        ]
    if skipped:
        answer.findings.append(f"Skipped {counted(len(skipped), 'row')}; the reasons are listed below.")
    if left_out := logged - set(counts):
        answer.notes.append(f"Plays with {player_counts(left_out)} are left out: the simulation does not cover them.")
    if any(0 < win < 1 for one in plays for win in one.wins):
        answer.notes.append("Tied plays with no single marked winner count as shared wins.")
    return answer


def _judged(chance: float, needed: float, plays: int) -> Row:
    more = None if chance <= ALPHA or math.isnan(needed) else max(int(needed) - plays, 1)
    return {"p_value": chance, "verdict": DIFFERS if chance <= ALPHA else CHANCE, "more_plays": more}


def _seat_rows(job: Job, plays: Sequence[Play]) -> list[Row]:
    players, fair = job.match.players, fairness(job.tally)
    if not fair.finished:
        raise InputError(f"no simulated game with {players} players was finished, so there is nothing to compare with.")
    comparisons, column = seat_comparisons(players), job.match.game.standing.column
    scores = np.array([one.scores for one in plays if one.scores]).reshape(-1, players)
    rows = []
    for seat, simulated in enumerate(fair.shares):
        wins = sum(one.wins[seat] for one in plays)
        # The simulation has its own uncertainty, so test against the nearest rate that it allows.
        nearest = min(max(wins / len(plays), simulated.low), simulated.high)
        rate = simulated.value if simulated.half_width < 0.01 else nearest
        rows.append(
            {"players": players, "seat": seat + 1, "plays": len(plays), "wins": wins}
            | exact.exact_share(wins, len(plays), comparisons).named("win_share", "")
            | simulated.named("simulated")
            | _judged(
                exact.chance_of(wins, len(plays), rate, comparisons),
                exact.plays_to_tell(simulated.value, wins / len(plays), comparisons),
                len(plays),
            )
            | {column: float(scores[:, seat].mean()) if len(scores) else math.nan}
            | {f"simulated_{column}": float(job.tally["seat_standing"][0, seat] / job.done)}
        )
    return rows


def _score_rows(job: Job, plays: Sequence[Play]) -> list[Row]:
    """The table's mean in each play is the unit, since the seats of one play are not independent."""
    means = np.array([np.mean(one.scores) for one in plays if one.scores])
    if len(means) < 2:
        return []
    simulated = Means.of(job.tally["table_score"])
    expected, spread = (float(simulated.values[0]), math.sqrt(max(simulated.covariance[0, 0], 0) * simulated.count))
    deviation = float(means.std(ddof=1)) or spread
    test = stats.ttest_ind_from_stats(
        means.mean(), deviation, len(means), expected, spread, simulated.count, equal_var=False
    )
    return [
        {"players": job.match.players, "plays": len(means)}
        | mean_of(means.sum(), (means**2).sum(), len(means)).named("mean")
        | {"simulated_mean": expected}
        | _judged(float(test.pvalue), exact.plays_to_tell_means(means.mean() - expected, deviation), len(means))
    ]


def _conclusion(row: Row) -> str:
    if row["verdict"] == DIFFERS:
        return "That is more than chance would explain."
    if row["more_plays"] is None or row["more_plays"] > 10_000:
        return "That could be chance, and is too close for any table to tell."
    return (
        f"That could be chance; about {counted(row['more_plays'], 'more play')} would tell, if the difference is real."
    )


def _seat_sentence(rows: Sequence[Row]) -> str:
    row = min(rows, key=lambda row: (round(row["p_value"], 9), -round(abs(row["win_share"] - row["simulated"]), 9)))
    return (
        f"{row['players']} players: seat {row['seat']} won {row['wins']:.4g} of {counted(row['plays'], 'play')} "
        f"({percent(row['win_share'], 0)}), against {percent(row['simulated'], 0)} in the simulation. "
        f"{_conclusion(row)}"
    )


def _score_sentence(row: Row, unit: str) -> str:
    return (
        f"{row['players']} players: your table ends with {row['mean']:.1f} {unit} a player, "
        f"against {row['simulated_mean']:.1f} for the bots. {_conclusion(row)}"
    )
