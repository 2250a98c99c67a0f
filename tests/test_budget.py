"""The allocator that turns a budget into games."""

from saladlab.analysis.budget import FEWEST_GAMES, Demand, allocate, games_within, two_digits


def test_a_budget_is_shared_by_weight_and_cost():
    assert allocate(6000, [Demand(1), Demand(10, weight=2)]) == [2000, 400]


def test_what_one_demand_cannot_use_goes_to_the_others():
    demands = [Demand(1, weight=2, most=90_000), Demand(2, most=90_000), Demand(1, most=1000)]
    assert allocate(31_000, demands) == [20_000, 5000, 1000]


def test_limits_come_before_rounding_and_the_upper_before_the_lower():
    assert games_within(12_345, Demand(1), two_digits) == 12_000
    assert games_within(10**6, Demand(1, most=12_345), two_digits) == 12_345
    assert games_within(1, Demand(1)) == FEWEST_GAMES
    assert games_within(1, Demand(1, most=7)) == 7
