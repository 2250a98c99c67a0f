"""Scoring conditions, and the notation they are written in."""

from collections.abc import Iterable, Mapping
from dataclasses import dataclass, replace
from string import ascii_uppercase
from typing import Self

from saladlab.errors import InputError
from saladlab.games.point_salad.rules.forms import FAMILIES, Counted, Form
from saladlab.limits import MAX_CARDS, MAX_CLAUSES, MAX_POINTS, MAX_RUNGS, MAX_SET_SIZE, MAX_TERMS

FAMILY_OF_FORM = {
    Form.PER_VEGETABLE: "per-vegetable",
    Form.SET: "set",
    Form.COMPLETE_SET: "set",
    Form.PARITY: "parity",
    Form.MOST: "most",
    Form.FEWEST: "fewest",
    Form.MISSING: "variety",
    Form.TYPES_WITH: "variety",
    Form.FLAT: "flat",
    Form.AT_LEAST: "threshold",
    Form.AT_MOST: "threshold",
    Form.EXACTLY: "threshold",
    Form.LADDER: "ladder",
    Form.MORE_THAN: "compare",
    Form.SECOND_MOST: "most",
    Form.ANY_OF_A_KIND: "set",
    Form.AS_MANY: "compare",
}
FAMILY_OF_SET_SIZE = {2: "pair", 3: "triple"}
RACES = (Form.MOST, Form.FEWEST, Form.SECOND_MOST)
THRESHOLDS = (Form.AT_LEAST, Form.AT_MOST, Form.EXACTLY)
COMPARISONS = (Form.MORE_THAN, Form.AS_MANY)
GUARDS = (*THRESHOLDS, *COMPARISONS)  # the forms that can follow `if`
SCORED_ONCE = (*RACES, *GUARDS, Form.PARITY, Form.FLAT)
COUNTED_WORDS = {
    Counted.TOTAL: "total",
    Counted.TYPES: "types",
    Counted.POINT_CARDS: "point cards",
    Counted.LARGEST_TYPE: "largest type",
    Counted.SMALLEST_TYPE: "smallest type",
}
NEXT, PREVIOUS = 1, -1
NEIGHBOURS = 2  # not a distance: the next and the previous seat together
SEAT_WORDS = {0: "", NEXT: " of next", PREVIOUS: " of previous", NEIGHBOURS: " of neighbours"}


def form_words(form: Form) -> str:
    """'at least' or 'second most'."""
    return form.name.lower().replace("_", " ")


@dataclass(frozen=True)
class Count:
    """Something that a player has a number of. `seat` says whose, counted on from the card's owner."""

    of: Counted
    kinds: tuple[str, ...] = ()
    seat: int = 0
    family: str = ""  # for FAMILY_CARDS

    def __post_init__(self) -> None:
        if len(set(self.kinds)) < len(self.kinds):
            raise InputError(f"'{self}' counts a vegetable twice. Name each one once.")

    @classmethod
    def of_kinds(cls, *kinds: str) -> Self:
        return cls(Counted.KINDS, kinds)

    @classmethod
    def without_kinds(cls) -> list[Self]:
        """Every count of the owner's that names no vegetable."""
        return [*map(cls, COUNTED_WORDS), *(cls(Counted.FAMILY_CARDS, family=family) for family in FAMILIES)]

    @property
    def is_of_cards(self) -> bool:
        return self.of in (Counted.POINT_CARDS, Counted.FAMILY_CARDS)

    @property
    def each(self) -> str:
        """The notation for one of them, as in `1/point card`."""
        if self.of == Counted.KINDS:
            return str(self)
        return self._what().removesuffix("s") + SEAT_WORDS[self.seat]

    def renamed(self, names: Mapping[str, str]) -> Self:
        return replace(self, kinds=tuple(names[kind] for kind in self.kinds))

    def __str__(self) -> str:
        return self._what() + SEAT_WORDS[self.seat]

    def _what(self) -> str:
        if self.of == Counted.KINDS:
            return " or ".join(self.kinds)
        return f"{self.family} cards" if self.family else COUNTED_WORDS[self.of]


