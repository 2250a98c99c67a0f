"""Does going first matter?"""

from collections.abc import Sequence
from typing import Unpack

import numpy as np

from saladlab.analysis import robustness
from saladlab.analysis.answer import Answer, Row, grouped, new_answer, points
from saladlab.analysis.measures.wins import fairness, play, sums_by_seat
from saladlab.engine.contract import Outcome
from saladlab.runs.chunks import Chunk, Measure
from saladlab.runs.lab import Job, Lab
from saladlab.runs.sources import Source, open_source
from saladlab.runs.tally import Tally
from saladlab.scenario.model import Scenario
from saladlab.scenario.settings import Settings, read_amount
from saladlab.stats.fairness import DEFAULT_MARGIN, Fairness
from saladlab.stats.intervals import mean_of, share_of, wilson
from saladlab.words import percent, player_counts


def tally_seats(chunk: Chunk) -> Tally:
    games = chunk.tables["games"]
    shared = games["outcome"] == Outcome.SHARED
    return {
        "seat_turns": sums_by_seat(chunk.by_seat("turns")),
        "seat_standing": sums_by_seat(chunk.by_seat(chunk.match.game.standing.column)),
        "shared": np.array(shared.sum()),
        "tie_broken": np.array((games.get("tied", shared) & ~shared).sum()),
    }


SEATS = Measure(tally_seats)


def read_margin(margin: float | str | None) -> float:
    return DEFAULT_MARGIN if margin is None else read_amount("margin", margin, 0.01, 50, "percentage points") / 100


def margin_option(margin: float) -> list[str]:
    return [] if margin == DEFAULT_MARGIN else ["--margin", f"{100 * margin:g}"]


def seats(
    source: Source, *, margin: float | str | None = None, check_with: str | None = None, **settings: Unpack[Settings]
) -> Answer:
    """Win share by seat, with a verdict. Tables: `seats` and `verdicts`.

    Seats are fair when all lie within `margin` percentage points (2 by default) of an even share.
    """
    scenario = open_source(source, **settings)
    tolerance = read_margin(margin)
    seconds = robustness.second_opinion([scenario], check_with)
    with Lab(settings) as lab:
        answer = answer_seats(scenario, play(lab, scenario, [SEATS]), tolerance)
        for second in seconds:
            _check(answer, answer_seats(second, play(lab, second, [SEATS]), tolerance))
    answer.command = scenario.command("seats", margin_option(tolerance) + robustness.check_option(check_with))
    return answer


def seat_rows(job: Job, fair: Fairness) -> list[Row]:
    tally, rows = job.tally, []
    unfinished = job.done - fair.finished
    for seat, share in enumerate(fair.shares):
        wins, squares = tally["wins"][:, seat]
        row = {"players": job.match.players, "seat": seat + 1, **share.named("win_share", "")}
        row["worst_low"] = share_of(wins, squares, job.done, fair.comparisons).low
        row["worst_high"] = share_of(wins + unfinished, squares + unfinished, job.done, fair.comparisons).high
        for name, key in (("turns", "seat_turns"), (job.match.game.standing.column, "seat_standing")):
            row |= mean_of(tally[key][0, seat], tally[key][1, seat], job.done).named(name)
        rows.append(row)
    return rows


def verdict_row(job: Job, fair: Fairness) -> Row:
    undecided = fair.verdict == "undecided" and fair.finished > 0
    return {
        "players": job.match.players,
        "verdict": fair.verdict,
        **fair.gap.named("gap"),
        "noise_floor": fair.noise_floor,
        "games": job.done,
        "games_needed": round(fair.games_needed * job.done / fair.finished) if undecided else None,
        "unfinished": 1 - fair.finished / job.done,
        "shared": int(job.tally["shared"]) / job.done,
        **wilson(int(job.tally["tie_broken"]) / job.done, job.done).named("tie_break"),
    }


def answer_seats(scenario: Scenario, jobs: Sequence[Job], margin: float = DEFAULT_MARGIN) -> Answer:
    answer = new_answer("seats", scenario, jobs, {"seats": [], "verdicts": []})
    answer.details["margin"] = margin
    for job in jobs:
        fair = fairness(job.tally, margin)
        rows, verdict = seat_rows(job, fair), verdict_row(job, fair)
        answer.rows["seats"] += rows
        answer.rows["verdicts"].append(verdict)
        answer.findings.append(f"{job.match.players} players: {_sentence(scenario, verdict, rows, margin)}")
    if len(jobs) > 1:
        answer.findings.insert(0, headline(answer) + ".")
    if len(set(scenario.bots)) > 1:
        answer.notes.append("The seats have different bots, so this mixes skill with seat order. Try `tournament`.")
    return answer


