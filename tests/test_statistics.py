"""Each method against scipy, or against a truth planted in seeded data."""

import math

import numpy as np
import pytest
from scipy import stats

from saladlab.runs.tally import histogram
from saladlab.stats import exact
from saladlab.stats.effects import effect_sums, effects
from saladlab.stats.fairness import Fairness
from saladlab.stats.intervals import Distribution, Means, cross_products, mean_of, share_of, wilson
from saladlab.stats.paired import Paired, paired_products
from saladlab.stats.ratings import ratings


@pytest.fixture
def rng():
    return np.random.default_rng(2)


def covers(estimate, truth):
    return estimate.low <= truth <= estimate.high


def seats_sample(rng, shares, games, **options):
    wins = rng.multinomial(games, shares).astype(float)
    return Fairness(wins, wins, games, **options)


@pytest.mark.parametrize(("wins", "games"), [(0, 10), (29, 48), (5000, 20_000), (7, 7)])
def test_wilson_matches_scipy(wins, games):
    expected = stats.binomtest(wins, games).proportion_ci(method="wilson")
    assert wilson(wins / games, games)[1:] == pytest.approx(tuple(expected))


def test_the_interval_of_a_mean_matches_scipy(rng):
    values = rng.normal(30, 8, 25)
    expected = stats.ttest_1samp(values, 0).confidence_interval()
    assert mean_of(values.sum(), (values**2).sum(), 25)[1:] == pytest.approx(tuple(expected))


def test_split_wins_are_covered_95_percent_of_the_time_not_more(rng):
    samples = rng.choice([0, 0.5, 1], (2000, 300), p=[0.2, 0.5, 0.3])
    covered = [covers(share_of(wins.sum(), (wins**2).sum(), 300), 0.55) for wins in samples]
    assert np.mean(covered) == pytest.approx(0.95, abs=0.015)


@pytest.mark.parametrize("shares", [[0.6, 0.4], [1 / 6] * 6, [0.3, 0.25, 0.25, 0.2]])
def test_seat_intervals_and_the_gap_hold_together(rng, shares):
    samples = [seats_sample(rng, shares, 1000) for _ in range(1500)]
    assert np.mean([all(map(covers, one.shares, shares)) for one in samples]) == pytest.approx(0.95, abs=0.02)
    gap = max(abs(share - 1 / len(shares)) for share in shares)
    assert np.mean([covers(one.gap, gap) for one in samples]) > 0.93


@pytest.mark.parametrize("games", [1000, 20_000, 10**6])
def test_an_edge_on_the_margin_is_rarely_called_fair_or_unfair(rng, games):
    verdicts = [seats_sample(rng, [0.52, 0.48], games).verdict for _ in range(1000)]
    assert max(verdicts.count("fair"), verdicts.count("unfair")) < 45


def test_verdicts_ask_whether_an_edge_matters_not_whether_it_exists(rng):
    assert seats_sample(rng, [0.503, 0.497], 10**6).verdict == "fair"
    assert seats_sample(rng, [0.53, 0.47], 10**5).verdict == "unfair"
    assert seats_sample(rng, [0.5, 0.5], 200).verdict == "undecided"


def test_the_games_needed_usually_settle_the_verdict(rng):
    needed = Fairness(np.array([212.0, 188]), np.array([212.0, 188]), 400).games_needed
    assert np.mean([seats_sample(rng, [0.53, 0.47], int(needed)).verdict == "unfair" for _ in range(300)]) > 0.75


def test_the_noise_floor_is_the_gap_of_a_fair_game_and_the_tuning_measure_is_unbiased(rng):
    samples = [seats_sample(rng, [1 / 6] * 6, 1000) for _ in range(1500)]
    assert samples[0].noise_floor == pytest.approx(np.mean([one.gap.value for one in samples]), rel=0.05)
    assert np.mean([one.squared_distance for one in samples]) == pytest.approx(0, abs=4e-5)


def test_quantiles_match_numpy_cover_the_truth_and_are_unknown_past_the_cap(rng):
    samples = rng.geometric(0.01, (400, 300))
    estimates = [Distribution.of(histogram(sample)).quantile(0.9) for sample in samples]
    assert [one.value for one in estimates] == np.quantile(samples, 0.9, axis=1, method="inverted_cdf").tolist()
    assert np.mean([covers(one, stats.geom.ppf(0.9, 0.01)) for one in estimates]) > 0.93
    capped = Distribution.of(histogram(samples[0].clip(max=150)))
    assert capped.quantile(0.9, censored=(samples[0] >= 150).sum()).value == math.inf