@dataclass(frozen=True)
class Clause:
    """One way in which a card scores.

    `numbers` are its points as written: one for each count of a per-vegetable clause, even then odd, or a
    ladder's rungs. A set has a count for each member, with repeats. `amount` is the N of "type with N+",
    of a threshold and of "any N of a kind". The clause scores at most `cap`, and only while its `guard` is met:
    the threshold or comparison after `if`, held as a clause of 1 point.
    """

    form: Form
    numbers: tuple[int, ...]
    counts: tuple[Count, ...] = ()
    amount: int = 0
    cap: int | None = None
    guard: "Clause | None" = None

    def __post_init__(self) -> None:
        if any(abs(number) > MAX_POINTS for number in self.numbers):
            raise InputError(f"points must lie within the limit of ±{MAX_POINTS}.")
        if fault := self._fault_in_counts() or self._fault_in_sizes() or self._fault_in_cap():
            raise InputError(fault)
        if self.guard and (self.guard.form not in GUARDS or self.guard.guard):
            raise InputError("'if' takes one threshold or comparison, as in '3/tomato if no onion'.")

    def _fault_in_counts(self) -> str:
        if self.form == Form.PER_VEGETABLE and len(set(self.counts)) < len(self.counts):
            return "a vegetable is scored twice. Name each one once."
        if self.form in RACES and self.counts[0].seat:
            return f"'{form_words(self.form)}' compares all players, so it cannot take a neighbour's count."
        if self.form == Form.SET and any(count.seat or len(count.kinds) != 1 for count in self.counts):
            return "each member of a set is one kind of the owner's vegetables, as in 'carrot + onion = 5'."
        return ""

    def _fault_in_sizes(self) -> str:
        if self.form == Form.PER_VEGETABLE and len(self.counts) > MAX_TERMS:
            return f"a clause scores at most {MAX_TERMS} counts."
        if self.form == Form.SET and not 2 <= len(self.counts) <= MAX_SET_SIZE:
            return f"a set holds from 2 to {MAX_SET_SIZE} vegetables."
        if self.form == Form.ANY_OF_A_KIND and not 2 <= self.amount <= MAX_SET_SIZE:
            return f"'any N of a kind' needs an N from 2 to {MAX_SET_SIZE}."
        if self.form == Form.LADDER and not 2 <= len(self.numbers) <= MAX_RUNGS:
            return f"a ladder has from 2 to {MAX_RUNGS} numbers."
        if self.form == Form.TYPES_WITH and not 1 <= self.amount <= MAX_CARDS:
            return f"'type with N+' needs an N from 1 to {MAX_CARDS}."
        if self.form in THRESHOLDS and not 0 <= self.amount <= MAX_CARDS:
            return f"'{form_words(self.form)} N' needs an N from 0 to {MAX_CARDS}."
        return ""

    def _fault_in_cap(self) -> str:
        if self.cap is None:
            return ""
        if self.form in SCORED_ONCE:
            return f"'{self._uncapped()}' scores only once, so it takes no 'max'."
        return "" if 1 <= self.cap <= MAX_POINTS else f"'max N' needs an N from 1 to {MAX_POINTS}."

    @property
    def points(self) -> int:
        return self.numbers[0]

    @property
    def vegetables(self) -> tuple[str, ...]:
        return tuple(kind for count in self.counts for kind in count.kinds)

    @property
    def with_guard(self) -> tuple["Clause", ...]:
        return (self, self.guard) if self.guard else (self,)

    @property
    def family(self) -> str:
        if self.form == Form.SET and len(self.counts) in FAMILY_OF_SET_SIZE:
            return FAMILY_OF_SET_SIZE[len(self.counts)]
        return FAMILY_OF_FORM[self.form]

    def shifted(self, shift: int) -> Self:
        """The largest number moves, with its equals, so that the clause keeps its shape.

        A ladder moves whole, and a cap stays as many times the points.
        """
        largest = max(self.numbers)
        numbers = [
            min(max(number + shift, -MAX_POINTS), MAX_POINTS)
            if number == largest or self.form == Form.LADDER
            else number
            for number in self.numbers
        ]
        cap = self.cap
        if cap is not None and self.form != Form.LADDER and min(largest, max(numbers)) > 0:
            cap = min(max(round(cap * max(numbers) / largest), 1), MAX_POINTS)
        return replace(self, numbers=tuple(numbers), cap=cap)

    def renamed(self, names: Mapping[str, str]) -> Self:
        counts = tuple(count.renamed(names) for count in self.counts)
        return replace(self, counts=counts, guard=self.guard and self.guard.renamed(names))

    def __str__(self) -> str:
        capped = self._uncapped() if self.cap is None else f"{self._uncapped()} max {self.cap}"
        return f"{capped} if {self.guard.goal}" if self.guard else capped

    def _uncapped(self) -> str:
        match self.form:
            case Form.PER_VEGETABLE:
                terms = zip(self.numbers, self.counts, strict=True)
                return ", ".join(f"{points}/{count.each}" for points, count in terms)
            case Form.PARITY:
                return f"{self.counts[0]}: even = {self.points}, odd = {self.numbers[1]}"
            case Form.LADDER:
                return f"{self.counts[0]}: {', '.join(map(str, self.numbers))}"
            case Form.MISSING:
                return f"{self.points}/missing type"
            case Form.TYPES_WITH:
                return f"{self.points}/type with {self.amount}+"
        return f"{self.goal} = {self.points}"

    @property
    def goal(self) -> str:
        """The notation before `=`."""
        match self.form:
            case Form.SET:
                return " + ".join(self.vegetables)
            case Form.COMPLETE_SET | Form.FLAT:
                return form_words(self.form)
            case Form.MOST | Form.FEWEST | Form.SECOND_MOST:
                return f"{form_words(self.form)} {self.counts[0]}"
            case Form.EXACTLY if self.amount == 0:
                return f"no {self.counts[0]}"
            case Form.AT_LEAST | Form.AT_MOST | Form.EXACTLY:
                return f"{form_words(self.form)} {self.amount} {self.counts[0]}"
            case Form.MORE_THAN:
                return f"more {self.counts[0]} than {self.counts[1]}"
            case Form.AS_MANY:
                return f"as many {self.counts[0]} as {self.counts[1]}"
            case Form.ANY_OF_A_KIND:
                return f"any {self.amount} of a kind"
        raise NotImplementedError(f"{self.form!r} has no notation")


