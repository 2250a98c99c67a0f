"""Users' own bots: loading the file, and holding the bot to the rules."""

import hashlib
import random
import sys
import threading
import traceback
from collections.abc import Sequence
from dataclasses import dataclass, field
from functools import cache
from pathlib import Path
from types import ModuleType
from typing import Any, Self

from saladlab.errors import InputError, located, unknown
from saladlab.words import shorten

_loading = threading.Lock()


@dataclass(frozen=True)
class Script:
    """A bot's file. It carries its own source, so a cluster worker needs no shared disk."""

    path: str
    class_name: str
    source: bytes = field(repr=False)

    @classmethod
    def read(cls, path: Path, class_name: str) -> Self:
        try:
            script = cls(str(path.resolve()), class_name, path.read_bytes())
        except OSError as error:
            raise InputError(f"cannot read the bot file {path}: {error.strerror}.") from None
        with located(path):
            script.bot_class()
        return script

    @property
    def digest(self) -> str:
        return hashlib.sha256(self.source).hexdigest()[:16]

    def bot_class(self) -> Any:
        with _loading:
            names = vars(_run_script(self))
        classes = [name for name, value in names.items() if isinstance(value, type)]
        if self.class_name not in classes:
            raise unknown("class", self.class_name, classes)
        if not callable(getattr(names[self.class_name], "choose", None)):
            raise InputError(f"{self.class_name} needs a method choose(self, view, moves, rng).")
        return names[self.class_name]

    def explain(self, error: BaseException) -> str:
        lines = [frame.lineno for frame in traceback.extract_tb(error.__traceback__) if frame.filename == self.path]
        where = f" at line {lines[-1]}" if lines else ""
        return f"raised {type(error).__name__}{where}: {error}"


@cache
def _run_script(script: Script) -> ModuleType:
    module = ModuleType(f"saladlab_bot_{script.digest}")
    module.__file__ = script.path
    sys.modules[module.__name__] = module  # dataclasses look their module up here
    try:
        exec(compile(script.source, script.path, "exec"), vars(module))
    except (Exception, SystemExit) as error:
        raise InputError(f"loading it {script.explain(error)}") from error
    return module


class PythonPlayer:
    """One bot in one seat for one game. A fresh instance each game keeps results apart from batching."""

    def __init__(self, script: Script, seed: int) -> None:
        self.script = script
        self.rng = random.Random(seed)
        self.bot: Any = None

    def choose(self, view: object, moves: Sequence[object]) -> int:
        """The index of the move that the bot returns."""
        try:
            if self.bot is None:
                self.bot = self.script.bot_class()()
            choice = self.bot.choose(view, list(moves), self.rng)
        except (Exception, SystemExit) as error:
            raise InputError(self.script.explain(error)) from error
        for index, move in enumerate(moves):
            if move is choice:
                return index
        if type(choice) is type(moves[0]) and choice in moves:
            return moves.index(choice)
        raise InputError(f"illegal move {shorten(repr(choice), 80)}. Return one of the moves it is given.")
