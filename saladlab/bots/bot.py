"""A bot as its name describes it."""

from dataclasses import dataclass, field
from typing import Any

from saladlab.bots.python_bots import Script
from saladlab.errors import InputError, located

DEFAULT_BOT = "planner"


@dataclass(frozen=True)
class Bot:
    name: str
    kind: str = DEFAULT_BOT  # its line in the registry
    iterations: int = 0
    error: float = 0.0
    deny: float = 0.0
    avoid: int = 0
    guide: str = DEFAULT_BOT  # the evaluator that a search plays with
    script: Script | None = None
    weights: Any = field(default=None, hash=False)  # in place of the fitted ones
    retired: str = ""  # why a stored run's bot only labels its games, and can play no more

    @property
    def spec(self) -> str:
        """The bot as `--bots` takes it from any folder."""
        return f"{self.script.path}:{self.script.class_name}" if self.script and self.script.path else self.name

    def check_playable(self) -> None:
        if self.retired:
            raise InputError(
                f"this needs fresh games, but {self.retired}. Ask only for what is stored, or give --bots to play "
                "every game afresh."
            )
        if self.script:
            with located(f"bot {self.name}"):
                self.script.bot_class()
