"""What a move does, as facts: what it scores, builds towards, keeps from a rival and leaves to the next one."""

from collections.abc import Collection, Iterator
from enum import Enum, auto
from functools import lru_cache
from typing import NamedTuple

from saladlab.engine.position import Position
from saladlab.games.point_salad.advice.preview import Pickup, Preview
from saladlab.games.point_salad.cards.conditions import RACES
from saladlab.games.point_salad.cards.deck import PointCard
from saladlab.games.point_salad.cards.in_play import kinds_in_play
from saladlab.games.point_salad.rules.flow import next_seat
from saladlab.games.point_salad.rules.forms import Form
from saladlab.games.point_salad.rules.state import KEEP, NO_CARD, VEGETABLES

SETS = (Form.SET, Form.COMPLETE_SET, Form.ANY_OF_A_KIND)
WORTH_A_MENTION = 3  # points, in the deck's units
MOST_AHEAD = 3  # further vegetables of one kind that a move may build towards


class Does(Enum):
    SCORES = auto()
    COMPLETES_SETS = auto()
    WINS_RACE = auto()  # or gives it up, if the amount is negative
    GETS_WILDS = auto()
    CHANGES_RIVAL = auto()
    KEEPS_FROM_RIVAL = auto()
    KEEPS_MORE_FROM_RIVAL = auto()  # some of those vegetables stay on show
    BUILDS = auto()
    GROWS = auto()  # the card taken, with each of some vegetables
    BUILDS_FOR_OFFER = auto()  # for a card that is still on a pile
    PROTECTS = auto()
    STOCKS_UP = auto()
    WAITS = auto()
    HOLDS_POINTS = auto()
    HOLDS_CARDS = auto()
    LAST_TURN = auto()
    LEAVES_RIVAL = auto()


class Effect(NamedTuple):
    does: Does
    amount: int = 0  # of points, sets or wild cards
    rival: int = 0  # from 1
    cards: tuple[PointCard, ...] = ()
    vegetables: tuple[str, ...] = ()

    @property
    def is_drawback(self) -> bool:
        return self.amount > 0 if self.does in (Does.CHANGES_RIVAL, Does.LEAVES_RIVAL) else self.amount < 0


DENIALS = (Does.KEEPS_FROM_RIVAL, Does.KEEPS_MORE_FROM_RIVAL)
_preview_of = lru_cache(maxsize=1)(Preview)


def effects(position: Position, code: int) -> list[Effect]:
    """The mover's own score first, then the rest by the points at stake, and last what is left to the next seat."""
    move = _Move(_preview_of(position.copy()), code)
    if code == KEEP:
        points = sum(move.preview.card_scores(move.seat).values())
        return [Effect(Does.HOLDS_POINTS, points) if points > 0 else Effect(Does.HOLDS_CARDS)]
    own = list(move.own_gains())
    others = sorted([*move.changes_to_rivals(), *move.denials(), *move.builds()], key=lambda each: -abs(each.amount))
    weighty = [each for each in others if each.does not in DENIALS or each.amount >= move.least]
    has_a_point = weighty or any(each.amount > 0 for each in own)
    return [*own, *(weighty if has_a_point else others[:1] or [move.slightest()]), *move.opening_left()]


