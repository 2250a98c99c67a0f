"""Translating a rule file's expressions. Each is checked here, so that what is left cannot fail to compile."""

import ast
import math
from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from itertools import pairwise
from typing import Any

from saladlab.engine.contract import NULL
from saladlab.errors import InputError, unknown
from saladlab.rule_files.code_generator import CHECKED_OPERATORS, CodeGenerator, Value
from saladlab.rule_files.file import RuleFile
from saladlab.rule_files.numbers import rule_name
from saladlab.rule_files.type_checks import as_list, as_number, as_whole, check_words, common_type, converted
from saladlab.rule_files.view import (
    FRACTION,
    TRUTH,
    WHOLE,
    CountsType,
    Field,
    ListType,
    ObjectType,
    ScalarType,
    TextType,
    ValueType,
)
from saladlab.words import listing, shorten

ARITHMETIC: dict[type, str] = {
    ast.Add: "+", ast.Sub: "-", ast.Mult: "*", ast.Div: "/", ast.FloorDiv: "//", ast.Mod: "%", ast.Pow: "**",
}  # fmt: skip
COMPARISONS: dict[type, str] = {ast.Eq: "==", ast.NotEq: "!=", ast.Lt: "<", ast.LtE: "<=", ast.Gt: ">", ast.GtE: ">="}
LARGEST_LITERAL = 10**15
LONGEST_LIST = 250
HIGHEST_POWER = 62
LONGEST_COMPARISON = 100_000  # letters of generated code
TOO_LARGE = "the result is too large: a whole number must stay within ±9 * 10 ** 18."


class Placed(InputError):
    """A mistake whose message already has its line."""


def unsupported(node: ast.AST) -> InputError:
    text = shorten(ast.unparse(node).splitlines()[0], 50)
    return InputError(f"a rule file cannot use `{text}`. The Python that it can use is in docs/rule-files.md.")


