"""A plan of edits to a deck, what it measures when played, and whether an edit is worth making."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass
from typing import NamedTuple

import numpy as np

from saladlab.analysis.tune_cards.scope import Lot
from saladlab.engine.deck import Card, CardDial, Deck
from saladlab.engine.game import Game

LEAST_GAIN = 1 / 3  # of the least value worth a flag: what any edit must bring its cards nearer the average by
GAIN_FOR_A_STEP = 1 / 9  # likewise, for each step that it takes


class DialTurn(NamedTuple):
    """One edit: a number on the cards, and how many steps up or down it goes."""

    dial: CardDial
    step: int


Plan = dict[Lot, DialTurn]  # at most one edit for each lot


class DeckTrial(NamedTuple):
    """What one deck's games showed. Values and their standard errors are by lot, and then by player count."""

    values: np.ndarray
    errors: np.ndarray
    unfinished: np.ndarray  # the share of games, by player count


Play = Callable[[Plan], DeckTrial | None]  # None where the edited deck cannot be played


def worst(values: np.ndarray) -> np.ndarray:
    """The distance from the average at the worst player count."""
    return abs(values).max(axis=-1)


def cards_under(plan: Plan, lot: Lot) -> tuple[Card, ...]:
    return plan[lot].dial.settings[plan[lot].step] if lot in plan else lot.group.cards


def without(plan: Plan, lot: Lot) -> Plan:
    return {other: turn for other, turn in plan.items() if other is not lot}


@dataclass(frozen=True)
class DeckEditor:
    """A deck, the lots that it is edited in, and the rules that any plan of edits must keep."""

    game: Game
    deck: Deck
    lots: Sequence[Lot]
    least: float  # the smallest value worth a flag

    def edited(self, plan: Plan) -> Deck:
        return self.deck.with_cards([card for lot in plan for card in cards_under(plan, lot)])

    @property
    def editable(self) -> frozenset[str]:
        """The ids of the cards that may be edited."""
        return frozenset(card for lot in self.lots if lot.dials for card in lot.group.ids)

    def gain_needed(self, step: int) -> float:
        return self.least * max(LEAST_GAIN, GAIN_FOR_A_STEP * abs(step))

    @property
    def weights(self) -> np.ndarray:
        """Each lot's part in the average card."""
        copies = np.array([0 if lot.group.special else lot.copies for lot in self.lots])
        return copies / copies.sum()

    def drift(self, plan: Plan, before: DeckTrial, after: DeckTrial) -> np.ndarray:
        """How far the cards that the plan leaves alone have moved, because the average did."""
        weights = np.where([lot in plan for lot in self.lots], 0, self.weights)
        if not weights.any():
            return np.zeros(before.values.shape[1])
        return np.average(after.values - before.values, axis=0, weights=weights)

    def keeps_logic(self, plan: Plan, lot: Lot) -> bool:
        """Whether this lot neither makes another pattern pointless nor is made so, unless that was so before."""
        others = [other for other in self.lots if other.group.pattern != lot.group.pattern]
        return not any(
            self.game.overshadows(cards_under(plan, first), cards_under(plan, second), self.deck)
            and not self.game.overshadows(first.group.cards, second.group.cards, self.deck)
            for other in others
            for first, second in ((lot, other), (other, lot))
        )

    def made_logical(self, plan: Plan) -> Plan:
        """With any edit that leant on a dropped one cut back until the deck's logic holds."""
        while lot := next((lot for lot in plan if not self.keeps_logic(plan, lot)), None):
            dial, step = plan[lot]
            shorter = step - 1 if step > 0 else step + 1
            plan = {**plan, lot: DialTurn(dial, shorter)} if shorter in dial.settings else without(plan, lot)
        return plan
