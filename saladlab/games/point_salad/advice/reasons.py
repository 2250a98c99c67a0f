"""What a move does, in words, from the scores before and after it.

Nothing here looks at a card that the move would turn up.
"""

from collections.abc import Iterable, Iterator
from typing import NamedTuple

import numpy as np

from saladlab.engine.contract import extra_points
from saladlab.engine.jit import Record, unpacked
from saladlab.engine.position import Position
from saladlab.games.point_salad.cards.conditions import RACES
from saladlab.games.point_salad.cards.deck import PointCard
from saladlab.games.point_salad.cards.in_play import kinds_in_play
from saladlab.games.point_salad.rules.flow import add_point_card, add_vegetable, flip_card, next_seat
from saladlab.games.point_salad.rules.forms import Form
from saladlab.games.point_salad.rules.market import pile_size, top_card
from saladlab.games.point_salad.rules.scoring import card_score
from saladlab.games.point_salad.rules.state import FLIP, KEEP, MAX_SLOTS, NAME, VEGETABLES
from saladlab.words import counted, listing

SETS = (Form.SET, Form.COMPLETE_SET, Form.ANY_OF_A_KIND)
LEAST_DENIAL = 3  # in the deck's units


class WeightedPhrase(NamedTuple):
    """One thing to say of a move, and the points at stake."""

    size: float
    words: str


def reasons(position: Position, code: int) -> list[str]:
    move = _MovePreview(position, code)
    others = [*move.changes_to_rivals(), *move.denial(), *sorted(move.cards_turned_over())[-1:]]
    weightiest = [phrase.words for phrase in sorted(others, reverse=True)]
    return [*move.gain(), *weightiest, *move.future_gain(), *move.opening_left(position.codes())]


