"""What phrases mean on the way from words to clauses."""

from dataclasses import dataclass
from enum import Flag, auto

from saladlab.games.point_salad.cards.conditions import Count
from saladlab.games.point_salad.cards.grammar.chart import Meaning
from saladlab.games.point_salad.rules.forms import Form

RULES: dict[str, Meaning] = {}


def rule(meaning: Meaning) -> Meaning:
    """Marks the function that yields every meaning of the grammar's rule of the same name, or none."""
    RULES[meaning.__name__] = meaning
    return meaning


class Paid(Flag):
    """How a text ties its points to what they are for."""

    PER = auto()  # 2 per carrot
    APIECE = auto()  # carrots: 2 each
    IF = auto()  # 5 if most carrots
    FOR = auto()  # 5 for most carrots
    EQUALS = auto()  # most carrots = 5
    EACH = PER | APIECE
    ONCE = IF | FOR | EQUALS
    ANYHOW = EACH | ONCE


@dataclass(frozen=True)
class Points:
    """`sign` and `verb` are the names of the words that gave them, if any."""

    number: int
    sign: str = ""
    verb: str = ""
    has_unit: bool = False


@dataclass(frozen=True)
class Goal:
    """What points are given for. A parity goal's `amount` is 0 for even and 1 for odd.

    A reading with a `doubt` is offered to the user but never taken; one with a `fault` is not even offered.
    """

    form: Form
    counts: tuple[Count, ...] = ()
    amount: int = 0
    paid: Paid = Paid.ANYHOW
    says_total: bool = False
    doubt: str = ""
    fault: str = ""


@dataclass(frozen=True)
class Member:
    """One entry in a list of vegetables. `counted` is the name of the word that says how many, if any."""

    kinds: tuple[str, ...]
    counted: str = ""
    plural: bool = False
    size: int | None = None  # 2 if it is called a pair, 3 if a triple


@dataclass(frozen=True)
class Things:
    """A list of vegetables, with the names of the words that link them."""

    members: tuple[Member, ...]
    links: frozenset[str] = frozenset()
    called_a_set: bool = False

    @property
    def kinds(self) -> tuple[str, ...]:
        return tuple(kind for member in self.members for kind in member.kinds)

    @property
    def counted(self) -> bool:
        return any(member.counted for member in self.members)


@dataclass(frozen=True)
class Term:
    """A goal with its points, and what of its wording bears on its neighbours."""

    goal: Goal
    numbers: tuple[int, ...]
    points: Points
    cap: int | None = None
    join: str = ""  # the word before it
    points_first: bool = False
    opens_with_if: bool = False
    could_be_a_rung: bool = False  # the "6 if no onion" of "carrot: 1, 3, 6 if no onion"
    lacks_per: bool = False  # the second term of "+3 per beet, -1 kale"
    skips_minus: bool = False  # takes the "-" of "-7" for a mere dash
    worded: bool = False
    lacks_verb: bool = False  # the second term of "each beet loses 1, each kale 2"
    opens_bracket: bool = False
    closes_bracket: bool = False


@dataclass(frozen=True)
class Cap:
    most: int
    bracketed: bool
    apart: bool = False  # in a sentence or clause of its own


@dataclass(frozen=True)
class Guard:
    """An `if` that governs the clause before it. One that was `written_first` stood before that clause's words."""

    goal: Goal
    written_first: bool = False


Item = Term | Cap | Guard
