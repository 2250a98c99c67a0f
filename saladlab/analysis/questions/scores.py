"""How seats end up: their scores, or the cards left in their hands."""

from collections.abc import Sequence

from saladlab.analysis.answer import Answer, Row, new_answer
from saladlab.runs.chunks import Chunk, Measure
from saladlab.runs.lab import Job
from saladlab.runs.tally import Tally, histogram
from saladlab.scenario.model import Scenario
from saladlab.stats.intervals import Distribution, Means, cross_products, normal
from saladlab.words import span


def tally_scores(chunk: Chunk) -> Tally:
    values = chunk.by_seat(chunk.match.game.standing.column)
    return {"score_histogram": histogram(values), "table_score": cross_products(values.mean(axis=1))}


SCORES = Measure(tally_scores)


def answer_scores(scenario: Scenario, jobs: Sequence[Job]) -> Answer:
    rows: list[Row] = []
    spread: list[Row] = []
    for job in jobs:
        players, counts = job.match.players, job.tally["score_histogram"]
        table = Means.of(job.tally["table_score"])  # by game, since one table's seats are not independent
        levels = {"p10": 0.1, "median": 0.5, "p90": 0.9}
        quantiles = {name: Distribution.of(counts).quantile(level).value for name, level in levels.items()}
        rows.append({"players": players, **normal(table.values[0], table.covariance[0, 0]).named("mean"), **quantiles})
        spread += [
            {"players": players, "value": value, "share": count / job.done / players}
            for value, count in counts.tolist()
        ]
    answer = new_answer("scores", scenario, jobs, {"scores": rows, "score_distribution": spread})
    means = span((row["mean"] for row in rows), "{:.1f}".format)
    answer.findings.append(f"On average a player ends with {means} {scenario.game.standing.unit}.")
    return answer
