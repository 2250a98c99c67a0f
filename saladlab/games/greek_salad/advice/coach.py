"""Greek Salad's terms for the win chances, and its other parts of advice."""

from collections.abc import Hashable
from types import MappingProxyType
from typing import Any

import numpy as np

from saladlab.bots.advice.coach import Coach
from saladlab.engine.game import Config
from saladlab.engine.position import Position
from saladlab.games.greek_salad.advice import features
from saladlab.games.greek_salad.advice.form import GreekSaladForm
from saladlab.games.greek_salad.advice.reasons import reasons
from saladlab.games.greek_salad.io.view import Move

LEAST_CHANCE = 0.01  # the network's values are not exact enough to mean more
STEEP = 3.0  # going out counts for so much, so that its weight need not be extreme
CARDS_SCALE = 3.0
CURVE_SCALE = 4.0


class GreekSaladCoach(Coach):
    revision = 3
    form = GreekSaladForm()
    write_features = staticmethod(features.write_features)
    position_key = staticmethod(features.position_key)
    reasons = staticmethod(reasons)
    usual_weights = MappingProxyType(
        {"odds": 0.8, "goes_out": 2.5, "out_in_lap": 2.0, "is_out": 2.0, "rounds_won": 2.0}
        | {"cards": -0.5, "specials": 0.4, "wait": -0.3}
    )
    horizon_scale = 0.2
    model_error = 0.42

    def terms(self, config: Config, values: np.ndarray) -> dict[str, np.ndarray]:
        outlook, cards, wait = values[..., features.OUTLOOK], values[..., features.CARDS], values[..., features.WAIT]
        mixed = values[..., features.MIXED] > 0
        can_go_out = outlook >= 1
        bounded = np.clip(outlook, LEAST_CHANCE, 1 - LEAST_CHANCE)
        odds = np.log(bounded / (1 - bounded))
        # A mix changes the top, so what counts for a last card after one is how many tops it fits.
        waits_for_mix = mixed & (cards == 1)
        odds = np.where(can_go_out | waits_for_mix, 0, odds)
        goes_out = can_go_out & ~mixed & (cards > 0)
        is_first_out = goes_out & (wait == np.where(goes_out, wait, np.inf).min(axis=-1, keepdims=True))
        terms = {
            "odds": odds,
            "curved_odds": odds**2 / CURVE_SCALE,
            "mixed_odds": odds * mixed,
            "goes_out": STEEP * (is_first_out & (wait == 0)),
            "out_in_lap": STEEP * (is_first_out & (wait > 0)),
            "wait_to_go_out": is_first_out * np.log1p(wait),
            "is_out": STEEP * (cards == 0),
            "waits_for_mix": waits_for_mix,
            "fits_after_mix": waits_for_mix * np.log(np.maximum(values[..., features.EASE], LEAST_CHANCE)),
            "ease": values[..., features.EASE] / np.maximum(cards, 1),
            "cards": np.log1p(cards),
            "specials": values[..., features.SPECIALS] / (1 + cards),
            "salted": values[..., features.SALTED],
            "wait": wait / config.players,
        }
        if config.rule_files:
            terms["extra"] = values[..., features.EXTRA] / CARDS_SCALE
        if config.rules.rounds == 1:
            return terms
        terms["rounds_won"] = values[..., features.ROUNDS_WON]
        terms["all_cards"] = (cards + values[..., features.EARLIER_CARDS]) / CARDS_SCALE
        later = values[..., features.LATER_ROUNDS]
        in_last_round = {f"last_{name}": np.where(later == 0, term, 0) for name, term in terms.items()}
        earlier = {name: terms[name] for name in ("rounds_won", "all_cards", "odds")} | {"outlook": outlook}
        return in_last_round | {name: term / np.sqrt(1 + later) for name, term in earlier.items()}

    def hides_nothing(self, position: Position) -> bool:
        holders = np.count_nonzero(position.state.hand_size[: position.config.players])
        return bool(position.state.draw_size == 0 and holders <= 2)

    def canonical_key(self, position: Position, code: int) -> Hashable:
        """A rule file may tell apart, by their ids, two cards that show the same."""
        move = position.describe(code)
        if not move.card or position.config.rule_files:
            return move
        return move.card.amounts or (move.card.effects, move.rival)

    def cells(self, move: Move) -> dict[str, Any]:
        card = move.card.id if move.card else None
        return {"action": move.action, "pile": None, "vegetables": None, "card": card, "order": move.order}
