"""What a game suggests to a search for exploits, and the plans that lie near a good one."""

from collections.abc import Iterable, Iterator
from dataclasses import dataclass, field
from itertools import combinations
from typing import Any

from saladlab.bots.bot import Plan, PlanStep
from saladlab.engine.deck import Deck
from saladlab.engine.game import Config, Game
from saladlab.limits import MAX_CARDS

MOST_STEPS = 3  # in a plan that a search puts together


@dataclass(frozen=True)
class Challenge:
    """One player with a plan, at a table of others with another. An empty plan is free play."""

    plan: Plan
    rivals: Plan = ()
    # For a yardstick, which is played with a printed card in the place of the user's card or rule.
    printed: str = ""  # its text
    config: Config | None = field(default=None, compare=False)
    dealt: int | None = None  # the physical card of which every seat starts with a copy


def plans_of(spelled: Iterable[str]) -> list[Plan]:
    """Distinct plans, each from its steps with colons between."""
    return [tuple(map(PlanStep.read, text.split(":"))) for text in dict.fromkeys(spelled)]


def own_cards(game: Game, deck: Deck) -> list[Any]:
    """The cards that say something that no card of the built-in deck does."""
    built_in = {card.text for card in game.read_deck().cards}
    return [card for card in deck.cards if card.count and card.text not in built_in]


def _split(step: PlanStep) -> tuple[int | None, str]:
    number, _, rest = step.value.partition("-")
    return (int(number), rest) if number.isdecimal() and rest else (None, step.value)


def subjects(plan: Plan) -> frozenset[str]:
    """What a plan is about. Plans that differ only in their numbers, or in how hard they try, share this."""
    return frozenset(_split(step)[1] for step in plan)


def neighbours(config: Config, plan: Plan) -> Iterator[Plan]:
    """The same plan with one of its numbers one more or one less."""
    for place, step in enumerate(plan):
        number, rest = _split(step)
        if number is not None and step.option in config.game.planbook.numbered_options:
            for near in (number - 1, number + 1):
                if 0 <= near <= MAX_CARDS:
                    yield (*plan[:place], PlanStep(step.option, f"{near}-{rest}"), *plan[place + 1 :])


def pairs(plans: Iterable[Plan]) -> Iterator[Plan]:
    """Any two that are about different things, followed together."""
    for one, other in combinations(plans, 2):
        if subjects(one).isdisjoint(subjects(other)) and len(one) + len(other) <= MOST_STEPS:
            yield tuple(sorted((*one, *other), key=lambda step: (_split(step)[0] is None, step)))
