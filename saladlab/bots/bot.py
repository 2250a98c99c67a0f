"""A bot as its name describes it."""

from dataclasses import dataclass, field
from typing import Any

from saladlab.bots.python_bots import Script
from saladlab.errors import InputError, located

DEFAULT_BOT = "planner"


@dataclass(frozen=True)
class Bot:
    """A player's settings, read from a name such as `ismcts:100:deny=1`. It holds no state of play."""

    name: str
    kind: str = DEFAULT_BOT  # its evaluator's name in the registry
    iterations: int = 0
    error: float = 0.0
    deny: float = 0.0
    avoid: int = 0
    guide: str = DEFAULT_BOT  # the evaluator that a search plays with
    script: Script | None = None
    weights: Any = field(default=None, hash=False)  # fitted weights or a model, in place of the shipped ones
    full_name: str = field(default="", compare=False)  # where the name has a relative path
    retired: str = ""  # why a stored run's bot only labels its games, and can play no more
    outdated: str = ""  # what has changed since a stored run's bot played; today's plays in its place

    @property
    def spec(self) -> str:
        """The bot as `--bots` takes it from any folder."""
        if self.script and self.script.path:
            return self.script.full_name
        return self.full_name or self.name

    def check_playable(self) -> None:
        if self.retired:
            raise InputError(
                f"this needs fresh games, but {self.retired}. Ask only for what is stored, or give --bots to play "
                "every game afresh."
            )
        if self.script:
            with located(f"bot {self.name}"):
                self.script.bot_class()
