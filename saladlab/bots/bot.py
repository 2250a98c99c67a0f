"""A bot as its name describes it."""

from dataclasses import dataclass, field, replace
from typing import Any, NamedTuple, Self

from saladlab.bots.python_bots import Script
from saladlab.errors import InputError, located

DEFAULT_BOT = "planner"


class PlanStep(NamedTuple):
    """One instruction of a plan, typed as a bot's option: `reach=10-point-cards`."""

    option: str
    value: str

    @classmethod
    def read(cls, spelled: str) -> Self:
        option, _, value = spelled.partition("=")
        return cls(option, value)

    def __str__(self) -> str:
        return f"{self.option}={self.value}"


Plan = tuple[PlanStep, ...]


@dataclass(frozen=True)
class Bot:
    """A player's settings, read from a name such as `ismcts:100:deny=1`. It holds no state of play."""

    name: str
    kind: str = DEFAULT_BOT  # its evaluator's name in the registry
    iterations: int = 0
    error: float = 0.0
    deny: float = 0.0
    plan: Plan = ()
    guide: str = DEFAULT_BOT  # the evaluator that a search plays with
    shortlist: int = 0  # how many moves an expert values, or 0 for as many as are in doubt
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

    def following(self, plan: Plan) -> Self:
        """The same built-in bot, bound to these steps too."""
        steps = "".join(f":{step}" for step in plan)
        full_name = self.full_name and self.full_name + steps
        return replace(self, name=self.name + steps, full_name=full_name, plan=(*self.plan, *plan))

    def check_playable(self) -> None:
        if self.retired:
            raise InputError(
                f"this needs fresh games, but {self.retired}. Ask only for what is stored, or give --bots to play "
                "every game afresh."
            )
        if self.script:
            with located(f"bot {self.name}"):
                self.script.bot_class()
