"""Trying moves on a copy of a position, with only what the mover knows: no card that a move would turn up is read."""

from collections import Counter
from collections.abc import Iterator
from itertools import combinations
from typing import NamedTuple

import numpy as np

from saladlab.engine.contract import extra_points
from saladlab.engine.jit import Record, unpacked
from saladlab.engine.position import Position
from saladlab.games.point_salad.rules.flow import add_point_card, add_vegetable, flip_card, make_move
from saladlab.games.point_salad.rules.market import top_card
from saladlab.games.point_salad.rules.scoring import card_score
from saladlab.games.point_salad.rules.state import FLIP, KEEP, MAX_SLOTS, NAME, NO_CARD, VEGETABLES


class Pickup(NamedTuple):
    """What a seat adds to its own cards, wherever that came from."""

    seat: int
    kinds: tuple[int, ...] = ()  # of vegetables, ascending
    card: int = NO_CARD
    flipped: int = NO_CARD


class OnShow(NamedTuple):
    kinds: tuple[int, ...]  # of the market's vegetables, ascending
    cards: tuple[int, ...]  # on top of the piles


class Preview:
    """It remembers scores, since a wide market has hundreds of moves and few distinct pickups."""

    def __init__(self, position: Position) -> None:
        self.config = position.config
        self.setup = unpacked(position.config.setup[0])
        self.state = position.state
        self.seat = position.seat - 1
        self.on_show = self._on_show(unpacked(self.state))
        self._scores: dict[tuple[int, tuple[Pickup, ...]], tuple[dict[int, int], int]] = {}
        self._best_takes: dict[tuple[int, tuple[int, ...]], Pickup] = {}

    def _copy(self) -> Record:
        return np.array([self.state], self.state.dtype)[0]

    def _on_show(self, state: Record) -> OnShow:
        cards = (int(top_card(state, pile)) for pile in range(self.setup.piles))
        return OnShow(self._kinds_in(state, state.filled), tuple(card for card in cards if card != NO_CARD))

    def _kinds_in(self, state: Record, slots: int) -> tuple[int, ...]:
        cards = [state.market[slot] for slot in range(MAX_SLOTS) if slots >> slot & 1]
        return tuple(sorted(self.setup.vegetable[cards].tolist()))

    def pickup(self, code: int) -> Pickup:
        if code >= VEGETABLES:
            return Pickup(self.seat, self._kinds_in(self.state, code - VEGETABLES))
        if code >= NAME:
            return Pickup(self.seat, (code - NAME,))
        if code >= FLIP:
            return Pickup(self.seat, flipped=code - FLIP)
        return Pickup(self.seat) if code == KEEP else Pickup(self.seat, card=int(top_card(self.state, code)))

    def on_show_after(self, code: int) -> OnShow:
        """What is sure to be on show: the cards that stay, and the backs of the top cards that refill the market."""
        if self.state.mid_turn:
            return self.on_show
        state = unpacked(self._copy())
        tops = state.pile_top[: self.setup.piles][(state.pile_end > state.pile_top)[: self.setup.piles]]
        known = state.stock[tops]
        state.stock[:] = NO_CARD
        state.stock[tops] = known
        state.seen = np.zeros(NO_CARD + 1, np.uint8)
        make_move(state, self.setup, code)
        return self._on_show(state)

    def takes(self, seat: int, on_show: OnShow) -> Iterator[Pickup]:
        most = min(self.setup.take_size, len(on_show.kinds))
        few_enough = sorted((Counter(on_show.kinds) & Counter(dict.fromkeys(on_show.kinds, most))).elements())
        for size in range(1 if self.setup.take_fewer else max(most, 1), most + 1):
            yield from (Pickup(seat, kinds) for kinds in dict.fromkeys(combinations(few_enough, size)))

    def best_take(self, seat: int, on_show: OnShow) -> Pickup:
        """The first of those that gain most. With no vegetables on show, it takes none."""
        if (seat, on_show.kinds) not in self._best_takes:
            self._best_takes[seat, on_show.kinds] = max(self.takes(seat, on_show), key=self.gain, default=Pickup(seat))
        return self._best_takes[seat, on_show.kinds]

    def kept_from(self, seat: int, left: OnShow) -> int:
        """By how much the seat's best take falls, once the market holds only what is `left`."""
        before, after = (max(0, self.gain(self.best_take(seat, shown))) for shown in (self.on_show, left))
        return before - after

    def has_room(self, seat: int) -> bool:
        return not self.setup.hand_limit or bool(self.state.hand_size[seat] < self.setup.hand_limit)

    def card_scores(self, seat: int, *pickups: Pickup) -> dict[int, int]:
        return self._scored(seat, pickups)[0]

    def score(self, seat: int, *pickups: Pickup) -> int:
        return self._scored(seat, pickups)[1]

    def gain(self, pickup: Pickup, *earlier: Pickup) -> int:
        return self.score(pickup.seat, *earlier, pickup) - self.score(pickup.seat, *earlier)

    def _scored(self, seat: int, pickups: tuple[Pickup, ...]) -> tuple[dict[int, int], int]:
        takes_card = any(pickup.seat == seat and pickup.card != NO_CARD for pickup in pickups)
        if not (self.state.races[seat] or self.setup.rule_points or takes_card):
            pickups = tuple(pickup for pickup in pickups if pickup.seat == seat)
        if (seat, pickups) not in self._scores:
            state = self._after(pickups)
            fields = unpacked(state)
            hand = fields.hand[seat, : fields.hand_size[seat]].tolist()
            cards = {card: int(card_score(fields, self.setup, seat, card)) for card in hand}
            total = sum(cards[card] for card in hand) + int(extra_points(state, self.config.setup[0], seat))
            self._scores[seat, pickups] = cards, total
        return self._scores[seat, pickups]

    def _after(self, pickups: tuple[Pickup, ...]) -> Record:
        state = self._copy()
        for pickup in pickups:
            if pickup.card != NO_CARD:
                add_point_card(state, self.setup, pickup.seat, pickup.card)
            if pickup.flipped != NO_CARD:
                flip_card(state, self.setup, pickup.seat, pickup.flipped)
            for kind in pickup.kinds:
                add_vegetable(state, pickup.seat, kind, int(kind < self.setup.kinds))
        return state
