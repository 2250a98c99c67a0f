"""Users' own bots: loading the file, and holding the bot to the rules."""

import random
import sys
import threading
import traceback
from collections.abc import Sequence
from contextlib import suppress
from dataclasses import dataclass, field
from functools import cache
from pathlib import Path
from types import ModuleType
from typing import Any, Self

from saladlab.engine.digests import digest_of_class, digest_of_source, short_hash
from saladlab.errors import InputError, located, unknown
from saladlab.words import shorten

_loading = threading.Lock()


@dataclass(frozen=True)
class Script:
    """A bot's file, or its class. A file's source goes with it, so a cluster worker needs no shared disk."""

    path: str = field(compare=False)  # empty for a class
    class_name: str
    digest: str
    source: bytes | None = field(repr=False, compare=False)
    given_class: type | None = field(default=None, repr=False, compare=False)

    @classmethod
    def read(cls, path: Path, class_name: str) -> Self:
        try:
            source = path.read_bytes()
        except OSError as error:
            raise InputError(f"cannot read the bot file {path}: {error.strerror}.") from None
        script = cls(str(path.resolve()), class_name, digest_of_source(source), source)
        with located(path):
            script.bot_class()
        return script

    @classmethod
    def of_class(cls, given: type) -> Self:
        script = cls("", given.__name__, digest_of_class(given), None, given)
        script.bot_class()
        return script

    @classmethod
    def remembered(cls, path: str, class_name: str, digest: str) -> Self:
        """The script that a stored run names. Nothing is run until further games are needed."""
        with suppress(OSError):
            if Path(path).is_file():
                source = Path(path).read_bytes()
                script = cls(path, class_name, digest_of_source(source), source)
                if script.is_known_as(digest):
                    return script
        return cls(path, class_name, digest, None)

    def is_known_as(self, digest: str) -> bool:
        """The first runs stored a hash of the file's bytes."""
        return digest == self.digest or (self.source is not None and digest == short_hash(self.source))

    @property
    def full_name(self) -> str:
        """Tells apart two bots of one name."""
        return f"{self.path}:{self.class_name}" if self.path else f"{self.class_name}-{self.digest[:6]}"

    def bot_class(self) -> Any:
        found = self.given_class or self._class_in_file()
        if not callable(getattr(found, "choose", None)):
            raise InputError(f"{self.class_name} needs a method choose(self, view, moves, rng).")
        return found

    def _class_in_file(self) -> type:
        if not self.path:
            raise InputError(f"the bot {self.class_name} was a Python class. To play more games, give it as `bots`.")
        if self.source is None:
            raise InputError(f"{self.path} is missing or has changed since the run. Restore it, or give --bots.")
        with _loading:
            names = vars(_run_script(self, self.source))
        classes = [name for name, value in names.items() if isinstance(value, type)]
        if self.class_name not in classes:
            raise unknown("class", self.class_name, classes)
        return names[self.class_name]

    def explain(self, error: BaseException) -> str:
        lines = [frame.lineno for frame in traceback.extract_tb(error.__traceback__) if frame.filename == self.path]
        where = f" at line {lines[-1]}" if lines else ""
        return f"raised {type(error).__name__}{where}: {error}"


@cache
def _run_script(script: Script, source: bytes) -> ModuleType:
    module = ModuleType(f"saladlab_bot_{script.digest}")
    module.__file__ = script.path
    sys.modules[module.__name__] = module  # dataclasses look their module up here
    try:
        exec(compile(source, script.path, "exec"), vars(module))
    except (Exception, SystemExit) as error:
        is_miscoded = isinstance(error, SyntaxError | ValueError) and not _is_utf8_text(source)
        advice = ". Save the file as UTF-8." if is_miscoded else ""
        raise InputError(f"loading it {script.explain(error)}{advice}") from error
    return module


def _is_utf8_text(source: bytes) -> bool:
    return b"\0" not in source and source.decode(errors="ignore").encode() == source


class PythonPlayer:
    """One bot in one seat for one game. A fresh instance each game keeps results apart from batching."""

    def __init__(self, script: Script, seed: int) -> None:
        self.script = script
        self.bot_class = script.bot_class()
        self.rng = random.Random(seed)
        self.bot: Any = None

    def choose(self, view: object, moves: Sequence[object]) -> int:
        """The index of the move that the bot returns."""
        try:
            if self.bot is None:
                self.bot = self.bot_class()
            choice = self.bot.choose(view, list(moves), self.rng)
        except (Exception, SystemExit) as error:
            raise InputError(self.script.explain(error)) from error
        for index, move in enumerate(moves):
            if move is choice:
                return index
        if type(choice) is type(moves[0]) and choice in moves:
            return moves.index(choice)
        raise InputError(f"illegal move {shorten(repr(choice), 80)}. Return one of the moves it is given.")
