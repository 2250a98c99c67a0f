"""Point Salad's terms for the win chances, and its other parts of advice."""

import math
from collections.abc import Hashable
from types import MappingProxyType
from typing import Any

import numpy as np

from saladlab.bots.advice.coach import Coach
from saladlab.engine.game import Config
from saladlab.engine.position import Position
from saladlab.games.point_salad.advice import features
from saladlab.games.point_salad.advice.form import PointSaladForm
from saladlab.games.point_salad.advice.reasons import reasons
from saladlab.games.point_salad.bots.ending import most_cards_solved
from saladlab.games.point_salad.io.view import Move
from saladlab.games.point_salad.rules.market import pile_size

LEAST_SPREAD = 0.2  # of a round's result, against 1 at the deal
STEEP = 3.0  # an ending that the expert has solved counts for so much, so that its weight need not be extreme
DUEL_ENDING, CROWD_ENDING = 600.0, 200.0  # nominal microseconds to solve one, with two players and with more
BANKED_SCALE = 20.0  # points


class PointSaladCoach(Coach):
    revision = 3
    form = PointSaladForm()
    write_features = staticmethod(features.write_features)
    position_key = staticmethod(features.position_key)
    reasons = staticmethod(reasons)
    usual_weights = MappingProxyType({"scaled_lead": 1.1, "solved": 1.0, "rounds_won": 2.0})
    horizon_scale = 0.04
    enough_games = math.inf  # a fit to results alone overrates a clear favourite
    model_error = 0.42

    def terms(self, config: Config, values: np.ndarray) -> dict[str, np.ndarray]:
        lead, far_off = values[..., features.LEAD], values[..., features.FAR_OFF]
        spread = LEAST_SPREAD + np.sqrt(values[..., features.ROUND_LEFT])
        scaled_lead = values[..., features.RELATIVE_LEAD] / spread
        terms = {
            "scaled_lead": scaled_lead,
            "close": np.tanh(scaled_lead),
            "solved": STEEP * np.sign(lead) * values[..., features.SOLVED],
            "moves_now": values[..., features.MOVES_NOW],
        }
        if config.players > 2:
            terms["ahead"] = np.maximum(lead / spread, 0)
        if config.players > features.MOST_TOLD_APART:
            terms |= {"far_off": far_off, "far_scaled_lead": far_off * scaled_lead, "far_lead": far_off * lead / spread}
        if config.rules.rounds > 1:
            terms |= {"lead": lead, "later_starts": values[..., features.LATER_STARTS]}
        if config.rules.rounds > 1 and config.rules.rounds_won_by == "most-wins":
            terms |= {
                "rounds_won": values[..., features.ROUNDS_WON],
                "banked": values[..., features.BANKED] / BANKED_SCALE,
            }
        return terms

    def hides_nothing(self, position: Position) -> bool:
        return all(pile_size(position.state, pile) <= 1 for pile in range(position.config.rules.piles))

    def searching_time(self, position: Position, worlds: np.ndarray) -> float:
        config = position.config
        reach = most_cards_solved(config.setup[0])
        endings = worlds["round_index"] - position.state.round_index + (worlds["cards_left"] <= reach)
        return float(endings.sum() * (DUEL_ENDING if config.players == 2 else CROWD_ENDING))

    def canonical_key(self, position: Position, code: int) -> Hashable:
        """Which column a vegetable comes from decides which point card is turned over, while any are left."""
        move = position.describe(code)
        if move.action != "vegetables":
            return move
        columns = [column if position.state.stocked else 0 for column, _ in move.slots]
        return tuple(sorted(zip(move.vegetables, columns, strict=True)))

    def cells(self, move: Move) -> dict[str, Any]:
        vegetables = ",".join(sorted(move.vegetables)) or None
        card = move.card.id if move.card else None
        return {"action": move.action, "pile": move.pile, "vegetables": vegetables, "card": card}
