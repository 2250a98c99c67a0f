"""Tournaments that favour no bot, and what `skill` makes of a ladder."""

import math
from collections import Counter
from itertools import permutations

import numpy as np
import pytest
from support import write

import saladlab
from saladlab.stats.intervals import UNKNOWN, wilson
from saladlab.stats.ladders import ladder_verdict, odds, stretches
from saladlab.stats.seatings import MOST_SEATS, seatings


@pytest.mark.parametrize("entrants", range(2, 9))
def test_every_entrant_has_every_seat_and_meets_every_rival_alike(entrants):
    for seats in range(2, 9):
        found = seatings(range(entrants), seats)
        assert len(found) * seats <= MOST_SEATS
        for one, other in permutations(range(seats), 2):
            assert len(set(Counter(seating[one] for seating in found).values())) == 1
            pairs = Counter((seating[one], seating[other]) for seating in found)
            assert len({pairs[pair] for pair in permutations(range(entrants), 2)}) == 1


@pytest.mark.parametrize(("entrants", "seats"), [(4, 3), (8, 3), (5, 4), (5, 5), (3, 5), (4, 6), (5, 8)])
def test_any_two_entrants_could_swap_names_and_leave_the_seatings_as_they_are(entrants, seats):
    found = set(seatings(range(entrants), seats))
    for other in range(1, entrants):
        swap = {0: other, other: 0}
        assert {tuple(swap.get(entrant, entrant) for entrant in seating) for seating in found} == found


def test_an_entrant_named_twice_has_two_seats():
    assert seatings([1, 0, 1], 3) == [(0, 1, 1), (1, 0, 1), (1, 1, 0)]


@pytest.mark.parametrize("players", [3, 6])
def test_the_order_of_the_list_makes_no_difference(players):
    bots = ["planner", "planner:hold=specials", "greedy", "random"]
    orders = [bots, bots[::-1], [bots[1], bots[0], *bots[2:]]]
    first, *others = (saladlab.tournament("greek-salad", bots=order, players=players, games=240) for order in orders)
    assert others == [first, first]


def test_twins_split_their_wins_evenly_whoever_else_is_at_the_table():
    bots = "random,planner,planner:deny=0,greedy"
    matchups = saladlab.tournament("point-salad", bots=bots, players=3, games=480).matchups
    assert matchups.set_index(["bot", "rival"]).share["planner", "planner:deny=0"] == pytest.approx(0.5)


@pytest.mark.slow
def test_equal_bots_are_rarely_told_apart():
    """Two bots that play at random by different means."""
    settings = {"bots": "random,greedy:error=1", "players": "2-4", "games": 200}
    answers = [saladlab.tournament("greek-salad", seed=seed, **settings) for seed in range(60)]
    assert any(answer.bots.win_share[0] > 0.52 for answer in answers)
    assert sum("is strongest" in " ".join(answer.findings) for answer in answers) <= 4


def verdicts(true_odds, players, games):
    rng, looks = np.random.default_rng(6), len(stretches(len(true_odds)))

    def step(ratio):
        share = rng.binomial(games, ratio / (ratio + players - 1)) / games
        return odds(wilson(share, games, looks), players, games)

    return Counter(ladder_verdict([step(ratio) for ratio in true_odds]) for _ in range(200))


@pytest.mark.parametrize(
    ("true_odds", "verdict"),
    [
        ([1], "mostly luck"),
        ([1.5, 1.2, 1], "mostly luck"),
        ([1, 3], "skill tells"),
        ([1 / 3], "skill tells"),
        ([1.7, 1.7, 1.7], "skill tells"),
        ([1e9], "skill tells"),
        ([1e-9, 1], "skill tells"),
    ],
)
def test_a_planted_ladder_gets_its_verdict(true_odds, verdict):
    assert verdicts(true_odds, players=6, games=5000)[verdict] >= 195


@pytest.mark.parametrize("games", [10, 200, 20_000])
def test_a_ladder_on_the_line_is_rarely_called_either(games):
    assert verdicts([2], players=4, games=games)["undecided"] >= 184
    assert verdicts([3**0.5, 3**0.5], players=4, games=games)["undecided"] >= 184


def test_a_step_without_a_finished_game_settles_nothing():
    assert ladder_verdict([UNKNOWN, odds(wilson(0.5, 5000), 2, 5000)]) == "undecided"


def test_greek_salad_is_mostly_luck_and_point_salad_is_not():
    settings = {"bots": "greedy,planner", "players": "2,6", "games": 1200}
    assert saladlab.skill("greek-salad", **settings).findings[0] == "It is mostly luck at every table size played."
    answer = saladlab.skill("point-salad", bots="random,greedy", players=6, games=120)
    assert answer.findings[0].startswith("6 players: skill tells")
    summary = answer.in_short()
    (shown,) = summary.charts[0].series[0].values
    assert f"wins {100 * shown.value:.0f} games in 100" in summary.points[0].text
    assert answer.skill.verdict.tolist() == ["skill tells"]


@pytest.mark.parametrize("bots", ["random,planner:error=0.01,planner", "planner:error=0.01,random,planner"])
def test_random_decides_nothing_while_two_others_are_on_the_ladder(bots):
    steps = saladlab.skill("point-salad", bots=bots, players=2, games=600).skill
    assert steps[steps.against == "random"].odds_low.min() > 10
    assert steps[steps.decides][["bot", "against"]].to_numpy().tolist() == [["planner", "planner:error=0.01"]]
    assert set(steps.verdict) == {"mostly luck"}


@pytest.mark.parametrize("bots", ["random,planner", "planner,random"])
def test_a_clean_sweep_prints_no_infinity(cli, bots):
    write("sweep.toml", f'game = "point-salad"\nplayers = 2\ngames = 60\nbots = "{bots}"')
    assert "inf" not in cli("skill sweep.toml").stdout.lower()
    row = cli.json("skill sweep.toml")["skill"][0]
    assert row["win_share"] in (0, 1)
    assert math.isfinite(row["odds"])
    assert row["odds_low"] <= row["odds"]
    assert row["verdict"] == "skill tells"
