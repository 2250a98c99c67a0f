"""Greek Salad in readable form: for people at the terminal, replays and users' own bots."""

from dataclasses import dataclass
from typing import Any

from saladlab.engine.game import Config
from saladlab.engine.jit import Record
from saladlab.engine.position import MoverView
from saladlab.engine.rounds import finished_rounds
from saladlab.games.greek_salad.cards.deck import FAMILIES, SPECIALS, GreekSaladDeck, SaladCard
from saladlab.games.greek_salad.rules.codes import (
    choice_made,
    kind_played,
    order_given,
    plays_card,
    plays_own_special,
    plays_vegetable,
)
from saladlab.games.greek_salad.rules.seats import is_skipped, rival_chosen
from saladlab.games.greek_salad.rules.state import (
    DRAW,
    FIRST_OWN,
    KEEP,
    MIX,
    NO_ORDER,
    PASS,
    SKIPPED,
    WORD_BITS,
)
from saladlab.words import counted, listing

DIRECTIONS = ("more", "fewer")
WITHOUT_CARD = {DRAW: "draw", MIX: "mix", PASS: "pass", KEEP: "keep", SKIPPED: "skipped"}
PHRASES = {"mix": "mix the salad", "keep": "keep what was drawn", "skipped": "lose the turn"} | {
    name: f"play {name}" for name in SPECIALS
}


def order_names(deck: GreekSaladDeck) -> list[str]:
    return [f"{verb} {name}" for name in deck.kinds for verb in ("demand", "ban")]


@dataclass(frozen=True)
class Move:
    action: str  # vegetable, salt, bowl, chef, special, draw, mix, pass, keep or skipped
    card: SaladCard | None = None  # the vegetable played, or one of the deck's own specials
    order: str | None = None  # the chef's, such as "ban olive"
    rival: int | None = None  # the seat that a special is played on

    def __str__(self) -> str:
        if self.card:
            return f"play {self.card} on seat {self.rival}" if self.rival else f"play {self.card}"
        return f"play chef: {self.order}" if self.order else PHRASES.get(self.action, self.action)


@dataclass(frozen=True)
class View(MoverView):
    """All that the mover knows. Seats count from 1."""

    seat: int
    turn: int
    hand: tuple[SaladCard, ...]
    hand_sizes: tuple[int, ...]
    top: SaladCard
    direction: str  # more or fewer
    order: str | None
    salted: bool
    played: tuple[SaladCard, ...]  # the cards now in both played piles, in deck order
    draw_pile: int
    deck: tuple[SaladCard, ...]
    rules: Any
    salts: int = 0  # in the chain that the mover faces
    round: int = 1
    round_cards_left: tuple[tuple[int, ...], ...] = ()  # by seat, then finished round, in a game of several
    round_wins: tuple[tuple[float, ...], ...] = ()
    reversed: bool = False  # whether play goes down the seats
    skipped: tuple[int, ...] = ()  # the seats that lose their next turn

    @property
    def next_seat(self) -> int:
        return (self.seat - 1 + (-1 if self.reversed else 1)) % len(self.hand_sizes) + 1

    def rounds(self) -> list[str]:
        """How each seat did in the finished rounds."""
        seats = enumerate(zip(self.round_cards_left, self.round_wins, strict=True), 1)
        return [
            f"Seat {seat} has won {sum(wins):.3g} of {len(wins)}. Cards left by round: {listing(cards)}"
            for seat, (cards, wins) in seats
            if cards
        ]

    def table(self) -> str:
        effects = [f"play {self.direction}", self.order]
        if self.salted:
            effects.append(f"salted {self.salts} times" if self.rules.salt_stacks and self.salts > 1 else "salted")
        if self.reversed:
            effects.append(f"reversed, so seat {self.next_seat} is next")
        effects += [f"seat {seat} loses a turn" for seat in self.skipped]
        if self.rules.equal_turns and 0 in self.hand_sizes:
            effects.append("last lap")
        if self.rules.rounds > 1:
            effects.append(f"round {self.round} of {self.rules.rounds}")
        return f"Salad: {self.top}; {'; '.join(filter(None, effects))}; draw pile {self.draw_pile}"

    def __str__(self) -> str:
        sizes = ", ".join(f"seat {seat} has {size}" for seat, size in enumerate(self.hand_sizes, 1))
        return "\n".join(
            [*self.rounds(), f"Cards: {sizes}", "Your hand:", *(f"  {card}" for card in self.hand), self.table()]
        )


def _cards(config: Config, cards: list[int]) -> tuple[SaladCard, ...]:
    catalogue = config.deck.catalogue
    return tuple(catalogue[label] for label in config.setup["label"][0, cards].tolist())


def hand_indices(state: Record, seat: int) -> list[int]:
    bits = sum(word << place * WORD_BITS for place, word in enumerate(state.hand[seat].tolist()))
    return [card for card in range(bits.bit_length()) if bits >> card & 1]


def describe_hand(config: Config, state: Record, seat: int) -> str:
    cards = _cards(config, hand_indices(state, seat))
    return f"Seat {seat + 1} holds {counted(len(cards), 'card')}{': ' if cards else ''}{', '.join(map(str, cards))}"


def view(config: Config, state: Record) -> View:
    played = state.salad[: state.salad_size].tolist() + state.specials[: state.special_size].tolist()
    rounds = [finished_rounds(state, seat) for seat in range(config.players) if config.rules.rounds > 1]
    return View(
        seat=int(state.seat) + 1,
        turn=int(state.turn) + 1,
        hand=_cards(config, hand_indices(state, state.seat)),
        hand_sizes=tuple(state.hand_size[: config.players].tolist()),
        top=_cards(config, [state.top])[0],
        direction=DIRECTIONS[state.fewer],
        order=None if state.order == NO_ORDER else order_names(config.deck)[state.order],
        salted=bool(state.salted),
        played=_cards(config, sorted(played)),
        draw_pile=int(state.draw_size),
        deck=config.deck.cards,
        rules=config.rules,
        salts=int(state.salts) if state.salted else 0,
        round=int(state.round_index) + 1,
        round_cards_left=tuple(cards for cards, _ in rounds),
        round_wins=tuple(wins for _, wins in rounds),
        reversed=bool(state.reversed),
        skipped=tuple(seat + 1 for seat in range(config.players) if is_skipped(state, seat)),
    )


def action_name(move: int) -> str:
    return FAMILIES[min(kind_played(move), FIRST_OWN)] if plays_card(move) else WITHOUT_CARD[move]


def describe_move(config: Config, state: Record, move: int) -> Move:
    action, setup = action_name(move), config.setup[0]
    if plays_vegetable(move):
        return Move(action, _cards(config, [move])[0])
    if plays_own_special(move):
        kind = kind_played(move)
        rival = int(rival_chosen(state, setup, choice_made(move))) + 1 if setup.picks_rival[kind] else None
        return Move(action, config.deck.cards[setup.kind_label[kind]], rival=rival)
    order = order_given(move)
    return Move(action, order=None if order == NO_ORDER else order_names(config.deck)[order])


def describe_draw(config: Config, state: Record) -> list[str]:
    cards = _cards(config, state.just_drawn[: state.drawn].tolist())
    return [f"drew {', '.join(map(str, cards))}"] if cards else []
