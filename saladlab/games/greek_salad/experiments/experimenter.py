"""Greek Salad's experiments, and the words for them."""

import numpy as np

from saladlab.bots.experiments.experimenter import Dilemma, EffectScale, Experimenter, habit_of
from saladlab.bots.experiments.records import PHASE_STEPS, PHASES
from saladlab.engine.game import Config
from saladlab.games.greek_salad.experiments import gifts, teaching
from saladlab.games.greek_salad.plans.candidates import special_families, specials_in_play
from saladlab.games.greek_salad.setup import cards_in_play
from saladlab.words import counted


def _hand_words(sizes: list[int], largest: int) -> str:
    if not sizes:
        return "never, with hands this small"
    if largest in sizes:
        return f"with {sizes[0]} or more cards in hand"
    joiner = "or" if len(sizes) == 2 else "to"
    amount = counted(sizes[0], "card") if len(sizes) == 1 else f"{sizes[0]} {joiner} {sizes[-1]} cards"
    return f"with {amount} in hand"


class GreekSaladExperimenter(Experimenter):
    progress = staticmethod(gifts.progress)
    hand_over = staticmethod(gifts.hand_over)
    open_with = staticmethod(gifts.open_with)
    lessons = staticmethod(teaching.lessons)
    is_easy_to_follow = staticmethod(teaching.is_easy_to_follow)
    example_words = staticmethod(teaching.example_words)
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
        is_special = np.array([card.is_special for card in cards], int)
        shared, specials = shows @ shows.T, np.add.outer(is_special, is_special)
        cases = [specials == 2, specials == 1, shared == 0, shared == 1]
        return np.select(cases, ["two specials", "one special", "apart", "one shared"], "more shared")

    def steps_by_topic(self, config: Config) -> dict[str, list[str]]:
        specials = specials_in_play(config)
        groups = ["specials", *specials] if len(specials) > 1 else specials
        holding = [f"{option}={name}" for name in groups for option in ("dump", "hold")]
        if "salt" in specials and config.rules.salt_chain:
            holding.append("never=answer")
        return {
            "holding specials": holding,
            "which vegetable": ["play=hardest", "play=easiest"],
            "the chef's order": ["pick-order=own", "pick-order=blocking"] if "chef" in specials else [],
            "denying": ["play=blocking", *(f"ambush={name}" for name in specials)],
            "drawing": ["never=draw"] if config.rules.draw == "free" else [],
        }

    def dilemmas(self, config: Config) -> list[Dilemma]:
        vegetable = habit_of(config, "play=vegetable")
        families = special_families(config).items()
        return [Dilemma(family, habit_of(config, f"dump={name}"), vegetable) for family, name in families]