@dataclass(frozen=True)
class Condition:
    """A card's point side, which scores the sum of its clauses. `str` gives what `parse_condition` reads back."""

    clauses: tuple[Clause, ...]

    def __post_init__(self) -> None:
        if not 1 <= len(self.clauses) <= MAX_CLAUSES:
            raise InputError(f"a card has from 1 to {MAX_CLAUSES} clauses.")

    @property
    def form(self) -> Form:
        """The first clause's form."""
        return self.clauses[0].form

    @property
    def numbers(self) -> tuple[int, ...]:
        """Every number of points, in the order written."""
        return tuple(number for clause in self.clauses for number in clause.numbers)

    @property
    def with_guards(self) -> tuple[Clause, ...]:
        """Its clauses, each followed by any guard."""
        return tuple(part for clause in self.clauses for part in clause.with_guard)

    @property
    def vegetables(self) -> tuple[str, ...]:
        """Every kind that is named, a set's with repeats."""
        return tuple(kind for clause in self.with_guards for kind in clause.vegetables)

    @property
    def least(self) -> int:
        """The N of "type with N+", or 0."""
        return self.clauses[0].amount if self.form == Form.TYPES_WITH else 0

    @property
    def points(self) -> int:
        return self.clauses[0].points

    def with_points(self, points: int) -> Self:
        first, *others = self.clauses
        return replace(self, clauses=(replace(first, numbers=(points, *first.numbers[1:])), *others))

    def shifted(self, shift: int) -> Self:
        """By size and not by place, so that twins stay twins in whatever order they are written."""
        largest = max(self.numbers)
        clauses = [clause.shifted(shift) if largest in clause.numbers else clause for clause in self.clauses]
        return replace(self, clauses=tuple(clauses))

    @property
    def family(self) -> str:
        return self.clauses[0].family if len(self.clauses) == 1 else "mixed"

    @property
    def pattern(self) -> str:
        """The notation with letters for vegetables: `3/A, -2/B`."""
        letters = dict(zip(dict.fromkeys(self.vegetables), ascii_uppercase, strict=False))
        return "; ".join(str(clause.renamed(letters)) for clause in self.clauses)

    def __str__(self) -> str:
        return "; ".join(map(str, self.clauses))


def joined(clauses: Iterable[Clause]) -> Condition:
    """The condition of these clauses, in which `2/carrot; -1/onion` is one clause as `2/carrot, -1/onion` is."""
    merged: list[Clause] = []
    for clause in clauses:
        if merged and _are_one_clause(merged[-1], clause):
            last = merged.pop()
            merged.append(replace(last, numbers=last.numbers + clause.numbers, counts=last.counts + clause.counts))
        else:
            merged.append(clause)
    return Condition(tuple(merged))


def _are_one_clause(first: Clause, second: Clause) -> bool:
    counts = first.counts + second.counts
    are_plain_rates = all(each.form == Form.PER_VEGETABLE and not (each.cap or each.guard) for each in (first, second))
    return are_plain_rates and len(set(counts)) == len(counts) <= MAX_TERMS
