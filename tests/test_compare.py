"""What `compare`, `length` and `sweep` claim, against nulls and truths planted over many seeds."""

import math
from collections import Counter
from dataclasses import replace
from types import SimpleNamespace

import numpy as np
import pytest
from scipy import stats
from support import ROOT, match_of, write

import saladlab
from saladlab.analysis.compare.measure import count_comparisons, differences, tally_pair
from saladlab.analysis.compare.stages import ComparisonPlan
from saladlab.analysis.metric_choice import read_metrics
from saladlab.analysis.sweep.charts import sweep_plot
from saladlab.engine.contract import Outcome
from saladlab.report.charts import charts_for, compare_chart
from saladlab.runs.chunks import Chunk
from saladlab.runs.tally import add_tallies, histogram
from saladlab.stats.intervals import Distribution, Estimate, Means, normal, rare_share
from saladlab.stats.paired import Paired, finding, paired_products

HANDS = """game = "greek-salad"
[rules]
hand_size = [4, 7]
[variants.worse]
hand_size = [3, 8]
[variants.level]
hand_size = 7
[variants.halfway]
hand_size = [5, 7]
[variants.endless]
max_turns = 2
"""
OF_RESULTS = read_metrics(None, saladlab.open_source("greek-salad")).for_second_bots()  # made-up games have no turns


def covers(estimate, truth):
    return estimate.low <= truth <= estimate.high


def made_up_games(rng, match, games, edge=0.0, unfinished=0.003):
    """Seat 1 wins `edge` more than the last seat's even share allows, and a few games run to a distant cap."""
    shares = np.full(match.players, 1 / match.players)
    shares[[0, -1]] += edge, -edge
    capped = rng.random(games) < unfinished
    wins = rng.multinomial(1, shares, games) * ~capped[:, None]
    played = {
        "outcome": np.where(capped, Outcome.CAPPED, Outcome.WON),
        "turns": np.where(capped, 500, 10 + rng.geometric(0.1, games)),
    }
    cards_left = rng.integers(1, 8, wins.shape) * (1 - wins)
    return Chunk(match, 1, games, {"games": played, "seats": {"win": wins.ravel(), "cards_left": cards_left.ravel()}})


def made_up_answers(seeds, counts, variants, games, **truth):
    """The differences of one answer for each seed."""
    pairs = [(match, replace(match, seed=2)) for match in (match_of("greek-salad", count) for count in counts)]
    for seed in range(seeds):
        rng, jobs = np.random.default_rng(seed), []
        for baseline, variant in pairs:
            before = made_up_games(rng, baseline, games)
            for _ in range(variants):
                tally = tally_pair(OF_RESULTS, before, made_up_games(rng, variant, games, **truth))
                jobs.append(SimpleNamespace(match=baseline, matches=(baseline, variant), tally=tally, looks=1))
        yield [
            change
            for job in jobs
            for change in differences("variant", job, count_comparisons(jobs, OF_RESULTS), OF_RESULTS)
        ]


def made_up_lab(seed, edge):
    rng = np.random.default_rng(seed)

    def run(jobs):
        for job in jobs:
            games, (baseline, variant) = job.games - job.done, job.matches
            pair = made_up_games(rng, baseline, games), made_up_games(rng, variant, games, edge)
            job.tally = add_tallies(job.tally, tally_pair(OF_RESULTS, *pair) | {"games": np.array(games)})

    return SimpleNamespace(run=run)


@pytest.mark.slow
@pytest.mark.parametrize(("edge", "grade", "found"), [(0, "even", "same"), (0.02, "nearly-even", "changed")])
def test_a_comparison_without_a_size_plays_on_until_settled_and_its_ranges_hold(edge, grade, found):
    baseline = saladlab.open_source("greek-salad", players=2)
    scenarios = [baseline, replace(baseline.changed(rules="step=2"), name="variant")]
    counts = Counter()
    for seed in range(100):
        plan = ComparisonPlan(scenarios, 0.02, OF_RESULTS)
        (variant,) = plan.play(made_up_lab(seed, edge)).variants
        seat = variant.changes["seat_1_share"]
        counts.update(covered=covers(seat.difference, edge), graded=variant.after.grade == grade)
        counts.update(found=seat.finding == found, false=seat.finding not in (found, "undecided"))
        counts.update(games=plan.jobs[0].done)
    print(edge, counts)
    assert min(counts["covered"], counts["graded"]) >= 95
    assert counts["found"] >= 80 and not counts["false"]


