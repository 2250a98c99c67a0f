"""Point Salad's experiments, and the words for them."""

import numpy as np

from saladlab.bots.experiments.experimenter import EffectScale, Experimenter, Habit
from saladlab.engine.game import Config
from saladlab.games.point_salad.experiments import gifts, habits
from saladlab.games.point_salad.experiments.affinity import card_affinities
from saladlab.games.point_salad.experiments.habits import CARD_DATA, HabitRule
from saladlab.words import counted

SWING = 10  # points, with the printed deck
# As shares of a player's turns.
CARD_LIMITS = (0.24, 0.32, 0.46)
CARD_QUOTAS = (0.32, 0.46)
OPENINGS = (1 / 6, 1 / 3)

HOW_MANY, ORDER, DENYING, FLIPPING = "how many point cards", "cards or vegetables first", "denying", "flipping"
TAKING_HABITS = (
    Habit(DENYING, "Take the vegetables that score most for you now", HabitRule.GRAB),
    Habit(DENYING, "Take the vegetables that would score most for the next player", HabitRule.DENY),
    Habit(DENYING, "Leave the vegetables that the next player wants and you don't", HabitRule.LEAVE),
)
FLIPPING_HABITS = (
    Habit(FLIPPING, "Never flip", HabitRule.NEVER_FLIP),
    Habit(FLIPPING, "Flip only in the last third", HabitRule.FLIP_LATE),
    Habit(FLIPPING, "Flip any card as soon as it scores below zero", HabitRule.FLIP_LOSERS),
)


def _first_turns(turns: int) -> str:
    return "your first turn" if turns == 1 else f"your first {turns} turns"


class PointSaladExperimenter(Experimenter):
    progress = staticmethod(gifts.progress)
    hand_over = staticmethod(gifts.hand_over)
    open_with = staticmethod(gifts.open_with)
    objection = staticmethod(habits.objection)
    overlap_words = {
        "shared": "want the same vegetable",
        "both avoid": "avoid the same vegetable",
        "apart": "have no vegetable in common",
        "mixed": "share one vegetable and disagree on another",
        "opposed": "disagree on a vegetable",
    }
    habit_bot = "expert"
    legend = "Letters stand for any vegetables: “3/A, -2/B” is any card like “3/carrot, -2/onion”."

    def effect_scale(self, config: Config) -> EffectScale:
        point = float(config.setup[0].unit)
        return EffectScale(least=point, swing=SWING * point)

    def phase_words(self, config: Config) -> list[str]:
        return [f"{third} third of the cards" for third in ("first", "second", "last")]

    def overlaps(self, config: Config) -> np.ndarray:
        affinity = card_affinities(config)
        wants, shuns = affinity > 0, affinity < 0
        share, disagree = wants @ wants.T, (wants @ shuns.T) | (shuns @ wants.T)
        cases = [share & disagree, share, disagree, shuns @ shuns.T]
        return np.select(cases, ["mixed", "shared", "opposed", "both avoid"], "apart")

    def habits(self, config: Config) -> list[Habit]:
        own_turns = config.game.typical_turns(config) / config.players

        def numbers(*shares: float) -> list[int]:
            return sorted({max(round(share * own_turns), 1) for share in shares})

        found = []
        for cards in numbers(*CARD_LIMITS):
            found.append(Habit(HOW_MANY, f"Stop at {counted(cards, 'point card')}", HabitRule.AT_MOST, cards))
        for cards in numbers(*CARD_QUOTAS):
            words = f"Take at least {counted(cards, 'point card')}, spread over the game"
            found.append(Habit(HOW_MANY, words, HabitRule.AT_LEAST, cards))
        for turns in numbers(*OPENINGS):
            found.append(Habit(ORDER, f"Take point cards on {_first_turns(turns)}", HabitRule.CARDS_FIRST, turns))
        for turns in numbers(*OPENINGS):
            found.append(Habit(ORDER, f"Take vegetables on {_first_turns(turns)}", HabitRule.VEGETABLES_FIRST, turns))
        found.append(Habit(ORDER, "Take no point cards in the last third", HabitRule.NO_LATE_CARDS))
        return [*found, *TAKING_HABITS, *(FLIPPING_HABITS if config.setup[0].flip else ())]

    def card_data(self, config: Config) -> np.ndarray:
        wants = card_affinities(config) > 0
        card_data = np.zeros(1, CARD_DATA)
        card_data["wants"][0, : len(wants)] = wants @ (1 << np.arange(wants.shape[1]))
        return card_data
