"""Which kinds a card cannot tell apart. `carrot or onion` makes one pool of two kinds, and `total` one of them all."""

from collections.abc import Sequence

from saladlab.games.point_salad.cards.conditions import Condition, Count
from saladlab.games.point_salad.rules.clauses import POINT_CARDS
from saladlab.games.point_salad.rules.forms import Counted, Form


def _sums(count: Count, kinds: Sequence[str]) -> list[set[str]]:
    """The sums of vegetables that a count depends on. Unless it is known to be one sum, each kind is its own."""
    if count.of == Counted.KINDS:
        return [set(count.kinds)]
    if count.of == Counted.TOTAL:
        return [set(kinds)]
    return [] if count.of == Counted.POINT_CARDS else [{kind} for kind in kinds]


def pools(condition: Condition, kinds: Sequence[str], reads: int) -> list[int]:
    """Bit sets of the kinds that are in just the same sums, then POINT_CARDS if the card counts those."""
    counts = [
        count
        for clause in condition.clauses
        if clause.form != Form.FLAT
        for count in clause.counts or [Count(Counted.TYPES)]  # a clause that names no count may depend on any kind
    ]
    sums = [each for count in counts for each in _sums(count, kinds)]
    by_sums: dict[tuple[bool, ...], int] = {}
    for index, kind in enumerate(kinds):
        member = tuple(kind in each for each in sums)
        if any(member):
            by_sums[member] = by_sums.get(member, 0) | 1 << index
    counts_cards = reads >> POINT_CARDS & 1 or any(count.of == Counted.POINT_CARDS for count in counts)
    return [*by_sums.values(), *([1 << POINT_CARDS] if counts_cards else [])]
