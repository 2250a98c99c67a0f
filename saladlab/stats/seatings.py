"""Seatings that favour no entrant, whatever its place in the list.

Plain rotation would leave each entrant behind the same rival, and in a drafting game sitting behind a weak
player is worth more than most differences in skill.
"""

from collections.abc import Iterator, Sequence
from functools import cache
from itertools import combinations, cycle, islice, permutations

MOST_SEATS = 1024  # in all the seatings of one deal, whose tally grows with the square of this
MOST_FREELY_ORDERED = 5  # entrants

Seating = tuple[int, ...]  # the entrant in each seat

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
def balanced_orders(size: int) -> tuple[Seating, ...]:
    """Orders of `size` entrants in which any two places hold each ordered pair equally often."""
    orders = [tuple(range(size))]
    for order in orders:  # grows until it is closed
        for generator in GENERATORS[size]:
            if (moved := tuple(generator[entrant] for entrant in order)) not in orders:
                orders.append(moved)
    return tuple(orders)


def seatings(entrants: Sequence[int], seats: int) -> list[Seating]:
    """Every seating of every choice of entrants, or a balanced few where those are too many.

    A short list is repeated to fill the table, and its entrants take turns at the seats left over.
    """
    entrants = sorted(entrants)
    repeats, spare = divmod(seats, len(entrants))
    tables = dict.fromkeys(tuple(sorted([*entrants * repeats, *extra])) for extra in combinations(entrants, spare))
    every = (seating for table in tables for seating in _arrangements(table))
    most = MOST_SEATS // seats
    found = list(islice(every, most + 1))
    if len(found) <= most:
        return found
    return [tuple(entrants[place] for place in islice(cycle(order), seats)) for order in _fewer_orders(len(entrants))]


def _arrangements(table: Seating) -> Iterator[Seating]:
    """Each only once, though an entrant may have several seats."""
    if not table:
        yield ()
    for first in dict.fromkeys(table):
        place = table.index(first)
        for rest in _arrangements(table[:place] + table[place + 1 :]):
            yield (first, *rest)


def _fewer_orders(size: int) -> list[Seating]:
    """With the mirror image of each, so that no entrant is more often before a rival than behind it."""
    if size <= MOST_FREELY_ORDERED:
        return list(permutations(range(size)))
    orders = balanced_orders(size)
    return list(dict.fromkeys([*orders, *(order[::-1] for order in orders)]))
