"""Point Salad's experiments, and the words for them."""

import numpy as np

from saladlab.bots.experiments.experimenter import EffectScale, Experimenter
from saladlab.engine.game import Config
from saladlab.engine.jit import unpacked
from saladlab.engine.position import Position
from saladlab.games.point_salad.experiments import gifts, teaching
from saladlab.games.point_salad.plans.affinity import card_affinities
from saladlab.games.point_salad.rules.market import top_card
from saladlab.games.point_salad.rules.state import KEEP

SWING = 10  # points, with the printed deck
# As shares of a player's turns.
CARD_LIMITS = (0.24, 0.32, 0.46)
CARD_QUOTAS = (0.32, 0.46)
OPENINGS = (1 / 6, 1 / 3)


class PointSaladExperimenter(Experimenter):
    progress = staticmethod(gifts.progress)
    hand_over = staticmethod(gifts.hand_over)
    open_with = staticmethod(gifts.open_with)
    lessons = staticmethod(teaching.lessons)
    is_easy_to_follow = staticmethod(teaching.is_easy_to_follow)
    example_words = staticmethod(teaching.example_words)
    overlap_words = {
        "shared": "want the same vegetable",
        "both avoid": "avoid the same vegetable",
        "apart": "have no vegetable in common",
        "mixed": "share one vegetable and disagree on another",
        "opposed": "disagree on a vegetable",
    }
    habit_bot = "expert"
    cards_are_chosen = True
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

    def cards_on_offer(self, position: Position) -> dict[int, int]:
        return {code: int(top_card(unpacked(position.state), code)) for code in position.codes() if code < KEEP}

    def cards_held(self, position: Position) -> list[int]:
        state = position.state
        return list(state["hand"][position.seat - 1, : state["hand_size"][position.seat - 1]].tolist())

    def steps_by_topic(self, config: Config) -> dict[str, list[str]]:
        own_turns = config.game.typical_turns(config) / config.players

        def numbers(*shares: float) -> list[int]:
            return sorted({max(round(share * own_turns), 1) for share in shares})

        return {
            "how many point cards": [
                *(f"limit={cards}-point-cards" for cards in numbers(*CARD_LIMITS)),
                *(f"spread={cards}-point-cards" for cards in numbers(*CARD_QUOTAS)),
            ],
            "cards or vegetables first": [
                *(f"open={turns}-{what}" for what in ("point-cards", "vegetables") for turns in numbers(*OPENINGS)),
                "take=no-late-cards",
            ],
            "denying": ["take=best-now", "take=best-for-next", "take=unwanted"],
            "flipping": ["flip=never", "flip=late", "flip=losers"] if config.setup[0].flip else [],
        }
