"""The names and numbers that rule files mention, which hint at where a player might find a prize."""

import ast
from collections.abc import Iterator
from typing import NamedTuple

from saladlab.engine.game import Config
from saladlab.rule_files.file import RuleFile
from saladlab.words import fold


class Threshold(NamedTuple):
    """A comparison with a fixed number, as the two sides of the line that it draws."""

    words: frozenset[str]  # the names and texts in what is compared
    at_most: int
    at_least: int


def defines(config: Config, function: str) -> bool:
    return any(function in file.functions for file in config.rule_files)


def subtracts(config: Config) -> bool:
    """Whether the files have a minus sign or a negative setting, without which they can give no penalty."""
    nodes = [node for file in config.rule_files for statement in file.statements for node in ast.walk(statement)]
    settings = [name for file in config.rule_files for name, each in file.constants.items() if each.is_setting]
    has_minus = any(isinstance(node, ast.USub | ast.Sub) for node in nodes)
    return has_minus or any(getattr(config.rules, name.lower()) < 0 for name in settings)


def _words_in(node: ast.AST) -> Iterator[str]:
    for part in ast.walk(node):
        if isinstance(part, ast.Attribute):
            yield part.attr
        elif isinstance(part, ast.Constant) and isinstance(part.value, str):
            yield fold(part.value)


def words_mentioned(config: Config) -> set[str]:
    """Every attribute that the files read, and every text in them."""
    return {word for file in config.rule_files for statement in file.statements for word in _words_in(statement)}


def _number(config: Config, file: RuleFile, node: ast.expr) -> int | None:
    value = node.value if isinstance(node, ast.Constant) else None
    if isinstance(node, ast.Name) and node.id in file.constants:
        value = getattr(config.rules, node.id.lower(), None)
    return value if type(value) is int else None


def _sides(operator: ast.cmpop, number: int, is_number_first: bool) -> tuple[int, int]:
    """`n >= 10` parts 9 from 10, `n > 10` parts 10 from 11, and `n == 10` has 10 on both sides."""
    if not isinstance(operator, ast.Lt | ast.LtE | ast.Gt | ast.GtE):
        return number, number
    starts_at_number = isinstance(operator, ast.GtE | ast.Lt) != is_number_first
    return (number - 1, number) if starts_at_number else (number, number + 1)


def thresholds(config: Config) -> list[Threshold]:
    found = []
    for file in config.rule_files:
        nodes = [node for statement in file.statements for node in ast.walk(statement)]
        for node in (node for node in nodes if isinstance(node, ast.Compare)):
            for left, operator, right in zip([node.left, *node.comparators], node.ops, node.comparators, strict=False):
                for fixed, other in ((right, left), (left, right)):
                    if (number := _number(config, file, fixed)) is not None:
                        found.append(Threshold(frozenset(_words_in(other)), *_sides(operator, number, fixed is left)))
    return list(dict.fromkeys(found))
