"""Point Salad in readable form: for people at the terminal, replays and users' own bots."""

from collections.abc import Mapping
from dataclasses import dataclass, field
from typing import Any, Literal

from saladlab.engine.contract import extra_points
from saladlab.engine.game import Config
from saladlab.engine.jit import Record, unpacked
from saladlab.engine.position import MoverView
from saladlab.engine.rounds import finished_rounds
from saladlab.games.point_salad.cards.deck import PointCard
from saladlab.games.point_salad.rules.market import pile_size, top_card
from saladlab.games.point_salad.rules.scoring import card_score
from saladlab.games.point_salad.rules.state import FLIP, KEEP, NAME, VEGETABLES
from saladlab.words import counted, listing


@dataclass(frozen=True)
class Move:
    action: Literal["point", "vegetables", "name", "flip", "keep"]
    card: PointCard | None = None  # the point card taken or flipped
    pile: int | None = None
    vegetables: tuple[str, ...] = ()  # those taken, or the kind that a wild card becomes
    slots: tuple[tuple[int, int], ...] = ()  # (column, row) of each vegetable
    has_flipped: bool = field(default=False, repr=False, compare=False)

    def __str__(self) -> str:
        if self.card and self.action == "point":
            return f"take point card {self.card} from pile {self.pile}"
        if self.card:
            return f"flip {self.card} into one {self.card.vegetable}"
        if self.action == "keep":
            return "flip no more" if self.has_flipped else "flip nothing"
        if self.action == "name":
            return f"name a wild card {self.vegetables[0]}"
        places = zip(self.vegetables, self.slots, strict=True)
        return "take " + listing(f"{name} ({column}{'abc'[row - 1]})" for name, (column, row) in places)


@dataclass(frozen=True)
class Player:
    seat: int
    vegetables: Mapping[str, int]
    cards: tuple[PointCard, ...]
    card_scores: tuple[int, ...]
    score: int  # with the seat bonus, earlier rounds and any rule file's extra points
    unnamed: int = 0  # wild cards that are no kind yet
    round_scores: tuple[int, ...] = ()  # of the finished rounds, in a game of several
    round_wins: tuple[float, ...] = ()

    def __str__(self) -> str:
        held = ", ".join(f"{count} {name}" for name, count in self.vegetables.items() if count)
        lines = [f"Seat {self.seat}: {counted(self.score, 'point')}; {held or 'no vegetables'}"]
        if self.unnamed:
            lines[0] += f"; {counted(self.unnamed, 'wild card')} to name"
        if self.round_scores:
            lines[0] += f"; rounds scored {listing(self.round_scores)}, with {sum(self.round_wins):.3g} won"
        scored = zip(self.cards, self.card_scores, strict=True)
        lines += [f"  {points:4}  {card}" for card, points in scored]
        if carried := self.score - sum(self.card_scores):
            lines.append(f"  {carried:4}  bonuses and earlier rounds")
        return "\n".join(lines)


@dataclass(frozen=True)
class View(MoverView):
    """All that the mover knows. Seats, piles and rows count from 1."""

    seat: int
    turn: int
    round: int
    players: tuple[Player, ...]
    offers: tuple[PointCard | None, ...]  # each pile's top card
    pile_sizes: tuple[int, ...]
    market: tuple[tuple[str | None, ...], ...]  # vegetables by column, then row
    seen: tuple[PointCard, ...]
    deck: tuple[PointCard, ...]
    rules: Any

    @property
    def me(self) -> Player:
        return self.players[self.seat - 1]

    def table(self) -> list[str]:
        lines = []
        for pile, (card, size, column) in enumerate(zip(self.offers, self.pile_sizes, self.market, strict=True), 1):
            top = f"{card}, {card.vegetable} behind" if card else "empty"
            slots = ", ".join(f"{pile}{row} {name or '-'}" for row, name in zip("abc", column, strict=False))
            lines.append(f"Pile {pile} ({size}): {top} | market {slots}")
        if self.rules.wild:
            lines.append(f"Every {self.rules.wild} is wild.")
        if self.rules.hand_limit:
            lines.append(f"The hand limit is {counted(self.rules.hand_limit, 'point card')}.")
        return lines

    def __str__(self) -> str:
        return "\n".join([*map(str, self.players), *self.table()])


def _card(config: Config, card: int) -> PointCard:
    return config.deck.cards[config.setup["label"][0, card]]


def _kinds(config: Config) -> list[str]:
    """Those that a player can hold, as the engine numbers them."""
    labels = config.setup["kind_label"][0, : config.setup["kinds"][0]]
    return [config.deck.kinds[label] for label in labels.tolist()]


def _player(config: Config, state: Record, setup: Record, seat: int) -> Player:
    hand = state.hand[seat, : state.hand_size[seat]].tolist()
    card_scores = tuple(int(card_score(state, setup, seat, card)) for card in hand)
    round_scores, round_wins = finished_rounds(state, seat) if setup.rounds > 1 else ((), ())
    return Player(
        seat=seat + 1,
        vegetables=dict(zip(_kinds(config), state.vegetables[seat].tolist(), strict=False)),
        cards=tuple(_card(config, card) for card in hand),
        card_scores=card_scores,
        score=int(state.banked[seat]) + sum(card_scores) + extra_points(state, setup, seat),
        unnamed=int(state.unnamed if seat == state.seat else 0) + int(state.dealt_wilds[seat]),
        round_scores=round_scores,
        round_wins=round_wins,
    )


def market_cards(config: Config, state: Record) -> list[list[PointCard | None]]:
    """By column, then row. Players see only the vegetable side of these."""
    rows, filled, market = config.rules.market_rows, int(state.filled), state.market.tolist()
    cards = [_card(config, market[slot]) if filled >> slot & 1 else None for slot in range(config.rules.piles * rows)]
    return [cards[first : first + rows] for first in range(0, len(cards), rows)]


def view(config: Config, state: Record) -> View:
    state, setup, piles = unpacked(state), unpacked(config.setup[0]), range(config.rules.piles)
    tops = {pile: int(top_card(state, pile)) for pile in piles if pile_size(state, pile)}
    seen = sorted({*state.seen.nonzero()[0].tolist(), *tops.values()})
    return View(
        seat=int(state.seat) + 1,
        turn=int(state.turn) + 1,
        round=int(state.round_index) + 1,
        players=tuple(_player(config, state, setup, seat) for seat in range(config.players)),
        offers=tuple(_card(config, tops[pile]) if pile in tops else None for pile in piles),
        pile_sizes=tuple(int(pile_size(state, pile)) for pile in piles),
        market=tuple(
            tuple(card.vegetable if card else None for card in column) for column in market_cards(config, state)
        ),
        seen=tuple(config.deck.cards[label] for label in setup.label[seen].tolist()),
        deck=config.deck.cards,
        rules=config.rules,
    )


def describe_move(config: Config, state: Record, move: int) -> Move:
    if move < KEEP:
        return Move("point", _card(config, top_card(state, move)), pile=move + 1)
    if move == KEEP:
        return Move("keep", has_flipped=bool(state["flips"]))
    if move < NAME:
        return Move("flip", _card(config, move - FLIP))
    if move < VEGETABLES:
        return Move("name", vegetables=(_kinds(config)[move - NAME],))
    rows, market = config.rules.market_rows, state["market"]
    slots = [slot for slot in range(config.rules.piles * rows) if (move - VEGETABLES) >> slot & 1]
    return Move(
        "vegetables",
        vegetables=tuple(_card(config, market[slot]).vegetable for slot in slots),
        slots=tuple((slot // rows + 1, slot % rows + 1) for slot in slots),
    )
