"""Scoring any conditions against given holdings, with the function that scores games."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field, replace

import numpy as np

from saladlab.engine.jit import Record
from saladlab.games.point_salad.cards.conditions import Condition
from saladlab.games.point_salad.cards.deck import PointCard, PointSaladDeck
from saladlab.games.point_salad.cards.in_play import real_kinds
from saladlab.games.point_salad.rules.clauses import ALL_FAMILIES, TOTAL
from saladlab.games.point_salad.rules.forms import FAMILIES
from saladlab.games.point_salad.rules.options import PointSaladRules
from saladlab.games.point_salad.rules.scoring import card_score
from saladlab.games.point_salad.rules.state import STATE
from saladlab.games.point_salad.setup import scoring_setup


@dataclass(frozen=True)
class Holdings:
    """What one seat has: how many of each kind, how many point cards, and how many of those of each family."""

    vegetables: Mapping[str, int]
    point_cards: int
    families: Mapping[str, int] = field(default_factory=dict)


class ConditionScorer:
    """Scores up to a deck's worth of conditions, which need not be on any of the deck's cards."""

    def __init__(
        self, rules: PointSaladRules, deck: PointSaladDeck, players: int, conditions: Sequence[Condition]
    ) -> None:
        cards = tuple(PointCard(str(index), 1, deck.kinds[0], each) for index, each in enumerate(conditions))
        self.kinds = real_kinds(rules, deck)
        self.size = len(cards)
        unbanned = rules.model_copy(update={"ban": ()})
        self.setup = scoring_setup(unbanned, replace(deck, cards=cards or deck.cards), players)[0]

    def points(self, table: Sequence[Holdings], seat: int) -> list[int]:
        """What each condition scores for the seat, counted from 0."""
        state = self.state(table)
        return [int(card_score(state, self.setup, seat, card)) for card in range(self.size)]

    def state(self, table: Sequence[Holdings]) -> Record:
        state = np.zeros(1, STATE)[0]
        for index, holdings in enumerate(table):
            state.vegetables[index, : len(self.kinds)] = [holdings.vegetables.get(kind, 0) for kind in self.kinds]
            state.vegetables[index, TOTAL] = sum(holdings.vegetables.values())
            state.hand_size[index] = state.imagined_cards[index, ALL_FAMILIES] = holdings.point_cards
            state.imagined_cards[index, :ALL_FAMILIES] = [holdings.families.get(family, 0) for family in FAMILIES]
        return state
