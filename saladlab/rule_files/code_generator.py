"""Generates the Numba source that a rule file is translated into."""

from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from dataclasses import dataclass
from itertools import count

from saladlab.engine.contract import NULL
from saladlab.rule_files.view import Field, ListType, ObjectType, RuleView, ScalarType, TextType, ValueType

INDENT = "    "
CHECKS = """
@inlined
def within(value: int, low: int, high: int, fault: int):
    if value < low or value > high:
        fail(fault)
    return value

@inlined
def other_than(value, refused: int, fault: int):
    if value == refused:
        fail(fault)
    return value

@inlined
def fitting(value, fault: int):
    if not abs(value) < 9.2e18:
        fail(fault)
    return value
"""
# Whole numbers would wrap round past 2 ** 63, so each result is first estimated in floating point.
CHECKED_OPERATORS = {"+": "plus", "-": "minus", "*": "times", "**": "power"}
CHECKED_OPERATION = """
@inlined
def {name}(one: int, other: int, fault: int):
    fitting(fraction(one) {operator} other, fault)
    return one {operator} other
"""


@dataclass(frozen=True)
class Value:
    code: str  # safe as an operand
    type: ValueType


class CodeBlock:
    """Lines of code, with their indentation."""

    def __init__(self) -> None:
        self.lines: list[str] = []
        self.depth = 1

    def add(self, line: str) -> None:
        self.lines.append(INDENT * self.depth + line)

    @contextmanager
    def under(self, heading: str) -> Iterator[None]:
        self.add(heading)
        self.depth += 1
        self.add("pass")
        yield
        self.depth -= 1


class CodeGenerator:
    """None of a user's text goes into it but the messages of faults, quoted."""

    def __init__(self, view: RuleView) -> None:
        self.view = view
        self.numbers: list[str] = []  # the rules that `setup.rule_numbers` must hold
        self.beyond_samples = False
        self._functions: list[str] = []
        self._faults: list[str] = []
        self._words: dict[str, int] = {}
        self._word_lists: dict[tuple[str, ...], int] = {}
        self._serials = count()

    def new_name(self, stem: str) -> str:
        return f"{stem}_{next(self._serials)}"

    def define(self, name: str, parameters: Sequence[str], lines: Sequence[str], inlined: bool = True) -> None:
        heading = f"def {name}({', '.join(['state', 'setup', *parameters])}):"
        self._functions.append("\n".join(["@inlined" if inlined else "@compiled", heading, *lines]))

    def fault(self, message: object) -> int:
        """The number, never 0, for which `fail` raises this message."""
        if str(message) not in self._faults:
            self._faults.append(str(message))
        return self._faults.index(str(message)) + 1

    def number(self, rule: str) -> str:
        if rule not in self.numbers:
            self.numbers.append(rule)
        return f"setup.rule_numbers[{self.numbers.index(rule)}]"

    def word(self, text: str) -> int:
        """Equal texts have equal numbers."""
        return self._words.setdefault(text, len(self._words))

    def _list_number(self, words: tuple[str, ...]) -> int:
        for text in words:
            self.word(text)
        return self._word_lists.setdefault(words, len(self._word_lists))

    def place_among(self, words: tuple[str, ...], code: str) -> str:
        """Where a text is in a list of words, or NULL."""
        return f"PLACES_{self._list_number(words)}[{code}]"

    def read(self, field: Field, owner: str, index: str = "") -> Value:
        self.beyond_samples |= field.beyond_samples
        code = f"({field.template.format(owner, index)})"
        if field.words:
            code = f"WORDS_{self._list_number(field.words)}[{code}]"
        if isinstance(field.type, ScalarType):
            code = f"{field.type.cast}({code})"
        elif isinstance(field.type, ObjectType | TextType):
            code = f"whole({code})"
        return Value(code, field.type)

    def count(self, list_type: ListType, owner: str) -> str:
        return f"whole({list_type.count.format(owner)})"

    def source(self) -> str:
        tables = dict(self.view.tables)
        for words, number in self._word_lists.items():
            tables[f"WORDS_{number}"] = [self._words[text] for text in words]
            tables[f"PLACES_{number}"] = [words.index(text) if text in words else NULL for text in self._words]
        lines = [f"{name} = array({values})" for name, values in tables.items()]
        lines.append("@inlined\ndef fail(fault: int):")
        for number, message in enumerate(self._faults, 1):
            lines.append(f"{INDENT}if fault == {number}: raise InputError({message!a})")
        operations = [CHECKED_OPERATION.format(name=name, operator=sign) for sign, name in CHECKED_OPERATORS.items()]
        return "\n".join([*lines, f"{INDENT}return 0", CHECKS, *operations, *self._functions])