class _Move:
    def __init__(self, preview: Preview, code: int) -> None:
        self.preview = preview
        self.state, self.setup, self.seat = preview.state, preview.setup, preview.seat
        self.names = kinds_in_play(preview.config.rules, preview.config.deck)
        self.least = WORTH_A_MENTION * self.setup.unit
        self.pickup = preview.pickup(code)
        self.left = preview.on_show_after(code)
        self.taken = self.pickup.kinds if code >= VEGETABLES else ()
        cards_left = int(self.state.cards_left) - (0 if self.state.mid_turn else max(len(self.taken), 1))
        turns = range(1, min(cards_left, 2 * self.setup.players) + 1)
        self.to_come = list(dict.fromkeys(int(next_seat(self.state, self.setup, ahead)) for ahead in turns))
        self.rivals_to_come = [seat for seat in self.to_come if seat != self.seat]

    def _card(self, card: int) -> PointCard:
        return self.preview.config.deck.cards[self.setup.label[card]]

    def _card_changes(self, seat: int, *then: Pickup) -> dict[int, int]:
        """What the move adds to each card that the seat holds with or without it, after any further pickups."""
        without, with_it = self.preview.card_scores(seat, *then), self.preview.card_scores(seat, self.pickup, *then)
        return {card: points - without[card] for card, points in with_it.items() if card in without}

    def own_gains(self) -> Iterator[Effect]:
        if gain := self.preview.gain(self.pickup):
            yield Effect(Does.SCORES, gain)
        changes = [(self._card(card), change) for card, change in self._card_changes(self.seat).items() if change]
        if (sets := sum(change // card.points for card, change in changes if _has_form(card, SETS))) > 0:
            yield Effect(Does.COMPLETES_SETS, sets)
        yield from (Effect(Does.WINS_RACE, change, cards=(card,)) for card, change in changes if _has_form(card, RACES))
        if wilds := self.taken.count(self.setup.kinds):
            yield Effect(Does.GETS_WILDS, wilds)

    def changes_to_rivals(self) -> Iterator[Effect]:
        for rival in range(self.setup.players):
            change = self.preview.score(rival, self.pickup) - self.preview.score(rival)
            if rival != self.seat and change:
                cards = tuple(self._card(card) for card, points in self._card_changes(rival).items() if points)
                yield Effect(Does.CHANGES_RIVAL, change, rival + 1, cards)

    def denials(self) -> list[Effect]:
        """The point card and the vegetables, taken or turned over, that some rival will miss most."""
        if self.state.mid_turn:
            return []
        gone = [card for card in self.preview.on_show.cards if card not in self.left.cards]
        cards = [
            Effect(Does.KEEPS_FROM_RIVAL, self.preview.gain(Pickup(rival, card=card)), rival + 1, (self._card(card),))
            for rival in filter(self.preview.has_room, self.rivals_to_come)
            for card in gone
        ]
        vegetables = [denial for rival in self.rivals_to_come for denial in self._vegetables_kept_from(rival)]
        weightiest = [max(group, key=lambda each: each.amount) for group in (cards, vegetables) if group]
        return [denial for denial in weightiest if denial.amount > 0]

    def _vegetables_kept_from(self, rival: int) -> Iterator[Effect]:
        """What the rival's best take will lack, once the market is refilled with what is known to come."""
        if not self.taken:
            return
        gain = self.preview.gain
        best = self.preview.best_take(rival, self.preview.on_show)
        fall = self.preview.kept_from(rival, self.left)
        short = [kind for kind in dict.fromkeys(best.kinds) if self.left.kinds.count(kind) < best.kinds.count(kind)]
        missed = [kind for kind in short if gain(_without(best, kind)) < gain(best)]
        gone = [kind for kind in missed if kind not in self.left.kinds]
        if missed:
            does = Does.KEEPS_FROM_RIVAL if gone else Does.KEEPS_MORE_FROM_RIVAL
            yield Effect(does, fall, rival + 1, vegetables=tuple(self.names[kind] for kind in gone or missed))

    def _got(self) -> tuple[int, ...]:
        flipped = () if self.pickup.flipped == NO_CARD else (int(self.setup.vegetable[self.pickup.flipped]),)
        return tuple(kind for kind in dict.fromkeys(self.pickup.kinds + flipped) if kind < self.setup.kinds)

    def _supply(self, kind: int) -> int:
        is_back = self.pickup.card != NO_CARD and self.setup.vegetable[self.pickup.card] == kind
        return int(self.state.supply[kind]) - self.taken.count(kind) - int(is_back)

    def _futures(self) -> list[Pickup]:
        """Vegetables that the mover may yet get: a few of one kind, or one of every kind but those just got."""
        if self.seat not in self.to_come:
            return []
        kinds = [kind for kind in range(self.setup.kinds) if self._supply(kind) > 0]
        alike = [(kind,) * count for kind in kinds for count in range(1, min(self._supply(kind), MOST_AHEAD) + 1)]
        mixed = [tuple(kinds), tuple(kind for kind in kinds if kind not in self._got())]
        return [Pickup(self.seat, each) for each in alike + mixed]

    def builds(self) -> list[Effect]:
        """The one card that gains most from the move later on."""
        found = [*self._new_card_grows(), *self._held_cards_grow(), *self._leads_widen()]
        return sorted(found, key=lambda each: each.amount)[-1:]

    def _new_card_grows(self) -> Iterator[Effect]:
        if (card := self.pickup.card) == NO_CARD:
            return
        now = self.preview.card_scores(self.seat, self.pickup)[card]
        later = {then: self.preview.card_scores(self.seat, self.pickup, then)[card] for then in self._futures()}
        if (growth := max(later.values(), default=now) - now) > 0:
            kinds = dict.fromkeys(then.kinds[0] for then in later if len(then.kinds) == 1 and later[then] > now)
            names = tuple(self.names[kind] for kind in kinds)
            yield Effect(Does.GROWS if names else Does.BUILDS, growth, cards=(self._card(card),), vegetables=names)

    def _held_cards_grow(self) -> Iterator[Effect]:
        """A card that the move would harm in some future, such as one for an even count, is not built towards."""
        later = [self._card_changes(self.seat, then) for then in self._futures()] if self._got() else []
        for card, now in self._card_changes(self.seat).items() if later else ():
            changes = [now, *(each[card] for each in later)]
            if min(changes) >= 0 and max(changes) > now:
                yield Effect(Does.BUILDS, max(changes) - now, cards=(self._card(card),))

    def _leads_widen(self) -> Iterator[Effect]:
        held = self.preview.card_scores(self.seat)
        for rival in self.rivals_to_come if self.state.races[self.seat] else ():
            for kind in self._got():
                threat = Pickup(rival, (kind,) * min(self._supply(kind), self.setup.take_size))
                for card, change in self._card_changes(self.seat, threat).items():
                    if change > 0 and held[card] > 0 and _has_form(self._card(card), RACES):
                        yield Effect(Does.PROTECTS, change, cards=(self._card(card),))

    def slightest(self) -> Effect:
        """What is left to say of a move that gains nothing, builds on no card held and denies nobody."""
        if self.seat not in self.to_come:
            return Effect(Does.LAST_TURN)
        if not self._got():
            return Effect(Does.WAITS)
        offers = [Pickup(self.seat, card=card) for card in self.left.cards if self.preview.has_room(self.seat)]
        rises = {offer.card: self.preview.gain(offer, self.pickup) - self.preview.gain(offer) for offer in offers}
        if rises and rises[best := max(rises, key=rises.__getitem__)] > 0:
            return Effect(Does.BUILDS_FOR_OFFER, rises[best], cards=(self._card(best),))
        return Effect(Does.STOCKS_UP, vegetables=tuple(self.names[kind] for kind in self._got()))

    def opening_left(self) -> Iterator[Effect]:
        """The most that the next rival could score at once from what is sure to be on show."""
        if self.state.mid_turn or not self.rivals_to_come:
            return
        rival = self.rivals_to_come[0]
        cards = [Pickup(rival, card=card) for card in self.left.cards if self.preview.has_room(rival)]
        replies = [*cards, *self.preview.takes(rival, self.left)]
        if (points := max((self.preview.gain(reply, self.pickup) for reply in replies), default=0)) >= self.least:
            yield Effect(Does.LEAVES_RIVAL, points, rival + 1)


def _without(pickup: Pickup, kind: int) -> Pickup:
    kinds = list(pickup.kinds)
    kinds.remove(kind)
    return pickup._replace(kinds=tuple(kinds))


def _has_form(card: PointCard, forms: Collection[Form]) -> bool:
    return len(card.condition.clauses) == 1 and card.condition.form in forms and card.points > 0
