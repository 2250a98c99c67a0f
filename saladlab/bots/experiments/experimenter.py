"""What a game supplies so that `strategy` can experiment on it."""

from abc import ABC, abstractmethod
from collections.abc import Collection, Mapping
from dataclasses import dataclass, replace
from typing import Any, ClassVar

import numpy as np

from saladlab.bots.bot import PlanStep
from saladlab.bots.plans.planbook import Habit
from saladlab.engine.game import Config
from saladlab.engine.position import Position


def habit_of(config: Config, step: str, topic: str = "") -> Habit:
    """The one habit of a plan's step, such as `flip=never`."""
    (habit,) = config.game.planbook.step_habits(config, PlanStep.read(step))
    return replace(habit, topic=topic)


@dataclass(frozen=True)
class Dilemma:
    """The choice to play a card of this family now or to hold it. Each side is a habit that allows only its moves."""

    family: str
    play: Habit
    hold: Habit


@dataclass(frozen=True)
class Lesson:
    """What a habit teaches if it turns out to be costly."""

    advice: str  # what to do instead, as an instruction; habits with the same advice make one rule of thumb
    mistake: str  # the habit itself, to stand before "costs"


@dataclass(frozen=True)
class Example:
    """A position from a played game, with the move that a rule of thumb calls for and one that breaks it."""

    game: int  # its number
    position: Position
    better: int  # these two are codes of moves
    worse: int
    step: str = ""  # the habit that it is about, if any


@dataclass(frozen=True)
class EffectScale:
    """How large effects are in this game, in the unit of its card values."""

    least: float  # the smallest effect worth a sentence
    swing: float  # how far one game's result may easily move


class Experimenter(ABC):
    """Three entry points, which are called by address, and the words for what they do.

    progress(state, setup)                how far the mover's coming turn takes the game, or NOT_NOW
    hand_over(state, setup, card)         give the mover one more card and return it, or NO_GIFT if it cannot be had
    open_with(state, setup, opening)      change a fresh deal so that the seats hold these cards
    """

    progress: ClassVar[Any]
    hand_over: ClassVar[Any]
    open_with: ClassVar[Any]
    overlap_words: ClassVar[Mapping[str, str]]  # by each name that `overlaps` gives, to follow "Two cards that"
    habit_bot: ClassVar[str] = ""  # who tries the habits unless the user says, if not the usual bot
    cards_are_chosen: ClassVar[bool] = False  # whether advice on which cards to get is of any use to a player
    legend: ClassVar[str]  # how to read a pattern

    @abstractmethod
    def effect_scale(self, config: Config) -> EffectScale: ...

    @abstractmethod
    def phase_words(self, config: Config) -> list[str]:
        """For each phase, a phrase that says when it is."""

    @abstractmethod
    def overlaps(self, config: Config) -> np.ndarray:
        """For any two physical cards, the name of the way in which their kinds overlap."""

    @abstractmethod
    def steps_by_topic(self, config: Config) -> dict[str, list[str]]:
        """The steps of the game's plans that are worth trying as rules of thumb, spelled as a bot's options."""

    @abstractmethod
    def lessons(self, costly: Collection[str]) -> dict[str, Lesson]:
        """By step, for those of these costly steps that teach something."""

    @abstractmethod
    def is_easy_to_follow(self, example: Example) -> bool:
        """Whether `example_words` would tell a reader enough to see the point."""

    @abstractmethod
    def example_words(self, example: Example) -> str:
        """A sentence or two, to follow "For example,"."""

    def cards_on_offer(self, position: Position) -> dict[int, int]:
        """Where cards are chosen: the physical card that each move would take, by the move's code."""
        return {}

    def cards_held(self, position: Position) -> list[int]:
        """Where cards are chosen: the mover's physical cards."""
        return []

    def steps(self, config: Config) -> list[str]:
        """In the order of `habits`."""
        return [step for steps in self.steps_by_topic(config).values() for step in steps]

    def habits(self, config: Config) -> list[Habit]:
        return [habit_of(config, step, topic) for topic, steps in self.steps_by_topic(config).items() for step in steps]

    def dilemmas(self, config: Config) -> list[Dilemma]:
        return []
