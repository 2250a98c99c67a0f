"""How compiled code holds the cards' conditions.

A card's first clause has the card's own index, and each further one lies MAX_CARDS after the last. A clause
names its counts by code: a kind's index, TOTAL, or COMPOUND plus the bits below.
"""

from enum import IntEnum

from saladlab.games.point_salad.rules.forms import FAMILIES
from saladlab.limits import MAX_CARDS, MAX_CLAUSES, MAX_KINDS, MAX_RUNGS, MAX_TERMS

TOTAL = MAX_KINDS  # the column of `state.vegetables` that counts all kinds

COMPOUND = 1 << 13  # the lowest MAX_KINDS bits are the kinds to add up
OF_TYPES = 1 << 8
OF_POINT_CARDS = 1 << 9
OF_NEXT = 1 << 10
OF_PREVIOUS = 1 << 11
OF_NEIGHBOURS = OF_NEXT | OF_PREVIOUS
OF_LARGEST = 1 << 12
OF_SMALLEST = 1 << 14
OF_FAMILY = 1 << 15  # the lowest MAX_KINDS bits are then the family's place in FAMILIES
LOWEST_BITS = (1 << MAX_KINDS) - 1

FAMILY_COUNT = len(FAMILIES)
ALL_FAMILIES = FAMILY_COUNT  # the column of `state.imagined_cards` that is included in `hand_size`

COMPOSED = 255  # the `form` of a card that is not one plain clause of a printed form
NO_CAP = 32_000
POINT_CARDS = MAX_KINDS  # follows the kinds in `reads`
FIRST_FAMILY = POINT_CARDS + 1  # and the families follow it
UNGUARDED = 0  # the `guard_form` of a clause without an `if`
ALL_CLAUSES = MAX_CARDS * MAX_CLAUSES


class MajorityTies(IntEnum):
    SCORE = 0
    NOBODY = 1
    SPLIT = 2


CLAUSE_FIELDS = {
    "majority_ties": "i8",
    "zero_is_even": "i8",
    # By card.
    "family": ("u1", MAX_CARDS),
    "form": ("u1", MAX_CARDS),
    "clauses": ("u1", MAX_CARDS),
    "watches_rivals": ("u1", MAX_CARDS),
    "reads": ("i4", MAX_CARDS),  # which of its owner's kinds, POINT_CARDS and families its score can depend on
    "rates": ("i2", MAX_CARDS, MAX_KINDS),  # of a plain per-vegetable card
    # By clause.
    "clause_form": ("u1", ALL_CLAUSES),
    "points": ("i2", ALL_CLAUSES),
    "amount": ("i2", ALL_CLAUSES),  # the N in its text, the size of a set, or the number of rungs
    "cap": ("i2", ALL_CLAUSES),
    "terms": ("u1", ALL_CLAUSES),
    "term_count": ("u2", ALL_CLAUSES, MAX_TERMS),
    "term_need": ("u1", ALL_CLAUSES, MAX_KINDS),
    "numbers": ("i1", ALL_CLAUSES, MAX_RUNGS),
    "guard_form": ("u1", ALL_CLAUSES),
    "guard_amount": ("u1", ALL_CLAUSES),
    "guard_count": ("u2", ALL_CLAUSES, 2),
}
