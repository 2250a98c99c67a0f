"""How often `playtests` is wrong about plays whose truth is known. Run with -s to see the counts."""

from collections import Counter
from functools import cache

import numpy as np
import pytest
from scipy import stats
from support import BOTH_GAMES

import saladlab
from saladlab.analysis.measures.standings import SEATS
from saladlab.analysis.measures.wins import play
from saladlab.analysis.playtests import nearest_bot
from saladlab.analysis.playtests.differences import DIFFERS, differences
from saladlab.analysis.playtests.measure import FINAL_SCORES, level_and_spread
from saladlab.play_logs.plays import Play
from saladlab.runs.chunks import play_chunk
from saladlab.runs.lab import Lab
from saladlab.stats.intervals import Means, cross_products

pytestmark = pytest.mark.slow
ANSWERS = 200
ALL_COUNTS = (2, 3, 4, 5, 6)


@pytest.fixture(autouse=True)
def remember_binomial_tests(monkeypatch):
    """They take nearly all the time, and the same few come up again and again."""
    monkeypatch.setattr(stats, "binomtest", cache(stats.binomtest))


@cache
def simulation(game, players, games, seed):
    with Lab({}) as lab:
        return play(lab, saladlab.open_source(game, players=players, games=games, seed=seed), [SEATS, FINAL_SCORES])[0]


@cache
def pool(game, players, bot="planner", games=5000):
    """Wins and scores by seat, from other deals than the simulation's."""
    match = saladlab.open_source(game, bots=bot, seed=99).match(players)
    chunk = play_chunk(match, 1, games, ("games", "seats"))
    return chunk.by_seat("win")[chunk.finished], chunk.by_seat(match.game.standing.column)[chunk.finished]


def drawn(random, source, plays, seats_known):
    wins, scores = source
    players = wins.shape[1]
    return [
        Play(players, min(seats_known, players), tuple(wins[game].tolist()), tuple(scores[game].tolist()), None)
        for game in random.integers(len(wins), size=plays)
    ]


def times_differing(game, sources, plays, seats_known, few_games=None, answers=ANSWERS):
    """A simulation of few games is played anew for each answer, as its luck then matters too."""
    times = 0
    for seed in range(answers):
        random = np.random.default_rng(seed)
        table = {players: drawn(random, source, plays, seats_known) for players, source in sources.items()}
        size_and_seed = (few_games, 100 + seed) if few_games else (20_000, 1)
        jobs = [simulation(game, players, *size_and_seed) for players in sources]
        seats, means = differences(jobs, table)
        times += any(row.judgement.verdict == DIFFERS for row in [*seats, *means])
    print(f"{game}, {list(sources)} players, {plays} plays each, {seats_known} seats: {times} of {answers} differ")
    return times


@pytest.mark.parametrize("game", BOTH_GAMES)
@pytest.mark.parametrize(
    ("counts", "plays", "seats_known"), [(ALL_COUNTS, 20, 6), (ALL_COUNTS, 5, 0), ((2,), 50, 2), ((3, 4), 30, 1)]
)
def test_plays_from_the_simulation_differ_in_at_most_one_answer_in_twenty(game, counts, plays, seats_known):
    sources = {players: pool(game, players) for players in counts}
    assert times_differing(game, sources, plays, seats_known) <= 0.05 * ANSWERS


@pytest.mark.parametrize("game", BOTH_GAMES)
def test_a_log_larger_than_the_simulation_is_not_held_to_its_noise(game):
    assert times_differing(game, {2: pool(game, 2)}, 1000, 2, few_games=200, answers=60) <= 3


def test_five_more_points_at_one_count_of_five_are_found():
    sources = {players: pool("point-salad", players) for players in ALL_COUNTS}
    wins, scores = sources[4]
    sources[4] = wins, scores + 5
    assert times_differing("point-salad", sources, 40, 6, answers=50) >= 40


@pytest.mark.parametrize("game", BOTH_GAMES)
def test_a_first_seat_that_wins_far_less_often_is_found(game):
    wins, scores = pool(game, 2)
    kept = (wins[:, 0] == 0) | (np.arange(len(wins)) % 3 == 0)  # a third of its wins
    assert times_differing(game, {2: (wins[kept], scores[kept])}, 60, 2, answers=50) >= 40


@pytest.mark.parametrize(
    ("game", "players", "plays", "least_named"),
    [("point-salad", 2, 12, 0), ("point-salad", 4, 40, 0.8), ("greek-salad", 2, 12, 0), ("greek-salad", 4, 100, 0)],
)
def test_the_planted_bot_is_named_or_none_is(game, players, plays, least_named):
    """Each answer draws the table and the bots' games anew, from a pool of each bot's games."""
    pools = {bot: level_and_spread(pool(game, players, bot, games=800)[1]) for bot in nearest_bot.BOTS}
    games = max(nearest_bot.GAMES_TO_A_PLAY * plays, nearest_bot.FEWEST_GAMES)
    for planted, own in pools.items():
        named = Counter()
        for seed in range(ANSWERS):
            random = np.random.default_rng(seed)
            simulated = {bot: [Means.of(cross_products(random.choice(rows, games)))] for bot, rows in pools.items()}
            found = nearest_bot.resemblances([random.choice(own, plays)], simulated)
            named.update(each.bot for each in found if each.verdict == nearest_bot.RESEMBLES)
        print(f"{game}, {players} players, {plays} plays of {planted}: {dict(named)} of {ANSWERS}")
        assert named.total() - named[planted] <= 0.02 * ANSWERS
        assert named[planted] >= least_named * ANSWERS
