"""A bot as its name describes it."""

from dataclasses import dataclass, field
from typing import Any

from saladlab.bots.python_bots import Script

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

    @property
    def spec(self) -> str:
        """The bot as `--bots` takes it from any folder."""
        return f"{self.script.path}:{self.script.class_name}" if self.script and self.script.path else self.name
