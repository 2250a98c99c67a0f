"""What a game supplies so that its bots can follow plans.

A plan is a list of steps, each typed as a bot's option: `planner:reach=10-point-cards:shun=onion`. The game reads
a step as one or more habits. A habit acts in either or both of two ways: it rules moves out (a constraint), or adds
a bonus to their values (reward shaping). A step may also have the bot think with other cards than the real ones.
"""

from abc import ABC, abstractmethod
from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass
from typing import Any, ClassVar
from urllib.parse import unquote

import numpy as np

from saladlab.bots.bot import Plan, PlanStep
from saladlab.bots.plans.candidates import Challenge
from saladlab.bots.plans.records import ALWAYS
from saladlab.engine.game import Config
from saladlab.errors import InputError, located, pick
from saladlab.limits import MAX_CARDS
from saladlab.words import fold

EXTRA_POINTS = "extra-points"  # those of the rule files
_ESCAPES = {ord(sign): f"%{ord(sign):02x}" for sign in "%,:+=./\\"}  # signs that mean something in a list of bots


@dataclass(frozen=True, kw_only=True)
class Habit:
    """A rule of thumb. All but `words` and `topic` are for the game's `objection` and `bonus` to interpret."""

    rule: int
    words: str = ""  # as an instruction; empty where another habit of the same step says it all
    topic: str = ""  # its heading in a strategy guide
    number: int = 0
    counted: int = 0  # what `number` is a number of
    kinds: int = 0  # a bit set
    cards: tuple[int, ...] = ()  # how much each physical card counts
    while_holding: int = ALWAYS  # the log's code of a card without which the habit sleeps
    priority: int = 1  # where habits disagree, the move that breaks the least in all is played
    has_bonus: bool = False
    looks_ahead: bool = False  # whether it tries moves out, and so must not see the hidden cards
    needs_card_data: bool = False


class Planbook(ABC):
    """A game's steps. Its entry points are called by address, so only a game with a plan in it compiles them.

    objection(state, setup, habit, move)  a move's penalty: a habit allows the lowest, and any that is EXEMPT
    bonus(state, setup, habit, move)      what the habit adds to the move's value, in BONUS_STEPS
    reimagine(state, setup)               bring whatever a state keeps about its cards in line with another setup
    """

    objection: ClassVar[Any]
    bonus: ClassVar[Any] = None
    reimagine: ClassVar[Any] = None
    options: ClassVar[Mapping[str, str]]  # each with an example of its value
    numbered_options: ClassVar[tuple[str, ...]] = ()  # those whose value starts with a number
    scope: ClassVar[str]  # what its plans are about, to follow "The plans were to"
    plays_for_extra_points: ClassVar[bool] = False  # whether its usual bots weigh those of the rule files

    def read_step(self, option: str, value: str) -> PlanStep | None:
        """A step as typed, or None if it changes nothing. The names in it are checked later, against a deck."""
        step = PlanStep(option, fold(value))
        if not step.value:
            raise InputError(f"option {option} needs a value, as in {option}={self.options[option]}.")
        if option in self.numbered_options:
            self.split_number(step)
        return step

    def split_number(self, step: PlanStep) -> tuple[int, str]:
        """(10, 'point-cards'), of reach=10-point-cards."""
        number, _, rest = step.value.partition("-")
        if not (number.isascii() and number.isdigit() and len(number) < 4 and int(number) <= MAX_CARDS and rest):
            example = f"{step.option}={self.options[step.option]}"
            raise InputError(f"{step.option} takes a number up to {MAX_CARDS} and what to count, as in {example}.")
        return int(number), rest

    @abstractmethod
    def step_habits(self, config: Config, step: PlanStep) -> list[Habit]: ...

    def habits(self, config: Config, plan: Plan) -> list[Habit]:
        found = []
        for step in plan:
            with located(str(step)):
                found += self.step_habits(config, step)
        return found

    def words(self, config: Config, plan: Plan) -> str:
        """The plan as one instruction, without its full stop."""
        first, *others = [habit.words for habit in self.habits(config, plan) if habit.words] or ["Play freely"]
        return ", and ".join([first, *(words[0].lower() + words[1:] for words in others)])

    def imagined(self, config: Config, plan: Plan) -> Config:
        """The settings that a bot with this plan thinks with: these very ones, unless it revalues a card or a rule."""
        return config

    def card_data(self, config: Config) -> np.ndarray:
        """A record of facts about the cards, which `objection` reaches through `habit.card_data`."""
        return np.zeros(1)

    @abstractmethod
    def first_plans(self, config: Config, is_quick: bool) -> list[Plan]:
        """The field with which a search for exploits starts."""

    def plans_for_experts(self, config: Config) -> list[Plan]:
        """Those that might beat the expert even if they gain nothing against the planner."""
        return []

    def blindfolds(self, config: Config) -> list[PlanStep]:
        """A step for each of the user's own cards and rules, with which a bot ignores it."""
        return []

    def ignored(self, config: Config, blindfold: PlanStep) -> str:
        """What it hides, in words."""
        raise NotImplementedError

    def yardsticks(self, config: Config, blindfold: PlanStep) -> list[Challenge]:
        """The same test for each of the game's own cards, put in the place of what it hides."""
        raise NotImplementedError


def spell_names(names: Iterable[str]) -> str:
    """A user's names for cards or kinds, as a step's value."""
    return "+".join(fold(name).translate(_ESCAPES) for name in names)


def read_names(what: str, value: str, names: Sequence[str]) -> list[str]:
    return [pick(what, unquote(part), names) for part in value.split("+")]
