"""Is it just luck at six players?"""

import math
from dataclasses import replace
from itertools import pairwise
from typing import Unpack

from saladlab.analysis.answer import Answer, Row, grouped, new_answer
from saladlab.analysis.measures.sizing import affordable
from saladlab.analysis.questions.tournament import few_deals, lineup_wins, rotated_matches, rotation_job, win_share
from saladlab.errors import InputError
from saladlab.runs.lab import Lab
from saladlab.runs.sources import Source, open_source
from saladlab.scenario.settings import Settings
from saladlab.stats.intervals import Estimate
from saladlab.words import listing

USUAL_LADDER = "random,greedy,planner,ismcts:100"


def odds(share: float, players: int) -> float:
    """How many times as often as each rival a seat with this share wins."""
    return share * (players - 1) / (1 - share) if share != 1 else math.inf


def skill(source: Source, **settings: Unpack[Settings]) -> Answer:
    """Each bot of a ladder, weakest first, alone at a table of the one below. Table: `skill`."""
    scenario = open_source(source, **settings)
    counts = replace(scenario, bots=scenario.bots[:1]).player_counts
    if len(scenario.bots) == 1:
        if settings.get("bots") is not None:
            raise InputError("a ladder needs at least two bots, weakest first, as in --bots greedy,planner.")
        scenario = scenario.changed(bots=USUAL_LADDER)
    rungs, jobs = [], []
    for weaker, stronger in pairwise(scenario.bots):
        rotations = [rotated_matches(scenario, [stronger, *[weaker] * (players - 1)], players) for players in counts]
        default = affordable([matches[0] for matches in rotations])
        jobs += [rotation_job(scenario, matches, default) for matches in rotations]
        rungs += [(stronger.name, weaker.name)] * len(counts)
    with Lab(settings) as lab:
        lab.run(jobs)
    rows: list[Row] = []
    for (bot, against), job in zip(rungs, jobs, strict=True):
        players, share = job.match.players, win_share(job.matches, lineup_wins(job.tally), bot)
        rows.append(
            {"players": players, "bot": bot, "against": against, **share.named("win_share", "")}
            | Estimate(*(odds(bound, players) for bound in share)).named("odds")
            | {"games": job.done * len(job.matches)}
        )
    answer = new_answer("skill", scenario, jobs, {"skill": sorted(rows, key=lambda row: row["players"])})
    for players, own in grouped(rows).items():
        answer.games[players] = max(row["games"] for row in own)
        answer.findings.append(_sentence(own))
    if (fewest := min(row["games"] for row in rows)) < min(answer.games.values()) / 2:
        answer.details["fewer_games"] = f"Slower bots played fewer games, down to {fewest:,}."
        answer.notes.insert(0, f"{answer.details['fewer_games']} Ask for more with -n.")
    answer.notes += few_deals(jobs)
    return answer


def _sentence(rows: list[Row]) -> str:
    def phrase(row: Row) -> str:
        if math.isinf(row["odds"]):
            return f"{row['bot']} won every game against {row['against']}"
        if row["odds_low"] > 1 or row["odds_high"] < 1:
            digits = 1 if row["odds"] >= 2 else 2
            return f"{row['bot']} wins {row['odds']:.{digits}f} times as often as each {row['against']}"
        return f"{row['bot']} shows no clear edge over {row['against']}"

    verdict = "skill tells" if any(row["odds_low"] > 1 for row in rows) else "no sign of skill"
    return f"{rows[0]['players']} players: {verdict}: {listing(map(phrase, rows))}."