class _MovePreview:
    """Scores before and after a move, made by its mover or by a rival in its place, with no slot refilled."""

    def __init__(self, position: Position, code: int) -> None:
        self.config = position.config
        self.setup = unpacked(position.config.setup[0])
        self.before = position.state
        self.seat = position.seat - 1
        self.code = code
        self.kinds = kinds_in_play(self.config.rules, self.config.deck)
        self.slots = _slots_of(code)
        self.taken = [self._kind_in(slot) for slot in self.slots]
        self.after = self._made_by(self.seat, code)
        self.rivals = [seat for seat in range(self.config.players) if seat != self.seat]

    def _kind_in(self, slot: int) -> int:
        return int(self.setup.vegetable[self.before.market[slot]])

    def _card(self, card: int) -> PointCard:
        return self.config.deck.cards[self.setup.label[card]]

    def _made_by(self, seat: int, code: int, start: Record | None = None) -> Record:
        state = np.array([self.before if start is None else start], self.before.dtype)[0]
        if code < KEEP:
            add_point_card(state, self.setup, seat, top_card(state, code))
        elif FLIP <= code < NAME:
            flip_card(state, self.setup, seat, code - FLIP)
        elif NAME <= code < VEGETABLES:
            add_vegetable(state, seat, code - NAME, 1)
        elif code >= VEGETABLES:
            for kind in map(self._kind_in, _slots_of(code)):
                add_vegetable(state, seat, kind, int(kind < self.setup.kinds))
        return state

    def _change(self, after: Record, seat: int) -> int:
        return self._score(after, seat) - self._score(self.before, seat)

    def _score(self, state: Record, seat: int) -> int:
        return sum(self._card_scores(state, seat).values()) + extra_points(state, self.config.setup[0], seat)

    def _card_scores(self, state: Record, seat: int) -> dict[int, int]:
        hand = state.hand[seat, : state.hand_size[seat]].tolist()
        fields = unpacked(state)
        return {card: int(card_score(fields, self.setup, seat, card)) for card in hand}

    def _card_changes(self, seat: int) -> Iterator[tuple[PointCard, int]]:
        """Each card that the seat holds before and after whose score changes, with the change."""
        before = self._card_scores(self.before, seat)
        for card, points in self._card_scores(self.after, seat).items():
            if points != before.get(card, points):
                yield self._card(card), points - before[card]

    def gain(self) -> list[str]:
        if self.code == KEEP:
            return ["keeps every point card"]
        change = self._change(self.after, self.seat)
        verb = "scores" if change > 0 else "costs"
        words = [f"{verb} {counted(abs(change), 'point')} now" if change else "scores nothing now"]
        changes = list(self._card_changes(self.seat))
        if sets := sum(change // card.points for card, change in changes if _counts_sets(card)):
            words.append(f"completes {counted(sets, 'set')}")
        for card, change in changes:
            if _is_race(card):
                words.append(f"{'wins' if change > 0 else 'gives up'} [{card.text}]")
        if wilds := self.taken.count(self.setup.kinds):
            words.append(f"gets {counted(wilds, 'wild card')} to name")
        return words

    def changes_to_rivals(self) -> Iterator[WeightedPhrase]:
        for rival in self.rivals:
            change = self._change(self.after, rival)
            if change:
                cards = listing(f"[{card.text}]" for card, _ in self._card_changes(rival))
                words = f"{'gives' if change > 0 else 'costs'} seat {rival + 1} {counted(abs(change), 'point')}"
                yield WeightedPhrase(abs(change), f"{words} on {cards}" if cards else words)

    def _best_placed_rival(self, code: int, rivals: Iterable[int]) -> tuple[int, int] | None:
        """The rival who would gain most by making the move now, and how much, if that is worth a mention."""
        gains = {rival: self._change(self._made_by(rival, code), rival) for rival in rivals}
        rival = max(gains, key=gains.__getitem__, default=None)
        if rival is None or gains[rival] < LEAST_DENIAL * self.setup.unit:
            return None
        return rival, gains[rival]

    def _rivals_to_come(self) -> list[int]:
        """The rivals who may get another turn, soonest first."""
        left = int(self.before.cards_left) - max(len(self.taken), 1)
        turns = range(1, min(left, 2 * self.config.players) + 1)
        seats = dict.fromkeys(int(next_seat(self.before, self.setup, ahead)) for ahead in turns)
        return [seat for seat in seats if seat != self.seat]

    def denial(self) -> Iterator[WeightedPhrase]:
        if self.before.mid_turn or not (best_placed := self._best_placed_rival(self.code, self._rivals_to_come())):
            return
        rival, points = best_placed
        words = f"denies seat {rival + 1} {counted(points, 'point')}"
        gone = [self.kinds[kind] for kind in dict.fromkeys(self.taken) if self._denies_all(rival, kind)]
        yield WeightedPhrase(points, f"{words} and leaves no {listing(gone, 'or')} on show" if gone else words)

    def _denies_all(self, rival: int, kind: int) -> bool:
        """Whether the rival would gain by this kind, and none is left in the market or about to come down."""
        left = [slot for slot in range(MAX_SLOTS) if self.before.filled >> slot & 1 and slot not in self.slots]
        coming = [int(self.setup.vegetable[top_card(self.before, pile)]) for pile in self._piles_turned()]
        if kind == self.setup.kinds or kind in [*map(self._kind_in, left), *coming]:
            return False
        return self._change(self._made_by(rival, NAME + kind), rival) > 0

    def _piles_turned(self) -> list[int]:
        piles = dict.fromkeys(int(self.setup.slot_pile[slot]) for slot in self.slots)
        return [pile for pile in piles if pile_size(self.before, pile)]

    def cards_turned_over(self) -> Iterator[WeightedPhrase]:
        for pile in self._piles_turned():
            if best_placed := self._best_placed_rival(pile, self._rivals_to_come()):
                rival, points = best_placed
                text = self._card(top_card(self.before, pile)).text
                yield WeightedPhrase(points, f"turns over [{text}], worth {points} to seat {rival + 1}")

    def opening_left(self, codes: list[int]) -> list[str]:
        """The most that the next rival could score at once from the cards that stay on show."""
        rivals = self._rivals_to_come()
        if self.before.mid_turn or not rivals:
            return []
        gone = {self.code, *self._piles_turned()}
        left = [code for code in codes if code not in gone and not set(_slots_of(code)).intersection(self.slots)]
        scores = [self._score(self._made_by(rivals[0], code, self.after), rivals[0]) for code in left]
        points = max(scores) - self._score(self.after, rivals[0]) if scores else 0
        return (
            [f"leaves seat {rivals[0] + 1} a move worth {points}"] if points >= LEAST_DENIAL * self.setup.unit else []
        )

    def future_gain(self) -> list[str]:
        """For a point card: how many of the vegetables that would raise its score are still to be had."""
        if self.code >= KEEP:
            return []
        card = top_card(self.before, self.code)
        named = dict.fromkeys(self._card(card).condition.vegetables)
        left = {
            name: int(self.before.supply[self.kinds.index(name)]) for name in named if self._raises_score(card, name)
        }
        if (back := self._card(card).vegetable) in left:
            left[back] -= 1
        counts = listing(f"{count} {name}" for name, count in left.items())
        return [f"could gain from the {counts} left"] if any(left.values()) else []

    def _raises_score(self, card: int, name: str) -> bool:
        clause = self._card(card).condition.clauses[0]
        if clause.form == Form.PER_VEGETABLE:
            return name in self.kinds[: self.setup.kinds] and self.setup.rates[card, self.kinds.index(name)] > 0
        return clause.form in (Form.SET, Form.MOST, Form.LADDER, Form.AT_LEAST) and name in clause.vegetables


def _slots_of(code: int) -> list[int]:
    return [slot for slot in range(MAX_SLOTS) if code >= VEGETABLES and (code - VEGETABLES) >> slot & 1]


def _counts_sets(card: PointCard) -> bool:
    return len(card.condition.clauses) == 1 and card.condition.form in SETS and card.points > 0


def _is_race(card: PointCard) -> bool:
    return len(card.condition.clauses) == 1 and card.condition.form in RACES and card.points > 0