def test_paired_differences_match_scipy_and_report_the_variance_saved(rng):
    before = rng.normal(30, 10, (20_000, 1))
    after = before + rng.normal(1, 1, before.shape)
    change = Paired(Means.of(paired_products(before, after))).change(0)
    expected = stats.ttest_rel(after[:, 0], before[:, 0]).confidence_interval()
    assert change.difference[1:] == pytest.approx(tuple(expected), abs=1e-5)
    assert change.variance_saved == pytest.approx(201, rel=0.05)


def test_the_change_in_the_gap_is_covered(rng):
    def change():
        luck = rng.random(800)
        sides = [np.eye(3)[np.searchsorted(cuts, luck)] for cuts in ([0.38, 0.71], [1 / 3, 2 / 3])]
        before, after = (np.column_stack([wins, np.ones(800)]) for wins in sides)
        return Paired(Means.of(paired_products(before, after))).gap_change(3, 3).difference

    assert np.mean([covers(change(), 1 / 3 - 0.38) for _ in range(300)]) > 0.93


def dealt_effects(rng, worth, games=3000, seats=4):
    """Seats differ, and each is dealt one card that adds its worth to the result."""
    cards = rng.integers(len(worth), size=(games, seats))
    results = rng.normal(0, 10, cards.shape) + [6, 2, -2, -6] + worth[cards]
    game, seat = np.divmod(np.arange(cards.size), seats)
    return effects(effect_sums(results, game, seat, cards.ravel(), len(worth)), results.mean(axis=0))


def test_identical_cards_are_rarely_flagged_and_their_intervals_cover(rng):
    runs = [dealt_effects(rng, np.zeros(108)) for _ in range(60)]
    assert sum(any(run.flags(least=0)) for run in runs) <= 7
    assert np.mean([covers(run.estimate(card), 0) for run in runs for card in range(108)]) == pytest.approx(
        0.95, abs=0.01
    )


def test_a_flag_needs_a_real_effect_that_is_large_enough(rng):
    found = dealt_effects(rng, np.array([4, -4, 0.8, -0.8, 0, 0]), 20_000)
    assert found.flags(least=1.5) == ["strong", "weak", "", "", "", ""]
    assert found.estimate(2).excludes_zero


def test_ratings_recover_planted_strengths_despite_seats_and_shared_deals(rng):
    strengths, seat_edges = np.array([0.4, 0.0, -0.4]), np.array([0.5, 0, -0.5])
    lineups = np.array([[0, 1, 2], [1, 2, 0], [2, 0, 1]])

    def rated():
        luck = rng.gumbel(size=(400, 1, 3))  # the same for every line-up on a deal
        winners = (strengths[lineups] + seat_edges + luck).argmax(axis=2)
        return ratings(lineups, Means.of(cross_products(np.eye(3)[winners].reshape(400, 9))))

    covered = [list(map(covers, rated(), strengths)) for _ in range(300)]
    assert np.mean(covered) == pytest.approx(0.95, abs=0.025)


def test_exact_tests_for_a_few_plays():
    assert exact.exact_share(29, 48)[1:] == pytest.approx(tuple(stats.binomtest(29, 48).proportion_ci()))
    assert exact.chance_of(29, 48, 0.5) == stats.binomtest(29, 48).pvalue
    assert exact.plays_to_tell(0.5, 0.55) == pytest.approx(780, abs=5)


def test_one_small_win_does_not_widen_the_range_of_a_share_near_zero():
    wins = np.zeros(300)
    wins[0] = 0.02
    assert share_of(wins.sum(), (wins**2).sum(), 300).high == pytest.approx(share_of(0, 0, 300).high, rel=0.1)


def test_a_narrower_gap_is_seen_when_another_seat_becomes_the_furthest():
    rng = np.random.default_rng(1)

    def gap_change():
        before, after = (rng.multinomial(1, shares, 5000) for shares in ([0.48, 0.31, 0.21], [0.33, 0.38, 0.29]))
        rows = [np.column_stack([wins, np.ones(5000)]) for wins in (before, after)]
        return Paired(Means.of(paired_products(*rows))).gap_change(3, 3).difference

    changes = [gap_change() for _ in range(200)]
    assert all(change.high < 0 for change in changes)
    assert np.mean([change.low <= -0.1 <= change.high for change in changes]) >= 0.95
