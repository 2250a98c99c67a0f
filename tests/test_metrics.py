"""The metrics that `compare`, `sweep` and the rule search share."""

import pytest

import saladlab
from saladlab.analysis.measures.lengths import LENGTH, turns_of
from saladlab.analysis.metrics import MEAN_LENGTH, METRICS, SHARED_WINS, Metric, metrics_of, price_of_change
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


def test_a_sweep_gives_the_same_figures_as_a_comparison():
    settings = {"players": 3, "games": 1000, "bots": "random"}
    swept = saladlab.sweep("point-salad", "tie_break=shared", **settings)
    compared = saladlab.compare("point-salad", rules="tie_break=shared", **settings)
    cell, values = swept.sweep.iloc[0], compared.differences.set_index("metric").value
    assert 0 < cell.shared_wins_low < cell.shared_wins == pytest.approx(compared.variants.shared_wins[0])
    assert [cell.score, cell.margin] == pytest.approx([values.score, values.margin])
    assert f"{cell.shared_wins:.1%} of games are shared wins" in swept.findings[0]
    assert "sweep-shared-wins" in [plot.name for plot in swept.plots()]


def test_one_entry_puts_a_metric_in_every_question(monkeypatch, request):
    long_games = Metric(
        name="long_games",
        words="long games",
        label="Long games",
        figure=lambda chunk: chunk.tables["games"]["turns"] > 20,
        prominent=True,
        price=lambda before, after: 100,
    )
    monkeypatch.setattr("saladlab.analysis.metrics.winning_margin", lambda game: long_games)
    metrics_of.cache_clear()
    request.addfinalizer(metrics_of.cache_clear)
    settings = {"players": 2, "games": 500, "bots": "random"}
    compared = saladlab.compare("greek-salad", rules="max_turns=20", **settings)
    assert "long games fall to 0.0%" in compared.highlights[0]
    baseline = compared.differences.set_index("metric").baseline.long_games
    swept = saladlab.sweep("greek-salad", "max_turns=20/1000", **settings)
    assert swept.sweep.long_games.tolist() == pytest.approx([0, baseline])
    job = played()
    assert price_of_change(job.match.game, job.tally, job.tally) == 100
