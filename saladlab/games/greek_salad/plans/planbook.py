"""Greek Salad's steps: how each is spelled, what it means, and the words for it."""

from collections.abc import Callable
from dataclasses import replace
from typing import Any

from saladlab.bots.bot import Plan, PlanStep
from saladlab.bots.plans.candidates import plans_of
from saladlab.bots.plans.planbook import EXTRA_POINTS, Habit, Planbook, read_names, spell_names
from saladlab.engine.card_names import cards_in_words
from saladlab.engine.game import Config
from saladlab.errors import pick
from saladlab.games.greek_salad.cards.deck import ALL_SPECIALS, FAMILIES, SPECIALS
from saladlab.games.greek_salad.plans import candidates, habits
from saladlab.games.greek_salad.plans.habits import NEARLY_OUT, HabitRule
from saladlab.games.greek_salad.setup import cards_in_play, kind_numbers
from saladlab.words import listing, truth

FIXED_STEPS = {
    "play": {
        "hardest": Habit(rule=HabitRule.HARDEST, words="Play the vegetable that is hardest to play"),
        "easiest": Habit(rule=HabitRule.EASIEST, words="Play the vegetable that is easiest to play"),
        "blocking": Habit(rule=HabitRule.BLOCK, words="Play the vegetable that is hardest to follow"),
        "vegetable": Habit(rule=HabitRule.VEGETABLE, words="Play a vegetable"),
    },
    "pick-order": {
        "own": Habit(rule=HabitRule.SUITING_ORDER, words="Give the chef's order that most of your own cards obey"),
        "blocking": Habit(rule=HabitRule.BLOCKING_ORDER, words="Give the chef's order that is hardest to follow"),
    },
    "never": {
        "answer": Habit(rule=HabitRule.NEVER_ANSWER, words="Never answer salt with salt"),
        "draw": Habit(rule=HabitRule.NEVER_DRAW, words="Never draw when you can play"),
    },
    "hurry": {
        "end": Habit(rule=HabitRule.HURRY, words="End the game only when ahead", priority=4, looks_ahead=True),
    },
    "chase": {
        EXTRA_POINTS: Habit(rule=HabitRule.EXTRA_POINTS, words="Play for the extra points", looks_ahead=True),
    },
}
GROUPS = {"cards": FAMILIES, "vegetables": ("vegetable",), "specials": ALL_SPECIALS} | {
    name: (name,) for name in SPECIALS
}


def _about(config: Config, amount: Callable[[Any], int], words: str) -> Habit:
    """A habit about some cards, which are named in its words. Its rule is still to be set."""
    cards = cards_in_play(config.rules, config.deck)
    specials = [card for card in cards if card.is_special and amount(card)]
    bits = sum(1 << kind for kind in set(kind_numbers(config.deck, specials)))
    return Habit(rule=0, words=words, kinds=bits, cards=tuple(int(amount(card)) for card in cards))


def _cards_named(config: Config, name: str) -> Habit:
    """A group such as `specials`, the cards that show an ingredient, or cards by their ids."""
    if name in GROUPS:
        return _about(config, lambda card: card.kind in GROUPS[name], name)
    deck = config.deck
    names = read_names("kind, ingredient or card", name, [*GROUPS, *deck.kinds, *deck.ids])
    if all(each in deck.kinds for each in names):
        return _about(config, lambda card: any(map(card.amount, names)), f"cards with {listing(names, 'or')}")
    cards = [deck.card(each) for each in names]
    return _about(config, lambda card: card in cards, cards_in_words(cards))


def _timing(config: Config, option: str, name: str) -> Habit:
    habit = _cards_named(config, name)
    shedding = habit.kinds and not config.rules.special_finish
    until = "no vegetable fits or only one is left" if shedding else "no vegetable fits"
    rule, words = {
        "dump": (HabitRule.DUMP, "Play {} as soon as you can"),
        "hold": (HabitRule.HOLD, f"Hold {{}} until {until}"),
        "ambush": (HabitRule.AMBUSH, f"Save {{}} until the next player is down to {NEARLY_OUT} cards"),
        "hoard": (HabitRule.HOARD, "Play {} only when you have no other move"),
    }["hoard" if option == "ignore" else option]
    return replace(habit, rule=rule, words=words.format(habit.words))


def _order(config: Config, value: str) -> Habit:
    orders = [(verb, name) for name in config.deck.kinds for verb in ("demand", "ban")]
    spelled = [f"{verb}-{spell_names([name])}" for verb, name in orders]
    code = spelled.index(pick("order", value, spelled))
    return Habit(rule=HabitRule.ORDER, number=code, words="Have every chef {} {}".format(*orders[code]))


class GreekSaladPlanbook(Planbook):
    objection = staticmethod(habits.objection)
    options = {
        "reach": "10-cards",
        "limit": "1-specials",
        "dump": "salt",
        "hold": "specials",
        "hoard": "chef",
        "ignore": "salt",
        "ambush": "salt",
        "order": "ban-feta",
        "pick-order": "own",
        "play": "hardest",
        "never": "draw",
        "hurry": "end",
        "chase": EXTRA_POINTS,
    }
    numbered_options = ("reach", "limit")
    scope = "hoard, hold or dump specials and ingredients, build up a hand, give one order, or hurry the end"

    def read_step(self, option: str, value: str) -> PlanStep | None:
        if option == "hold" and (holds := truth(value)) is not None:
            return PlanStep(option, "specials") if holds else None
        if option == "ignore":
            return PlanStep(option, pick("special", value, SPECIALS))
        if option in FIXED_STEPS:
            return PlanStep(option, pick(f"value of {option}", value, FIXED_STEPS[option]))
        return super().read_step(option, value)

    def step_habits(self, config: Config, step: PlanStep) -> list[Habit]:
        if step.option in FIXED_STEPS:
            return [FIXED_STEPS[step.option][step.value]]
        if step.option == "order":
            return [_order(config, step.value)]
        if step.option not in self.numbered_options:
            return [_timing(config, step.option, step.value)]
        number, name = self.split_number(step)
        habit = _cards_named(config, name)
        if step.option == "reach":
            words = f"Build your hand up to {number} or more {habit.words}, and keep it there"
            return [replace(habit, rule=HabitRule.REACH, number=number, words=words)]
        words = f"Keep your {habit.words} down to {number}"
        return [replace(habit, rule=HabitRule.LIMIT, number=number, words=words)]

    def first_plans(self, config: Config, is_quick: bool) -> list[Plan]:
        return plans_of(candidates.first_plans(config, is_quick))
