"""The metrics that `compare`, `sweep` and the rule search share."""

import pytest

import saladlab
from saladlab.analysis.measures.lengths import LENGTH, turns_of
from saladlab.analysis.metrics import MEAN_LENGTH, METRICS, SHARED_WINS, metrics_of, price_of_change
from saladlab.engine.contract import Outcome
from saladlab.runs.lab import Job, Lab


def played(**rules):
    match = saladlab.open_source("point-salad", bots="random", rules=rules).match(2)
    job = Job((match,), (METRICS, LENGTH), 400)
    with Lab({"jobs": 1}) as lab:
        lab.run([job])
    return job


def test_a_metric_agrees_with_the_games_counted_another_way():
    job = played()
    assert MEAN_LENGTH.estimate(job.tally) == pytest.approx(turns_of(job.tally).mean)
    assert SHARED_WINS.value(job.tally) == job.tally["outcomes"][Outcome.SHARED] / 400
    for metric in metrics_of(job.match.game):
        value, low, high = metric.estimate(job.tally)
        assert low <= value == metric.value(job.tally) < high


def test_no_change_is_free_and_a_longer_game_is_not():
    job = played()
    longer = {**job.tally, "metric_length": job.tally["metric_length"] * [1, 1.25, 1]}
    assert price_of_change(job.match.game, job.tally, job.tally) == 0
    assert price_of_change(job.match.game, job.tally, longer) == pytest.approx(1)
