"""A rule file as text: its functions and its constants. Nothing here runs it."""

import ast
import re
import warnings
from collections.abc import Iterable, Sequence
from dataclasses import dataclass, field
from functools import cached_property
from pathlib import Path
from typing import Any, Self

from saladlab.engine.digests import digest_of_source
from saladlab.errors import InputError
from saladlab.sheets.files import read_text
from saladlab.words import listing, shorten

MAX_BYTES = 50_000
MAX_NUMBER = 1_000_000
MAX_DIGITS = 100  # of any number in the text; Python will not even print one of thousands
ALLOWED, EXTRA_POINTS, GAME_OVER = "allowed", "extra_points", "game_over"
PARAMETERS = {ALLOWED: ("game", "move"), EXTRA_POINTS: ("game", "player"), GAME_OVER: ("game",)}
SIGNATURES = {name: f"{name}({', '.join(parameters)})" for name, parameters in PARAMETERS.items()}


@dataclass(frozen=True)
class Constant:
    value: Any
    line: int
    comment: str

    @property
    def is_setting(self) -> bool:
        """Whether it can be changed like a house rule."""
        return isinstance(self.value, int)


@dataclass(frozen=True)
class RuleFile:
    """Files that do the same are equal. The source goes with it, so a cluster worker needs no shared disk."""

    name: str = field(compare=False)
    source: str = field(compare=False, repr=False)
    digest: str
    trusted: bool = field(compare=False)  # the user named it; one that only a stored run holds is never run

    @classmethod
    def of(cls, name: str, source: str, trusted: bool) -> Self:
        _ = cls(name, source, "", trusted).constants  # reading them is the check
        return cls(name, source, digest_of_source(source.encode()), trusted)

    @classmethod
    def read(cls, path: Path) -> Self:
        if path.suffix.lower() != ".py":
            raise InputError(f"{path} is not a rule file: its name must end in .py.")
        text = re.sub("\r\n?", "\n", read_text(path, MAX_BYTES))
        return cls.of(path.name, text.replace("\u00a0", " "), trusted=True)

    def __reduce__(self) -> tuple[Any, ...]:
        return type(self), (self.name, self.source, self.digest, self.trusted)

    def mistake(self, line: int, cause: object) -> InputError:
        return InputError(f"{self.name}, line {line}: {cause}")

    @cached_property
    def statements(self) -> list[ast.stmt]:
        try:
            with warnings.catch_warnings(action="ignore"):
                module = ast.parse(self.source)
        except SyntaxError as error:
            raise self.mistake(error.lineno or 1, f"this is not valid Python: {error.msg.rstrip('.?')}.") from None
        except (ValueError, RecursionError, MemoryError):
            raise InputError(f"{self.name} cannot be read as Python.") from None
        for node in ast.walk(module):
            if isinstance(node, ast.Constant) and isinstance(node.value, int) and node.value >= 10**MAX_DIGITS:
                raise self.mistake(node.lineno, "this number is too large.")
        return [statement for statement in module.body if not is_docstring(statement)]

    @cached_property
    def functions(self) -> dict[str, ast.FunctionDef]:
        functions: dict[str, ast.FunctionDef] = {}
        for statement in self.statements:
            if isinstance(statement, ast.FunctionDef):
                if statement.name in functions:
                    raise self.mistake(statement.lineno, f"{statement.name} is defined twice. Keep one.")
                functions[statement.name] = statement
        return functions

    @cached_property
    def constants(self) -> dict[str, Constant]:
        constants: dict[str, Constant] = {}
        for statement in self.statements:
            if not isinstance(statement, ast.FunctionDef):
                name, constant = self._constant(statement)
                if name in constants or name in self.functions:
                    raise self.mistake(statement.lineno, f"{name} is defined twice. Keep one.")
                constants[name] = constant
        return constants

    def _constant(self, statement: ast.stmt) -> tuple[str, Constant]:
        line = statement.lineno
        match statement:
            case ast.Assign([ast.Name(name)], node) | ast.AnnAssign(ast.Name(name), _, ast.expr() as node):
                try:
                    value = ast.literal_eval(node)
                except (ValueError, TypeError, RecursionError):
                    raise self.mistake(line, f"{name} must be a plain value, such as 4, True or a list.") from None
            case ast.Import() | ast.ImportFrom():
                raise self.mistake(line, "a rule file cannot import anything.")
            case _:
                raise self.mistake(line, "outside its functions a rule file holds only lines such as LIMIT = 4.")
        if isinstance(value, int) and abs(value) > MAX_NUMBER:
            raise self.mistake(line, f"{name} is too large: the limit is {MAX_NUMBER:,}.")
        comment = self.source.split("\n")[line - 1].partition("#")[2].strip()
        return name, Constant(value, line, shorten(comment, 200))


def is_docstring(statement: ast.stmt) -> bool:
    return isinstance(statement, ast.Expr) and isinstance(statement.value, ast.Constant)


def combined(earlier: Sequence[RuleFile], added: Iterable[RuleFile]) -> tuple[RuleFile, ...]:
    """An added file takes the place of one that does the same, or of a stored run's file of its name."""
    files = list(earlier)
    for new in added:
        namesakes = [old for old in files if old.name.lower() == new.name.lower()]
        if new in files:
            files[files.index(new)] = new
        elif not namesakes:
            files.append(new)
        elif namesakes[0].trusted:
            raise InputError(f"two different rule files are called {new.name}. Rename one.")
        else:
            files[files.index(namesakes[0])] = new
    return tuple(files)


def check_trusted(files: Iterable[RuleFile]) -> None:
    if names := [file.name for file in files if not file.trusted]:
        options = " ".join(f"--rule-file {name}" for name in names)
        raise InputError(
            f"this needs the code of {listing(names)}, and a rule file is never run just because a stored run holds "
            f"it. If you trust it, add {options}. The run's manifest.json has its source."
        )
