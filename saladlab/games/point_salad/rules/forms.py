"""The forms that a clause of a scoring condition can take, and what it can count."""

from enum import IntEnum

# Stored runs hold a family by its place here, so new ones go last.
FAMILIES = (
    "per-vegetable", "pair", "triple", "set", "parity", "most", "fewest", "variety", "flat",
    "threshold", "ladder", "compare", "mixed",
)  # fmt: skip


class Form(IntEnum):
    PER_VEGETABLE = 0
    SET = 1
    COMPLETE_SET = 2
    PARITY = 3
    MOST = 4
    FEWEST = 5
    MISSING = 6
    TYPES_WITH = 7
    FLAT = 8
    AT_LEAST = 9
    AT_MOST = 10
    EXACTLY = 11
    LADDER = 12
    MORE_THAN = 13
    SECOND_MOST = 14
    ANY_OF_A_KIND = 15
    AS_MANY = 16


class Counted(IntEnum):
    KINDS = 0
    TOTAL = 1
    TYPES = 2
    POINT_CARDS = 3
    LARGEST_TYPE = 4
    SMALLEST_TYPE = 5
    FAMILY_CARDS = 6
