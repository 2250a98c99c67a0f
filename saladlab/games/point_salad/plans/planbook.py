"""Point Salad's steps: how each is spelled, what it means, and the words for it."""

from dataclasses import replace
from typing import Any

import numpy as np

from saladlab.bots.bot import Plan, PlanStep
from saladlab.bots.plans.candidates import Challenge, plans_of
from saladlab.bots.plans.planbook import EXTRA_POINTS, Habit, Planbook, read_names
from saladlab.engine.card_names import cards_in_words
from saladlab.engine.game import Config
from saladlab.errors import InputError, pick
from saladlab.games.point_salad.cards.conditions import FAMILIES, Clause, Condition
from saladlab.games.point_salad.plans import candidates, habits, yardsticks
from saladlab.games.point_salad.plans.affinity import card_affinities
from saladlab.games.point_salad.plans.habits import CARD_DATA, HabitRule
from saladlab.games.point_salad.plans.imagined import BLANK, imagine, scaled
from saladlab.games.point_salad.plans.quantities import (
    EACH_KIND,
    ONE_KIND,
    TARGET_OF_FORM,
    Countable,
    card_weights,
    countable_name,
    read_countable,
    vegetables_of,
)
from saladlab.rule_files.file import EXTRA_POINTS as EXTRA_POINTS_FUNCTION
from saladlab.rule_files.mentions import defines
from saladlab.words import counted, fold, truth

FIXED_STEPS = {
    "flip": {
        "never": Habit(rule=HabitRule.NEVER_FLIP, words="Never flip"),
        "late": Habit(rule=HabitRule.FLIP_LATE, words="Flip only in the last third"),
        "losers": Habit(rule=HabitRule.FLIP_LOSERS, words="Flip any card as soon as it scores below zero"),
    },
    "take": {
        "no-late-cards": Habit(rule=HabitRule.NO_LATE_CARDS, words="Take no point cards in the last third"),
        "best-now": Habit(rule=HabitRule.GRAB, words="Take the vegetables that score most for you now"),
        "best-for-next": Habit(
            rule=HabitRule.DENY, words="Take the vegetables that would score most for the next player"
        ),
        "unwanted": Habit(
            rule=HabitRule.LEAVE,
            words="Leave the vegetables that the next player wants and you don't",
            needs_card_data=True,
        ),
    },
    "hurry": {
        "end": Habit(
            rule=HabitRule.HURRY, words="Hurry the end only when ahead", priority=4, has_bonus=True, looks_ahead=True
        ),
    },
}
TARGET_RULES = {
    "reach": (HabitRule.REACH,),
    "rush": (HabitRule.RUSH,),
    "limit": (HabitRule.LIMIT,),
    "exactly": (HabitRule.REACH, HabitRule.LIMIT),
}
TARGET_WORDS = {
    "reach": "End with at least {}",
    "rush": "Get {} as fast as you can",
    "limit": "Stop at {}",
    "exactly": "End with exactly {}",
}
OPENINGS = {"point-cards": HabitRule.CARDS_FIRST, "vegetables": HabitRule.VEGETABLES_FIRST}


def _target(option: str, number: int, thing: Countable) -> list[Habit]:
    words = TARGET_WORDS[option].format(thing.amount(number))
    if option != "reach" and number == 0:
        words = f"Take no {thing.none or thing.many}"
    first, *others = [habit for rule in TARGET_RULES[option] for habit in thing.habits(rule, "", number=number)]
    return [replace(first, words=words), *others]


def _targets_of(config: Config, clause: Clause) -> list[Habit]:
    """The numbers that a clause, and its guard, pay its owner for."""
    found = []
    for part in clause.with_guard if max(clause.numbers) > 0 else ():
        if part.form not in TARGET_OF_FORM or part.counts[0].seat:
            continue
        if kinds := part.counts[0].kinds:
            found += _target(TARGET_OF_FORM[part.form], part.amount, vegetables_of(config, kinds))
        elif name := countable_name(part):
            found += _target(TARGET_OF_FORM[part.form], part.amount, read_countable(config, name))
    return found


def _named_cards(config: Config, value: str) -> list[Any]:
    return [config.deck.card(name) for name in read_names("card", value, config.deck.ids)]


def _playing_for(config: Config, cards: list[Any]) -> list[Habit]:
    weights = card_weights(config, lambda card: card in cards)
    found = [Habit(rule=HabitRule.TAKE_AND_KEEP, words=f"Take and play for {cards_in_words(cards)}", cards=weights)]
    for card in cards:
        targets = [habit for clause in card.condition.clauses for habit in _targets_of(config, clause)]
        found += [replace(habit, words="", while_holding=config.deck.ids.index(card.id)) for habit in targets]
    return found


def _preference(config: Config, step: PlanStep) -> list[Habit]:
    thing = read_countable(config, step.value)
    many = {ONE_KIND: "one vegetable", EACH_KIND: "vegetables", "points": "points now"}.get(step.value, thing.many)
    if step.option == "chase":
        return thing.habits(HabitRule.CHASE, f"Go out of your way for {many}")
    return thing.habits(HabitRule.SHUN, f"Steer clear of {many}")