@pytest.mark.parametrize(
    ("difference", "expected"),
    [
        ((0.2, -0.5, 0.9), "same"),
        ((0.5, 0.1, 0.9), "same"),
        ((0.2, -1.1, 1.5), "undecided"),
        ((0.8, 0.3, 1.3), "undecided"),
        ((2.8, -0.1, 5.7), "undecided"),
        ((-2.8, -5, -0.6), "changed"),
        ((math.nan,) * 3, "undecided"),
    ],
)
def test_same_needs_the_whole_range_inside_the_size_that_matters(difference, expected):
    assert finding(Estimate(*difference), least=1) == expected


@pytest.mark.parametrize(
    ("counts", "variants", "games"), [((2,), 1, 2000), ((2, 4, 6), 2, 500), ((2, 3), 1, 20), ((2, 3), 1, 3)]
)
@pytest.mark.slow
def test_few_answers_find_a_change_where_there_is_none(counts, variants, games):
    answers = made_up_answers(150, counts, variants, games)
    assert sum(any(change.finding == "changed" for change in answer) for answer in answers) <= 7


@pytest.mark.parametrize(("games", "least_found"), [(4000, 5), (20_000, 57)])
@pytest.mark.slow
def test_a_change_that_matters_is_found_or_undecided_but_never_the_same(games, least_found):
    findings = Counter(answer[0].finding for answer in made_up_answers(60, (2,), 1, games, edge=0.028))
    assert findings["same"] == 0
    assert findings["changed"] >= least_found


@pytest.mark.parametrize(("ups", "downs"), [(0.3, 0), (1.3, 0), (4, 0), (12, 0), (3, 1), (40, 40), (130, 0)])
def test_a_change_in_rare_events_is_covered(ups, downs):
    rng, games = np.random.default_rng(3), 1000

    def change():
        kinds = rng.choice(3, games, p=[ups / games, downs / games, 1 - (ups + downs) / games])
        return Paired(Means.of(paired_products(1.0 * (kinds == 1), 1.0 * (kinds == 0)))).share_change(0).difference

    assert np.mean([covers(change(), (ups - downs) / games) for _ in range(300)]) >= 0.93


@pytest.mark.parametrize("expected", [0.7, 3, 10, 40])
def test_a_change_in_length_is_covered_where_few_games_differ(expected):
    rng, games = np.random.default_rng(4), 1000

    def change():
        before = rng.exponential(12, games)
        extra = rng.exponential(12, games) * (rng.random(games) < expected / games)
        paired = Paired(Means.of(paired_products(before, before + extra)))
        return paired.change(0, differing=np.count_nonzero(extra)).difference

    assert np.mean([covers(change(), 12 * expected / games) for _ in range(300)]) >= 0.92


def test_a_rare_share_is_covered_at_any_rate():
    games, events = 2000, np.arange(60)
    _, lows, highs = np.array([rare_share(count, games) for count in events]).T
    for rate in np.geomspace(0.01, 20, 200) / games:
        assert stats.binom.pmf(events, games, rate) @ ((lows <= rate) & (rate <= highs)) > 0.925


def test_a_quantile_that_may_lie_beyond_every_game_has_no_upper_bound():
    few, many = (Distribution.of(histogram(np.arange(games))).quantile(0.99) for games in (100, 400))
    assert (few.value, math.isnan(few.high)) == (98, True)
    assert many.high == 399


def test_a_sweep_rarely_sees_a_range_in_noise():
    rng = np.random.default_rng(5)
    found = saladlab.sweep("greek-salad", "max_turns=901..920", players=2, games=10, bots="random").numbers

    def claims_a_range(slope):
        means = [normal(rng.normal(30 + slope * place), 1) for place in range(len(found.cells))]
        cells = [
            replace(cell, turns=replace(cell.turns, mean=mean)) for cell, mean in zip(found.cells, means, strict=True)
        ]
        return "runs from" in sweep_plot(replace(found, cells=cells), "mean").finding

    assert sum(claims_a_range(0) for _ in range(200)) <= 10
    assert all(claims_a_range(0.5) for _ in range(20))


@pytest.mark.slow
def test_a_deck_against_its_own_rows_reversed_rarely_changes():
    header, *rows = (ROOT / "saladlab/games/greek_salad/cards/deck.csv").read_text().splitlines()
    settings = {"deck": write("reversed.csv", "\n".join([header, *rows[::-1]])), "games": 500, "bots": "random"}
    answers = [saladlab.compare("greek-salad", seed=seed, **settings) for seed in range(40)]
    assert all(answer.differences.difference.any() for answer in answers)
    assert sum(answer.differences.matters.any() for answer in answers) <= 2
    assert not any("no change that matters" in text for answer in answers for text in answer.findings)


