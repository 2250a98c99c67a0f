"""Hashes of users' Python that follow what it does: comments, docstrings and layout do not count."""

import ast
import hashlib
import inspect
from types import CodeType
from typing import Any


def short_hash(data: bytes) -> str:
    return hashlib.sha256(data).hexdigest()[:16]


class _Normaliser(ast.NodeTransformer):
    """Drops docstrings, and numbers each function's local variables in place of their names."""

    def visit_Expr(self, node: ast.Expr) -> ast.AST:
        return ast.Constant(None) if isinstance(node.value, ast.Constant) else self.generic_visit(node)

    def generic_visit(self, node: ast.AST) -> ast.AST:
        super().generic_visit(node)
        if isinstance(node, ast.Module | ast.ClassDef | ast.FunctionDef):
            node.body = [statement for statement in node.body if not isinstance(statement, ast.Constant)]
        if isinstance(node, ast.FunctionDef):
            _number_locals(node)
        return node


def _number_locals(function: ast.FunctionDef) -> None:
    nodes = list(ast.walk(function))
    if any(isinstance(node, ast.Global | ast.Nonlocal | ast.ClassDef) for node in nodes):
        return
    names = [node for node in nodes if isinstance(node, ast.Name)]
    arguments = {node.arg for node in nodes if isinstance(node, ast.arg)}
    assigned = dict.fromkeys(node.id for node in names if isinstance(node.ctx, ast.Store) and node.id not in arguments)
    numbers = {name: f"local {number}" for number, name in enumerate(assigned)}
    for node in names:
        node.id = numbers.get(node.id, node.id)


def digest_of_source(source: bytes) -> str:
    try:
        return short_hash(ast.unparse(_Normaliser().visit(ast.parse(source))).encode(errors="backslashreplace"))
    except (SyntaxError, ValueError, RecursionError):  # running it will say what is wrong
        return short_hash(source)


def _described(value: Any) -> Any:
    """Code by its instructions, and plain data by its value."""
    value = getattr(value, "__func__", None) or getattr(value, "fget", None) or value
    if inspect.isfunction(value):
        cells = [cell.cell_contents for cell in value.__closure__ or ()]
        used = [value.__globals__.get(name) for name in value.__code__.co_names]
        data = [each for each in [*cells, *used] if not callable(each)]
        code = value.__code__
        undocumented = code.replace(co_consts=tuple(None if each is value.__doc__ else each for each in code.co_consts))
        return _described([undocumented, value.__defaults__, data])
    if isinstance(value, CodeType):
        return [value.co_code, value.co_names, _described(value.co_consts)]
    if isinstance(value, dict):
        return _described(list(value.items()))
    if isinstance(value, list | tuple):
        return [_described(each) for each in value]
    if isinstance(value, set | frozenset):
        return sorted(map(repr, value))
    return value if isinstance(value, str | bytes | int | float) else type(value).__name__


def digest_of_class(given: type) -> str:
    """A class from a notebook has no file to read, so this hashes its methods and the plain values that they use."""
    members = [member for base in given.__mro__[:-1] for member in vars(base).items()]
    kept = [(name, value) for name, value in members if callable(value) or not name.startswith("__")]
    return short_hash(repr(_described(kept)).encode(errors="backslashreplace"))
