"""The metrics that `compare`, `sweep` and the rule search share."""

import re

import numpy as np
import pytest
from plain_language import assert_plain
from planting import plant_shares, tilted

import saladlab
from saladlab.analysis.measures.lengths import LENGTH, turns_of
from saladlab.analysis.metrics import (
    MEAN_LENGTH,
    SHARED_WINS,
    Metric,
    metric_measure,
    metrics_of,
    price_of_change,
    quick_metrics,
)
from saladlab.engine.contract import Outcome
from saladlab.errors import InputError
from saladlab.runs.lab import Job, Lab


def played(**rules):
    match = saladlab.open_source("point-salad", bots="random", rules=rules).match(2)
    job = Job((match,), (metric_measure(quick_metrics(match.game), LENGTH),), 400)
    with Lab({"jobs": 1}) as lab:
        lab.run([job])
    return job


def test_a_metric_agrees_with_the_games_counted_another_way():
    job = played()
    assert MEAN_LENGTH.estimate(job.tally) == pytest.approx(turns_of(job.tally).mean)
    assert SHARED_WINS.value(job.tally) == job.tally["outcomes"][Outcome.SHARED] / 400
    for metric in quick_metrics(job.match.game):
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
    assert re.search(r"lowers long games from \S+ to 0.0%", compared.findings[0])
    baseline = compared.differences.set_index("metric").baseline.long_games
    swept = saladlab.sweep("greek-salad", "max_turns=20/1000", **settings)
    assert swept.sweep.long_games.tolist() == pytest.approx([0, baseline])
    job = played()
    assert price_of_change(job.match.game, job.tally, job.tally) == 100


SMALL = {"players": 3, "games": 600}


def baselines(answer):
    return answer.differences.set_index("metric").baseline


def test_the_metrics_of_play_agree_with_the_log_and_with_drama():
    turns = saladlab.simulate("greek-salad", **SMALL).turns
    idle = turns.action.isin(["draw", "mix", "pass"]).mean()
    (drama,) = (
        row for rows in saladlab.drama("greek-salad", **SMALL).rows.values() for row in rows if "comebacks" in row
    )
    expected = pytest.approx([(turns.legal_moves == 1).mean(), idle, drama["comebacks"]])
    names = ["no_choice", "idle", "comebacks"]
    compared = baselines(saladlab.compare("greek-salad", rules="step=2", **SMALL))
    assert compared[names].tolist() == expected
    assert saladlab.sweep("greek-salad", "step=1,2", **SMALL).sweep.loc[0, names].tolist() == expected
    assert "skill" not in compared


def test_skill_is_measured_when_asked_for_and_is_the_ladders_odds():
    odds = saladlab.skill("greek-salad", bots="casual,planner", players=3, games=3 * 600).skill.odds[0]
    compared = saladlab.compare("greek-salad", rules="step=2", metrics="skill", check_with="greedy", **SMALL)
    swept = saladlab.sweep("greek-salad", "step=1,2", metrics=["skill"], **SMALL)
    assert [baselines(compared).skill, swept.sweep.skill[0]] == pytest.approx([odds, odds])
    assert compared.differences.set_index("metric").check.skill == ""
    for answer in (compared, swept):
        assert "a careful player's edge" in repr(answer).lower()
        assert "--metric skill" in answer.command
        assert_plain(repr(answer))


def test_a_run_without_its_turns_is_not_played_again_for_the_metrics_of_play():
    saladlab.simulate("greek-salad", out="run", turns=False, **SMALL)
    assert "idle" not in baselines(saladlab.compare("run", rules="step=2"))
    assert "idle" in baselines(saladlab.compare("run", rules="step=2", metrics="idle"))


def salts(part):
    return part.turns.action.eq("salt").groupby(part.turns.game).sum()


def test_a_users_function_gets_a_runs_tables_and_is_a_metric_everywhere():
    run, parts = saladlab.simulate("greek-salad", **SMALL), []

    def late_winner(part):
        parts.append(
            {name: getattr(part, name).dtypes.astype(str).to_dict() for name in ("games", "seats", "turns", "cards")}
        )
        return (part.games.winner == 3).where(part.games.turns > 20)

    own = {"salts": salts, "late_winner": late_winner}
    compared = saladlab.compare("greek-salad", rules="salt=0", metrics=own, **SMALL)
    expected = [salts(run).mean(), (run.games.winner == 3)[run.games.turns > 20].mean()]
    assert baselines(compared)[list(own)].tolist() == pytest.approx(expected)
    assert parts[0] == {name: getattr(run, name).dtypes.astype(str).to_dict() for name in parts[0]}
    assert "lowers salts from" in compared.in_short().points[0].claim
    swept = saladlab.sweep("greek-salad", "salt=0,8", metrics=own, work="work", **SMALL).sweep
    assert swept.salts[0] == 0 < swept.salts_low[1]
    changed = saladlab.sweep(
        "greek-salad", "salt=0,8", metrics={**own, "salts": lambda part: 2 * salts(part)}, work="work", **SMALL
    )
    assert changed.sweep.salts[1] == 2 * swept.salts[1]
    goals = ["salts=..0.01", "gap=..50%", "unfinished=..9%"]
    fixed = saladlab.fix("greek-salad", goals=goals, metrics={"salts": salts}, only="salt", check_with="none", **SMALL)
    assert fixed.fixes[["rules", "goals_met"]].values.tolist() == [["salt=0", True]]


@pytest.mark.parametrize(
    ("metrics", "cause"),
    [
        ("skil", "Did you mean 'skill'?"),
        (salts, "functions by name"),
        ({"length": salts}, "is taken"),
        ({"=1+1": salts}, "cannot be a metric's name"),
        ({"mine": lambda part: 1.5}, "one number for each"),
        ({"mine": lambda part: part.games.outcome}, "must return numbers"),
        ({"mine": lambda part: np.full(len(part.games), np.inf)}, "infinite"),
    ],
)
def test_a_bad_metric_is_refused(metrics, cause):
    with pytest.raises(InputError, match=cause):
        saladlab.compare("greek-salad", rules="step=2", metrics=metrics, players=2, games=20)


def test_idle_turns_are_part_of_a_remedys_price(monkeypatch):
    plant_shares(
        monkeypatch,
        lambda match: tilted(2, 0 if match.rules.step == 2 or match.rules.equal_turns else 0.1),
        means=lambda match: {"idle": (0.5 if match.rules.step == 2 else 0.2, 0.1)},
    )
    answer = saladlab.fix("greek-salad", players=2, only="step,equal_turns")
    assert answer.fixes.rules.tolist() == ["equal_turns=true", "step=2"]
    assert answer.fixes.price.tolist() == pytest.approx([1, 3], abs=0.1)
    assert "It raises idle turns from 20 to 50 in 100." in answer.in_short().background[0].support[0]
