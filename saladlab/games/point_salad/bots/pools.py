"""Which kinds a card cannot tell apart. `carrot or onion` makes one pool of two kinds, and `total` one of them all."""

from collections.abc import Sequence

from saladlab.games.point_salad.cards.conditions import Condition, Count
from saladlab.games.point_salad.rules.clauses import FIRST_FAMILY, POINT_CARDS
from saladlab.games.point_salad.rules.forms import FAMILIES, Counted, Form


def _sums(count: Count, kinds: Sequence[str]) -> list[set[str]]:
    """The sums of vegetables that a count depends on. Unless it is known to be one sum, each kind is its own."""
    if count.of == Counted.KINDS:
        return [set(count.kinds)]
    if count.of == Counted.TOTAL:
        return [set(kinds)]
    return [] if count.is_of_cards else [{kind} for kind in kinds]


def pools(condition: Condition, kinds: Sequence[str], reads: int) -> list[int]:
    """Bit sets of the kinds that are in just the same sums, then POINT_CARDS and each family that the card counts."""
    counts = [
        count
        for clause in condition.with_guards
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
    families = sorted({1 << FIRST_FAMILY + FAMILIES.index(count.family) for count in counts if count.family})
    return [*by_sums.values(), *([1 << POINT_CARDS] if counts_cards else []), *families]


def substitutes(condition: Condition, kinds: Sequence[str]) -> int:
    """The bit set of kinds that matter to the card only as its owner's `largest type`."""
    counts = [count for clause in condition.with_guards for count in clause.counts]
    if Count(Counted.LARGEST_TYPE) not in counts:
        return 0
    return sum(1 << index for index, kind in enumerate(kinds) if kind not in condition.vegetables)
