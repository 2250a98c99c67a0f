"""Will it drag or stall?"""

import math
from collections.abc import Sequence
from typing import Unpack

import numpy as np

from saladlab.analysis.answer import Answer, Row, new_answer
from saladlab.analysis.measures.wins import has_turn_log, play
from saladlab.engine.contract import Outcome
from saladlab.runs.chunks import Chunk, Measure
from saladlab.runs.lab import Job, Lab
from saladlab.runs.sources import Source, open_source
from saladlab.runs.tally import Tally, histogram, top
from saladlab.scenario.model import Scenario
from saladlab.scenario.settings import Settings, read_amount
from saladlab.stats.intervals import UNKNOWN, Distribution, Estimate, Means, cross_products, wilson
from saladlab.words import percent, player_counts, span

QUANTILES = {"median": 0.5, "p90": 0.9, "p99": 0.99}
PAST_CAP = "> cap"


def tally_length(chunk: Chunk) -> Tally:
    games = chunk.tables["games"]
    return {
        "turns_histogram": histogram(games["turns"]),
        "outcomes": np.bincount(games["outcome"], minlength=len(Outcome)),
        "longest_top": top(games["turns"], games["game"]),
    }


def tally_choices(chunk: Chunk) -> Tally:
    turns = chunk.tables["turns"]
    forced = np.bincount(turns["game"][turns["legal_moves"] == 1] - chunk.first, minlength=chunk.count)
    return {"choices": cross_products(np.column_stack([forced, chunk.tables["games"]["turns"]]))}


LENGTH = Measure(tally_length, ("games",))
CHOICES = Measure(tally_choices, ("games", "turns"))


def read_pace(seconds_per_turn: float | str | None) -> float | None:
    return None if seconds_per_turn is None else read_amount("seconds per turn", seconds_per_turn, 0.1, 3600, "seconds")


def pace_option(seconds: float | None) -> list[str]:
    return ["--seconds-per-turn", f"{seconds:g}"] if seconds else []


def length(source: Source, *, seconds_per_turn: float | str | None = None, **settings: Unpack[Settings]) -> Answer:
    """How long games last. Tables: `length`, `distribution` and `longest`.

    A quantile that lies past the turn cap is infinite.
    """
    scenario = open_source(source, **settings)
    seconds = read_pace(seconds_per_turn)
    with Lab(settings) as lab:
        return answer_length(scenario, play(lab, scenario, [LENGTH, *[CHOICES] * has_turn_log(scenario)]), seconds)


def quantile(tally: Tally, level: float) -> Estimate:
    return Distribution.of(tally["turns_histogram"]).quantile(level, int(tally["outcomes"][Outcome.CAPPED]))


def length_cells(tally: Tally) -> Row:
    """Unfinished games count at the length they reached, so with capped games the mean is a lower bound."""
    games = int(tally["games"])
    stalemates, capped = (int(tally["outcomes"][outcome]) for outcome in (Outcome.STALEMATE, Outcome.CAPPED))
    cells = Distribution.of(tally["turns_histogram"]).mean.named("mean")
    for name, level in QUANTILES.items():
        cells |= quantile(tally, level).named(name)
    cells |= wilson((stalemates + capped) / games, games).named("unfinished")
    return cells | {"stalemate": stalemates / games, "capped": capped / games}


def answer_length(scenario: Scenario, jobs: Sequence[Job], seconds: float | None = None) -> Answer:
    tables: dict[str, list[Row]] = {"length": [], "distribution": [], "longest": []}
    answer = new_answer("length", scenario, jobs, tables, pace_option(seconds))
    for job in jobs:
        players, tally = job.match.players, job.tally
        row = {"players": players, "games": job.done, **length_cells(tally)}
        no_choice = (
            Means.of(tally["choices"]).share(np.array([1, 0]), np.array([0, 1])) if "choices" in tally else UNKNOWN
        )
        row |= no_choice.named("no_choice")
        for name in ("mean", *QUANTILES):
            row[f"{name}_rounds"] = row[name] / players
            if seconds:
                row[f"{name}_minutes"] = row[name] * seconds / 60
        tables["length"].append(row)
        tables["distribution"] += [
            {"players": players, "turns": turns, "games": count, "share": count / job.done}
            for turns, count in tally["turns_histogram"].tolist()
        ]
        tables["longest"] += [
            {"players": players, "game": game, "turns": turns} for turns, game in tally["longest_top"].tolist()
        ]
        answer.findings.append(f"{players} players: {_sentence(row)}")
    if len(jobs) > 1:
        answer.findings.insert(0, headline(tables["length"]) + ".")
    if not has_turn_log(scenario):
        answer.notes.append("The run has no turn log, so turns without a choice are not counted.")
    if any(row["mean_high"] - row["mean"] > 0.02 * row["mean"] or row["games"] < 500 for row in tables["length"]):
        answer.notes.append("So few games give only a rough picture of the longest ones. Play more with -n.")
    return answer


def turns_text(turns: float, digits: int = 0) -> str:
    return PAST_CAP if math.isinf(turns) else f"{turns:.{digits}f}"


def headline(rows: Sequence[Row]) -> str:
    medians = [row["median"] for row in rows]
    typical = f"A typical game lasts {span(medians, turns_text)} turns"
    text = "Most games run to the cap" if math.isinf(min(medians)) else typical
    worst = max(rows, key=lambda row: row["unfinished"])
    if not worst["unfinished"]:
        return f"{text}, and none stalled"
    return f"{text}; {rare_percent(worst['unfinished'])} never finish with {player_counts([worst['players']])}"


def rare_percent(share: float) -> str:
    return percent(share) if share >= 0.001 else "under 0.1%"


def _sentence(row: Row) -> str:
    if math.isinf(row["median"]):
        text = "more than half of the games run to the turn cap."
    else:
        minutes = f", about {row['median_minutes']:.0f} minutes" if "median_minutes" in row else ""
        tail = "the turn cap" if math.isinf(row["p90"]) else f"{row['p90']:.0f} turns"
        text = (
            f"a typical game lasts {row['median']:.0f} turns ({row['median_rounds']:.1f} rounds{minutes}), "
            f"and one in ten reaches {tail}."
        )
    if row["unfinished"]:
        text += (
            f" Unfinished: {rare_percent(row['unfinished'])} ({percent(row['stalemate'])} stalemate, "
            f"{percent(row['capped'])} capped)."
        )
    if not math.isnan(row["no_choice"]):
        text += f" {percent(row['no_choice'], 0)} of turns offer no choice."
    return text
