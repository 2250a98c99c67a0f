"""Seatings in which every entrant has every seat, and every neighbour, equally often.

Plain rotation would leave each entrant behind the same rival, and in a drafting game sitting behind a weak
player is worth more than most differences in skill.
"""

from functools import cache

# For each size, two permutations that generate a smallest doubly transitive group.
GENERATORS = {
    2: ((1, 0), (0, 1)),
    3: ((1, 2, 0), (0, 2, 1)),
    4: ((1, 0, 3, 2), (0, 2, 3, 1)),
    5: ((1, 2, 3, 4, 0), (0, 2, 4, 1, 3)),
    6: ((1, 2, 3, 4, 0, 5), (5, 4, 2, 3, 1, 0)),
    7: ((1, 2, 3, 4, 5, 6, 0), (0, 3, 6, 2, 5, 1, 4)),
    8: ((1, 0, 3, 2, 5, 4, 7, 6), (0, 2, 4, 6, 3, 1, 7, 5)),
}


@cache
def balanced_orders(size: int) -> tuple[tuple[int, ...], ...]:
    """Orders of `size` entrants in which any two places hold each ordered pair equally often."""
    orders = [tuple(range(size))]
    for order in orders:  # grows until it is closed
        for generator in GENERATORS[size]:
            if (moved := tuple(generator[entrant] for entrant in order)) not in orders:
                orders.append(moved)
    return tuple(orders)
