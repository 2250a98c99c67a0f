"""Greek Salad's experiments, and the words for them."""

import numpy as np

from saladlab.bots.experiments.experimenter import Dilemma, EffectScale, Experimenter, Habit
from saladlab.bots.experiments.records import PHASE_STEPS, PHASES
from saladlab.engine.game import Config
from saladlab.games.greek_salad.cards.deck import FAMILIES, SPECIALS
from saladlab.games.greek_salad.experiments import gifts, habits
from saladlab.games.greek_salad.experiments.habits import NEARLY_OUT, HabitRule
from saladlab.games.greek_salad.setup import cards_in_play
from saladlab.words import counted

HOLDING, WHICH, DENYING, DRAWING = "holding specials", "which vegetable", "denying", "drawing"
ANY_VEGETABLE = Habit(HOLDING, "Play a vegetable", HabitRule.VEGETABLE)
VEGETABLE_HABITS = (
    Habit(WHICH, "Play the vegetable that is hardest to play", HabitRule.HARDEST),
    Habit(WHICH, "Play the vegetable that is easiest to play", HabitRule.EASIEST),
    Habit(DENYING, "Play the vegetable that is hardest to follow", HabitRule.BLOCK),
)


def _specials(config: Config) -> dict[str, int]:
    """The kinds of special in play, each with its bit in a habit's `number`."""
    present = {card.kind for card in cards_in_play(config.rules, config.deck)}
    return {name: 1 << FAMILIES.index(name) for name in SPECIALS if name in present}


def _rushing(name: str, kinds: int) -> Habit:
    return Habit(HOLDING, f"Play {name} as soon as you can", HabitRule.RUSH, kinds)


def _hand_words(sizes: list[int], largest: int) -> str:
    if not sizes:
        return "never, with hands this small"
    if largest in sizes:
        return f"with {sizes[0]} or more cards in hand"
    amount = counted(sizes[0], "card") if len(sizes) == 1 else f"{sizes[0]} to {sizes[-1]} cards"
    return f"with {amount} in hand"


class GreekSaladExperimenter(Experimenter):
    progress = staticmethod(gifts.progress)
    hand_over = staticmethod(gifts.hand_over)
    open_with = staticmethod(gifts.open_with)
    objection = staticmethod(habits.objection)
    overlap_words = {
        "apart": "have no ingredient in common",
        "one shared": "share one ingredient",
        "more shared": "share two or more ingredients",
        "one special": "are a special and a vegetable",
        "two specials": "are both specials",
    }
    legend = "Letters stand for any ingredients: “3 A, 2 B” is any card like “3 tomato, 2 olive”."

    def effect_scale(self, config: Config) -> EffectScale:
        return EffectScale(least=config.game.valuing.least, swing=1.0)

    def phase_words(self, config: Config) -> list[str]:
        setup = config.setup[0]
        largest = int(setup.largest_hand)
        sizes: list[list[int]] = [[] for _ in PHASES]
        for cards in range(1, largest + 1):
            sizes[gifts.progress_with(setup, cards) // PHASE_STEPS].append(cards)
        return [_hand_words(each, largest) for each in sizes]

    def overlaps(self, config: Config) -> np.ndarray:
        cards = cards_in_play(config.rules, config.deck)
        shows = np.array([[card.amount(name) > 0 for name in config.deck.kinds] for card in cards], int)
        is_special = np.array([card.kind in SPECIALS for card in cards], int)
        shared, specials = shows @ shows.T, np.add.outer(is_special, is_special)
        cases = [specials == 2, specials == 1, shared == 0, shared == 1]
        return np.select(cases, ["two specials", "one special", "apart", "one shared"], "more shared")

    def habits(self, config: Config) -> list[Habit]:
        specials = _specials(config)
        groups = {"specials": sum(specials.values()), **specials} if len(specials) > 1 else specials
        until = "no vegetable fits" if config.rules.special_finish else "no vegetable fits or only one is left"
        found = []
        for name, kinds in groups.items():
            found += [_rushing(name, kinds), Habit(HOLDING, f"Hold {name} until {until}", HabitRule.HOLD, kinds)]
        if "salt" in specials and config.rules.salt_chain:
            found.append(Habit(HOLDING, "Never answer salt with salt", HabitRule.NEVER_ANSWER))
        found += VEGETABLE_HABITS
        for name, kinds in specials.items():
            words = f"Save {name} until the next player is down to {NEARLY_OUT} cards"
            found.append(Habit(DENYING, words, HabitRule.AMBUSH, kinds))
        if config.rules.draw == "free":
            found.append(Habit(DRAWING, "Never draw when you can play", HabitRule.NEVER_DRAW))
        return found

    def dilemmas(self, config: Config) -> list[Dilemma]:
        return [Dilemma(name, _rushing(name, kinds), ANY_VEGETABLE) for name, kinds in _specials(config).items()]