def test_a_rule_that_no_game_met_is_not_known_to_change_nothing():
    answer = saladlab.compare("greek-salad", rules="max_turns=900", players=2, games=200)
    row = answer.differences.set_index("metric").loc["unfinished"]
    assert (row.difference, row.finding) == (0, "undecided")
    assert row.high == pytest.approx(0.019, abs=0.001)
    assert "play more games" in answer.findings[0]
    answer = saladlab.compare("greek-salad", rules="max_turns=900", players=2, games=3000)
    assert set(answer.differences.finding) == {"same"}
    assert "makes no change that matters" in answer.findings[0]


def test_variants_are_ranked_each_with_its_own_verdict_and_gap(cli):
    write("hands.toml", HANDS)
    settings = {"games": 3000, "margin": 8}
    answer = saladlab.compare("hands.toml", **settings)
    rows = answer.variants
    assert rows.variant.tolist() == ["level", "halfway", "worse", "endless"]
    assert rows["rank"].tolist() == [1, 2, 3, 4]
    assert rows.verdict.tolist() == ["fair", "unfair", "unfair", "undecided"]
    assert rows.gap[0] == pytest.approx(
        saladlab.seats("greek-salad", rules="hand_size=7,7", **settings).verdicts.gap[0]
    )
    assert rows.baseline_gap[0] == pytest.approx(saladlab.seats("hands.toml", **settings).verdicts.gap[0])
    assert answer.findings[0] == "The fairest is “level”, which makes the seats even."
    assert f"It makes games {rows.length_ratio[0] - 1:.0%} longer." in answer.brief().price
    assert "--margin 8" in answer.command
    assert cli.json("compare hands.toml -n 30")["variants"][-1]["gap"] is None


def test_variants_that_luck_could_swap_are_not_called_fairer():
    write("caps.toml", 'game = "greek-salad"\n[variants.one]\nmax_turns = 800\n[variants.two]\nmax_turns = 900\n')
    lead = saladlab.compare("caps.toml", players=2, games=300).findings[0]
    assert lead == "No variant makes a clear difference."


def test_shared_wins_are_part_of_the_price():
    answer = saladlab.compare("point-salad", rules="tie_break=shared", players=3, games=2000, bots="random")
    games = saladlab.simulate("point-salad", rules="tie_break=shared", players=3, games=2000, bots="random").games
    shared = (games.outcome == "shared").mean()
    assert answer.variants.shared_wins[0] == pytest.approx(shared)
    assert f"raises shared wins from 0 to {100 * shared:.0f} in 100" in answer.highlights[0]


def test_the_chart_puts_seats_against_the_fair_band_and_keeps_a_small_price_small():
    answer = saladlab.compare("point-salad", rules="turn_order=snake", players=2, games=1000, margin=3)
    seats, length = compare_chart(answer).axes
    assert seats.collections[0].get_paths()[0].get_extents().intervalx.tolist() == pytest.approx([-3, 3])
    row = answer.differences.iloc[0]
    first_seats = [line.get_xdata()[0] for line in seats.lines if line.get_marker() == "D"]
    assert first_seats == pytest.approx([100 * row.baseline - 50, 100 * row.value - 50])
    (bar,) = length.patches
    assert bar.get_width() == pytest.approx(100 * (answer.variants.length_ratio[0] - 1))
    assert abs(bar.get_width()) < length.get_xlim()[1] / 10
    assert "makes the seats fairer" in answer.highlights[0]


def test_the_brief_leads_with_the_fairest_variant_and_every_chart_copes_with_no_finished_game():
    answer = saladlab.compare(write("hands.toml", HANDS), games=3000, margin=8)
    brief = answer.brief()
    assert brief.answer.startswith("The fairest is “level”, which makes the seats even.")
    assert {entry.variant for entry in brief.charts[0].entries} == {"level"}
    assert brief.price.startswith("It makes games")
    assert "even within 8 in 100 of an equal share" in brief.certainty
    assert brief.details[-1].startswith("“endless” raises unfinished games from 0 to 100 in 100.")
    endless = saladlab.compare("greek-salad", rules="max_turns=2", players=2, games=50)
    assert [name for name, _ in charts_for(endless)] == ["compare-change", "compare-seats", "differences"]
    assert endless.brief().certainty == "Nothing is known of its seats."