def headline(answer: Answer) -> str:
    groups = {
        verdict: [row["players"] for row in answer.rows["verdicts"] if row["verdict"] == verdict]
        for verdict in ("unfair", "fair", "undecided")
    }
    parts = [f"{verdict} with {player_counts(counts)}" for verdict, counts in groups.items() if counts]
    if unfair := [row for row in answer.rows["seats"] if row["players"] in groups["unfair"]]:
        best = max(unfair, key=lambda row: row["win_share"] - 1 / row["players"])
        parts[0] += f": seat {best['seat']} of {best['players']} wins {percent(best['win_share'], 0)}"
    return f"Seat order is {'; '.join(parts)}"


def _sentence(scenario: Scenario, verdict: Row, rows: Sequence[Row], margin: float) -> str:
    if verdict["unfinished"] == 1:
        return "undecided. No game was finished, so nobody won."
    best = max(rows, key=lambda row: row["win_share"])
    worst = min(reversed(rows), key=lambda row: row["win_share"])
    text = (
        f"{verdict['verdict']}. Seat {best['seat']} wins {percent(best['win_share'])} and seat {worst['seat']} "
        f"wins {percent(worst['win_share'])}, where {percent(1 / len(rows))} is even."
    )
    if verdict["verdict"] == "fair":
        text += f" Every seat is within {points(margin)} of that."
    elif verdict["verdict"] == "undecided":
        text += f" About {verdict['games_needed']:,} games should show whether that is within {points(margin)}."
    else:
        text += _causes(scenario, verdict, best, worst)
    if verdict["unfinished"]:
        text += (
            f" This counts finished games only: with the other {percent(verdict['unfinished'])}, seat "
            f"{best['seat']} could have anything from {percent(best['worst_low'])} to {percent(best['worst_high'])}."
        )
    return text


def _causes(scenario: Scenario, verdict: Row, best: Row, worst: Row) -> str:
    standing = scenario.game.standing
    turns, lead = best["turns"] - worst["turns"], best[standing.column] - worst[standing.column]
    text = (
        f" Seat {best['seat']} takes {abs(turns):.1f} {'more' if turns >= 0 else 'fewer'} turns than seat "
        f"{worst['seat']} and ends with {abs(lead):.1f} {'more' if lead >= 0 else 'fewer'} {standing.unit}"
    )
    ties = f"; the tie-break settles {percent(verdict['tie_break'])} of games" if verdict["tie_break"] else ""
    return f"{text}{ties}."


def _check(answer: Answer, again: Answer) -> None:
    """A finding is the verdict and, if unfair, which way the seat furthest from even leans."""
    for row, other in zip(answer.rows["seats"], again.rows["seats"], strict=True):
        row |= robustness.estimate(other, "win_share").named("check_win_share", "check_")
    own_seats, other_seats = grouped(answer.rows["seats"]), grouped(again.rows["seats"])
    first_sentence = len(answer.findings) - len(answer.rows["verdicts"])
    for index, (verdict, other) in enumerate(zip(answer.rows["verdicts"], again.rows["verdicts"], strict=True)):
        even = 1 / verdict["players"]
        pairs = zip(own_seats[verdict["players"]], other_seats[verdict["players"]], strict=True)
        telling = 0 if verdict["verdict"] == "unfair" else 1
        first, second = (
            robustness.estimate(row, "win_share")
            for row in max(pairs, key=lambda pair: abs(pair[telling]["win_share"] - even))
        )
        same_way = verdict["verdict"] == "fair" or (first.value > even) == (second.value > even)
        same = verdict["verdict"] == other["verdict"] != "undecided" and same_way
        verdict |= {"check_verdict": other["verdict"], "check_gap": other["gap"]}
        verdict["check"] = robustness.mark(same, first, second)
        answer.findings[first_sentence + index] += f" With {again.bot_names}: {verdict['check']}."
    answer.details["check_bots"] = again.bot_names
    robustness.add_verdict(answer, again.scenario, (row["check"] for row in answer.rows["verdicts"]))