class Expressions:
    """The expressions of one function. A subclass gives it calls and membership tests, which need loops."""

    def __init__(self, generator: CodeGenerator, file: RuleFile) -> None:
        self.generator = generator
        self.file = file
        self.variables: dict[str, Value] = {}
        self.unset: set[str] = set()  # names that the function assigns, but not on every way to here
        self.line = 1

    def call(self, node: ast.Call) -> Value:
        raise NotImplementedError

    def contains(self, item: Value, among: ast.expr) -> str:
        raise NotImplementedError

    @contextmanager
    def at(self, node: ast.expr | ast.stmt) -> Iterator[None]:
        outer, self.line = self.line, node.lineno
        try:
            yield
        except Placed:
            raise
        except InputError as error:
            raise Placed(str(self.file.mistake(self.line, error))) from None
        self.line = outer

    def fault(self, cause: str) -> int:
        return self.generator.fault(self.file.mistake(self.line, cause))

    def within(self, code: str, low: int | str, high: int | str, cause: str) -> str:
        """A whole number, checked in play."""
        return f"within({code}, {low}, {high}, {self.fault(cause)})"

    def other_than(self, code: str, refused: int, cause: str) -> str:
        return f"other_than({code}, {refused}, {self.fault(cause)})"

    def value(self, node: ast.expr) -> Value:
        with self.at(node):
            match node:
                case ast.Constant(constant):
                    return self.constant(constant)
                case ast.Name(name):
                    return self.named(name)
                case ast.Attribute(owner, name):
                    return self.attribute(owner, name)
                case ast.Subscript(owner, index) if not isinstance(index, ast.Slice | ast.Tuple):
                    return self.subscript(self.value(owner), self.value(index))
                case ast.Tuple(items) | ast.List(items):
                    return self.listed([self.value(item) for item in items])
                case ast.BinOp(left, operator, right) if type(operator) in ARITHMETIC:
                    return self.arithmetic(self.value(left), ARITHMETIC[type(operator)], self.value(right))
                case ast.UnaryOp(ast.Not(), operand):
                    return Value(f"(not {self.truth(operand)})", TRUTH)
                case ast.UnaryOp(ast.USub() | ast.UAdd() as sign, operand):
                    number = as_number(self.value(operand))
                    return Value(f"(-{number.code})", number.type) if isinstance(sign, ast.USub) else number
                case ast.BoolOp():
                    return self.logic(node)
                case ast.Compare():
                    return self.comparison(node)
                case ast.IfExp(test, body, otherwise):
                    (yes, no), value_type = self.alike([self.value(body), self.value(otherwise)])
                    return Value(f"({yes} if {self.truth(test)} else {no})", value_type)
                case ast.Call():
                    return self.call(node)
                case ast.ListComp() | ast.GeneratorExp():
                    raise InputError("put this straight inside sum(), min(), max(), any(), all() or len().")
            raise unsupported(node)

    def truth(self, node: ast.expr) -> str:
        """An expression as a condition."""
        if isinstance(node, ast.BoolOp):
            joint = " and " if isinstance(node.op, ast.And) else " or "
            return f"({joint.join(map(self.truth, node.values))})"
        with self.at(node):
            return self.holds(self.value(node))

    def holds(self, value: Value) -> str:
        if isinstance(value.type, ScalarType):
            return value.code if value.type == TRUTH else f"({value.code} != 0)"
        if isinstance(value.type, ListType):
            return f"({self.generator.count(value.type, value.code)} > 0)"
        if isinstance(value.type, ObjectType) and value.type.optional:
            return f"({value.code} != {NULL})"
        raise InputError(f"{value.type.noun} is neither true nor false. Compare it with something.")

    def alike(self, values: Sequence[Value]) -> tuple[list[str], ValueType]:
        value_type = common_type([value.type for value in values])
        return [converted(value, value_type) for value in values], value_type

    def constant(self, constant: Any) -> Value:
        if isinstance(constant, bool):
            return Value(str(constant), TRUTH)
        if isinstance(constant, int | float):
            if abs(constant) > LARGEST_LITERAL or math.isnan(constant):
                raise InputError("this number is too large.")
            return Value(f"({constant})", WHOLE if isinstance(constant, int) else FRACTION)
        if isinstance(constant, str):
            return Value(str(self.generator.word(constant)), TextType((constant,)))
        if isinstance(constant, tuple | list):
            return self.listed([self.constant(item) for item in constant])
        if isinstance(constant, dict):
            return self.table(constant)
        raise InputError(f"a rule works with numbers, texts, lists, True and False, not {shorten(repr(constant))}.")

    def table(self, numbers: dict[Any, Any]) -> Value:
        if not all(isinstance(name, str) and isinstance(number, int) for name, number in numbers.items()):
            raise InputError('a table gives whole numbers by name, as in {"carrot": 2}.')
        names = tuple(numbers)
        values = self.constant([int(number) for number in numbers.values()])
        return Value(values.code, CountsType(Field(TextType(names), "{1}", names), "{0}[{1}]"))

    def named(self, name: str) -> Value:
        if name in self.unset:
            raise InputError(f"{name} may have no value yet. Give it one first.")
        if name in self.variables:
            return self.variables[name]
        if name in self.file.functions:
            raise InputError(f"{name} is a function. Call it, as in {name}(...).")
        if name not in self.file.constants:
            raise unknown("name", name, [*self.variables, *self.file.constants])
        constant = self.file.constants[name]
        if not constant.is_setting:
            return self.constant(constant.value)
        number = self.generator.number(rule_name(name))
        return Value(f"({number} != 0)", TRUTH) if isinstance(constant.value, bool) else Value(number, WHOLE)

    def attribute(self, node: ast.expr, name: str) -> Value:
        owner = self.value(node)
        if not isinstance(owner.type, ObjectType):
            raise InputError(f"{shorten(ast.unparse(node))} is {owner.type.noun}, which has no .{name}.")
        fields = self.generator.view.objects[owner.type.name]
        if name not in fields:
            raise unknown(f"{owner.type.name} field", name, fields)
        code = owner.code
        if owner.type.optional:
            text = shorten(ast.unparse(node))
            code = self.other_than(code, NULL, f"{text} is None here. Test it first: `if {text}:`.")
        return self.generator.read(fields[name], code)

    def subscript(self, owner: Value, index: Value) -> Value:
        if isinstance(owner.type, CountsType):
            keys = owner.type.keys
            assert isinstance(keys.type, TextType)
            if not isinstance(index.type, TextType):
                raise InputError(f'these counts go by name, as in ["{keys.words[0]}"], not by {index.type.noun}.')
            check_words(keys.type, index.type)
            place = self.generator.place_among(keys.words, index.code)
            place = self.other_than(place, NULL, f"the text in [...] must be {listing(keys.words, 'or')}.")
            return self.generator.read(Field(WHOLE, owner.type.template), owner.code, place)
        list_type = as_list(owner)
        size = self.generator.count(list_type, owner.code)
        cause = "the index is out of range. A list's first item is [0], though seats count from 1."
        place = self.within(as_whole(index), f"-{size}", f"{size} - 1", cause)
        return self.generator.read(list_type.item, owner.code, f"({place} % {size})")

    def listed(self, items: Sequence[Value]) -> Value:
        if not 0 < len(items) <= LONGEST_LIST:
            raise InputError(f"a list needs 1 to {LONGEST_LIST} items, and cannot be added to.")
        codes, value_type = self.alike(items)
        if isinstance(value_type, ListType | CountsType):
            raise InputError("a list cannot hold other lists.")
        cast = value_type.cast if isinstance(value_type, ScalarType) else WHOLE.cast
        code = "".join(f"{cast}({each}), " for each in codes)
        return Value(f"({code})", ListType(str(len(items)), Field(value_type, "{0}[{1}]")))

    def arithmetic(self, left: Value, operator: str, right: Value) -> Value:
        (one, other), value_type = self.alike([as_number(left), as_number(right)])
        if operator in ("/", "//", "%"):
            other = self.other_than(other, 0, "division by zero. Test for 0 first.")
        elif operator == "**":
            other = self.within(as_whole(right), 0, HIGHEST_POWER, f"a power must be from 0 to {HIGHEST_POWER}.")
        if value_type == WHOLE and operator in CHECKED_OPERATORS:
            return Value(f"{CHECKED_OPERATORS[operator]}({one}, {other}, {self.fault(TOO_LARGE)})", WHOLE)
        return Value(f"({one} {operator} {other})", FRACTION if operator == "/" else value_type)

    def logic(self, node: ast.BoolOp) -> Value:
        """As in Python, `and` and `or` give one of their numbers."""
        values = [self.value(each) for each in node.values]
        joint = " and " if isinstance(node.op, ast.And) else " or "
        numbers = [each if isinstance(each.type, ScalarType) else Value(self.holds(each), TRUTH) for each in values]
        codes, value_type = self.alike(numbers)
        return Value(f"({joint.join(codes)})", value_type)

    def comparison(self, node: ast.Compare) -> Value:
        pairs = zip(pairwise([node.left, *node.comparators]), node.ops, strict=True)
        tests = [self.compared(self.value(left), operator, right) for (left, right), operator in pairs]
        if sum(map(len, tests)) > LONGEST_COMPARISON:  # a chain repeats its middle, so nested ones double
            raise InputError("this comparison is too involved to compile. Split it over several lines.")
        return Value(f"({' and '.join(tests)})", TRUTH)

    def compared(self, left: Value, operator: ast.cmpop, right: ast.expr) -> str:
        if isinstance(operator, ast.In | ast.NotIn):
            found = self.contains(left, right)
            return found if isinstance(operator, ast.In) else f"(not {found})"
        sign = {ast.Is: "==", ast.IsNot: "!=", **COMPARISONS}[type(operator)]
        is_order = sign not in ("==", "!=")
        if (
            isinstance(right, ast.Constant)
            and right.value is None
            and isinstance(left.type, ObjectType)
            and not is_order
        ):
            return f"({left.code} {sign} {NULL})"
        sides = [left, self.value(right)]
        (one, other), value_type = self.alike([as_number(side) for side in sides] if is_order else sides)
        if isinstance(value_type, ListType | CountsType) or (
            isinstance(value_type, ObjectType) and value_type.name == "move"
        ):
            raise InputError(f"{value_type.noun} cannot be compared as a whole. Compare its parts.")
        return f"({one} {sign} {other})"
