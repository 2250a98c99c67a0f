"""Scoring conditions, and the notation they are written in."""

from dataclasses import dataclass, replace
from typing import Self

from saladlab.errors import InputError
from saladlab.games.point_salad.rules.forms import Form
from saladlab.limits import MAX_POINTS

FAMILIES = ("per-vegetable", "pair", "triple", "set", "parity", "most", "fewest", "variety", "flat")


@dataclass(frozen=True)
class Condition:
    """A condition. Its `str` is the notation, which `parse_condition` reads back.

    `vegetables` lists those that it names, a set's with repeats; most and fewest name none when they are
    about the total. `numbers` are its points in the order written, and `least` is the N of "type with N+".
    """

    form: Form
    numbers: tuple[int, ...]
    vegetables: tuple[str, ...] = ()
    least: int = 0

    def __post_init__(self) -> None:
        if any(abs(number) > MAX_POINTS for number in self.numbers):
            raise InputError(f"points must lie within the limit of ±{MAX_POINTS}.")

    @property
    def points(self) -> int:
        return self.numbers[0]

    def with_points(self, points: int) -> Self:
        return replace(self, numbers=(points, *self.numbers[1:]))

    @property
    def family(self) -> str:
        if self.form in (Form.SET, Form.COMPLETE_SET):
            return {2: "pair", 3: "triple"}.get(len(self.vegetables), "set")
        if self.form in (Form.MISSING, Form.TYPES_WITH):
            return "variety"
        return self.form.name.lower().replace("_", "-")

    @property
    def pattern(self) -> str:
        """The notation with letters for vegetables: `3/A, -2/B`."""
        letters = dict(zip(dict.fromkeys(self.vegetables), "ABCDEFGH", strict=False))
        return str(replace(self, vegetables=tuple(letters[name] for name in self.vegetables)))

    def __str__(self) -> str:
        subject = self.vegetables[0] if self.vegetables else "total"
        match self.form:
            case Form.PER_VEGETABLE:
                return ", ".join(f"{points}/{name}" for points, name in zip(self.numbers, self.vegetables, strict=True))
            case Form.SET:
                return f"{' + '.join(self.vegetables)} = {self.points}"
            case Form.COMPLETE_SET:
                return f"complete set = {self.points}"
            case Form.PARITY:
                return f"{subject}: even = {self.points}, odd = {self.numbers[1]}"
            case Form.MOST | Form.FEWEST:
                return f"{self.family} {subject} = {self.points}"
            case Form.MISSING:
                return f"{self.points}/missing type"
            case Form.TYPES_WITH:
                return f"{self.points}/type with {self.least}+"
        return f"flat = {self.points}"