class PointSaladPlanbook(Planbook):
    objection = staticmethod(habits.objection)
    bonus = staticmethod(habits.bonus)
    reimagine = staticmethod(habits.reimagine)
    options = {
        "reach": "10-point-cards",
        "rush": "5-carrot",
        "limit": "3-types",
        "exactly": "4-point-cards",
        "spread": "6-point-cards",
        "open": "3-point-cards",
        "chase": "carrot",
        "shun": "onion",
        "play-for": "tomato-01",
        "blank": "tomato-01",
        "ignore": "pair",
        "take": "best-now",
        "flip": "never",
        "hurry": "end",
    }
    numbered_options = (*TARGET_RULES, "spread", "open")
    scope = "collect or avoid point cards, vegetables and kinds of each, play for your own cards, or hurry the end"
    plays_for_extra_points = True

    def read_step(self, option: str, value: str) -> PlanStep | None:
        if option == "flip" and (flips := truth(value)) is not None:
            return None if flips else PlanStep(option, "never")
        if option == "flip" and fold(value) not in FIXED_STEPS[option]:
            raise InputError(f"flip takes 'never', 'late' or 'losers', not '{value}'.")
        if option in FIXED_STEPS:
            return PlanStep(option, pick(f"value of {option}", value, FIXED_STEPS[option]))
        if option == "ignore":
            return PlanStep(option, pick("family", value, FAMILIES))
        return super().read_step(option, value)

    def step_habits(self, config: Config, step: PlanStep) -> list[Habit]:
        match step.option:
            case "chase" | "shun":
                return _preference(config, step)
            case "play-for":
                return _playing_for(config, _named_cards(config, step.value))
            case "blank":
                return [Habit(rule=HabitRule.ANY_MOVE, words=f"Pay no heed to {self.ignored(config, step)}")]
            case "ignore":
                cards = card_weights(config, lambda card: card.family == step.value)
                return [Habit(rule=HabitRule.NEVER_TAKE, words=f"Take no {step.value} cards", cards=cards)]
            case option if option in FIXED_STEPS:
                return [FIXED_STEPS[option][step.value]]
        return self._numbered(config, step.option, *self.split_number(step))

    @staticmethod
    def _numbered(config: Config, option: str, number: int, name: str) -> list[Habit]:
        if option == "spread":
            pick("thing to spread", name, ["point-cards"])
            words = f"Take at least {counted(number, 'point card')}, spread over the game"
            return [Habit(rule=HabitRule.SPREAD, number=number, words=words)]
        if option == "open":
            rule = OPENINGS[pick("thing to open with", name, OPENINGS)]
            turns = "your first turn" if number == 1 else f"your first {number} turns"
            return [Habit(rule=rule, number=number, words=f"Take {name.replace('-', ' ')} on {turns}")]
        is_limit_on_any = option == "limit" and name == ONE_KIND
        return _target(option, number, read_countable(config, EACH_KIND if is_limit_on_any else name))

    def imagined(self, config: Config, plan: Plan) -> Config:
        """A card that is played for seems to pay double, and a blank one nothing."""
        ignores_rules = PlanStep("blank", EXTRA_POINTS) in plan
        conditions: dict[str, Condition] = {}
        for option, value in plan:
            if option == "play-for":
                conditions |= {card.id: scaled(card.condition, 2) for card in _named_cards(config, value)}
            elif option == "blank" and value != EXTRA_POINTS:
                conditions |= {card.id: BLANK for card in _named_cards(config, value)}
        return imagine(config, conditions, not ignores_rules) if conditions or ignores_rules else config

    def card_data(self, config: Config) -> np.ndarray:
        wants = card_affinities(config) > 0
        card_data = np.zeros(1, CARD_DATA)
        card_data["wants"][0, : len(wants)] = wants @ (1 << np.arange(wants.shape[1]))
        return card_data

    def first_plans(self, config: Config, is_quick: bool) -> list[Plan]:
        return plans_of(candidates.first_plans(config, is_quick))

    def plans_for_experts(self, config: Config) -> list[Plan]:
        return plans_of([f"chase={EXTRA_POINTS}"]) if defines(config, EXTRA_POINTS_FUNCTION) else []

    def blindfolds(self, config: Config) -> list[PlanStep]:
        rules = [EXTRA_POINTS] if defines(config, EXTRA_POINTS_FUNCTION) else []
        return [PlanStep("blank", name) for name in (*rules, *candidates.own_card_groups(config))]

    def ignored(self, config: Config, blindfold: PlanStep) -> str:
        if blindfold.value == EXTRA_POINTS:
            return "the extra points"
        return cards_in_words(_named_cards(config, blindfold.value))

    def yardsticks(self, config: Config, blindfold: PlanStep) -> list[Challenge]:
        if blindfold.value == EXTRA_POINTS:
            return yardsticks.for_rules(config)
        return yardsticks.for_cards(config, _named_cards(config, blindfold.value))
