"""Is it decided by halfway?"""

import math
from collections.abc import Sequence
from typing import Unpack

import numpy as np

from saladlab.analysis.answer import Answer, Row, new_answer
from saladlab.analysis.measures.wins import has_turn_log, play
from saladlab.engine.contract import NULL
from saladlab.runs.chunks import Chunk, Measure
from saladlab.runs.lab import Job, Lab
from saladlab.runs.sources import Source, open_source
from saladlab.runs.tally import Tally, histogram
from saladlab.scenario.model import Scenario
from saladlab.scenario.settings import Settings
from saladlab.stats.intervals import Distribution, share_of, wilson
from saladlab.words import percent, span

FEWEST_STILL_PLAYING = 0.02  # later rounds than this describe only freak games
VERDICTS = ((2 / 3, "mostly decided by halfway"), (1 / 3, "leaning by halfway"))  # from chance (0) to certainty (1)
TIES = "Players tied for the lead share the credit. A win from behind is one by a player with no share in it."
REPLAYED = "The run has no turn log, so its games were played again from the seed to follow the lead."


def _sums(values: np.ndarray) -> np.ndarray:
    return np.array([values.sum(), (values**2).sum(), len(values)])


def tally_drama(chunk: Chunk) -> Tally:
    """A round is a lap of the table. Tied leaders share the lead, as tied winners share the win."""
    turns, finished = chunk.tables["turns"], chunk.finished
    rows = np.flatnonzero(turns["leaders"] != NULL)
    game = turns["game"][rows] - chunk.first
    before_the_end = finished[game] & (turns["turn"][rows] < chunk.tables["games"]["turns"][game])
    game, leaders = game[before_the_end], turns["leaders"][rows[before_the_end]].astype(np.int64) + 1
    winners = ((chunk.by_seat("win") > 0) @ (1 << np.arange(chunk.match.players)))[game]
    wins = np.bitwise_count(leaders & winners) / (np.bitwise_count(leaders) * np.bitwise_count(winners))
    laps = np.bincount(game, minlength=chunk.count)
    lap = np.arange(len(game)) - (laps.cumsum() - laps)[game]
    halfway = wins[lap == (laps[game] - 1) // 2]
    alone = np.bitwise_count(leaders) == 1
    changed = (np.diff(leaders[alone]) != 0) & (np.diff(game[alone]) == 0)
    return {
        "leader_by_lap": np.column_stack([np.bincount(lap, each) for each in (wins, wins**2, None)]).astype(float),
        "halfway": _sums(halfway),
        "comebacks": np.array((halfway == 0).sum()),
        "margin_histogram": histogram(chunk.margins[finished]),
        "changes_histogram": histogram(np.bincount(game[alone][1:][changed], minlength=chunk.count)[finished]),
    }


DRAMA = Measure(tally_drama, ("games", "seats", "turns"))


def drama(source: Source, **settings: Unpack[Settings]) -> Answer:
    """How early the winner is known, in finished games. Tables: `leader`, `drama` and `margins`."""
    scenario = open_source(source, **settings)
    with Lab(settings) as lab:
        return answer_drama(scenario, play(lab, scenario, [DRAMA]))


def answer_drama(scenario: Scenario, jobs: Sequence[Job]) -> Answer:
    tables: dict[str, list[Row]] = {"leader": [], "drama": [], "margins": []}
    answer = new_answer("drama", scenario, jobs, tables)
    for job in jobs:
        players, tally, finished = job.match.players, job.tally, int(job.tally["finished"])
        tables["leader"] += [
            {"players": players, "round": lap, **share_of(wins, squares, games).named("leader_wins", "")}
            | {"games": int(games), "still_playing": games / finished}
            for lap, (wins, squares, games) in enumerate(tally["leader_by_lap"].tolist(), 1)
            if games >= FEWEST_STILL_PLAYING * finished
        ]
        margins = Distribution.of(tally["margin_histogram"])
        wins, squares, games = tally["halfway"].tolist()
        row = {"players": players, **share_of(wins, squares, games).named("halfway_leader_wins")}
        row |= wilson(int(tally["comebacks"]) / max(games, 1), games).named("comebacks")
        row |= margins.mean.named("margin") | margins.quantile(0.5).named("median_margin")
        row |= Distribution.of(tally["changes_histogram"]).mean.named("lead_changes")
        tables["drama"].append(row)
        tables["margins"] += [
            {"players": players, "margin": margin, "share": count / finished}
            for margin, count in tally["margin_histogram"].tolist()
        ]
        answer.findings.append(f"{players} players: {_sentence(row, scenario.game.standing.unit)}")
    answer.notes.insert(0, TIES)
    if len(jobs) > 1:
        answer.findings.insert(0, headline(tables["drama"]) + ".")
    if any(row["halfway_leader_wins_high"] - row["halfway_leader_wins"] > 0.03 for row in tables["drama"]):
        answer.notes.append("So few games leave these figures rough. Play more with -n.")
    if not has_turn_log(scenario):
        answer.notes.append(REPLAYED)
    return answer


def headline(rows: Sequence[Row]) -> str:
    shares = [share for row in rows if not math.isnan(share := row["halfway_leader_wins"])]
    if not shares:
        return "No finished game lasted past its first round"
    return f"The leader at halfway goes on to win {span(shares, lambda share: percent(share, 0))} of games"


def _sentence(row: Row, unit: str) -> str:
    share = row["halfway_leader_wins"]
    if math.isnan(share):
        return "no finished game lasted past its first round."
    settled = (share - 1 / row["players"]) / (1 - 1 / row["players"])
    verdict = next((words for least, words in VERDICTS if settled > least), "open at halfway")
    margin = f"{row['median_margin']:.0f} {unit.removesuffix('s') if row['median_margin'] == 1 else unit}"
    return (
        f"{verdict}. The leader then wins {percent(share, 0)} of games, where chance would give "
        f"{percent(1 / row['players'], 0)}; {percent(row['comebacks'], 0)} are won from behind. "
        f"The typical winning margin is {margin}, and the lead changes {row['lead_changes']:.1f} times."
    )
